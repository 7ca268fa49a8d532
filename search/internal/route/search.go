package route

import (
	"context"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// survey is the first stage: it returns a searcher with a task's graph.
func survey(ctx context.Context, task *Task, log *logbook) *searcher {
	surveyor := newSurveyor(task)
	return newSearcher(task, surveyor, surveyor.first(ctx), log)
}

// run goes through the other stages, each of which hands a value to the next.
func (s *searcher) run(ctx context.Context) Result {
	task, log := s.task, s.log
	var first way
	if task.Known != nil && task.Known.Inputs != nil {
		first = s.retrace()
	} else {
		s, first = s.find(ctx)
	}
	var result Result
	switch {
	case !first.end.arrived:
		result = s.result(first.end)
		result.Blocker = first.blocker
	case task.Chance != nil:
		result = s.byLuck(ctx, first.end)
	default:
		s.report(first.end)
		result = s.result(s.refine(ctx, first))
	}
	result.Stages = log.stages
	for _, stage := range log.stages {
		result.Simulated += stage.Simulated
	}
	return result
}

// way is a route, or a try at one.
type way struct {
	end *node
	// windUps are the nodes that its run-up was searched from, if it has one.
	windUps []*node
	// blocker is the step that stopped a try.
	blocker terrain.Step
}

// searcher is the workers for one graph, and the beam searches that the stages ask of them.
type searcher struct {
	task      *Task
	surveyor  *surveyor
	graph     *graph
	evaluator *evaluate.Evaluator
	workers   []*worker
	crew      *beam.Crew[*node, *edge]
	log       *logbook
}

func newSearcher(task *Task, surveyor *surveyor, g *graph, log *logbook) *searcher {
	s := &searcher{task: task, surveyor: surveyor, graph: g, log: log}
	s.evaluator = &evaluate.Evaluator{Rules: g.rules, Pace: surveyor.pace, Guides: g.guides, Tuning: &task.Tuning}
	for range task.Workers {
		s.workers = append(s.workers, newWorker(s.evaluator, g.site.Aids))
	}
	if task.Chance != nil {
		s.leaveToLuck()
	}
	s.enlist()
	return s
}

// enlist makes the workers the searcher's own crew.
func (s *searcher) enlist() {
	var games []beam.Game[*node, *edge]
	for _, w := range s.workers {
		w.serve(s.evaluator)
		games = append(games, w)
	}
	s.crew = beam.NewCrew(games...)
}

// share returns a searcher that takes over one of some equal teams of the workers, and may follow an incumbent of its own.
func (s *searcher) share(team, teams int, log *logbook) *searcher {
	side := *s
	side.workers = s.workers[team*len(s.workers)/teams : (team+1)*len(s.workers)/teams]
	side.evaluator, side.log = new(*s.evaluator), log
	side.enlist()
	return &side
}

// begin gives the workers a mode, and a seed that no earlier search has had.
func (s *searcher) begin(m mode) {
	s.log.searches++
	for _, w := range s.workers {
		w.proposer.CountsOnLuck = w.Rules.Daring || m == explore || m == drill
		if w.patience = s.task.Tuning.Patience / max(w.LossPrice, 1); m == runUp {
			w.patience = tuned.Tolerance
		}
		w.mode, w.seed = m, evaluate.Mix(s.task.Seed+s.log.searches<<32)
	}
}

// playFrom expands some nodes outside a beam, and returns where their unpredicted moves lead.
func (s *searcher) playFrom(parents []*node) []*node {
	var edges []*edge
	for _, own := range s.crew.Expand(parents, 0) {
		edges = append(edges, own.Unpredicted...)
	}
	return s.crew.Play(edges)
}

// newBeam begins a beam search from some nodes.
func (s *searcher) newBeam(m mode, width int, seeds []*node) *beam.Lazy[*node, *edge] {
	s.begin(m)
	for _, seed := range seeds {
		s.workers[0].place(seed, s.rate(seed))
	}
	t := &s.task.Tuning
	shape := beam.Shape{Played: t.Played, Followers: t.Followers, NicheCrowding: t.NicheCrowding, LayerCrowding: t.LayerCrowding, FollowerCrowding: t.FollowerCrowding}
	return beam.NewLazy(s.crew, shape, width, seeds)
}

func (s *searcher) frames(seconds float32) int32 { return int32(s.graph.rules.Frames(seconds)) }
func (s *searcher) seconds(frames int32) float32 { return float32(frames) * s.graph.rules.Tau }

// rounds returns how many of a beam some seconds are.
func (s *searcher) rounds(seconds float32) int32 {
	return s.frames(seconds) / s.frames(tuned.RoundTime)
}

// rate returns a node's rating by the guides as they are now.
func (s *searcher) rate(n *node) evaluate.Rating {
	rating, _ := s.evaluator.Rate(&n.stop)
	return rating
}

// root returns the node of a start, or nil if the rules refuse it.
func (s *searcher) root(start plan.Start) *node {
	runner, err := s.graph.rules.Game.Start(start)
	if err != nil {
		return nil
	}
	stop := pilot.Stop{Runner: rules.Runner{Runner: runner, Started: s.task.Started}}
	switch {
	case runner.Held():
		stop.Footing = pilot.Held
	case runner.OnGround:
	case s.graph.world.OnRamp(runner.Hull(), runner.Origin):
		stop.Footing = pilot.Ramp
	default:
		stop.Footing = pilot.Air
	}
	n := newNode(nil, new(pilot.Move), &stop)
	if n.start = &start; s.task.Chance != nil {
		n.proof = luck.Proof{Spread: luck.Spread{stop}, Done: true}
	}
	return n
}

// result plays the way to a node once more, for its input. That is no part of the work, or an observer would change it.
func (s *searcher) result(end *node) Result {
	if s.task.Chance != nil {
		return s.sketch(end)
	}
	chain, p := end.chain(), s.workers[0].pilot
	simulated, tape := p.Simulated, make([]physics.Input, chain[0].Frame, end.Frame+1)
	for _, n := range chain[1:] {
		_, tape, _ = p.Record(&n.parent.stop, n.move, tape)
	}
	p.Simulated = simulated
	return Result{Start: *chain[0].start, Inputs: tape[chain[0].Frame:], Gone: s.graph.gone, Reached: end.arrived}
}

func (s *searcher) report(end *node) {
	if s.task.Improved != nil {
		s.task.Improved(s.result(end))
	}
}
