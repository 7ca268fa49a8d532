package route

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/pool"
)

// A failed leap tells the beam and the scouts nothing. A drill sees by how much it
// missed, and breeds the attempts that came nearest, as a player would practise.

// trial is an attempt and what came of it.
type trial struct {
	propose.Attempt
	miss float32
	// across is where it got to, if that is beyond the mark.
	across *node
}

// drill returns a node beyond a step, with a cost-to-go below a mark, or nil.
func (s *searcher) drill(ctx context.Context, end *node, step terrain.Step, mark float32, drills int) *node {
	starts := slices.DeleteFunc(end.since(int32(s.chart.rules.Frames(tuned.Rewind))), func(n *node) bool {
		return n.Footing != pilot.Ground && (n.Footing != pilot.Ramp || step.Kind == terrain.Leap)
	})
	if len(starts) == 0 || step.Damage >= end.Health || !s.surveyor.pace.Jumps || step.Kind < terrain.Leap || step.Kind > terrain.Bridge || step.Kind == terrain.Bridge && end.Footing != pilot.Ramp {
		return nil
	}
	slices.Reverse(starts)
	// Breeding soon settles on one idea, so it begins afresh a few times.
	for range drills {
		if across := s.breed(ctx, starts, step, mark); across != nil {
			return across
		}
	}
	return nil
}

func (s *searcher) breed(ctx context.Context, starts []*node, step terrain.Step, mark float32) *node {
	var parents []trial
	least, gained := float32(math.MaxFloat32), tuned.RandomGenerations
	for generation := 0; generation < gained+tuned.IdleGenerations && ctx.Err() == nil; generation++ {
		s.shuffle()
		brood, salt := make([]trial, tuned.Brood), s.workers[0].salt
		pool.Run(s.Workers, len(brood), func(worker, i int) {
			t := &brood[i]
			if t.Attempt = propose.NewAttempt(step, salt+uint64(i)); generation >= tuned.RandomGenerations {
				t.Attempt = parents[i%len(parents)].Vary(salt + uint64(i))
			}
			s.workers[worker].try(t, starts[min(t.Back, len(starts)-1)], step.To, mark)
		})
		var best *node
		for _, t := range brood {
			if t.across != nil && (best == nil || s.rate(t.across).Score > s.rate(best).Score) {
				best = t.across
			}
		}
		if best != nil {
			return best
		}
		parents = append(parents, brood...)
		slices.SortStableFunc(parents, func(a, b trial) int { return cmp.Compare(a.miss, b.miss) })
		if parents = parents[:tuned.Parents]; parents[0].miss < least-1 {
			least, gained = parents[0].miss, max(generation, gained)
		}
	}
	return nil
}

// try plays a trial from a node, toward a point of rest.
func (w *worker) try(t *trial, n *node, to physics.Vec3, mark float32) {
	t.miss = math.MaxFloat32
	moves := t.Moves(nil, w.evaluator.Rules, &n.Stop, to.Z)
	if n = w.extend(n, moves[:len(moves)-1]...); n == nil || len(moves) > 1 && n.Footing != pilot.Ground || n.Arrived {
		return
	}
	t.miss = w.pilot.Aim(&n.Stop, moves[len(moves)-1], to, func(stop *pilot.Stop, m *pilot.Move) bool {
		if rating, known := w.evaluator.Rate(stop); known && (stop.Arrived || rating.Left < mark) {
			t.across = &node{Stop: *stop, parent: n, move: *m}
		}
		return t.across == nil
	})
}
