package route

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/beam"
)

// replay plays moves on from the end of a chain, or from the start. It returns
// the longer chain, and from the start also the input.
func (s *searcher) replay(from chain, moves []move) (chain, []physics.Input) {
	p := s.pilots[0]
	p.recording, p.children = true, nil
	defer func() { p.recording = false }()
	if from == nil {
		p.settle(s.start, move{})
	}
	p.children = append(p.children, from...)
	last := chain(p.children).end()
	p.tape = make([]physics.Input, last.Frame)
	for _, m := range moves {
		end := *chain(p.children).end()
		p.play(&end, m)
	}
	whole := chain(p.children)
	return whole, p.tape[:whole.end().Frame]
}

// crowding is the seconds by which a niche falls behind when it has given a
// whole width of stops.
const crowding = 0.4

// sweep is one run of the agenda.
type sweep struct {
	// seeds[first:] are its starts.
	seeds chain
	first int
	// width applies once the way left is shorter than wideUntil, and wide before.
	width, wide int
	wideUntil   float32
	// patience is the seconds without progress after which it gives up.
	patience float32
	// rounds is about how many it will take to the goal.
	rounds int
}

// sweep returns the quickest route that it finds, or else the chain that gets farthest.
func (s *searcher) sweep(ctx context.Context, w sweep) chain {
	s.sweeps++
	for _, p := range s.pilots {
		p.salt = mix(s.Seed + s.sweeps<<32)
	}
	starts := slices.Clone(w.seeds[w.first:])
	for i := range starts {
		starts[i].Score += certain / 2
	}
	s.agenda.Start(starts...)
	var best stop
	var moves []move
	from, progress, done := -1, int32(0), 0
	s.Meter.Expect(w.rounds * w.width)
	defer func() { s.Meter.Expect(-max(w.rounds-done, 0) * w.width) }()
	for ctx.Err() == nil {
		width := w.width
		if from < 0 || best.left > w.wideUntil {
			width = max(width, w.wide)
		}
		if width = s.clock.afford(width, w.rounds-done, len(s.agenda.Candidates())); !s.agenda.Advance(width, crowding/float64(width)) {
			break
		}
		if done++; done <= w.rounds {
			s.Meter.Finish(w.width)
		}
		if lead := s.leader(); lead != nil && (from < 0 || lead.State.State.aheadOf(&best, 0)) {
			if from < 0 || lead.State.State.aheadOf(&best, 0.02) {
				progress = lead.State.State.Frame
			}
			best = lead.State.State
			moves, from = s.agenda.Moves(lead)
		}
		waited := s.agenda.Round() - s.roundOf(progress)
		if best.arrived && waited > 0 || float32(waited)*roundTime > w.patience {
			break
		}
	}
	if from < 0 {
		return w.seeds
	}
	found, _ := s.replay(w.seeds[:w.first+from+1], moves)
	return found
}

// aheadOf reports whether a stop is nearer the goal than another by some
// seconds, or has arrived sooner.
func (s *stop) aheadOf(other *stop, by float32) bool {
	if s.arrived || other.arrived {
		return s.arrived && (!other.arrived || s.Frame < other.Frame)
	}
	return s.left < other.left-by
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
