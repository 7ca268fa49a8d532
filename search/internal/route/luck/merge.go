package luck

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Merge returns the cheapest way along two that have been mended, which changes from one to the other where
// their crowds end a step alike. It also reports whether that begins as the second does. A seam costs some frames.
func Merge(a, b Way, seam float64) (merged Way, beginsAsSecond bool) {
	steps := slices.Concat(a, b)
	// left is the cost from the start of each step, by way of next.
	left, next := slices.Repeat([]float64{math.Inf(1)}, len(steps)), make([]int, len(steps))
	isLast := func(i int) bool { return i == len(a)-1 || i == len(steps)-1 }
	for changed := true; changed; {
		changed = false
		for i := len(steps) - 1; i >= 0; i-- {
			if isLast(i) {
				left[i] = steps[i].cost
			}
			for j := 0; j < len(steps) && !isLast(i); j++ {
				if isLast(j) || j != i && !steps[i].endsLike(&steps[j], &steps[j+1]) {
					continue
				}
				if cost := steps[i].cost + left[j+1] + seam*float64(num.Bit(j != i)); cost < left[i] {
					left[i], next[i], changed = cost, j+1, true
				}
			}
		}
	}
	at := 0
	if beginsAsSecond = left[len(a)] < left[0]; beginsAsSecond {
		at = len(a)
	}
	for ; !isLast(at); at = next[at] {
		merged = append(merged, steps[at])
	}
	return append(merged, steps[at]), beginsAsSecond
}

// endsLike reports whether the step that follows another could follow this one.
func (s *Step) endsLike(other, follows *Step) bool {
	if s.Leg != other.Leg || s.Footing != pilot.Ground || other.Footing != pilot.Ground || geom.Abs(s.End.Z-other.End.Z) > 1 {
		return false
	}
	off := s.End.Sub(other.End).Length()
	if follows.Rests {
		return off < 2*tuned.SeamReach
	}
	return (s.Timing == pilot.Chosen) == (other.Timing == pilot.Chosen) && off+tuned.SpeedAsPlace*s.velocity.Sub(other.velocity).Length() < tuned.SeamReach
}
