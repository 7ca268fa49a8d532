package search_test

import (
	"os"
	"path/filepath"
	"slices"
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

func TestPlainHoppingBecomesAsFastAsTheBestChain(t *testing.T) {
	p := testkit.Must(results.ReadRun("../examples/hopping.csv", results.RunSetting{}))(t)
	r := improve(t, improvement(t, p))
	chain := search.ChainOptions{Rules: tasRules(), Frames: r.Frames - 1, Speed: 250, Moves: objectives.Moves()}
	if best := testkit.Must(search.Chain(t.Context(), chain))(t); best.Value > float64(p.End().Origin.X)+0.01 {
		t.Errorf("it takes %d frames to %v, and a chain of one fewer gets to %v", r.Frames, p.End().Origin.X, best.Value)
	}
}

func TestADemoIsImprovedInItsWorld(t *testing.T) {
	run, path := slowRoute(t), filepath.Join(t.TempDir(), "run.dem")
	if err := os.WriteFile(path, demokit.Demo(run), 0o600); err != nil {
		t.Fatal(err)
	}
	demo := testkit.Must(results.ReadRun(path, results.RunSetting{HasWorld: true}))(t)
	demo.Boxes = run.Boxes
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
