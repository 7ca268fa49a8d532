package rank

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// label is one way to reach a state of the dynamic programme. No plan with its
// buttons is faster there or has come farther.
type label struct {
	speed, distance float64
	// flight is the last one, or nil at the start, and landed the speed that it
	// ended with. walks counts the frames since.
	flight *flat.Flight
	landed float64
	walks  int32
	// brakingCost is an upper bound on the distance that braking for the speed cap may
	// still cost. A label with 0 is called settled, and brakes for free.
	brakingCost float32
	// inflated says that a merge gave it more speed than its hops do.
	inflated bool
	// last is the latest hop, if its FOG is above 0, and trail those before it.
	// Most labels die young, and so never cost an allocation.
	last  flat.Hop
	trail *trail
}

// trail is a list of hops, latest first.
type trail struct {
	before *trail
	hop    flat.Hop
}

// record moves the latest hop to the trail.
func (l *label) record() {
	if l.last.FOG > 0 {
		l.trail, l.last = &trail{l.trail, l.last}, flat.Hop{}
	}
}

func (l label) schedule() Schedule {
	l.record()
	s := Schedule{Distance: l.distance, Speed: l.speed}
	for t := l.trail; t != nil; t = t.before {
		s.Hops = append(s.Hops, t.hop)
	}
	slices.Reverse(s.Hops)
	return s
}

// prices are what a unit/s may go on to earn, in units.
var prices = [...]float64{0.2, 0.8, 2.5}

// bestWorths is the best worth among some labels, at each price of speed.
type bestWorths [len(prices)]float64

func noWorths() bestWorths { return bestWorths{math.Inf(-1), math.Inf(-1), math.Inf(-1)} }

func (d *bestWorths) add(labels []label) {
	for i := range labels {
		for p, price := range &prices {
			d[p] = num.Larger(d[p], labels[i].distance+price*labels[i].speed)
		}
	}
}

// lags reports that a label stays behind at every price, even if it is given
// twice that much more speed and distance.
func (d *bestWorths) lags(l *label, speed, distance float64) bool {
	for p, price := range &prices {
		if l.distance+2*distance+price*(l.speed+2*speed) >= d[p] {
			return false
		}
	}
	return true
}

// paretoFront keeps lists of labels short.
type paretoFront struct {
	// depth is how many labels must beat one before it is dropped. Above 1 it
	// keeps runners-up.
	depth int
	// most is the length past which labels are merged, which loosens the bound a
	// little and keeps the work in step with the length of the course.
	most int
	// leaders, if set, are the best of other states, and ask for labels that lag
	// far behind to be merged however few there are.
	leaders *bestWorths
	best    []float64
	spare   []label
}

// prune drops labels that others beat in both speed and distance.
func (f *paretoFront) prune(labels []label) []label {
	if len(labels) < 2 {
		return labels
	}
	f.sort(labels)
	labels = f.dropDominated(labels, f.depth)
	if f.leaders != nil && len(labels) > 2 {
		labels = mergeLaggards(labels, *f.leaders)
	}
	for depth := f.depth / 2; depth > 0 && len(labels) > f.most; depth /= 2 {
		labels = f.dropDominated(labels, depth)
	}
	const finest, coarsest = 1.0 / 64, 1024
	for bucket := finest; len(labels) > f.most && bucket < coarsest; bucket *= 2 {
		labels = merge(labels, bucket)
	}
	return labels
}

// dropDominated drops each label that depth others Pareto dominate: they are faster,
// and have come farther even after their braking cost.
func (f *paretoFront) dropDominated(labels []label, depth int) []label {
	f.best = f.best[:0]
	kept := labels[:0]
	for i := range labels {
		l := &labels[i]
		if len(f.best) == depth && l.distance <= f.best[depth-1] {
			continue
		}
		kept = append(kept, *l)
		certain := l.distance - float64(l.brakingCost)
		if len(f.best) < depth {
			f.best = append(f.best, certain)
		}
		for at := len(f.best) - 1; at >= 0 && f.best[at] <= certain; at-- {
			if at+1 < len(f.best) {
				f.best[at+1] = f.best[at]
			}
			f.best[at] = certain
		}
	}
	return kept
}

// mergeWith makes one label of two, with the better speed and the better distance,
// so that no plan is lost to the bound.
func (l *label) mergeWith(slower label) {
	if slower.distance > l.distance {
		slower.speed, slower.inflated = l.speed, slower.inflated || slower.speed < l.speed
		*l = slower
	}
	l.brakingCost = 0
}

// merge leaves the fastest label, and one settled label in each bucket of speed.
func merge(labels []label, bucket float64) []label {
	kept := labels[:2]
	for _, l := range labels[2:] {
		last := &kept[len(kept)-1]
		if last.brakingCost == 0 && l.brakingCost == 0 && math.Floor(last.speed/bucket) == math.Floor(l.speed/bucket) {
			last.mergeWith(l)
		} else {
			kept = append(kept, l)
		}
	}
	return kept
}

// mergeLaggards merges neighbours that would still lag as one, so the bound
// hardly moves. The fastest stays as it is, for the speed objective.
func mergeLaggards(labels []label, leaders bestWorths) []label {
	leaders.add(labels)
	kept := labels[:2]
	for _, l := range labels[2:] {
		last := &kept[len(kept)-1]
		braking := float64(max(last.brakingCost, l.brakingCost))
		if leaders.lags(&l, last.speed-l.speed, braking) && leaders.lags(last, 0, braking) {
			last.mergeWith(l)
		} else {
			kept = append(kept, l)
		}
	}
	return kept
}

// lookback is the longest stay, in pieces, through which braking is followed.
// Braking before a longer one is taken to be free.
const lookback = 32

// braking returns the least distance that it costs to be no faster than limit
// by now: on each earlier piece the speed can be at most what full braking
// still brings down in time. It returns false if even the start is too fast.
func (r *ranker) braking(l *label, limit float64) (cost float64, ok bool) {
	m := r.model
	// The velocity limit brakes too, and for free.
	if l.brakingCost == 0 || max(l.landed, l.speed) > float64(m.Settings.MaxVelocity) {
		return 0, true
	}
	at := r.origin
	if l.flight != nil {
		at = l.flight.Landing
	}
	var events [lookback]*cs16.Events
	var speeds [lookback]float64
	speed, count := l.landed, 0
	for range l.walks {
		var frame *flat.Frame
		frame, at = r.vertical.Walk(at)
		for i := range frame.Events {
			speed = m.Fastest(speed, &frame.Events[i])
			events[count], speeds[count] = &frame.Events[i], speed
			count++
		}
	}
	for i := count - 1; i >= 0; i-- {
		if speeds[i] <= limit {
			return cost, true
		}
		cost, limit = cost+m.Tau*(speeds[i]-limit), m.Before(limit, events[i])*flat.GroundRounding
	}
	if l.flight == nil {
		return cost, l.landed <= limit
	}
	return cost + m.BrakingInFlight(l.flight, l.landed, limit), true
}
