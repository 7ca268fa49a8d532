package route

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// searcher runs the passes over one task.
type searcher struct {
	*rules
	field  *terrain.Field
	guides []*terrain.Guide
	pilots []*pilot
	agenda *beam.Agenda[stop, move]
	start  stop
	// chosen is the index of that start.
	chosen int
	// sweeps counts the runs of the agenda, each of which has its own dice.
	sweeps uint64
	clock  clock
	// foreseen is the work that the meter expects beyond the present sweep.
	foreseen int
}

// chain is a route, or the beginning of one: the start and a leap for each move.
type chain []successor

func (c chain) end() *stop { return &c[len(c)-1].State }

// Search finds a first route with a narrow beam, then shortens it pass by
// pass. If ctx has a deadline it goes on until then, or until it gains no more.
func Search(ctx context.Context, task Task) Result {
	s := &searcher{rules: newRules(&task)}
	s.clock.deadline, _ = ctx.Deadline()
	var leapers []beam.Expander[stop, move]
	for range task.Workers {
		s.pilots = append(s.pilots, newPilot(s.rules))
		leapers = append(leapers, s.pilots[len(s.pilots)-1])
	}
	s.agenda = beam.NewAgenda(leapers...)
	s.survey(ctx)
	best := s.explore(ctx)
	if s.report(best); best.end().arrived && !task.Quick {
		best = s.improve(ctx, best)
	}
	result := s.result(best)
	for _, p := range s.pilots {
		result.Simulated += p.Simulated
	}
	return result
}

func (s *searcher) result(c chain) Result {
	_, inputs := s.replay(nil, movesOf(c))
	return Result{Start: s.chosen, Inputs: inputs[s.start.Frame:], Reached: c.end().arrived}
}

// report tells an observer of a route.
func (s *searcher) report(c chain) {
	if s.Improved != nil && c.end().arrived {
		simulated := s.pilots[0].Simulated
		s.Improved(s.result(c))
		s.pilots[0].Simulated = simulated
	}
}

func movesOf(c chain) []move {
	var moves []move
	for i := range c[1:] {
		moves = append(moves, c[i+1].Move)
	}
	return moves
}

// retry is what a search does when it is held up at the same place again.
type retry struct {
	// rewind and patience are in seconds, and so is the doubt cast on the leap ahead.
	rewind, patience, doubt float32
	widen                   int
}

var retries = []retry{
	{patience: 1.5, widen: 1},
	{rewind: 2.5, patience: 3, widen: 4},
	{rewind: 6, patience: 4, widen: 4, doubt: 3},
	{rewind: 4, patience: 9, widen: 10},
	{rewind: 12, patience: 6, widen: 6, doubt: 30},
	{rewind: 30, patience: 9, widen: 10, doubt: 100},
}

// mostRetries limits the work on a map that has many ways and no passable one.
const mostRetries = 80

// roundsFor allows for the guide being on the hopeful side.
func roundsFor(estimate float32) int { return int(min(estimate, 3600)*1.1/roundTime) + 4 }

// explore returns a first route, or the try that came nearest.
func (s *searcher) explore(ctx context.Context) chain {
	// Doubt changes the estimates, so tries are compared by the first ones.
	original := s.guides
	left := func(c chain) float32 {
		if ahead, ok := original[c.end().leg].Look(terrain.Rest(&c.end().Player)); ok {
			return ahead.Time
		}
		return unlimited
	}
	current, _ := s.replay(nil, nil)
	nearest, width := current, firstWidth*s.Effort
	s.foresee(s.fixedWork(0, roundsFor(s.start.left)))
	var holdUps []physics.Vec3
	for level := 0; ; {
		r, end := retries[level], current.end()
		first := max(slices.IndexFunc(current, func(l successor) bool { return float32(end.Frame-l.State.Frame)*s.Tau <= r.rewind })-1, 0)
		current = s.sweep(ctx, sweep{
			seeds: current, first: first, width: width, wide: min(width*r.widen, mostWidth), wideUntil: end.left - 1, patience: r.patience,
			rounds: roundsFor(current[first].State.left),
		})
		if end = current.end(); end.arrived {
			return current
		}
		if left(current) < left(nearest) {
			nearest = current
		}
		holdUps, level = append(holdUps, end.Origin), 0
		for _, at := range holdUps {
			if at.Sub(end.Origin).Length() < 200 {
				level++
			}
		}
		ahead, _ := s.guides[end.leg].Look(terrain.Rest(&end.Player))
		if ctx.Err() != nil || level >= len(retries) || len(holdUps) > mostRetries*s.Effort || !ahead.Joined && level > 1 {
			return nearest
		}
		if doubt := retries[level].doubt; doubt > 0 && s.guides[end.leg].Doubt(ahead, doubt) {
			s.guide(ctx)
			current, _ = s.replay(nil, movesOf(current))
		}
	}
}

// Widths of the beam, before Effort multiplies them.
const (
	firstWidth = 48
	// The passes that improve a route begin at the width that expands about
	// passWork stops, within these limits.
	passWork                = 6000
	leastWidth, mostToBegin = 64, 300
	mostWidth               = 10_000
	// fixedPasses are run in any case. The search ends after mostIdle without gain.
	fixedPasses, mostIdle = 4, 6
)

// passWidth returns the width of a pass over so many rounds. Narrow passes, each
// building on the last, gain more than one wide one, so it grows slowly.
func (s *searcher) passWidth(pass, rounds int) int {
	width := min(max(passWork/(rounds+1), leastWidth), mostToBegin) * s.Effort
	return min(width<<min(pass/2, 10), mostWidth)
}

// fixedWork returns the stops that the fixed passes over so many rounds expand.
func (s *searcher) fixedWork(fromPass, rounds int) (stops int) {
	for pass := fromPass; pass < fixedPasses && !s.Quick; pass++ {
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
func (s *searcher) improve(ctx context.Context, best chain) chain {
	for pass, idle := 0, 0; ctx.Err() == nil && idle < mostIdle; pass++ {
		rounds, hints := s.roundOf(best.end().Frame)+2, newHints(best)
		if pass >= fixedPasses && !s.clock.hasTimeFor(rounds*leastWidth/2) {
			break
		}
		for _, p := range s.pilots {
			p.hints = hints
		}
		s.foresee(s.fixedWork(pass+1, rounds))
		found := s.sweep(ctx, sweep{seeds: best, width: s.passWidth(pass, rounds), patience: unlimited, rounds: rounds})
		if idle++; found.end().aheadOf(best.end(), 0) {
			best, idle = found, 0
			s.report(best)
		}
	}
	return best
}
