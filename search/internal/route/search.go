package route

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// searcher runs the stages of one task.
type searcher struct {
	*Task
	// shownUntil is the length of the latest try that was reported.
	shownUntil int32
	surveyor   *surveyor
	// chart is the one in use. The evaluator, workers and agenda are made for it.
	chart     *chart
	evaluator *evaluate.Evaluator
	workers   []*worker
	agenda    *beam.Agenda[rated, pilot.Move]
	// launches are the nodes from which the clock runs.
	launches []*node

	// heldUp says that the beam alone did not find the first route.
	heldUp bool
	// shuffles counts the runs of the workers, each of which has its own dice.
	shuffles uint64
	clock    clock
	// retired counts the frames simulated by earlier workers.
	retired int64
	// otherWork is that of earlier workers' looks, and of guides.
	otherWork int64
	// flatFrames counts those of the flat search, which cost far less.
	flatFrames int64
	// foreseen is the work that the meter expects beyond the present sweep.
	foreseen int
}

// search finds a first route with a narrow beam, helped over each hold-up, and then
// shortens it pass by pass. If ctx has a deadline it goes on until then, or until it
// gains no more.
func search(ctx context.Context, task Task) Result {
	s := &searcher{Task: &task, surveyor: newSurveyor(&task)}
	s.clock.deadline, _ = ctx.Deadline()
	s.adopt(ctx, s.surveyor.first(ctx))
	best, blocker := s.begun(ctx)
	if best.Arrived && s.Chance != nil {
		return s.byLuck(ctx, best)
	} else if best.Arrived {
		s.report(best)
		best = s.improve(ctx, best)
	}
	result := s.result(best)
	result.Blocker, result.Simulated = blocker, s.simulated()+s.flatFrames
	return result
}

// begun returns the route to begin with, or else the try that came nearest and the step that stopped it.
func (s *searcher) begun(ctx context.Context) (*node, terrain.Step) {
	if s.retraces() {
		return s.retrace(ctx), terrain.Step{}
	}
	best, blocker := s.findFirst(ctx)
	if !best.Arrived && s.surveyor.ajar != nil && ctx.Err() == nil {
		// A door may have closed again.
		s.surveyor.ajar, s.surveyor.doubts = nil, nil
		s.adopt(ctx, s.surveyor.first(ctx))
		return s.findFirst(ctx)
	}
	return best, blocker
}

func (s *searcher) retraces() bool { return s.Known != nil && s.Known.Inputs != nil }

// adopt starts afresh with a chart.
func (s *searcher) adopt(ctx context.Context, c *chart) {
	s.otherWork, s.retired = s.work()-s.simulated(), s.simulated()
	s.chart, s.workers = c, nil
	s.evaluator = &evaluate.Evaluator{Rules: c.rules, Pace: s.surveyor.pace, Guides: c.guides}
	var expanders []beam.Expander[rated, pilot.Move]
	for range s.Workers {
		w := newWorker(s.evaluator, c.site.Aids)
		s.workers, expanders = append(s.workers, w), append(expanders, w)
	}
	s.agenda = beam.NewAgenda(expanders...)
	if !s.retraces() {
		s.launches = s.launch(ctx)
	}
}

func (s *searcher) simulated() int64 {
	frames := s.retired
	for _, w := range s.workers {
		frames += w.pilot.Simulated
	}
	return frames
}

// work measures the effort so far, in frames or what costs as much. Unlike time, it is the same on any machine.
func (s *searcher) work() int64 {
	work := s.simulated() + s.otherWork
	for _, w := range s.workers {
		work += tuned.LookWork * w.looks
	}
	return work
}

// shuffle gives the workers new dice.
func (s *searcher) shuffle() {
	s.shuffles++
	for _, w := range s.workers {
		w.salt, w.nearest, w.tail = evaluate.Mix(s.Seed+s.shuffles<<32), math.MaxFloat32, math.Inf(1)
	}
}

func (s *searcher) rate(n *node) rated {
	rating, _ := s.evaluator.Rate(&n.Stop)
	return rated{Stop: n.Stop, Rating: rating}
}

// root returns the node of a start, or nil if the rules refuse it.
func (s *searcher) root(start plan.Start) *node {
	runner, err := s.chart.rules.Game.Start(start)
	if err != nil {
		return nil
	}
	n := &node{Stop: pilot.Stop{Runner: rules.Runner{Runner: runner, Started: s.Started}}, start: &start}
	switch {
	case runner.Held():
		n.Footing = pilot.Held
	case runner.OnGround:
	case s.chart.site.World.OnRamp(runner.Hull(), runner.Origin):
		n.Footing = pilot.Ramp
	default:
		n.Footing = pilot.Air
	}
	return n
}

// result plays the way to a node once more, for its input.
func (s *searcher) result(end *node) Result {
	chain, p := end.chain(), s.workers[0].pilot
	simulated, tape := p.Simulated, make([]physics.Input, chain[0].Frame, end.Frame+1)
	for _, n := range chain[1:] {
		_, tape, _ = p.Record(&n.parent.Stop, n.move, tape)
	}
	// An observer must not change the count.
	p.Simulated = simulated
	return Result{Start: *chain[0].start, Inputs: tape[chain[0].Frame:], Gone: s.chart.gone, Reached: end.Arrived}
}

// reportTry shows the first route as it grows. That is no part of the work, which decides when to give up.
func (s *searcher) reportTry(lead *rated, from *node, moves []pilot.Move) {
	const everySeconds = 2
	if s.Improved == nil || s.evaluator.Precedent != nil || lead.Arrived || lead.Frame < s.shownUntil+int32(s.chart.rules.Frames(everySeconds)) {
		return
	}
	p := s.workers[0].pilot
	defer func(simulated int64) { p.Simulated = simulated }(p.Simulated)
	s.shownUntil = lead.Frame
	s.report(s.workers[0].extend(from, moves...))
}

func (s *searcher) report(route *node) {
	if s.Improved != nil {
		s.Improved(s.result(route))
	}
}
