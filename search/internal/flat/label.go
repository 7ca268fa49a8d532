package flat

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/cs16"
)

// label is one way to reach a state of the dynamic programme. No plan with its
// buttons is faster there or has come farther.
type label struct {
	speed, distance float64
	trail           *trail
	// flight is the last one, or nil at the start, and landed the speed that it
	// ended with. walks counts the frames since.
	flight *flight
	landed float64
	walks  int
}

// trail is the hops so far, latest first.
type trail struct {
	before *trail
	hop    Hop
}

func (t *trail) hops() []Hop {
	var hops []Hop
	for ; t != nil; t = t.before {
		hops = append(hops, t.hop)
	}
	slices.Reverse(hops)
	return hops
}

// front keeps lists of labels short.
type front struct {
	// depth is how many labels must beat one before it is dropped. Above 1 it
	// keeps runners-up.
	depth int
	// most is the length past which labels are merged, which loosens the bound a
	// little and keeps the work in step with the length of the course.
	most int
	best []float64
}

// prune drops labels that others beat in both speed and distance. Only settled
// labels can beat another: the rest may yet have to pay for braking.
func (f *front) prune(labels []label, settled func(*label) bool) []label {
	if len(labels) < 2 {
		return labels
	}
	slices.SortFunc(labels, func(a, b label) int {
		if a.speed != b.speed {
			return cmp.Compare(b.speed, a.speed)
		}
		return cmp.Compare(b.distance, a.distance)
	})
	labels = f.sweep(labels, f.depth, settled)
	for depth := f.depth / 2; depth > 0 && len(labels) > f.most; depth /= 2 {
		labels = f.sweep(labels, depth, settled)
	}
	const finest, coarsest = 1.0 / 64, 1024
	for bucket := finest; len(labels) > f.most && bucket < coarsest; bucket *= 2 {
		labels = merge(labels, bucket, settled)
	}
	return labels
}

func (f *front) sweep(labels []label, depth int, settled func(*label) bool) []label {
	f.best = f.best[:0]
	kept := labels[:0]
	for i := range labels {
		l := &labels[i]
		if len(f.best) == depth && l.distance <= f.best[depth-1] {
			continue
		}
		if settled(l) {
			if len(f.best) < depth {
				f.best = append(f.best, 0)
			}
			at := len(f.best) - 1
			for ; at > 0 && f.best[at-1] < l.distance; at-- {
				f.best[at] = f.best[at-1]
			}
			f.best[at] = l.distance
		}
		kept = append(kept, *l)
	}
	return kept
}

// merge replaces the settled labels of each speed bucket by one that has the
// best speed and the best distance among them, so no plan is lost to the bound.
func merge(labels []label, bucket float64, settled func(*label) bool) []label {
	kept := labels[:1]
	for _, l := range labels[1:] {
		last := &kept[len(kept)-1]
		if !settled(last) || !settled(&l) || math.Floor(last.speed/bucket) != math.Floor(l.speed/bucket) {
			kept = append(kept, l)
		} else if l.distance > last.distance {
			l.speed = last.speed
			*last = l
		}
	}
	return kept
}

func alwaysSettled(*label) bool { return true }

// lookback is the longest stay, in pieces, through which braking is followed.
// Braking before a longer one is taken to be free.
const lookback = 32

// braking returns the least distance that it costs to be no faster than limit
// by now: on each earlier piece the speed can be at most what full braking
// still brings down in time. It returns false if even the start is too fast.
func (r *ranker) braking(l *label, limit float64) (cost float64, ok bool) {
	m := r.model
	// The velocity limit brakes too, and for free.
	if l.walks*m.pieces > lookback || max(l.landed, l.speed) > float64(m.Settings.MaxVelocity) {
		return 0, true
	}
	at := r.origin
	if l.flight != nil {
		at = l.flight.landing
	}
	var events [lookback]*cs16.Events
	var speeds [lookback]float64
	speed, count := l.landed, 0
	for range l.walks {
		var frame *Frame
		frame, at = r.column.walk(at)
		for i := range frame.events {
			speed = m.fastest(speed, &frame.events[i])
			events[count], speeds[count] = &frame.events[i], speed
			count++
		}
	}
	for i := count - 1; i >= 0; i-- {
		if speeds[i] <= limit {
			return cost, true
		}
		cost, limit = cost+m.tau*(speeds[i]-limit), m.before(limit, events[i])*groundRounding
	}
	if l.flight == nil {
		return cost, l.landed <= limit
	}
	return cost + m.brakingInFlight(l.flight, l.landed, limit), true
}

func (m *model) brakingInFlight(f *flight, speed, limit float64) (cost float64) {
	// A landing zeroes a velocity component that is nearly zero.
	limit += 2 * cs16.StopEpsilon * cs16.StopEpsilon / limit
	for _, r := range slices.Backward(f.runs) {
		for range r.count {
			if speed <= limit || r.events.Walked {
				return cost
			}
			cost += m.tau * (speed - limit)
			limit = m.before(limit, r.events) * groundRounding
			speed = math.Sqrt(max(speed*speed-m.drive(r.events).gain, 0)) / groundRounding
		}
	}
	return cost
}
