package route

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

// node is a stop and the way to it. The nodes of a search form a tree from each start.
type node struct {
	pilot.Stop
	parent *node
	// move leads from the parent, and a root has its start instead.
	move  pilot.Move
	start *plan.Start
}

// chain returns the nodes from the root to this one.
func (n *node) chain() (nodes []*node) {
	for ; n != nil; n = n.parent {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}

// since returns the end of the chain, from the last node that is at least some frames
// before this one. It does not go back beyond the start of a timer.
func (n *node) since(frames int32) []*node {
	chain := n.chain()
	first := len(chain) - 1
	for first > 0 && n.Frame-chain[first].Frame < frames && (n.Started == 0 || chain[first-1].Started > 0) {
		first--
	}
	return chain[first:]
}

// beats reports whether a node has arrived, and sooner than another.
func (n *node) beats(other *node) bool {
	return n.Arrived && (!other.Arrived || n.Clock() < other.Clock())
}
