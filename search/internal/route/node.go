package route

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/luck"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
)

// node is a stop and the way to it. The nodes of a search form a tree from each start.
// A stage goes by the pose and the rating, and leaves the stop and the move to the workers.
type node struct {
	evaluate.Pose
	evaluate.Rating
	label, follower beam.Label
	arrived, leads  bool
	// flawed says that the way here has frames of a given run which the search would not play.
	flawed bool

	parent *node
	// move leads from the parent, and a root has its start instead.
	start *plan.Start
	move  pilot.Move
	stop  pilot.Stop
	// Under luck the stop is that of a run without errors, and its toll prices what the proof has lost so far.
	proof luck.Proof
}

func newNode(parent *node, move *pilot.Move, stop *pilot.Stop) *node {
	return &node{Pose: evaluate.PoseOf(stop), arrived: stop.Arrived, flawed: stop.Snapped, parent: parent, move: *move, stop: *stop}
}

// Labels makes it a beam.Node.
func (n *node) Labels() (own, follower *beam.Label) {
	if n.leads {
		return &n.label, &n.follower
	}
	return &n.label, nil
}

// edge is a move from a node, and if it is predicted the label that it should lead to.
type edge struct {
	label     beam.Label
	predicted bool
	from      *node
	move      pilot.Move
	// then are played on from there, under luck.
	then []pilot.Move
}

// Prediction and Kind make it a beam.Edge.
func (e *edge) Prediction() *beam.Label {
	if e.predicted {
		return &e.label
	}
	return nil
}

func (e *edge) Kind() int { return int(e.move.Action) }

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
	for first > 0 && n.stop.Frame-chain[first].stop.Frame < frames && (n.Started == 0 || chain[first-1].Started > 0) {
		first--
	}
	return chain[first:]
}

// beats reports whether a node has arrived, and sooner than another.
func (n *node) beats(other *node) bool {
	return n.arrived && (!other.arrived || n.Clock() < other.Clock())
}
