package route

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// refine shortens a route pass by pass. Each pass is a beam that may leave the incumbent at any stop, so
// none loses. The passes are the same whatever is asked: more effort or time only adds some at the end.
func (s *searcher) refine(ctx context.Context, first way) *node {
	best, t := first.end, &s.task.Tuning
	if s.learn(best) {
		s.reguide(ctx)
	}
	// A route of many minutes gets its first gains from a narrower beam.
	rounds := int(best.Clock()/s.frames(tuned.RoundTime)) + 1
	narrowest := min(max(tuned.FirstPassWork/rounds, tuned.LeastWidth), t.Width)
	budget := t.QuickPasses * narrowest * s.task.Effort
	if !s.task.Quick {
		budget *= t.FullWork
	}
	_, timed := ctx.Deadline()
	s.task.Meter.Expect(budget * rounds)
	for pass, idle := 0, 0; ctx.Err() == nil && (budget > 0 || timed && !s.task.Quick && idle < tuned.MostIdle); pass++ {
		width := min(narrowest<<min(pass/t.PassesPerWidth, bits.Len(tuned.MostWidth)), tuned.MostWidth)
		if budget <= 0 {
			s.task.Meter.Expect(width * rounds)
		}
		found := s.pass(ctx, best, first.windUps, width)
		s.task.Meter.Finish(width * rounds)
		budget, idle = budget-width, idle+1
		if found.beats(best) {
			s.log.stage(refineStage).Saved += int64(best.Clock() - found.Clock())
			best, idle = found, 0
			s.report(best)
		} else if found.arrived && found.Clock() == best.Clock() {
			// Another route as fast may have gains next to it that this one has not.
			best = found
		}
	}
	return best
}

// pass returns the quickest route that a beam finds from the stops of the best so far, and from new run-ups.
func (s *searcher) pass(ctx context.Context, best *node, windUps []*node, width int) *node {
	seeds := best.since(math.MaxInt32)
	if before := seeds[0].parent; before != nil && windUps != nil {
		s.evaluator.Incumbent = nil
		seeds = slices.Concat(s.launch(ctx, slices.Concat(windUps, before.since(s.frames(tuned.OwnRunUp))), max(width/2, 1)), seeds)
	}
	s.follow(best)
	defer s.book(refineStage)
	until := s.task.Known.until(best)
	seeds = slices.DeleteFunc(seeds, func(n *node) bool { return n.arrived || n.Frame >= until && n.parent != nil })
	if len(seeds) == 0 {
		return best
	}
	b, found := s.newBeam(race, width, seeds), (*node)(nil)
	b.Admit = func(n *node) bool {
		if n.arrived && (found == nil || n.Clock() <= found.Clock()) {
			found = n
		}
		return !n.arrived
	}
	b.Worst = s.task.Tuning.Outrun
	for ctx.Err() == nil && !b.Done() && b.Round() <= best.Clock()/s.frames(tuned.RoundTime) && (found == nil || b.Round() < found.label.Round) {
		if b.Round()*s.frames(tuned.RoundTime) > until-best.Started {
			// Beyond the stretch that is reworked, only a lead is carried on.
			b.Worst = tuned.RoundTime
		}
		b.Advance(width)
	}
	if found == nil {
		return best
	}
	return found
}

// follow makes a route the incumbent.
func (s *searcher) follow(route *node) {
	var stops []*pilot.Stop
	var moves []pilot.Move
	for _, n := range route.chain() {
		stops, moves = append(stops, &n.stop), append(moves, n.move)
	}
	s.evaluator.Follow(stops, moves[1:])
}
