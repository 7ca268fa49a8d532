package rank

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/swerve"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Schedule is a sequence of hops and what it is worth with heading ignored.
type Schedule struct {
	Hops            []flat.Hop
	Distance, Speed float64
}

// Ranking is the outcome of the dynamic programme.
type Ranking struct {
	vertical *flat.Vertical
	model    *flat.Model
	// jumps are all the ways to fly a measured jump.
	jumps []jump
	// finals are sorted by falling speed.
	finals []label
	// droppedBound, if set, bounds the schedules that there was no time to follow.
	droppedBound *label
	// frames is at least the length of any schedule.
	frames int
}

// Bound returns the most distance and the most speed of any schedule. If the
// ranking was made with Perfect skill, no plan on the course exceeds either.
func (r *Ranking) Bound() (distance, speed float64) {
	if r.droppedBound != nil {
		distance, speed = r.droppedBound.distance, r.droppedBound.speed
	}
	for _, l := range r.finals {
		distance, speed = max(distance, l.distance), max(speed, l.speed)
	}
	return r.roundedUp(distance), speed
}

func (r *Ranking) roundedUp(distance float64) float64 {
	// Each piece rounds the position to float32, and a landing does so thrice.
	const halfUlp = 0x1p-24
	return distance * (1 + halfUlp*float64(r.frames+8))
}

// jump is a measured flight from some speed, and its distance with heading ignored.
type jump struct {
	flight          *flat.Flight
	speed, distance float64
}

// JumpBound is Bound for a course that measures one jump, less what a limit on strafes must cost.
func (r *Ranking) JumpBound(ctx context.Context) (bound float64) {
	const mostPriced = 16
	priced := map[*flat.Flight]bool{}
	for _, j := range slices.SortedFunc(slices.Values(r.jumps), func(a, b jump) int { return cmp.Compare(b.distance, a.distance) }) {
		// What holds for a flight's fastest take-off holds for its others.
		if j.distance <= bound || priced[j.flight] {
			continue
		}
		if priced[j.flight] = true; len(priced) <= mostPriced {
			j.distance -= swerve.Loss(ctx, r.model, j.flight, j.speed)
		}
		bound = max(bound, j.distance)
	}
	return r.roundedUp(bound)
}

// Empty reports that the course has no schedule at all.
func (r *Ranking) Empty() bool { return len(r.finals) == 0 }

// Best returns up to count schedules that differ in their buttons, best first.
func (r *Ranking) Best(goal flat.Goal, count int) []Schedule {
	order := slices.Clone(r.finals)
	worth := func(l label) float64 {
		// Among equally fast labels, those whose hops are that fast come first.
		const doubt = 0.1
		return goal.Value(l.distance, l.speed-doubt*float64(num.Bit(l.inflated)))
	}
	slices.SortStableFunc(order, func(a, b label) int { return cmp.Compare(worth(b), worth(a)) })
	var best []Schedule
	for _, l := range order {
		if len(best) == count {
			break
		}
		best = AddSchedule(best, l.schedule())
	}
	return best
}

// Front returns up to count schedules, spread over those that no other beats in
// both distance and speed.
func (r *Ranking) Front(count int) []Schedule {
	all := (&paretoFront{}).dropDominated(slices.Clone(r.finals), 1)
	var spread []Schedule
	for i := range min(count, len(all)) {
		l := all[i*len(all)/min(count, len(all))]
		spread = AddSchedule(spread, l.schedule())
	}
	return spread
}

// AddSchedule appends a schedule unless the list has one with the same buttons.
func AddSchedule(list []Schedule, s Schedule) []Schedule {
	sameButtons := func(a, b flat.Hop) bool { return a.Kind == b.Kind && a.FOG == b.FOG }
	if slices.ContainsFunc(list, func(other Schedule) bool { return slices.EqualFunc(other.Hops, s.Hops, sameButtons) }) {
		return list
	}
	return append(list, s)
}

// Script spells out one of the ranking's schedules.
func (r *Ranking) Script(hops []flat.Hop, goal flat.Goal) *flat.Script {
	return r.vertical.Script(hops, goal)
}
