package vq3

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/physics/q3"
)

// reach is a set that holds every velocity that a player can have. Snapped
// velocities are whole, so it is kept as a span of X for each Y, and follows
// the steps of snapping exactly. Where that is too much work, as in CPM, or there is no
// snapping, it is a disc.
type reach struct {
	Setup
	// speed is the largest in the set.
	speed float64
	// rows[y] is the span for both y and −y. It is nil for a disc.
	rows, spare []span
	steps       []step
	// blur is how far the true velocities may be from those in rows.
	blur float64
	// work is how many more pairs of row and step may be tried, by all the
	// sets of one bound.
	work *int64
}

// span is the whole numbers from low to high. It is empty if low > high.
type span struct{ low, high int32 }

var emptySpan = span{math.MaxInt32, math.MinInt32}

func (s *span) join(other span) { s.low, s.high = min(s.low, other.low), max(s.high, other.high) }

// speed returns the largest in the span of a row.
func (s span) speed(y int) float64 {
	if s == emptySpan {
		return 0
	}
	x := float64(max(s.high, -s.low))
	return math.Sqrt(x*x + float64(y*y))
}

// step is a whole change of velocity in an air frame, and the velocities v that
// it may be open to: those with v·(cos, sin) ≤ limit.
type step struct {
	x, y            int32
	cos, sin, limit float64
}

const (
	// reachWork takes about a second, and lasts for 2000 frames at 8 ms.
	reachWork = 300_000_000
	// Below maxRowSpeed, a frame's rounding moves a velocity by less than cellSlack.
	maxRowSpeed = 8000
	cellSlack   = 0.002
	// Past maxRowPush, snapping is too small a part of a push to be worth following.
	maxRowPush = 32
)

func (r Setup) newReach(speed float64, effort int) *reach {
	set := &reach{Setup: r, speed: speed, work: new(reachWork * int64(effort))}
	if most := r.afterPush(0, q3.AirAcceleration); r.Settings.Snap != 0 && r.Settings.Rules != q3.DefragCPM && most <= maxRowPush && speed < maxRowSpeed {
		set.rows = []span{{int32(math.Floor(speed)), int32(math.Ceil(speed))}}
		set.steps, set.blur = snappedSteps(most+cellSlack, float64(r.Settings.Speed)*(1+rounding)), math.Ceil(speed)-math.Floor(speed)
	}
	return set
}

// emptied returns an empty set under the same rules.
func (r *reach) emptied() *reach {
	set := &reach{Setup: r.Setup, steps: r.steps, work: r.work}
	if r.rows != nil {
		set.rows = []span{}
	}
	return set
}

// join adds another set to this one.
func (r *reach) join(other *reach) {
	if r.speed, r.blur = max(r.speed, other.speed), max(r.blur, other.blur); other.rows == nil {
		r.rows = nil
	}
	for y := 0; r.rows != nil && y < len(other.rows); y++ {
		r.row(y).join(other.rows[y])
	}
}

// row returns the span of a row, which may be the first past the end.
func (r *reach) row(y int) *span {
	if y == len(r.rows) {
		r.rows = append(r.rows, emptySpan)
	}
	return &r.rows[y]
}

// snappedSteps lists what a push of at most this size can snap to. A push q
// snaps to the step whose unit square holds it, and needs v·q/|q| + |q| ≤ wish.
// If any push in a square meets that, then so does one of the two outermost
// directions with the square's least size, so each square gives two steps.
func snappedSteps(most, wish float64) []step {
	const half = 0.5 + cellSlack
	var steps []step
	for size, i := int(most+half), 0; i < (2*size+1)*(2*size+1); i++ {
		x, y := float64(i%(2*size+1)-size), float64(i/(2*size+1)-size)
		least := math.Hypot(max(math.Abs(x)-half, 0), max(math.Abs(y)-half, 0))
		if least > most || least == 0 {
			continue
		}
		centre, first, last := math.Atan2(y, x), math.Pi, -math.Pi
		for _, corner := range squareInDisc(x, y, half, most) {
			angle := math.Remainder(math.Atan2(corner[1], corner[0])-centre, 2*math.Pi)
			first, last = min(first, angle), max(last, angle)
		}
		for _, angle := range [...]float64{first, last} {
			sin, cos := math.Sincos(centre + angle)
			steps = append(steps, step{int32(x), int32(y), cos, sin, wish - least + 10*cellSlack})
		}
	}
	return steps
}

// squareInDisc returns the ends of what a disc about the origin leaves of each
// side of a square.
func squareInDisc(x, y, half, radius float64) (ends [][2]float64) {
	for edge := range 4 {
		across, along := x, y
		if edge >= 2 {
			across, along = y, x
		}
		across += half * float64(edge%2*2-1)
		room := math.Sqrt(radius*radius - across*across)
		if from, to := max(along-half, -room), min(along+half, room); from <= to && edge < 2 {
			ends = append(ends, [2]float64{across, from}, [2]float64{across, to})
		} else if from <= to {
			ends = append(ends, [2]float64{from, across}, [2]float64{to, across})
		}
	}
	return ends
}

// fly advances the set by an air frame, and returns the most X velocity that
// the frame can travel at.
func (r *reach) fly(ctx context.Context) float64 {
	if *r.work -= int64(len(r.rows)) * int64(len(r.steps)+1); *r.work < 0 || r.speed >= maxRowSpeed || ctx.Err() != nil {
		r.rows = nil
	}
	unsnapped := r.afterAirPush(r.speed)
	if r.speed = unsnapped + r.snapSlack(); r.rows == nil {
		return unsnapped
	}
	// Pushing not at all is always open.
	next := r.spare[:0]
	next = append(next, r.rows...)
	for range maxRowPush + 1 {
		next = append(next, emptySpan)
	}
	for _, s := range r.steps {
		s.limit += r.blur
		s.apply(r.rows, next)
	}
	for next[len(next)-1] == emptySpan {
		next = next[:len(next)-1]
	}
	r.rows, r.spare, r.blur = next, r.rows, 0
	fastest, furthest := 0.0, int32(0)
	for y, row := range r.rows {
		fastest, furthest = max(fastest, row.speed(y)), max(furthest, row.high)
	}
	r.speed = min(r.speed, fastest)
	return min(unsnapped, float64(furthest)+0.5)
}

// apply adds to next where the step leads from the rows.
func (s step) apply(rows, next []span) {
	const far = 4 * maxRowSpeed
	// On row y the step is open on one side of x = edge + y·slope.
	cos := math.Copysign(max(math.Abs(s.cos), 1e-9), s.cos)
	edge, slope := s.limit/cos, -s.sin/cos
	for y, row := range rows {
		x := edge + float64(y)*slope
		if x > far {
			x = far
		} else if x < -far {
			x = -far
		}
		if cos > 0 {
			row.high = min(row.high, int32(x+far)-far)
		} else {
			row.low = max(row.low, far-int32(far-x))
		}
		if to := int32(y) + s.y; row.low <= row.high {
			next[max(to, -to)].join(span{row.low + s.x, row.high + s.x})
		}
	}
}
