package route

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// overBlocks returns the searcher for a way over four blocks, of which the last is some way off.
func overBlocks(t *testing.T, lastGap float32) *searcher {
	boxes := []physics.Box{
		testkit.Box(-200, -60, -16, 100, 60, 0), testkit.Box(220, -30, -16, 280, 30, 0), testkit.Box(400, 0, -16, 460, 60, 20),
		testkit.Box(580, -60, -16, 700, 60, 0), testkit.Box(700+lastGap, -60, -16, 1500, 60, 0),
	}
	r := routetest.Rules(t, objectives.TAS, server.Setup{Boxes: boxes}, routetest.Goal(1300))
	task := &Task{
		Game: r.Game, Moves: r.Moves, Checkpoints: r.Checkpoints, Starts: []plan.Start{{Origin: physics.Vec3{Z: cs16.RestHeight}}},
		Quick: true, Tuning: tuned.Defaults(), Crew: crew.Crew{Workers: 2, Effort: 1},
	}
	return survey(t.Context(), task, new(logbook))
}

func TestEachStageHandsOnItsValue(t *testing.T) {
	s := overBlocks(t, 100)
	if ahead := s.graph.ahead; !ahead.Joined || ahead.Time < 3 || ahead.Time > 7 || s.graph.hasBridge() {
		t.Fatalf("the graph expects %+v", ahead)
	}
	s, first := s.find(t.Context())
	if !first.end.arrived || first.end.chain()[0].start == nil {
		t.Fatalf("the first way ends at %v", first.end.At)
	}
	best := s.refine(t.Context(), first)
	saved := int64(first.end.Clock() - best.Clock())
	if !best.arrived || saved < 0 || s.log.stage(refineStage).Saved != saved || len(s.result(best).Inputs) != int(best.Frame) {
		t.Errorf("%d frames become %d, and the stages are %+v", first.end.Clock(), best.Clock(), s.log.stages)
	}
}

func TestATryNamesTheGapThatStopsIt(t *testing.T) {
	_, try := overBlocks(t, 520).find(t.Context())
	if step := try.blocker; try.end.arrived || step.From.X < 650 || step.From.X > 730 || step.To.X < 1190 || step.To.X > 1260 {
		t.Errorf("the try ends at %v before %+v", try.end.At, step)
	}
}

func nodeAt(x float32, frame int32, left float32) *node {
	return &node{Pose: evaluate.Pose{At: physics.Vec3{X: x}, Frame: frame}, Rating: evaluate.Rating{Left: left}}
}

func TestTheArchiveKeepsTheEarliestOfACell(t *testing.T) {
	a := newArchive(overBlocks(t, 100))
	firsts := []bool{a.add(nodeAt(0, 100, 0)), a.add(nodeAt(1, 99, 0)), a.add(nodeAt(2, 101, 0))}
	if kept := a.next(); !slices.Equal(firsts, []bool{true, false, false}) || kept.Frame != 99 {
		t.Errorf("the first of the cell: %v; frame %d is kept", firsts, kept.Frame)
	}
}

func TestTheExplorerSpreadsOutFromTheMostPromising(t *testing.T) {
	a := newArchive(overBlocks(t, 100))
	for i := range 3 {
		a.add(nodeAt(float32(1000*i), 0, float32(3*i)))
	}
	var order []float32
	for range 60 {
		if x := a.next().At.X; !slices.Contains(order, x) {
			order = append(order, x)
		}
	}
	if !slices.Equal(order, []float32{0, 1000, 2000}) {
		t.Errorf("the entries are first taken in the order %v", order)
	}
}

func TestAFullArchiveStillTakesWhatIsFartherOn(t *testing.T) {
	a := newArchive(overBlocks(t, 100))
	for i := range tuned.MostArchived + 1 {
		a.add(nodeAt(float32(i*tuned.ArchiveSize), 0, float32(tuned.MostArchived-i)))
	}
	if next := a.next(); next.Left != 0 || len(a.cells) != len(a.queue) || len(a.queue) > tuned.MostArchived {
		t.Errorf("the next has %v s left, of %d entries in %d cells", next.Left, len(a.queue), len(a.cells))
	}
}
