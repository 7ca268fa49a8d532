package route

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// sweep is one run of the beam.
type sweep struct {
	// seeds are its starts.
	seeds []*node
	// width applies once the way left is shorter than wideUntil, and wide before.
	width, wide int
	wideUntil   float32
	// patience is the seconds without progress after which it gives up.
	patience float32
	// rounds is about how many it will take to the goal.
	rounds int
}

// begin starts the beam from some nodes, and returns them in the order in which it knows them.
func (s *searcher) begin(seeds []*node) []*node {
	s.shuffle()
	seeds = slices.SortedStableFunc(slices.Values(seeds), func(a, b *node) int { return int(a.Clock() - b.Clock()) })
	starts := make([]successor, len(seeds))
	for i, seed := range seeds {
		starts[i].State = s.rate(seed)
		s.workers[0].place(&starts[i])
		starts[i].Score += evaluate.Certain / 2
	}
	s.agenda.Start(starts...)
	return seeds
}

// sweep returns the quickest route that it finds, or else the stop that gets farthest.
func (s *searcher) sweep(ctx context.Context, w sweep) *node {
	seeds := s.begin(w.seeds)
	best := rated{Rating: evaluate.Rating{Left: math.MaxFloat32}}
	var moves []pilot.Move
	from, progress, done := len(seeds)-1, 0, 0
	s.Meter.Expect(w.rounds * w.width)
	defer func() { s.Meter.Expect(-max(w.rounds-done, 0) * w.width) }()
	for ctx.Err() == nil {
		width := w.width
		if best.Left > w.wideUntil {
			width = max(width, w.wide)
		}
		s.markTail()
		if width = s.clock.afford(width, w.rounds-done, len(s.agenda.Candidates())); !s.agenda.Advance(width, tuned.Crowding/float64(width)) {
			break
		}
		if done++; done <= w.rounds {
			s.Meter.Finish(w.width)
		}
		if lead := s.leader(); lead != nil && lead.State.State.aheadOf(&best, 0) {
			if lead.State.State.aheadOf(&best, tuned.Progress) {
				progress = s.agenda.Round()
			}
			best = lead.State.State
			moves, from = s.agenda.Moves(lead)
			s.reportTry(&best, seeds[from], moves)
		}
		patience := w.patience
		if slices.ContainsFunc(s.workers, func(w *worker) bool { return w.nearest < best.Left-tuned.Breakthrough }) {
			// A long flight is on its way to something better.
			patience += pilot.LongestFlight
		}
		if waited := s.agenda.Round() - progress; best.Arrived && waited > 0 || float32(waited)*tuned.RoundTime > patience {
			break
		}
	}
	return s.workers[0].extend(seeds[from], moves...)
}

// markTail tells the workers how low the survivors' scores go.
func (s *searcher) markTail() {
	tail := math.Inf(1)
	for i, survivors := 0, s.agenda.Candidates(); i < len(survivors); i++ {
		tail = min(tail, survivors[i].State.State.Score)
	}
	for _, w := range s.workers {
		w.tail = tail
	}
}

// aheadOf reports whether a stop is nearer the goal than another by some
// seconds, or has arrived sooner.
func (r *rated) aheadOf(other *rated, by float32) bool {
	if r.Arrived || other.Arrived {
		return r.Arrived && (!other.Arrived || r.Clock() < other.Clock())
	}
	return r.Left < other.Left-by
}

// leader returns the survivor that is nearest the goal, or nil.
func (s *searcher) leader() *beam.Candidate[successor] {
	var best *beam.Candidate[successor]
	candidates := s.agenda.Candidates()
	for i := range candidates {
		if best == nil || candidates[i].State.State.aheadOf(&best.State.State, 0) {
			best = &candidates[i]
		}
	}
	return best
}

// roundsFrom returns about how many rounds a sweep from a node takes to the goal.
func (s *searcher) roundsFrom(n *node) int {
	// The guide is on the hopeful side.
	const allowance, spare, longest = 1.1, 4, 3600
	if n.Arrived {
		// On a very short course the run-up's last move gets there.
		return spare
	}
	ahead, _ := s.evaluator.Look(&n.Stop)
	return int(min(ahead.Time-ahead.Risk, longest)*allowance/tuned.RoundTime) + spare
}
