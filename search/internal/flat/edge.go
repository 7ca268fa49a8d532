package flat

import (
	"math"
	"slices"
	"sort"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// HasEdgeFriction reports whether a drop is deep enough for it. Friction looks
// for a floor with the standing hull, from foot level to 34 below.
func HasEdgeFriction(depth float32) bool {
	return depth+world.Clearance-34 >= world.Standing.HalfSize().Z
}

// stayBefore returns the walking frames that lead up to a take-off, which
// includes a take-off that is itself a walk.
func (s *Script) stayBefore(takeOff int) (first, end int) {
	end = takeOff + num.Bit(s.Frames[takeOff].Events[0].Walked)
	for first = end; first > 0 && s.Frames[first-1].Events[0].Walked; {
		first--
	}
	return first, end
}

// withEdgeFrames returns a script with edge friction in the frames before end.
func (s *Script) withEdgeFrames(end, count int) *Script {
	s = s.clone()
	for i := end - count; i < end; i++ {
		s.Frames[i].Events = slices.Clone(s.Frames[i].Events)
		for piece := range s.Frames[i].Events {
			s.Frames[i].Events[piece].AtEdge = true
		}
	}
	return s
}

// edgeFrames returns how many frames of edge friction it takes to cross the
// stretch in which the hull overhangs, at the end of a stay.
func (s *Script) edgeFrames(first, end int) int {
	m := NewModel(s.Conditions, Perfect)
	before := []float64{s.Start.Velocity.Horizontal()}
	for i := range s.Frames[:end] {
		speed, _ := m.Through(before[i], &s.Frames[i])
		before = append(before, speed)
	}
	// A short stay is still gathering speed, so each count starts from its own.
	rough := s.withEdgeFrames(end, end-first).Frames
	return sort.Search(end-first, func(count int) bool {
		speed, crossed := before[end-count], 0.0
		for i := end - count; i < end; i++ {
			after, covered := m.Through(speed, &rough[i])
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
		s.Frames[i].MaxHeading = ledgeHeading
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
			way.Frames[mark-1].Lookahead = cs16.EdgeLookahead
		}
		for i := mark; i < end; i++ {
			way.Frames[i].Weight++
		}
		ways = append(ways, way)
	}
	return append(ways, s.withEdgeFrames(end, most))
}
