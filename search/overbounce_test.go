package search_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/bounce"
)

func usualFall() search.Fall { return search.Fall{Rules: search.DefaultRules(plan.Q3), Speed: 320} }

func TestOverbounceHeightsEqualTheGames(t *testing.T) {
	var got, want []string
	for line := range strings.Lines(string(testkit.Must(os.ReadFile("../results/testdata/traces/q3/overbounce-heights.tsv"))(t))) {
		if f := strings.Fields(line); f[0] == "go" || f[0] == "jump" {
			want = append(want, strings.Join([]string{f[0], f[1], f[2], f[4], f[5], f[6]}, " "))
		}
	}
	list := testkit.Must(search.OverbounceHeights(t.Context(), search.OverbounceHeightsOptions{Fall: usualFall(), MaxHeight: 1024}))(t)
	for _, row := range list.Rows {
		got = append(got, fmt.Sprintf("%s %v %d %v %v %v", row.Way, row.Height, row.Frames, -row.Impact, row.Vertical, row.Horizontal))
	}
	if !slices.Equal(got, want) || len(list.Go) != 49 || len(list.Jump) != 37 {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// The list's filter must lose no height that plain simulation finds.
func TestOverbounceHeightsEqualSimulationAtOtherSettings(t *testing.T) {
	floor := q3.NewWorld([]physics.Box{plan.Floor(0)})
	for _, c := range []struct {
		msec          int
		gravity, snap float32
		offset        float64
	}{{3, 800, 1, 0}, {13, 250, 1, 0.1}, {8, 800, 0, 0.2}, {5, 700, 1, 0}, {66, 1600, 1, 0}, {1, 400, 1, 0}} {
		o := search.OverbounceHeightsOptions{Fall: usualFall(), MaxHeight: 300}
		o.Msec, o.Settings.Q3.Gravity, o.Settings.Q3.Snap, o.Offset = c.msec, c.gravity, c.snap, c.offset
		list, sim := testkit.Must(search.OverbounceHeights(t.Context(), o))(t), q3.NewSim(o.Settings.Q3, floor)
		for vz, got := range map[float32][]int{0: list.Go, q3.JumpSpeed: list.Jump} {
			var want []int
			for height := 1; height <= o.MaxHeight; height++ {
				p := q3.Player{Origin: physics.Vec3{Z: float32(float64(height) + q3.RestHeight + c.offset)}, Velocity: physics.Vec3{Z: vz}}
				for frame := 0; !p.OnGround && frame < 1500; frame++ {
					sim.Step(&p, physics.Input{Msec: uint16(c.msec)})
				}
				if p.OnGround && p.Velocity.Z < 0 {
					want = append(want, height)
				}
			}
			if !slices.Equal(got, want) || list.Weightless != (c.msec == 1) {
				t.Errorf("%+v from vz %v: got %v, want %v", c, vz, got, want)
			}
		}
	}
}

func examine(t *testing.T, height float64, objective objectives.Objective, change func(*search.OverbounceOptions)) *search.OverbounceResult {
	t.Helper()
	o := search.OverbounceOptions{Fall: usualFall(), Height: height, Objective: objective}
	if change != nil {
		change(&o)
	}
	return testkit.Must(search.Overbounce(t.Context(), o))(t)
}

func TestOverbouncePlansStartAtRestAndBounce(t *testing.T) {
	for _, c := range []struct {
		height    float64
		objective objectives.Objective
		change    func(*search.OverbounceOptions)
		least     float64
	}{
		{260, objectives.Speed, nil, 835},
		{315, objectives.Distance, nil, 1500},
		{260, objectives.Height, nil, 259},
		{1, objectives.Height, nil, 0.9},
		{315, objectives.Height, nil, 362},
		{111, objectives.Height, func(o *search.OverbounceOptions) { o.Msec = 1 }, 110},
		{164, objectives.Height, func(o *search.OverbounceOptions) { o.Msec = 1 }, 163},
		{576, objectives.Height, func(o *search.OverbounceOptions) { o.Settings.Q3.Snap = 0 }, 620},
		{0, objectives.Speed, func(o *search.OverbounceOptions) { o.Offset = 0.2 }, 600},
		{65, objectives.Speed, func(o *search.OverbounceOptions) { o.Hops, o.Profile.Strafes = 1, 1 }, 660},
	} {
		result := examine(t, c.height, c.objective, c.change)
		trace, best := result.Best.Trace, result.Best
		if *result.Value < c.least || *result.Value != c.objective.Value(trace) {
			t.Errorf("%v at %v: %v, want %v or more", c.objective, c.height, *result.Value, c.least)
		}
		onLedge := math.Abs(float64(trace.Start.Origin.Z)-q3.RestHeight-c.height) < 0.25 && trace.States[0].OnGround
		if !onLedge || trace.Start.Velocity != (physics.Vec3{}) || float64(trace.States[best.LandingFrame].Velocity.Z) != -best.Bounce.Impact {
			t.Errorf("%v at %v: starts at %+v and lands at %+v", c.objective, c.height, trace.Start, trace.States[best.LandingFrame])
		}
	}
}

func TestDropThatMissesNamesWhatWorks(t *testing.T) {
	result := examine(t, 111, objectives.Speed, nil)
	var works []string
	for _, verdict := range result.Verdicts {
		if verdict.Works {
			works = append(works, verdict.Name())
		}
	}
	if result.Value != nil || !slices.Equal(works, []string{"sticky go"}) {
		t.Fatalf("value %v, and these work: %v", result.Value, works)
	}
	// The recorded ob-sticky trace runs off this ledge 0.1961 above the usual rest.
	if offsets := result.Verdicts[2].Offsets; offsets[0] > 0.1961 || offsets[1] < 0.1961 {
		t.Errorf("sticky offsets %v", offsets)
	}
	walkOff := result.Alternatives[0]
	if walkOff.Heights != (bounce.Neighbours{Below: 108, Above: 150}) {
		t.Errorf("nearest walk-off heights %+v", walkOff.Heights)
	}
	if other := examine(t, 111, objectives.Height, func(o *search.OverbounceOptions) { o.Msec = walkOff.Msec[0] }); !other.Verdicts[0].Works {
		t.Errorf("%d ms does not work", walkOff.Msec[0])
	}
	if near := examine(t, 7, objectives.Height, nil); near.Safe != (bounce.Neighbours{Below: 6, Above: 9}) {
		t.Errorf("safe heights %+v", near.Safe)
	}
}

func TestOverclipOneRemovesOnlyTheVerticalKind(t *testing.T) {
	for overclip, want := range map[float32][]string{
		1.001: {"320 none horizontal 668 1", "320 jump cancelled 320 264", "0 none vertical 0 624", "31 back diagonal 396 348", "4 none cancelled 0 0"},
		1:     {"320 none horizontal 668 0", "0 none cancelled 0 0"},
	} {
		result := examine(t, 260, objectives.Height, func(o *search.OverbounceOptions) { o.Settings.Q3.Overclip = overclip })
		var got []string
		for _, o := range result.Verdicts[0].Outcomes {
			got = append(got, fmt.Sprintf("%v %s %s %v %v", o.Speed, o.Key, o.Kind, o.Horizontal, o.Vertical))
		}
		missing := slices.DeleteFunc(want, func(row string) bool { return slices.Contains(got, row) })
		if len(missing) > 0 || (result.Value == nil) != (overclip == 1) {
			t.Errorf("overclip %v: %q lacks %q, with value %v", overclip, got, missing, result.Value)
		}
	}
}

func survey(t *testing.T, data []byte, pair int) *search.OverbounceFloorsResult {
	t.Helper()
	m := &plan.Map{Q3: testkit.Must(q3.ParseMap(data))(t)}
	result := testkit.Must(search.OverbounceFloors(t.Context(), search.OverbounceFloorsOptions{Fall: usualFall(), Map: m, Pair: pair}))(t)
	trace := testkit.Must(result.Plan.Replay())(t)
	landed, want := trace.Before(len(trace.States)-1), result.Pairs[pair-1]
	if landed.Origin != want.To || !landed.OnGround || trace.End().Velocity.Length() < 0.9*float32(want.Impact) {
		t.Errorf("the plan of %+v lands at %+v and goes on at %v", want, landed, trace.End().Velocity)
	}
	return result
}

func describePairs(pairs []bounce.Pair) []string {
	var rows []string
	for _, pair := range pairs {
		rows = append(rows, fmt.Sprintf("%s %v to %v", pair.Way, pair.Upper.Max.Z, pair.Lower.Max.Z))
	}
	return rows
}

func TestOverbounceFloorsNeedTheHeightAndAWayDown(t *testing.T) {
	block := func(x, half, bottom, top float32) physics.Box {
		return physics.Box{Min: physics.Vec3{X: x - half, Y: -half, Z: bottom}, Max: physics.Vec3{X: x + half, Y: half, Z: top}}
	}
	result := survey(t, testkit.NewQ3Map(
		block(0, 4000, -64, 0),
		block(-3000, 64, 0, 260), block(-1500, 64, 0, 315), block(0, 64, 0, 100),
		// A wide shelf catches every fall from this ledge, whose height is right.
		block(2000, 64, 10, 150), block(2000, 900, 0, 10),
	).Bytes(), 1)
	if got, want := describePairs(result.Pairs), []string{"jump 315 to 0", "go 260 to 0"}; !slices.Equal(got, want) || result.Candidates != 3 {
		t.Errorf("got %q of %d candidates, want %q", got, result.Candidates, want)
	}
}

func TestOverbounceFloorsOfARealMapReplay(t *testing.T) {
	result := survey(t, testkit.Must(os.ReadFile(testkit.Shared(t, "maps/q3/aggressor.bsp")))(t), 1)
	// Random falls find these too. All but the third need steering.
	for _, want := range []string{"go 288 to -176", "go 288 to -224", "go 256 to -256", "go 208 to -256"} {
		if got := describePairs(result.Pairs); !slices.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestOverbounceRefusesBadOptions(t *testing.T) {
	for want, change := range map[string]func(*search.OverbounceOptions){
		"about q3":    func(o *search.OverbounceOptions) { o.Rules = search.DefaultRules(plan.CS16) },
		"height must": func(o *search.OverbounceOptions) { o.Height = math.NaN() },
		"offset must": func(o *search.OverbounceOptions) { o.Offset = 0.25 },
		"objective":   func(o *search.OverbounceOptions) { o.Objective = "time" },
		"hops cannot": func(o *search.OverbounceOptions) { o.Hops, o.Offset = 1, 0.1 },
	} {
		o := search.OverbounceOptions{Fall: usualFall(), Height: 260, Objective: objectives.Speed}
		change(&o)
		if _, err := search.Overbounce(t.Context(), o); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input that says %q", err, want)
		}
	}
}
