package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// hurriedFOG is the longest stay that a hurried ranking still tries, unless a longer one is asked for.
const hurriedFOG = 3

// A hurried ranking expands about hurriedNodes, and at most mostHurried at each clock.
const hurriedNodes, mostHurried = 4000, 4

// dropNodes drops all but the most promising nodes and labels of a clock, for a chain that
// must end now. The first time, it bounds what any waiting label could still do.
func (r *ranker) dropNodes(clock int) {
	if r.course.MeasuresOneJump() {
		return
	}
	if r.droppedBound == nil {
		r.droppedBound = r.boundAnyFinish(clock)
	}
	for _, n := range r.layers[clock] {
		if len(n.labels) == 0 {
			continue
		}
		best := slices.MaxFunc(n.labels, func(a, b label) int { return cmp.Compare(a.promise(), b.promise()) })
		n.labels = append(n.labels[:0], best)
	}
	kept := min(max(hurriedNodes/(r.course.Frames+hurriedFOG*len(r.course.Stages)), 1), mostHurried)
	layer := r.layers[clock]
	slices.SortStableFunc(layer, func(a, b *node) int { return cmp.Compare(b.promise(), a.promise()) })
	for _, n := range layer[min(kept, len(layer)):] {
		r.retire(n)
	}
	r.layers[clock] = layer[:min(kept, len(layer))]
}

// promise is a label's worth at the middle price of speed.
func (l *label) promise() float64 { return l.distance + prices[1]*l.speed }

func (n *node) promise() float64 {
	if len(n.labels) == 0 {
		return math.Inf(-1)
	}
	return n.labels[0].promise()
}

// boundAnyFinish returns more than any waiting label can end with: the best of them,
// taking the better of the air and the ground on every frame.
func (r *ranker) boundAnyFinish(clock int) *label {
	end := new(label)
	for _, layer := range r.layers[clock:] {
		for _, n := range layer {
			for _, l := range n.labels {
				end.distance, end.speed = max(end.distance, l.distance), max(end.speed, l.speed)
			}
		}
	}
	air, ground := &cs16.Events{}, &cs16.Events{Walked: true, Drag: 1}
	for range r.framesLeft(clock) * r.model.Pieces {
		end.speed = max(end.speed, r.model.Fastest(end.speed, air), r.model.Fastest(end.speed, ground))
		end.distance += r.model.Tau * end.speed
	}
	return end
}

// framesLeft returns at least as many frames as any schedule has after a clock.
func (r *ranker) framesLeft(clock int) int {
	if r.course.Frames > 0 {
		return r.course.Frames - clock
	}
	last := len(r.course.Stages)
	begun, _ := slices.BinarySearch(r.stageClock, clock+1)
	return r.stageClock[last] - clock + (last-begun+1)*r.course.JumpFrames()
}

// staysLonger reports whether a node may walk for another frame.
func (r *ranker) staysLonger(n *node, stage *flat.Stage) bool {
	most := stage.MaxFOG
	if r.droppedBound != nil {
		most = min(most, max(stage.MinFOG, hurriedFOG))
	}
	return most == 0 || n.walks+1 < most
}
