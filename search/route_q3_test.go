package search_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func q3Route(t *testing.T, path string, rules q3.Rules) search.RouteOptions {
	t.Helper()
	o := search.RouteOptions{Rules: search.DefaultRules(plan.Q3), Course: testkit.Must(results.ReadCourse(path))(t), Quick: true}
	o.Settings.Q3 = o.Settings.Q3.Under(rules)
	return o
}

func uses(route *search.RouteResult, technique string) bool {
	return slices.ContainsFunc(route.Jumps, func(j objectives.RouteJump) bool { return strings.Contains(j.Technique, technique) })
}

func TestTheExampleTakesAnOverbounce(t *testing.T) {
	o := q3Route(t, "../examples/overbounce.toml", q3.DefragVQ3)
	if route := testkit.Must(search.Route(t.Context(), o))(t); !uses(route, "overbounce + ") {
		t.Errorf("the card is %+v", route.Jumps)
	}
	o.Settings.Q3.KillOBs = 1
	if _, err := search.Route(t.Context(), o); !errors.Is(err, search.ErrNoPlan) {
		t.Errorf("without overbounces: %v", err)
	}
}

// hall has a timer from x = 0 to 1200, over a floor that is high from x = 800.
func hall(t *testing.T, rise float32, more ...testkit.Q3Entity) string {
	t.Helper()
	m := testkit.NewQ3Map(testkit.Box(-400, -128, -16, 1400, 128, 0), testkit.Box(800, -128, 0, 1400, 128, rise))
	m.Worldspawn = `} { "classname" "info_player_start" "origin" "-300 0 24" } { "classname" "target_startTimer" "targetname" "go" }
		{ "classname" "target_stopTimer" "targetname" "end" } { "classname" "target_position" "targetname" "top" "origin" "800 0 400"`
	m.Entities = append(slices.Clone(more),
		testkit.Q3Entity{Keys: `"classname" "trigger_multiple" "target" "go"`, Box: testkit.Box(0, -128, 0, 8, 128, 200)},
		testkit.Q3Entity{Keys: `"classname" "trigger_multiple" "target" "end"`, Box: testkit.Box(1200, -128, rise, 1208, 128, rise+200)})
	testkit.InFolder(t, testkit.Files{"hall.pk3": testkit.Pk3(testkit.Files{"maps/hall.bsp": string(m.Bytes())})})
	return "hall.pk3"
}

func TestAQuake3RouteTakesAPadAndIsTimedAsTheGameTimesIt(t *testing.T) {
	path := hall(t, 200, testkit.Q3Entity{Keys: `"classname" "trigger_push" "target" "top"`, Box: testkit.Box(400, -32, 0, 464, 32, 8)})
	for _, rules := range []q3.Rules{q3.DefragVQ3, q3.DefragCPM} {
		route := testkit.Must(search.Route(t.Context(), q3Route(t, path, rules)))(t)
		p := route.Trace.Plan
		sim, state := p.Q3Level().NewSim(p.Settings.Q3), q3.Start(q3.Player{Origin: p.Start.Origin})
		for _, in := range p.Inputs {
			sim.Frame(&state, in)
		}
		if timer := state.RunTimer(state.Now); timer.Running || int(timer.Msec) != 8*route.TimerFrames || !uses(route, "pad") {
			t.Errorf("%s: the game's timer is %+v for %d frames of %+v", rules, timer, route.TimerFrames, route.Jumps)
		}
	}
}

func TestAQuake3RouteKeepsClearOfAMoverAndNamesOneThatItNeeds(t *testing.T) {
	door := testkit.Box(300, -128, 0, 316, 40, 300)
	route := testkit.Must(search.Route(t.Context(), q3Route(t, hall(t, 1, testkit.Q3Entity{Keys: `"classname" "func_door" "angle" "-1"`, Box: door}), q3.DefragVQ3)))(t)
	if slices.ContainsFunc(route.Trace.States, func(s plan.State) bool { return door.Widen(physics.Vec3{X: 15, Y: 15}).Contains(s.Origin) }) {
		t.Error("the route goes through the door")
	}
	lift := testkit.Q3Entity{Keys: `"classname" "func_plat" "height" "190"`, Box: testkit.Box(700, -64, 190, 800, 64, 200)}
	route, err := search.Route(t.Context(), q3Route(t, hall(t, 200, lift), q3.DefragVQ3))
	if !errors.Is(err, search.ErrNoPlan) || !strings.Contains(route.Blocker.Why, "func_plat") {
		t.Errorf("%v, and %+v", err, route.Blocker)
	}
}

func TestAQuake3RouteFromWithinTheCourseEndsAtTheStopAndItsTapeKeepsWhatItAvoids(t *testing.T) {
	o := q3Route(t, hall(t, 1), q3.DefragVQ3)
	o.Course.From, o.Course.Avoid = &physics.Vec3{X: 600, Z: 30}, []objectives.Place{{Box: testkit.Box(900, -20, 0, 920, 20, 300)}}
	route := testkit.Must(search.Route(t.Context(), o))(t)
	if err := results.SaveTape("run.csv", route.Trace.Plan); err != nil || route.End.X < 1200-q3.HalfWidth {
		t.Fatalf("it ends at %v: %v", route.End, err)
	}
	if read := testkit.Must(results.ReadTape("run.csv"))(t); len(read.Limits.Avoid) != 1 {
		t.Errorf("its tape has %+v", read.Limits)
	}
}

func TestATimerStopsAFrameAfterItsDelay(t *testing.T) {
	const delay = 400 / 8
	late := testkit.Q3Entity{Keys: `"classname" "target_delay" "targetname" "late" "target" "end" "wait" "0.4" } { "classname" "trigger_multiple" "target" "late"`, Box: testkit.Box(200, -128, 0, 208, 128, 200)}
	o := q3Route(t, hall(t, 1, late), q3.DefragVQ3)
	o.Course.Timers = []int{1}
	route := testkit.Must(search.Route(t.Context(), o))(t)
	touched := slices.IndexFunc(route.Trace.States, func(s plan.State) bool { return s.Origin.X >= 200-q3.HalfWidth })
	if route.TimerFrames == 0 || route.Frames-1 != touched+delay+1 {
		t.Errorf("it touches the trigger in frame %d, and ends in %d", touched, route.Frames-1)
	}
}

func TestATeleportIntoTheAirIsNoLanding(t *testing.T) {
	port := testkit.Q3Entity{Keys: `"classname" "trigger_teleport" "target" "top"`, Box: testkit.Box(-240, -128, 0, -200, 128, 200)}
	o := q3Route(t, hall(t, 1, port), q3.DefragVQ3)
	o.Course.From, o.Course.To = &physics.Vec3{X: -300, Z: 30}, &objectives.Place{Box: testkit.Box(700, -128, 0, 1400, 128, 500)}
	if route := testkit.Must(search.Route(t.Context(), o))(t); route.End.Z > 30 {
		t.Errorf("it ends at %v", route.End)
	}
}

func TestCPMGainsMoreThanVQ3AndKeepsUnderItsBound(t *testing.T) {
	var speeds []float64
	for _, rules := range []q3.Rules{q3.DefragVQ3, q3.DefragCPM} {
		o := search.ChainOptions{Rules: search.DefaultRules(plan.Q3), Frames: 200, Speed: 320, Objective: objectives.Speed}
		o.Settings.Q3 = o.Settings.Q3.Under(rules)
		chain := testkit.Must(search.Chain(t.Context(), o))(t)
		if speeds = append(speeds, chain.Value); chain.Value > chain.Bound {
			t.Errorf("%s: %v passes the bound %v", rules, chain.Value, chain.Bound)
		}
	}
	if speeds[1] <= speeds[0] {
		t.Errorf("the speeds are %v", speeds)
	}
}
