package search

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/landing"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Wheel is a rhythm of scrolling. Each notch presses jump for one frame.
type Wheel struct {
	// Gaps are the frames from one notch to the next. They repeat.
	Gaps []int `json:"gaps"`
	// Notches, if above 0, is the number in one scroll. The landing then falls
	// anywhere from the first notch to the end of the last one's gap.
	Notches int `json:"notches,omitempty"`
}

// Limits of a Wheel.
const (
	maxGap     = 100
	maxNotches = 10_000
)

// Validate reports a rhythm that is empty or out of range.
func (w Wheel) Validate() error {
	if len(w.Gaps) == 0 || len(w.Gaps) > maxNotches {
		return fault.BadInput("gaps needs from 1 to %d numbers, such as 2,2,3", maxNotches)
	}
	return fault.First(
		fault.Range("each of gaps", slices.Min(w.Gaps), 1, maxGap), fault.Range("each of gaps", slices.Max(w.Gaps), 1, maxGap),
		fault.Range("notches", w.Notches, 0, maxNotches))
}

// Odds returns the chance of each FOG from 1 up, and that of no jump at all.
// Notches on consecutive frames are one held press, which jumps only once
// unless the server has autobhop.
func (w Wheel) Odds(autobhop bool) (odds []float64, miss float64) {
	endless, notches := w.Notches == 0, w.Notches
	if endless {
		notches = len(w.Gaps)
	}
	var presses []int
	span := 0
	for n := range notches {
		gapBefore := w.Gaps[(n+len(w.Gaps)-1)%len(w.Gaps)]
		if autobhop || gapBefore > 1 || n == 0 && !endless {
			presses = append(presses, span)
		}
		span += w.Gaps[n%len(w.Gaps)]
	}
	if len(presses) == 0 {
		return []float64{}, 1
	}
	if endless {
		presses = append(presses, presses[0]+span)
	}
	// Each frame in turn is the first that begins on the ground.
	var hits []int
	frame := 0
	for _, press := range presses {
		for ; frame <= press && frame < span; frame++ {
			for len(hits) <= press-frame {
				hits = append(hits, 0)
			}
			hits[press-frame]++
		}
	}
	for _, count := range hits {
		odds = append(odds, float64(count)/float64(span))
	}
	return odds, float64(span-frame) / float64(span)
}

// ScrollOptions describe a landing and the wheel that jumps out of it.
type ScrollOptions struct {
	FOGOptions
	Wheel
}

// Validate reports options that cannot be answered.
func (o ScrollOptions) Validate() error {
	o.FOGOptions = o.withDefaults()
	if err := fault.First(o.validateCS16("scroll", 1), o.validateLanding(o.Speed, o.Stamina), o.Wheel.Validate()); err != nil {
		return err
	}
	if odds, _ := o.odds(o.Rules); len(odds) > landing.LongestStay {
		return fault.BadInput("gaps hold the button for %d frames on end, and the limit is %d", len(odds), landing.LongestStay)
	}
	return nil
}

func (w Wheel) odds(rules Rules) ([]float64, float64) {
	return w.Odds(rules.Settings.CS16.AutoBunnyHopping > 0)
}

// ScrollResult says what a wheel rhythm makes of a landing, with no keys held.
type ScrollResult struct {
	// FOGOdds holds the chance of each FOG from 1 up, and Miss that of no jump.
	FOGOdds []float64 `json:"fog_odds"`
	Miss    float64   `json:"miss"`
	// FOGSpeeds holds what each of those FOGs leaves.
	FOGSpeeds []float64 `json:"fog_speeds"`
	// ExpectedSpeed is their mean. A miss counts as 0, since the player stops.
	ExpectedSpeed float64 `json:"expected_speed"`
	// AimSpeed is the landing speed with the highest expected speed, or 0 if
	// faster is always better or no jump ever comes.
	AimSpeed float64 `json:"aim_speed"`
	// Aims lists the highest landing speed that each FOG brings under the cap.
	Aims []Aim `json:"aims"`
	// Trace is the hop at the likeliest FOG, or nil if no jump ever comes.
	Trace *plan.Trace `json:"-"`
}

// Aim is a landing speed and what the wheel makes of it.
type Aim struct {
	FOG           int     `json:"fog"`
	Speed         float64 `json:"speed"`
	ExpectedSpeed float64 `json:"expected_speed"`
	// WorstSpeed is the lowest of any jump that comes. A miss does not count.
	WorstSpeed float64 `json:"worst_speed"`
}

// Scroll turns a wheel rhythm into odds and speeds. Its answer is exact.
func Scroll(_ context.Context, o ScrollOptions) (*ScrollResult, error) {
	o.FOGOptions = o.withDefaults()
	if err := o.Validate(); err != nil {
		return nil, err
	}
	l, result := o.stay(), &ScrollResult{Aims: []Aim{}}
	result.FOGOdds, result.Miss = o.odds(o.Rules)
	result.FOGSpeeds, result.ExpectedSpeed = l.Outcomes(o.Speed, result.FOGOdds)
	best := 0.0
	for fog := 1; fog <= len(result.FOGOdds); fog++ {
		speed, limited := l.SafeSpeed(fog)
		speeds, expected := l.Outcomes(speed, result.FOGOdds)
		if !limited {
			if expected > best {
				result.AimSpeed = 0
			}
			break
		}
		aim := Aim{FOG: fog, Speed: speed, ExpectedSpeed: expected, WorstSpeed: slices.Min(speeds)}
		if result.Aims = append(result.Aims, aim); expected > best {
			result.AimSpeed, best = aim.Speed, expected
		}
	}
	var err error
	if len(result.FOGOdds) > 0 {
		result.Trace, err = l.Hop(1 + slices.Index(result.FOGOdds, slices.Max(result.FOGOdds)))
	}
	return result, err
}
