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
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func improvement(t *testing.T, run *plan.Trace) search.ImproveOptions {
	t.Helper()
	o := testkit.Must(search.NewImproveOptions(objectives.NewProfile(objectives.TAS), run))(t)
	o.Quick = true
	return o
}

func improve(t *testing.T, o search.ImproveOptions) *search.ImproveResult {
	t.Helper()
	r, total := testkit.Must(search.Improve(t.Context(), o))(t), 0
	for _, stretch := range r.Stretches {
		total += stretch.Saved
	}
	if end := testkit.Must(r.Trace.Replay())(t).End(); r.Saved < 0 || total != r.Saved || r.Frames != len(o.Run.Inputs)-r.Saved || !r.Goal.Contains(end.Origin) {
		t.Errorf("%d frames become %d, with %d saved and %d in the stretches, and end at %v", len(o.Run.Inputs), r.Frames, r.Saved, total, end.Origin)
	}
	return r
}

func slowRoute(t *testing.T) *plan.Trace {
	t.Helper()
	o := quickRoute(objectives.Human, testkit.Must(results.ReadCourse("../examples/hops.toml"))(t))
	o.Moves = []objectives.Move{objectives.Bhop}
	return findRoute(t, o).Trace
}

func TestAnImprovedRunIsFasterAndCanBeTakenUpAgain(t *testing.T) {
	first := improve(t, improvement(t, slowRoute(t)))
	if improve(t, improvement(t, first.Trace)); first.Saved < 20 {
		t.Errorf("a machine saves only %d frames", first.Saved)
	}
}

func TestOneStretchIsReworkedAndTheRestRejoined(t *testing.T) {
	o := improvement(t, slowRoute(t))
	o.From, o.Until = 100, 250
	if r := improve(t, o); r.Saved == 0 || !slices.Equal(r.Trace.Inputs[:o.From], o.Run.Inputs[:o.From]) {
		t.Errorf("%d frames are saved, or the first ones have changed", r.Saved)
	}
}

func TestPlainHoppingComesWithinAPercentOfTheBestChain(t *testing.T) {
	p := testkit.Must(results.ReadRun("../examples/hopping.csv", results.RunSetting{}))(t).Played
	r := improve(t, improvement(t, p))
	chain := search.ChainOptions{Rules: tasRules(), Frames: r.Frames * 99 / 100, Speed: 250, Moves: objectives.Moves()}
	if best := testkit.Must(search.Chain(t.Context(), chain))(t); best.Value > float64(p.End().Origin.X)+0.01 {
		t.Errorf("it takes %d frames to %v, and a chain of 1%% fewer gets to %v", r.Frames, p.End().Origin.X, best.Value)
	}
}

func TestADemoIsImprovedInItsWorld(t *testing.T) {
	run, path := slowRoute(t), filepath.Join(t.TempDir(), "run.dem")
	if err := os.WriteFile(path, demokit.Demo(run), 0o600); err != nil {
		t.Fatal(err)
	}
	demo := testkit.Must(search.NewRun(testkit.Must(results.ReadRun(path, results.RunSetting{World: run.Plan}))(t)))(t).Trace
	if r := improve(t, improvement(t, demo)); r.Saved < 20 || r.End.Sub(run.End().Origin).Length() > 48 {
		t.Errorf("%d frames are saved, and it ends at %v", r.Saved, r.End)
	}
}

func TestARouteArrivesAsItIsAsked(t *testing.T) {
	north := 90.0
	for name, c := range map[string]struct {
		search.Arrival
		holds func(plan.State) bool
	}{
		"fast":       {search.Arrival{Speed: 330}, func(s plan.State) bool { return s.Velocity.Horizontal() >= 330 }},
		"northward":  {search.Arrival{Heading: &north, Within: 45}, func(s plan.State) bool { return s.Velocity.Y >= max(s.Velocity.X, -s.Velocity.X) }},
		"in the air": {search.Arrival{InAir: true}, func(s plan.State) bool { return !s.OnGround }},
	} {
		course := pitCourse()
		course.Arrival, course.Motion = c.Arrival, &search.Motion{Velocity: physics.Vec3{X: 200}}
		r := testkit.Must(search.Route(t.Context(), quickRoute(objectives.TAS, course)))(t)
		if !c.holds(r.Trace.End()) || r.Trace.Start.Velocity.X != 200 {
			t.Errorf("%s: it starts at %v and ends as %+v", name, r.Trace.Start.Velocity, r.Trace.End())
		}
	}
}

func TestImproveCountsOnTheTimer(t *testing.T) {
	for _, name := range []string{"timer-plain", "timer-zones", "timer-relayed"} {
		course := testkit.Must(results.ReadCourse(testkit.Shared(t, "cases/runs/"+name+".bsp")))(t)
		run := findRoute(t, quickRoute(objectives.Human, course))
		idle := *run.Trace.Plan
		idle.Inputs = slices.Concat(idle.Inputs, slices.Repeat([]physics.Input{{Msec: 10}}, 300))
		r := testkit.Must(search.Improve(t.Context(), improvement(t, testkit.Must(idle.Replay())(t))))(t)
		total := 0
		for _, stretch := range r.Stretches {
			total += stretch.Saved
		}
		if r.InputTimerFrames != run.TimerFrames || r.Saved != run.TimerFrames-r.TimerFrames || r.Saved <= 0 || total != r.Saved {
			t.Errorf("%s: %d on the timer, read as %d, become %d; %d are saved, %d in the stretches", name, run.TimerFrames, r.InputTimerFrames, r.TimerFrames, r.Saved, total)
		}
	}
}

func TestARunThatFailsWhereItIsPlayedHasNoSaving(t *testing.T) {
	run := slowRoute(t)
	middle := run.States[len(run.States)/2].Origin
	for name, change := range map[string]func(*search.ImproveOptions){
		"a block is gone": func(o *search.ImproveOptions) { o.Course.Blocks = o.Course.Blocks[:1] },
		"other gravity":   func(o *search.ImproveOptions) { o.Settings.CS16.Gravity = 1600 },
		"a fail block": func(o *search.ImproveOptions) {
			o.Course.Blocks = append(o.Course.Blocks, search.Block{Box: physics.Box{Min: middle, Max: middle.Add(physics.Vec3{X: 8, Y: 8, Z: 8})}, Kind: search.FailBlock})
		},
		"only its input is known": func(o *search.ImproveOptions) {
			o.Run, o.Course.Blocks = &plan.Trace{Plan: run.Plan}, o.Course.Blocks[:1]
		},
	} {
		o := improvement(t, run)
		change(&o)
		if r, err := search.Improve(t.Context(), o); r != nil || !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), "the run fails in frame") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFramesAfterTheGoalAreNoSaving(t *testing.T) {
	run := slowRoute(t)
	landing := 150 + slices.IndexFunc(run.States[150:], func(s plan.State) bool { return s.OnGround })
	o := improvement(t, run)
	o.Course.To = &objectives.Place{Box: physics.Box{Min: run.States[landing].Origin, Max: run.States[landing].Origin}, Radius: 2}
	if r := testkit.Must(search.Improve(t.Context(), o))(t); r.InputFrames != landing+1 || r.Saved != landing+1-r.Frames {
		t.Errorf("the run is there after %d frames, but is counted as %d, and %d are saved for %d", landing+1, r.InputFrames, r.Saved, r.Frames)
	}
}
