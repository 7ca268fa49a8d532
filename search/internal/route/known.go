package route

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Known is a run that somebody else has made.
type Known struct {
	// Area and Corridor hold its way.
	Area     physics.Box
	Corridor *geom.Corridor
	// Inputs lead from the task's start to its goal. They are nil if only the way is known.
	Inputs []physics.Input
	// Until, if above 0, is the frame after which the run is only rejoined.
	Until int32
}

// retrace returns the end of the known run, whose own frames lead there.
func (s *searcher) retrace(ctx context.Context) *node {
	w, start := s.workers[0], s.root(s.chart.start)
	end := w.extend(start, w.pilot.Cut(start.Runner, s.Known.Inputs)...)
	// It may do without an errand that the chart believes in.
	end.Arrived, s.heldUp = true, true
	if !s.timed() || end.Started == 0 {
		return end
	}
	before := end
	for before.Started > 0 {
		before = before.parent
	}
	launches := s.runUp(ctx, before.since(int32(s.chart.rules.Frames(tuned.KnownRunUp))))
	s.enter(race)
	// A longer run-up would make the tape longer.
	s.launches = slices.DeleteFunc(launches, func(n *node) bool { return n.Started > end.Started })
	return end
}

// reworks reports whether only a stretch of a known run is to change.
func (s *searcher) reworks() bool { return s.Known != nil && s.Known.Until > 0 }

// confine narrows a sweep over the best route to the stretch that is reworked, which has moved up by what was saved.
func (s *searcher) confine(w *sweep, best *node, pass int, saved int32) {
	until, leeway := s.Known.Until-saved, 0
	if pass > 0 && saved == 0 {
		// A run with no time to spare cannot be caught up with at once.
		leeway = s.chart.rules.Frames(tuned.RejoinLeeway)
	}
	for _, worker := range s.workers {
		worker.until, worker.leeway = until, int32(leeway)
	}
	w.seeds = slices.DeleteFunc(w.seeds, func(n *node) bool { return n.Frame >= until && n.parent != nil })
	last := best
	for last.parent != nil && last.Frame > until {
		last = last.parent
	}
	w.wide, w.width, w.wideUntil = w.width, tuned.RejoinWidth*s.Effort, s.rate(last).Left-tuned.RejoinTime
}
