package search_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/search"
)

func landingAt(speed float64) search.FOGOptions {
	return search.FOGOptions{Rules: tasRules(), Speed: speed, Stamina: search.LandingStamina}
}

// These were measured on the game's own movement code.
func TestFOGTable(t *testing.T) {
	for speed, want := range map[float64]string{
		299.9: "1: 299.90 252.58 213.18 180.32",
		300:   "2: 239.98 252.66 213.26 180.38",
		310:   "2: 239.98 261.08 220.36 186.40",
		356:   "2: 239.98 299.83 253.06 214.05",
		357:   "3: 239.98 239.98 253.77 214.66",
		450:   "4: 239.99 239.99 239.98 270.57",
	} {
		r := testkit.Must(search.FOG(t.Context(), landingAt(speed)))(t)
		got := fmt.Sprintf("%d:", r.BestFOG)
		for _, row := range r.Rows {
			got += fmt.Sprintf(" %.2f", row.Speed)
		}
		if got != want {
			t.Errorf("at %v: %s, want %s", speed, got, want)
		}
	}
}

func TestFOGRangesBeginWhereTheBestChanges(t *testing.T) {
	ranges := testkit.Must(search.FOG(t.Context(), landingAt(310)))(t).Ranges
	if float32(ranges[1].FromSpeed) != 299.973358 {
		t.Errorf("FOG 2 is best from %v", ranges[1].FromSpeed)
	}
	for _, r := range ranges[1:] {
		below := float64(math.Nextafter32(float32(r.FromSpeed), 0))
		at, under := testkit.Must(search.FOG(t.Context(), landingAt(r.FromSpeed)))(t), testkit.Must(search.FOG(t.Context(), landingAt(below)))(t)
		if at.BestFOG != r.FOG || under.BestFOG != r.FOG-1 || len(at.Rows) < r.FOG {
			t.Errorf("%+v: the best is %d there and %d just under", r, at.BestFOG, under.BestFOG)
		}
	}
}

func TestACutOffListOfFOGRangesSaysWhereItEnds(t *testing.T) {
	rested := func(speed float64) *search.FOGResult {
		options := landingAt(speed)
		options.Stamina, options.HasStamina = 0, true
		return testkit.Must(search.FOG(t.Context(), options))(t)
	}
	ranges := rested(500).Ranges
	last := ranges[len(ranges)-1]
	at, over := rested(last.ToSpeed), rested(float64(math.Nextafter32(float32(last.ToSpeed), math.MaxFloat32)))
	if at.BestFOG != last.FOG || over.BestFOG == last.FOG {
		t.Errorf("the list ends with %+v, but the best is %d at its end and %d just over", last, at.BestFOG, over.BestFOG)
	}
}

func TestWheelOdds(t *testing.T) {
	for _, c := range []struct {
		wheel    search.Wheel
		autobhop bool
		odds     []float64
		miss     float64
	}{
		{wheel: search.Wheel{Gaps: []int{2}}, odds: []float64{0.5, 0.5}},
		{wheel: search.Wheel{Gaps: []int{2, 2, 3}}, odds: []float64{3.0 / 7, 3.0 / 7, 1.0 / 7}},
		{wheel: search.Wheel{Gaps: []int{1}}, miss: 1},
		{wheel: search.Wheel{Gaps: []int{1}}, autobhop: true, odds: []float64{1}},
		{wheel: search.Wheel{Gaps: []int{1, 2}}, odds: []float64{1.0 / 3, 1.0 / 3, 1.0 / 3}},
		{wheel: search.Wheel{Gaps: []int{3, 1}}, odds: []float64{0.25, 0.25, 0.25, 0.25}},
		{wheel: search.Wheel{Gaps: []int{2}, Notches: 4}, odds: []float64{0.5, 0.375}, miss: 0.125},
	} {
		if odds, miss := c.wheel.Odds(c.autobhop); !slices.Equal(odds, c.odds) || miss != c.miss {
			t.Errorf("%+v: odds %v and miss %v", c, odds, miss)
		}
	}
}

func TestScrollAimsUnderTheCap(t *testing.T) {
	r := testkit.Must(search.Scroll(t.Context(), search.ScrollOptions{FOGOptions: landingAt(310), Wheel: search.Wheel{Gaps: []int{2}}}))(t)
	if math.Abs(r.ExpectedSpeed-(239.98+261.08)/2) > 0.01 || math.Abs(r.AimSpeed-299.963) > 0.001 {
		t.Errorf("expects %v and aims for %v", r.ExpectedSpeed, r.AimSpeed)
	}
}
