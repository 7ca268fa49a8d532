package route

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// passes returns how many are expected without a deadline.
func (s *searcher) passes() int {
	if s.Quick {
		return tuned.QuickPasses + 1
	}
	if s.reworks() {
		return tuned.StretchPasses
	}
	return tuned.FixedPasses
}

// passWidth returns the width of a pass over so many rounds. Narrow passes, each
// building on the last, gain more than one wide one, so it grows slowly.
func (s *searcher) passWidth(pass, rounds int) int {
	if s.Quick {
		return s.quickWidth(tuned.QuickPassWidth)
	}
	const mostDoublings = 10
	width := min(max(tuned.PassWork/(rounds+1), tuned.LeastWidth), tuned.MostToBegin) * s.Effort
	return min(width<<min(pass/tuned.PassesPerWidth, mostDoublings), tuned.MostWidth)
}

// fixedWork returns the stops that the fixed passes over so many rounds expand.
func (s *searcher) fixedWork(fromPass, rounds int) (stops int) {
	for pass := fromPass; pass < s.passes(); pass++ {
		stops += rounds * s.passWidth(pass, rounds)
	}
	return stops
}

// foresee tells the meter how much work follows the next sweep.
func (s *searcher) foresee(stops int) {
	s.Meter.Expect(stops - s.foreseen)
	s.foreseen = stops
}

// improve searches again with the best route's stops among the starts, so that
// it can leave that route at any of them and is never worse.
func (s *searcher) improve(ctx context.Context, best *node) *node {
	if s.learn(best) {
		s.reguide(ctx)
	}
	clocks := []int32{best.Clock()}
	for pass, idle := 0, 0; ctx.Err() == nil; pass++ {
		own := best.since(math.MaxInt32)
		rounds := roundOf(s.chart.rules, best.Clock()-max(own[0].Clock(), 0)) + 2
		searched := rounds
		if s.reworks() {
			searched = min(roundOf(s.chart.rules, s.Known.Until-own[0].Frame)+2, rounds)
		}
		width, done := s.passWidth(pass, max(searched, 0)), pass >= s.passes() || idle >= tuned.FixedIdle
		if s.reworks() && !s.Quick {
			// Hands that cannot track steer all the rest anew, which one gain is enough of.
			width, done = min(width*tuned.StretchWidening, tuned.MostWidth), done || !s.chart.rules.Tracks() && best.Clock() < clocks[0]
		}
		if s.Quick && s.polishedEnough(clocks) || !s.Quick && done && !s.clock.hasTimeFor(rounds*tuned.LeastWidth/2) ||
			idle >= tuned.MostIdle && (s.Known == nil || width == tuned.MostWidth) {
			break
		}
		s.follow(best, pass)
		s.foresee(s.fixedWork(pass+1, rounds))
		w := sweep{seeds: slices.Concat(s.launches, own), width: width, patience: strafe.Unlimited, rounds: rounds}
		if s.reworks() {
			s.confine(&w, best, pass, clocks[0]-best.Clock())
		}
		if len(w.seeds) == 0 {
			break
		}
		found := s.sweep(ctx, w)
		if idle++; found.beats(best) {
			best, idle = found, 0
			s.report(best)
		}
		clocks = append(clocks, best.Clock())
	}
	s.foresee(0)
	return best
}

// polishedEnough reports whether a quick search may end, given its route's frames at first and after each pass.
func (s *searcher) polishedEnough(clocks []int32) bool {
	passes := len(clocks) - 1
	gain := func(over int) float64 { return float64(clocks[passes-over])/float64(clocks[passes]) - 1 }
	return passes >= tuned.MostQuickPasses || passes >= tuned.QuickPasses && gain(1) < tuned.QuickGain && (!s.heldUp || gain(2) < tuned.HardWonGain)
}

// follow makes a route the evaluator's precedent.
func (s *searcher) follow(route *node, pass int) {
	var stops []*pilot.Stop
	var moves []pilot.Move
	for _, n := range route.chain() {
		stops, moves = append(stops, &n.Stop), append(moves, n.move)
		moves[len(moves)-1].Stretch = pilot.Stretch{}
	}
	if s.chart.rules.Tracks() {
		line := s.workers[0].pilot.NewLine(stops[0].Runner, s.result(route).Inputs)
		for i := 1; i < len(moves); i++ {
			moves[i].Stretch = pilot.Stretch{Line: line, From: stops[i-1].Frame, To: stops[i].Frame}
		}
	}
	credit := tuned.PrecedentCredit
	if s.heldUp && pass%2 == 0 {
		credit = tuned.HardWonCredit
	}
	s.evaluator.Follow(stops, moves[1:], credit)
}
