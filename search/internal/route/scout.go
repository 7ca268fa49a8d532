package route

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/pool"
)

// cellOf returns a stop's cell in the archive.
func (s *searcher) cellOf(stop *pilot.Stop) uint64 {
	phase := float32(0)
	if s.chart.nearMover(stop.Origin) {
		phase = 1 + float32(stop.Frame)*s.chart.rules.Tau/tuned.ArchivePhase
	}
	return cellOf(stop, phase)
}

// keep adds the stops of a try to the archive.
func (s *searcher) keep(a *archive, end *node) {
	for _, n := range end.since(math.MaxInt32) {
		if cell := s.cellOf(&n.Stop); a.wants(cell, &n.Stop) {
			a.add(cell, n, s.rate(n).Rating, s.chart.rules.Tau)
		}
	}
}

// scout plays advised and wild moves from the archive for some frames. It returns
// the first node whose cost-to-go is below a mark, or nil.
func (s *searcher) scout(ctx context.Context, a *archive, mark float32, frames int64) (found *node) {
	for _, w := range s.workers {
		w.scouting = true
	}
	defer func() {
		for _, w := range s.workers {
			w.scouting = false
		}
	}()
	tau, least := s.chart.rules.Tau, mark
	var parents [tuned.ScoutBatch]entry
	var children [tuned.ScoutBatch][]successor
	// Stops from which no move leads anywhere simulate nothing, and must not go on for ever.
	for limit := s.work() + frames; found == nil && s.work() < limit && ctx.Err() == nil; limit -= tuned.ScoutBatch {
		s.shuffle()
		for i := range parents {
			parents[i] = *a.next(tau)
		}
		pool.Run(s.Workers, len(parents), func(worker, i int) {
			w, salt := s.workers[worker], s.workers[worker].salt
			w.salt += uint64(i)
			children[i], w.salt = w.Expand(&rated{Stop: parents[i].Stop, Rating: parents[i].Rating}, children[i][:0]), salt
		})
		for i := range parents {
			for j := range children[i] {
				child := &children[i][j].State
				cell, cost := s.cellOf(&child.Stop), child.Left+child.Handicap
				through := child.Arrived || child.Left < mark && cost < least && child.Footing != pilot.Air && a.cells[cell] == nil
				if !through && !a.wants(cell, &child.Stop) {
					continue
				}
				n := &node{Stop: child.Stop, parent: parents[i].node, move: children[i][j].Move}
				if child.Arrived {
					return n
				}
				if a.add(cell, n, child.Rating, tau); through {
					found, least = n, cost
				}
			}
		}
	}
	return found
}
