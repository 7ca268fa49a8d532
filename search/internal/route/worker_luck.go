package route

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// playByLuck returns the node that a move leads to, or nil. Its toll is a guess until it is proven.
func (w *worker) playByLuck(from *node, m pilot.Move) *node {
	m = w.player.Adapt(m, &from.stop, w.proposer.CountsOnLuck)
	lead, ok := w.player.Lead(&from.stop, m)
	if !ok {
		return nil
	}
	n := newNode(from, &m, &lead)
	if !w.isOfUse(n) {
		return nil
	}
	lost := w.player.Screen(from.spread, new(n.step()), n.label.Cell)
	if w.charge(n, lost); n.arrived && !w.prove(n) {
		return nil
	}
	return n
}

func (n *node) step() luck.Step { return luck.NewStep(n.move, &n.parent.stop, &n.stop) }

// prove plays a node's move for its parent's whole spread, and reports whether the search may go on from it.
func (w *worker) prove(n *node) bool {
	if w.player == nil || n.spread != nil || n.lost > tuned.Tolerance {
		return w.player == nil || n.spread != nil
	}
	spread, lost := w.player.Prove(n.parent.spread, new(n.step()), n.label.Cell+1, tuned.Tolerance)
	if n.spread, n.lost = spread, lost; spread != nil {
		w.charge(n, lost)
	}
	return spread != nil
}

// charge sets a node's toll, for a move that loses some share of the runs. A duck tap that climbs nothing counts as two steps.
func (w *worker) charge(n *node, lost float32) {
	n.toll = n.parent.toll - w.LossPrice*float32(math.Log(float64(1-lost))) + tuned.StepToll*float32(1+num.Bit(n.move.Action == pilot.Tap && n.At.Z < n.parent.At.Z+w.Pace.StepSize))
	n.spent = n.Clock() + int32(n.toll/w.Rules.Tau)
	rating := n.Rating
	rating.Burden(n.toll - rating.Toll)
	w.place(n, rating)
}
