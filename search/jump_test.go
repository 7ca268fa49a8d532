package search_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func TestJumpReachesTheBestKnownPlans(t *testing.T) {
	for _, c := range []struct {
		technique objectives.Technique
		strafes   int
		known     float64
	}{{"lj", 0, 273.02}, {"lj", 4, 263.17}, {"lj", 6, 267.23}, {"lj", 8, 269.36}, {"cj", 0, 286.29}, {"bj", 0, 258.33}, {"sbj", 0, 259.04}} {
		options := search.JumpOptions{Rules: tasRules(), Technique: c.technique}
		options.Profile.Strafes = c.strafes
		r := testkit.Must(search.Jump(t.Context(), options))(t)
		if r.Distance < c.known-bestKnownSlack || r.Bound < r.Distance || c.strafes == 0 && r.Gap > 0.25 {
			t.Errorf("%v: distance %v, bound %v", c, r.Distance, r.Bound)
		}
		flights := objectives.Flights(r.Trace)
		if pushes := flights[len(flights)-1].Pushes(r.Trace); r.Strafes != pushes || c.strafes > 0 && pushes != c.strafes {
			t.Errorf("%v: the plugin counts %d strafes and the physics %d", c, r.Strafes, pushes)
		}
	}
}

// story tells each flight of a trace by how it began and ended.
func story(trace *plan.Trace) string {
	var flights []string
	for _, f := range objectives.Flights(trace) {
		from, to := trace.Before(f.TakeOff), trace.States[f.Landing]
		word := "fall"
		if trace.States[f.TakeOff].Events.Jumped {
			word = "jump"
		} else if from.InDuck {
			word = "tap"
		}
		if to.Origin.Z-to.Hull().HalfSize().Z < from.Origin.Z-from.Hull().HalfSize().Z-1 {
			word += "-down"
		}
		if to.Ducked {
			word += "-ducked"
		}
		flights = append(flights, word)
	}
	return strings.Join(flights, " ")
}

func TestEachTechniqueIsItsDefinition(t *testing.T) {
	stories := map[objectives.Technique][]string{
		"lj": {""}, "hj": {""}, "cj": {"tap "}, "dcj": {"tap tap "}, "mcj": {"tap tap tap "}, "scj": {"tap-ducked "},
		"wj": {"fall-down "}, "bj": {"jump "}, "sbj": {"jump-ducked "}, "drop-bj": {"jump-down "}, "drop-cj": {"fall-down tap ", "jump-down tap "},
	}
	jumps := testkit.Must(search.AllJumps(t.Context(), search.JumpOptions{Rules: tasRules()}))(t)
	if len(jumps) != len(stories) {
		t.Fatalf("%d techniques have a plan", len(jumps))
	}
	for _, r := range jumps {
		approach, measured := strings.CutSuffix(story(r.Trace), "jump-ducked")
		if !measured || !slices.Contains(stories[r.Technique], approach) || r.Trace.Start.Velocity != (physics.Vec3{}) {
			t.Errorf("%s goes %q from %v", r.Technique, story(r.Trace), r.Trace.Start.Velocity)
		}
		if slices.ContainsFunc(r.FOGs, func(fog int) bool { return fog > 10 }) || r.Distance > r.Bound {
			t.Errorf("%s has FOGs %v and measures %v under %v", r.Technique, r.FOGs, r.Distance, r.Bound)
		}
	}
}

func TestALongDropWaitsForTheCap(t *testing.T) {
	r := testkit.Must(search.Jump(t.Context(), search.JumpOptions{Rules: search.DefaultRules(plan.CS16), Technique: "wj", Drop: 600}))(t)
	edge := slices.ContainsFunc(r.Trace.States, func(s plan.State) bool { return s.Events.AtEdge })
	if r.Prestrafe < 299 || r.Prestrafe > 299.964 || !edge {
		t.Errorf("takes off at %v after FOG %v; edge friction on the ledge: %v", r.Prestrafe, r.FOGs, edge)
	}
}

// From high enough, the fall gives all the speed, and the run-up is a few frames.
func TestAWeirdJumpFromAnyDeepLedgeReachesItsBound(t *testing.T) {
	for _, maxSpeed := range []float32{210, 250} {
		for _, drop := range []float64{200, 300, 1000} {
			options := search.JumpOptions{Rules: tasRules(), Technique: "wj", Drop: drop}
			options.Settings.CS16.WeaponSpeed = maxSpeed
			if r := testkit.Must(search.Jump(t.Context(), options))(t); r.Gap > 0.3 {
				t.Errorf("from %v at maxspeed %v: %v, under a bound of %v", drop, maxSpeed, r.Distance, r.Bound)
			}
		}
	}
}

func TestHighJumpGainsFromASlipperyEdge(t *testing.T) {
	options := search.JumpOptions{Rules: tasRules(), Technique: "hj"}
	options.Settings.CS16.EdgeFriction = 0.5
	r := testkit.Must(search.Jump(t.Context(), options))(t)
	for _, row := range r.TakeOffs {
		// The rows land on a block's very edge, which measures about 1 more.
		if row.Distance > r.Distance+1.2 || r.Distance < 286 {
			t.Errorf("the longest is %v, beside %+v", r.Distance, row)
		}
	}
}

func TestHighJumpPaysForEdgeFriction(t *testing.T) {
	options := search.JumpOptions{Rules: tasRules(), Technique: "hj"}
	rough := testkit.Must(search.Jump(t.Context(), options))(t)
	options.Settings.CS16.EdgeFriction = 1
	smooth := testkit.Must(search.Jump(t.Context(), options))(t)
	nearest := slices.MaxFunc(rough.TakeOffs, func(a, b search.TakeOff) int { return a.EdgeFrictionFrames - b.EdgeFrictionFrames })
	if rough.Distance < 273 || rough.Bound < 274.07 || rough.Trace.Boxes[2].Max.Z > -70 {
		t.Errorf("measures %v under %v, over %v", rough.Distance, rough.Bound, rough.Trace.Boxes)
	}
	if nearest.EdgeFrictionFrames < 5 || nearest.Prestrafe > 245 || smooth.TakeOffs[0].Block < rough.TakeOffs[0].Block+5 {
		t.Errorf("with edge friction %+v, and without %+v", rough.TakeOffs, smooth.TakeOffs[0])
	}
}

// The limits are spelled out here, apart from the code that enforces them.
func TestHumanDoubleCountJumpKeepsEveryLimit(t *testing.T) {
	const recordedPlayer = 274.70
	r := testkit.Must(search.Jump(t.Context(), search.JumpOptions{Rules: search.DefaultRules(plan.CS16), Technique: "dcj"}))(t)
	if r.Distance <= recordedPlayer || r.Strafes > 8 || r.Machine < r.Distance || r.Profile != objectives.Human {
		t.Errorf("%s: %v in %d strafes, machine %v", r.Profile, r.Distance, r.Strafes, r.Machine)
	}
	var last physics.Input
	lastTurn := 0.0
	for frame, in := range r.Trace.Inputs {
		forward, side := max(in.Forward, -in.Forward), max(in.Side, -in.Side)
		sizes := [2]int16{min(forward, side), max(forward, side)}
		fresh := in.Side != 0 && int(in.Side)*int(last.Side) <= 0
		if !slices.Contains([][2]int16{{0, 0}, {0, 250}, {176, 176}, {0, 200}, {111, 223}}, sizes) || fresh && side != 200 && side != 111 {
			t.Fatalf("frame %d sends %d %d after %d %d", frame, in.Forward, in.Side, last.Forward, last.Side)
		}
		turn := (in.Yaw - last.Yaw).Signed()
		if frame > 0 && math.Abs(turn) > 5 || frame > 1 && math.Abs(turn-lastTurn) > 1.5 {
			t.Fatalf("frame %d turns %v° after %v°", frame, turn, lastTurn)
		}
		last, lastTurn = in, turn
	}
}

func TestALimitOnStrafesLowersTheBoundToNearThePlan(t *testing.T) {
	for _, strafes := range []int{4, 5, 8, 13, 24, 40, 64} {
		o := search.JumpOptions{Rules: tasRules(), Technique: objectives.LongJump}
		o.Profile.Strafes = strafes
		if r := testkit.Must(search.Jump(t.Context(), o))(t); r.Gap < 0 || r.Gap > 0.005*r.Distance {
			t.Errorf("%d strafes give %v under a bound of %v", strafes, r.Distance, r.Bound)
		}
	}
}
