package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"

	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// playRow returns the node that all of an edge's moves lead to, or nil. Proofs are dear, so those on the way wait until a run with good luck has got there.
func (w *worker) playRow(e *edge) *node {
	n := w.playByLuck(e.from, e.move, w.proposer.CountsOnLuck)
	if n == nil || e.then == nil {
		return n
	}
	at := n.stop
	for _, m := range e.then {
		next, works := w.player.Lead(&at, w.player.Adapt(m, &at, true))
		if at = next; !works {
			return nil
		}
	}
	for _, m := range e.then {
		if !w.prove(n, tuned.Tolerance) {
			return nil
		}
		if n = w.playByLuck(n, m, true); n == nil {
			return nil
		}
	}
	return n
}

// playByLuck returns the node that a move leads to, or nil. Its toll is a guess until it is proven.
func (w *worker) playByLuck(from *node, m pilot.Move, countsOnLuck bool) *node {
	m = w.player.Adapt(m, &from.stop, countsOnLuck)
	lead, ok := w.player.Lead(&from.stop, m)
	if !ok {
		return nil
	}
	lead.Toll = from.stop.Toll
	n := newNode(from, &m, &lead)
	if !w.isOfUse(n) {
		return nil
	}
	if w.charge(n); n.arrived && !w.prove(n, tuned.Tolerance) {
		return nil
	}
	return n
}

func (n *node) step() luck.Step { return luck.NewStep(n.move, &n.parent.stop, &n.stop) }

// prove plays a node's move for its parent's spread, until that has lost some more. It reports whether the search may go on from it.
func (w *worker) prove(n *node, more float32) bool {
	if w.player == nil || n.proof.Done {
		return true
	}
	w.player.Prove(&n.proof, n.parent.proof.Spread, new(n.step()), n.label.Cell+1, min(n.proof.Lost+more, tuned.Tolerance))
	if n.proof.Done {
		w.typify(n)
	}
	w.charge(n)
	return n.proof.Done
}

// charge sets a node's toll, for a move that loses some share of the runs. A duck tap that climbs nothing counts as two steps.
func (w *worker) charge(n *node) {
	seconds := -w.LossPrice*float32(math.Log(float64(1-min(n.proof.Lost, tuned.Tolerance)))) + tuned.StepToll*float32(1+num.Bit(n.move.Action == pilot.Tap && n.At.Z < n.parent.At.Z+w.Pace.StepSize))
	more, rating := n.parent.stop.Toll+int32(seconds/w.Rules.Tau+0.5)-n.stop.Toll, n.Rating
	n.stop.Toll, n.Frame, rating.Score = n.stop.Toll+more, n.Frame+more, rating.Score-float64(float32(more)*w.Rules.Tau)
	w.place(n, rating)
}

// typify gives a proven node the stop of its spread's median run. The one without errors would get ever farther ahead.
func (w *worker) typify(n *node) {
	var alike []*node
	for _, stop := range n.proof.Spread {
		stop.Toll = n.stop.Toll
		if rating, known := w.Rate(&stop); known && stop.Footing == pilot.Ground && stop.Leg == n.Leg && stop.Landed() == n.stop.Landed() || stop.Arrived {
			alike = append(alike, &node{Rating: rating, stop: stop})
		}
	}
	if len(alike) > len(n.proof.Spread)/2 && (n.Footing == pilot.Ground || n.arrived) {
		slices.SortStableFunc(alike, func(a, b *node) int { return cmp.Compare(b.Score, a.Score) })
		if median := alike[int(w.Tuning.Rank*float32(len(alike)))]; median.stop.Arrived == n.arrived {
			n.stop, n.Pose, n.Rating = median.stop, evaluate.PoseOf(&median.stop), median.Rating
		}
	}
}
