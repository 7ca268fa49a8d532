package route

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/pool"
)

// refine shortens a route by generations of passes. Each pass is a beam that may leave a route of the generation before at any stop,
// and join any other, so none loses. The generations are the same whatever is asked: more effort or time only adds some at the end.
func (s *searcher) refine(ctx context.Context, first way) *node {
	routes, others, t := []*node{first.end}, s.others(), &s.task.Tuning
	if s.learn(first.end) {
		s.reguide(ctx)
	}
	// A route of many minutes gets its first gains from a narrower beam.
	rounds := int(first.end.Clock()/s.frames(tuned.RoundTime)) + 1
	narrowest := min(max(tuned.FirstPassWork/rounds, tuned.LeastWidth), t.Width)
	if first.end.flawed {
		if sound := s.pass(ctx, slices.Concat(routes, others), 0, first.windUps, narrowest, true); sound != nil {
			routes[0], others = sound, append(others, first.end)
		}
	}
	budget := t.QuickPasses * narrowest * s.task.Effort
	if !s.task.Quick {
		budget *= t.FullWork
	}
	_, timed := ctx.Deadline()
	s.task.Meter.Expect(budget * rounds)
	for generation, idle := 0, 0; ctx.Err() == nil && (budget > 0 || timed && !s.task.Quick && idle < tuned.MostIdle); generation++ {
		passes, width := 1, narrowest
		if late := generation - t.QuickPasses; late >= 0 {
			passes, width = t.Abreast, min(narrowest<<min(1+late/t.GenerationsPerWidth, bits.Len(tuned.MostWidth)), tuned.MostWidth)
		}
		if budget <= 0 {
			s.task.Meter.Expect(passes * width * rounds)
		}
		best := routes[0]
		routes = s.breed(passes, routes, func(side *searcher, leader int) *node {
			defer s.task.Meter.Finish(width * rounds)
			return side.pass(ctx, slices.Concat(routes, others), leader, first.windUps, width, !best.flawed)
		})
		budget, idle = budget-passes*width, idle+1
		if routes[0].beats(best) {
			s.log.stage(refineStage).Saved += int64(best.Clock() - routes[0].Clock())
			idle = 0
			s.report(routes[0])
		}
	}
	return routes[0]
}

// breed runs some passes side by side, each with a share of the workers. It returns as many
// routes, the fastest first. Of two as fast the newer is first, since it may have other gains next to it.
func (s *searcher) breed(passes int, routes []*node, pass func(side *searcher, leader int) *node) []*node {
	found, logs := make([]*node, passes), make([]logbook, passes)
	teams := min(passes, len(s.workers))
	pool.Run(teams, passes, func(team, i int) {
		logs[i].searches = s.log.searches + uint64(i*searchesInAPass)
		found[i] = pass(s.share(team, teams, &logs[i]), i%len(routes))
	})
	s.log.searches += uint64(passes * searchesInAPass)
	for i := range logs {
		s.log.add(&logs[i])
	}
	found = slices.DeleteFunc(append(found, routes[0]), func(n *node) bool { return n == nil })
	slices.SortStableFunc(found, func(a, b *node) int { return cmp.Compare(a.Clock(), b.Clock()) })
	return found[:min(passes, len(found))]
}

// searchesInAPass are that for a run-up, and that for the rest.
const searchesInAPass = 2

// pass returns the quickest route that a beam finds from the stops of some routes and from new run-ups, or nil.
// One that must be sound begins at no flawed stop, and may be a little slower than a flawed route.
func (s *searcher) pass(ctx context.Context, routes []*node, leader int, windUps []*node, width int, sound bool) *node {
	best, until := routes[0], s.task.Known.until(routes[0])
	var seeds []*node
	if before := routes[leader].since(math.MaxInt32)[0].parent; before != nil && windUps != nil {
		seeds = s.launch(ctx, copies(slices.Concat(windUps, before.since(s.frames(tuned.OwnRunUp)))), max(width/2, 1))
	}
	var stops []*node
	for _, route := range routes {
		stops = append(stops, route.since(math.MaxInt32)...)
	}
	seeds = append(seeds, copies(stops)...)
	s.follow(slices.Concat(routes[leader:], routes[:leader]))
	defer s.book(refineStage)
	seeds = slices.DeleteFunc(seeds, func(n *node) bool { return n.arrived || n.flawed && sound || n.Frame >= until && n.parent != nil })
	if len(seeds) == 0 {
		return nil
	}
	b, found := s.newBeam(race, width, seeds), (*node)(nil)
	b.Admit = func(n *node) bool {
		if n.arrived && (found == nil || n.Clock() <= found.Clock()) {
			found = n
		}
		return !n.arrived
	}
	b.Worst = s.task.Tuning.Outrun
	last := best.Clock() / s.frames(tuned.RoundTime)
	if sound && best.flawed {
		last += s.rounds(b.Worst)
	}
	for ctx.Err() == nil && !b.Done() && b.Round() <= last && (found == nil || b.Round() < found.label.Round) {
		if b.Round()*s.frames(tuned.RoundTime) > until-best.Started {
			// Beyond the stretch that is reworked, only a lead is carried on.
			b.Worst = tuned.RoundTime
		}
		b.Advance(width)
	}
	return found
}

// copies returns one of each node, since a beam labels its seeds and other beams share these.
func copies(nodes []*node) (own []*node) {
	seen := map[*node]bool{}
	for _, n := range nodes {
		if !seen[n] {
			seen[n], own = true, append(own, new(*n))
		}
	}
	return own
}

// follow makes some routes the incumbent.
func (s *searcher) follow(ends []*node) {
	routes := make([]evaluate.Route, len(ends))
	for i, end := range ends {
		r := &routes[i]
		for _, n := range end.chain() {
			r.Stops, r.Moves = append(r.Stops, &n.stop), append(r.Moves, n.move)
		}
		r.Moves = r.Moves[1:]
	}
	s.evaluator.Follow(routes...)
}
