package vq3

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
)

// family is the chains whose stays so far are alike: the velocities that they
// can have, and the most distance that any has covered.
//
// A longer stay adds distance and costs speed. One family for all chains would
// be given the distance of the longest stays with the speed of the shortest.
type family struct {
	reach    *reach
	distance float64
}

// departure is a family at the moment of its next jump: at once from its reach,
// or after frames on the ground.
type departure struct {
	landed   *reach
	walked   stay
	distance float64
}

// boundHops returns the most speed and the most distance after the last landing.
func (c Chain) boundHops(ctx context.Context, start *reach) (speed, distance float64) {
	l, families, most := c.landing(), []family{{reach: start}}, c.mostFamilies(start)
	for hop := range c.Hops {
		var departures []departure
		for _, f := range families {
			departures = append(departures, c.departures(f, hop, l)...)
		}
		families = families[:0]
		for _, group := range c.group(departures, (c.Hops-hop)*l.latest, most) {
			f := family{reach: start.emptied()}
			for _, d := range group {
				if f.distance = max(f.distance, d.distance); d.landed != nil {
					f.reach.join(d.landed)
				} else {
					f.reach.include(d.walked)
				}
			}
			for range l.latest {
				f.distance = c.travel(f.distance, f.reach.fly(ctx))
			}
			f.reach.include(stay{speed: l.jolted})
			families = append(families, f)
		}
	}
	for _, f := range families {
		speed, distance = max(speed, f.reach.speed), max(distance, f.distance)
	}
	return speed, distance
}

// mostFamilies returns how many families the work allows to be followed.
func (c Chain) mostFamilies(start *reach) int {
	const enough = 6
	if c.Objective == objectives.Speed {
		return 1
	}
	frames := c.course().frames
	each := 0.5 * c.afterFlight(max(start.speed, float64(c.Settings.Speed)), frames) * float64(frames*len(start.steps))
	return int(min(max(float64(*start.work)/2/(each+1), 1), enough))
}

// departures lists one for each FOG that the hop may have.
func (c Chain) departures(f family, hop int, l landing) []departure {
	list := []departure{{f.reach, f.reach.stay(), f.distance}}
	for fog := 1; fog < c.longestStay(hop); fog++ {
		fall := l.residue
		if fog == 1 && hop > 0 {
			fall = l.impact
		}
		walked := c.walkOn(list[fog-1].walked, fall)
		list = append(list, departure{nil, walked, c.travel(list[fog-1].distance, walked.speed)})
	}
	if c.FOGs != nil {
		return list[len(list)-1:]
	}
	return list
}

// group divides the departures into at most so many groups. Any division gives
// a true bound. This one joins those that, with the best speed and distance
// among them, still promise hardly more than the best does alone.
func (c Chain) group(departures []departure, framesLeft, most int) [][]departure {
	promise := func(speed, distance float64) float64 {
		way, _ := c.cruise(speed, framesLeft)
		return distance + way
	}
	slices.SortStableFunc(departures, func(a, b departure) int { return cmp.Compare(b.walked.speed, a.walked.speed) })
	best := math.Inf(-1)
	for _, d := range departures {
		best = max(best, promise(d.walked.speed, d.distance))
	}
	for allowance := 0.5; ; allowance *= 1.5 {
		groups, first := [][]departure(nil), 0
		for i, d := range departures {
			if promise(departures[first].walked.speed, d.distance) > best+allowance {
				groups, first = append(groups, departures[first:i]), i
			}
		}
		if groups = append(groups, departures[first:]); len(groups) <= most {
			return groups
		}
	}
}
