package beam

import "slices"

// Trail is a place in a beam's history. A negative one stands for a start.
type Trail int32

// StartTrail returns the trail of the start with that index.
func StartTrail(index int) Trail { return Trail(-1 - index) }

// History is the tree of inputs behind the survivors. Branches that died out
// are dropped from time to time, so it stays near the size of one plan.
type History[M any] struct {
	links []link[M]
	moved []Trail
	// kept is the size after the last compaction.
	kept int
}

// link is one frame or move. Its parent always comes earlier in the history.
type link[M any] struct {
	parent Trail
	input  M
}

// Reset forgets everything.
func (h *History[M]) Reset() { h.links, h.kept = h.links[:0], 0 }

// Extend adds an input to a trail.
func (h *History[M]) Extend(parent Trail, input M) Trail {
	h.links = append(h.links, link[M]{parent, input})
	return Trail(len(h.links) - 1)
}

// Unwind returns the inputs of a trail, of which some are expected, and its start.
func (h *History[M]) Unwind(trail Trail, expected int) (inputs []M, start int) {
	inputs = make([]M, 0, expected)
	for ; trail >= 0; trail = h.links[trail].parent {
		inputs = append(inputs, h.links[trail].input)
	}
	slices.Reverse(inputs)
	return inputs, int(-1 - trail)
}

// Crowded reports whether it is time to Compact.
func (h *History[M]) Crowded() bool {
	const slack = 1 << 15
	return len(h.links) > 3*h.kept+slack
}

// Compact drops every link that none of the live trails leads through.
func (h *History[M]) Compact(live int, trail func(int) *Trail) {
	const dead, alive = 0, 1
	h.moved = slices.Grow(h.moved[:0], len(h.links))[:len(h.links)]
	clear(h.moved)
	for i := range live {
		for at := *trail(i); at >= 0 && h.moved[at] == dead; at = h.links[at].parent {
			h.moved[at] = alive
		}
	}
	h.kept = 0
	for at, l := range h.links {
		if h.moved[at] == dead {
			continue
		}
		if l.parent >= 0 {
			l.parent = h.moved[l.parent]
		}
		h.links[h.kept], h.moved[at] = l, Trail(h.kept)
		h.kept++
	}
	h.links = h.links[:h.kept]
	for i := range live {
		if at := trail(i); *at >= 0 {
			*at = h.moved[*at]
		}
	}
}
