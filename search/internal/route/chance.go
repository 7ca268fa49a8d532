package route

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

// Chance leaves the FOGs of a task to the wheel.
type Chance struct {
	luck.Fortune
	// PlannedFor, if set, is another fortune for which the way is made.
	PlannedFor *luck.Fortune
	// Safety asks for the likeliest way.
	Safety bool
	// Draw, if set, holds the FOGs of the run to return. The plan never sees it.
	Draw []int
}

// Played is a way of playing a route, and what a crowd of runs made of it.
type Played struct {
	Way luck.Way
	luck.Record
	// Arrives says that the way leads to the goal, whatever became of the run that is returned.
	Arrives bool
}

// byLuck plans a way with the advice that finding a first route has left.
func (s *searcher) byLuck(ctx context.Context, first *node) Result {
	if s.learn(first) {
		s.reguide(ctx)
	}
	s.follow([]*node{first})
	root := s.root(s.graph.start)
	var practised tried
	planner := &luck.Planner{
		Evaluator: s.evaluator, Start: root.stop, Crew: s.task.Crew,
		Practise: func(at *pilot.Stop) []pilot.Move {
			if step := s.evaluator.Obstacle(at); practised.add(step) {
				return slices.Collect(s.scripts(ctx, step))
			}
			return nil
		},
		Penalize: func(at *pilot.Stop, nth int) { s.penalize(ctx, newNode(nil, new(pilot.Move), at), nth) },
	}
	play := func() (p Played) {
		planner.Fortune = *cmp.Or(s.task.Chance.PlannedFor, &s.task.Chance.Fortune)
		p.Way, p.Arrives = planner.Plan(ctx)
		planner.Fortune = s.task.Chance.Fortune
		p.Record = planner.Measure(ctx, p.Way)
		return p
	}
	best := play()
	if planner.Safety = s.task.Chance.Safety; planner.Safety && best.Success < 1 && ctx.Err() == nil {
		if safer := play(); safer.Success > best.Success && safer.Runs == best.Runs {
			best = safer
		}
	}
	shown := best.Usual
	if s.task.Chance.Draw != nil {
		shown = luck.Luck{Seed: s.task.Seed, Draw: s.task.Chance.Draw}
	}
	result := Result{Start: *root.start, Gone: s.graph.gone, Played: &best}
	result.Inputs, result.Reached = planner.Tape(best.Way, shown)
	if last := len(best.Way) - 1; !best.Arrives {
		at := root.stop
		if last >= 0 {
			at = best.Way[last].Stop()
		}
		result.Blocker = s.evaluator.Obstacle(&at)
	}
	s.log.stage(luckStage).Simulated += planner.Simulated()
	return result
}
