package route

import (
	"math"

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
	// Others are further runs, each with a start of its own. Their stretches may be taken over.
	Others []Result
	// Until, if above 0, is the frame after which the run is only rejoined.
	Until int32
}

// retrace returns the known run, whose own frames lead to its end.
func (s *searcher) retrace() way {
	w, start := s.workers[0], s.root(s.graph.start)
	end := w.extend(start, w.pilot.Cut(start.stop.Runner, s.task.Known.Inputs)...)
	// It may do without a subgoal that the graph believes in.
	end.arrived, end.stop.Arrived = true, true
	s.book(findStage)
	if before := end.since(math.MaxInt32)[0].parent; s.task.timed() && before != nil {
		return way{end: end, windUps: before.since(s.frames(tuned.KnownRunUp))}
	}
	return way{end: end}
}

// others returns the ends of the further runs.
func (s *searcher) others() (ends []*node) {
	for i := 0; s.task.Known != nil && i < len(s.task.Known.Others); i++ {
		w, other := s.workers[0], s.task.Known.Others[i]
		if start := s.root(other.Start); start != nil {
			ends = append(ends, w.extend(start, w.pilot.Cut(start.stop.Runner, other.Inputs)...))
		}
	}
	return ends
}

// until returns the frame of a route at which the stretch to rework ends, which has moved up by what was saved.
func (k *Known) until(best *node) int32 {
	if k == nil || k.Until == 0 {
		return math.MaxInt32
	}
	return k.Until - (best.chain()[0].Frame + int32(len(k.Inputs)) - best.Frame)
}
