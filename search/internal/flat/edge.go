package flat

import (
	"math"
	"slices"
	"sort"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// HasEdgeFriction reports whether a drop is deep enough for it. Friction looks
// for a floor with the standing hull, from foot level to 34 below.
func HasEdgeFriction(depth float32) bool {
	return depth+world.Clearance-34 >= world.Standing.HalfSize().Z
}

// stayBefore returns the walking frames that lead up to a take-off, which
// includes a take-off that is itself a walk.
func (s *Script) stayBefore(takeOff int) (first, end int) {
	end = takeOff + index(s.frames[takeOff].events[0].Walked)
	for first = end; first > 0 && s.frames[first-1].events[0].Walked; {
		first--
	}
	return first, end
}

// withEdgeFrames returns a script with edge friction in the frames before end.
func (s *Script) withEdgeFrames(end, count int) *Script {
	s = s.clone()
	for i := end - count; i < end; i++ {
		s.frames[i].events = slices.Clone(s.frames[i].events)
		for piece := range s.frames[i].events {
			s.frames[i].events[piece].AtEdge = true
		}
	}
	return s
}

// edgeFrames returns how many frames of edge friction it takes to cross the
// stretch in which the hull overhangs, at the end of a stay.
func (s *Script) edgeFrames(first, end int) int {
	m := newModel(s.Rules, Perfect)
	before := []float64{s.start.Velocity.Horizontal()}
	for i := range s.frames[:end] {
		speed, _ := m.through(before[i], &s.frames[i])
		before = append(before, speed)
	}
	// A short stay is still gathering speed, so each count starts from its own.
	rough := s.withEdgeFrames(end, end-first).frames
	return sort.Search(end-first, func(count int) bool {
		speed, crossed := before[end-count], 0.0
		for i := end - count; i < end; i++ {
			after, covered := m.through(speed, &rough[i])
			speed, crossed = after, crossed+covered
		}
		return crossed >= cs16.EdgeLookahead
	})
}

// OffDeepLedge returns the ways in which a script can walk off a ledge that has
// edge friction. How many frames feel it depends on where the edge falls
// between two of them, so there is more than one.
func (s *Script) OffDeepLedge() []*Script {
	first, end := s.stayBefore(s.TakeOffs[0])
	count := s.edgeFrames(first, end)
	s = s.clone()
	for i := max(end-count-1, first); i < end; i++ {
		s.frames[i].maxHeading = ledgeHeading
	}
	var ways []*Script
	for _, off := range [...]int{0, -1, 1} {
		ways = append(ways, s.withEdgeFrames(end, min(max(count+off, 0), end-first)))
	}
	return ways
}

// AtDeepEdge returns the ways in which the measured jump can leave an edge that
// has edge friction, with 0, 1, 2 … frames of it. Each is worth its reach from
// the edge: jumping early avoids the friction, but wastes the overhang.
func (s *Script) AtDeepEdge() []*Script {
	first, end := s.stayBefore(s.JumpFrame())
	most := s.edgeFrames(first, end)
	// Short frames would make for dozens.
	const mostWays = 7
	stride := int(math.Ceil(float64(most) / mostWays))
	var ways []*Script
	for count := 0; count < most; count += stride {
		way := s.withEdgeFrames(end, count)
		// The last ordinary frame must find floor ahead, so the edge lies beyond that.
		mark := end - count - 1
		if mark > 0 {
			way.frames[mark-1].lookahead = cs16.EdgeLookahead
		}
		for i := mark; i < end; i++ {
			way.frames[i].weight++
		}
		ways = append(ways, way)
	}
	return append(ways, s.withEdgeFrames(end, most))
}
