package search_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// timedFloor has a timer's two buttons, and a wall between them that can be passed on either side.
func timedFloor(t *testing.T) search.Course {
	level := testkit.Must(world.ParseMap(testkit.GoldSrcMap(testkit.Box(-400, -600, -64, 1800, 600, 0),
		testkit.Entity{Keys: `"classname" "func_button" "spawnflags" "1" "target" "counter_start"`, Brush: testkit.Box(0, 48, 20, 20, 56, 60)},
		testkit.Entity{Keys: `"classname" "func_button" "spawnflags" "1" "target" "counter_off"`, Brush: testkit.Box(1500, 48, 20, 1520, 56, 60)},
		testkit.Entity{Keys: `"classname" "func_wall"`, Brush: testkit.Box(400, -60, 0, 1100, 330, 200)},
	)))(t)
	return search.Course{Name: "timed", Map: &plan.Map{Path: "test_floor.bsp", CS16: level}}
}

func runFrom(t *testing.T, name, content string, in *plan.Plan) *search.Run {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(search.NewRun(testkit.Must(results.ReadRun(path, results.RunSetting{World: in}))(t)))(t)
}

// stopping returns a route that stands about for a second, some frames after another has started the timer.
func stopping(t *testing.T, o search.RouteOptions, like *search.RouteResult, frames int) *search.RouteResult {
	t.Helper()
	lead := *like.Trace.Plan
	lead.Inputs = slices.Clone(lead.Inputs[:like.Frames-like.TimerFrames+frames])
	lead.Inputs = append(lead.Inputs, slices.Repeat([]physics.Input{{Msec: 10, Yaw: lead.Inputs[len(lead.Inputs)-1].Yaw}}, 170)...)
	if err := o.After(&lead, len(lead.Inputs)); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(search.Route(t.Context(), o))(t)
}

func TestEachKindOfFileGivesTheSameTimedRun(t *testing.T) {
	route := findRoute(t, quickRoute(objectives.Human, timedFloor(t)))
	// The demo has a start that is given up, a checkpoint back, and time after the finish.
	idle, longer := slices.Repeat([]physics.Input{{Msec: 10}}, 50), *route.Trace.Plan
	longer.Inputs = slices.Concat(longer.Inputs, idle)
	messy, first := *testkit.Must(longer.Replay())(t), route.Frames-route.TimerFrames+150
	rest := route.Trace.Before(0)
	rest.OnGround, rest.Events.Teleported = true, true
	messy.Inputs, messy.States = slices.Concat(messy.Inputs[:first], idle, messy.Inputs), slices.Concat(messy.States[:first], slices.Repeat([]plan.State{rest}, 50), messy.States)
	for i := range 49 {
		messy.States[first+1+i].Events.Teleported = false
	}
	var nav, script strings.Builder
	if err := errors.Join(results.WriteNav(&nav, route.Trace), results.WriteHLTAS(&script, route.Trace.Plan, route.Start)); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"a.dem": string(demokit.Demo(demokit.Eased(&messy))), "text.nav": demokit.TextNav(&messy, true), "a.nav": nav.String(), "a.hltas": script.String(),
	} {
		run := runFrom(t, name, content, &plan.Plan{Map: route.Trace.Map})
		r := testkit.Must(search.Compare(run, search.RunOf(route.Trace)))(t)
		if !r.Timed || r.Times != [2]int{route.TimerFrames, route.TimerFrames} || len(r.Practice) > 0 || (run.DepartsAt > 0) != (name == "a.nav") {
			t.Errorf("%s departs at %d, and gives %+v", name, run.DepartsAt, r)
		}
	}
	if text := script.String(); strings.Count(text, "// section: ") != len(route.Sections) ||
		!strings.Contains(text, "u---|") || strings.Count(text, "bxt_timer_start") != 1 || strings.Count(text, "bxt_timer_stop") != 1 {
		t.Error("the script lacks its sections or its timer")
	}
}

func TestAMergeTakesTheBetterWayAndDropsTheStop(t *testing.T) {
	o := quickRoute(objectives.TAS, timedFloor(t))
	short := stopping(t, o, findRoute(t, o), 200)
	o.Course.Avoid = []objectives.Place{*boxPlace(700, -600, 0, 800, -60, 300)}
	long := findRoute(t, o)
	long.Trace.Limits.Avoid = nil
	runs := []*search.Run{search.RunOf(short.Trace), search.RunOf(long.Trace)}
	compared := testkit.Must(search.Compare(runs[1], runs[0]))(t)
	if !slices.ContainsFunc(compared.Sections, func(s recorded.Split) bool { return s.Cause == recorded.OtherWay }) {
		t.Errorf("no other way in %+v", compared.Sections)
	}
	merge, fastest, err := search.NewMergeOptions(o.Profile, runs)
	if err != nil || fastest != 1 {
		t.Fatalf("%d and %d frames: run %d is fastest, %v", short.TimerFrames, long.TimerFrames, fastest, err)
	}
	merge.Quick = true
	if r := testkit.Must(search.Improve(t.Context(), merge))(t); r.TimerFrames > short.TimerFrames-120 || r.MostTurn > search.MostTurn {
		t.Errorf("%d and %d frames merge into %d, which turns by %v", short.TimerFrames, long.TimerFrames, r.TimerFrames, r.MostTurn)
	}
}

func TestRunsOfDifferentPlacesAreRefused(t *testing.T) {
	here, there := demokit.Hops(1, 2), demokit.Hops(1, 2)
	there.Start.Origin.Y = 3000
	runs := []*search.Run{search.RunOf(testkit.Must(here.Replay())(t)), search.RunOf(testkit.Must(there.Replay())(t))}
	_, compared := search.Compare(runs[0], runs[1])
	if _, _, merged := search.NewMergeOptions(objectives.NewProfile(objectives.TAS), runs); !errors.Is(compared, search.ErrBadInput) || !errors.Is(merged, search.ErrBadInput) {
		t.Errorf("got %v and %v", compared, merged)
	}
}

func TestAScriptThatFallsIsImprovedUpToThere(t *testing.T) {
	scene := &plan.Plan{Boxes: []physics.Box{testkit.Box(-100, -200, -16, 600, 200, 0)}}
	run := runFrom(t, "a.hltas", "version 1\nframes\n----------|f-----|------|0.010000001|0|0|1|bxt_ch_set_pos 0 0 36.03125\n----------|f-----|------|0.010000001|0|0|400\n", scene)
	fall, falls := run.Fall()
	if !falls || fall.Frame != 261 {
		t.Fatalf("it falls in %+v", fall)
	}
	if r := improve(t, improvement(t, run.UpTo(fall.Frame).Trace)); r.InputFrames != 261 || r.Saved < 30 {
		t.Errorf("%d of %d frames are saved", r.Saved, r.InputFrames)
	}
}

func TestImproveMendsAViewThatSnapsOnALadder(t *testing.T) {
	o := quickRoute(objectives.Human, builtMap(t, testkit.Entity{Keys: `"classname" "func_ladder"`, Brush: testkit.Box(96, -16, 0, 100, 16, 200)},
		testkit.Entity{Keys: `"classname" "func_wall"`, Brush: testkit.Box(100, -48, 0, 400, 48, 200)}))
	o.Course.To, o.FreeView = boxPlace(300, -48, 200, 400, 48, 240), true
	snappy := findRoute(t, o)
	if r := improve(t, improvement(t, snappy.Trace)); snappy.MostTurn < 45 || r.MostTurn > search.MostTurn {
		t.Errorf("a turn of %v becomes %v", snappy.MostTurn, r.MostTurn)
	}
}
