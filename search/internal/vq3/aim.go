package vq3

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

const (
	quarterTurn     = physics.FullTurn / 4
	countsPerRadian = physics.FullTurn / (2 * math.Pi)
)

// side is the side of the velocity that a push goes to, or 0 for no push.
type side int8

const (
	left  side = 1
	right side = -1
)

// thrust is how hard one kind of frame can push.
type thrust struct {
	// wish is the wish speed, and most what one frame adds at the most.
	wish, most float32
	// up is the jump key that goes with it.
	up int16
	// sectors are the wish directions at which a full push starts to snap to
	// another step, in order. The axes are among them.
	sectors []int
	// after holds the first sector that starts at or after each coarse direction.
	after [physics.FullTurn >> lookupShift]int32
}

const lookupShift = 6

// thrusts are those of a side key alone.
type thrusts struct{ ground, air, jump thrust }

func (r Setup) newThrusts() *thrusts {
	return &thrusts{
		ground: r.newThrust(r.Settings.Rules.GroundAcceleration(), 0),
		air:    r.newThrust(q3.AirAcceleration, 0),
		// The least value that jumps takes least from the wish speed.
		jump: r.newThrust(q3.AirAcceleration, q3.JumpKey),
	}
}

func (r Setup) newThrust(rate float32, up int16) thrust {
	wish := q3.MaxMove * r.Settings.MoveScale(0, q3.MaxMove, up)
	t := thrust{wish: wish, most: rate * r.Settings.Seconds(r.Msec) * wish, up: up}
	var last q3.Direction
	for angle, d := range r.Settings.Rules.Directions() {
		if step := (q3.Direction{X: q3.Snap(d.X * t.most), Y: q3.Snap(d.Y * t.most)}); step != last || angle%quarterTurn == 0 {
			t.sectors, last = append(t.sectors, angle), step
		}
	}
	for i := range t.after {
		next, _ := slices.BinarySearch(t.sectors, i<<lookupShift)
		t.after[i] = int32(next)
	}
	return t
}

// sector returns how many counts the sector of a direction goes on to one side.
func (t *thrust) sector(direction physics.Angle, to side) int {
	next := int(t.after[direction>>lookupShift])
	for next < len(t.sectors) && t.sectors[next] <= int(direction) {
		next++
	}
	switch {
	case to == right:
		return int(direction) - t.sectors[next-1]
	case next == len(t.sectors):
		return physics.FullTurn - 1 - int(direction)
	default:
		return t.sectors[next] - 1 - int(direction)
	}
}

// push is a wish direction and what is expected of it.
type push struct {
	direction physics.Angle
	// x and y are the velocity after the frame, and travel is the X velocity
	// during it, before snapping.
	x, y, travel float32
}

// input plays the push with the key of its side.
func (p push) input(to side, t *thrust, msec uint16) physics.Input {
	return physics.Input{Msec: msec, Yaw: p.direction - physics.Angle(int(to)*quarterTurn), Side: -int16(to) * q3.MaxMove, Up: t.up}
}

// aim lists the pushes worth trying from one velocity. It only proposes: the
// exact step says what each does.
type aim struct {
	*thrust
	directions *q3.DirectionTable
	snap       bool
	// x and y are the velocity, after friction.
	x, y float32
	// heading is its direction, and best the least angle from there at which a
	// push is full, both in counts.
	heading, best float64
	// slope is the headroom lost for each count below best.
	slope  float32
	pushes []push
}

func (a *aim) from(t *thrust, x, y float32) {
	a.thrust, a.x, a.y = t, x, y
	a.heading, a.best, a.slope = math.Atan2(float64(y), float64(x))*countsPerRadian, 0, 0
	if speed, along := (physics.Vec3{X: x, Y: y}).Horizontal(), float64(t.wish-t.most); speed > along {
		across := math.Sqrt(speed*speed - along*along)
		a.best, a.slope = math.Atan2(across, along)*countsPerRadian, float32(across/countsPerRadian)
	}
}

// toward returns the pushes to one side. Gentle ones, which gain less but also
// turn less, are left out unless asked for.
func (a *aim) toward(to side, gentle bool) []push {
	a.pushes = a.pushes[:0]
	sign := int(to)
	first := int(math.Floor(float64(sign)*a.heading+a.best)) + 1
	at := func(counts int) physics.Angle { return physics.Angle(sign * (first + counts)) }
	a.add(at(0), 0)

	// Snapping can bend a push by a sector, so some past square on still gain.
	const mostSectors, overshoot = 5, quarterTurn / 8
	square := quarterTurn - int(a.best)
	counts := 0
	for n := 0; n < mostSectors && counts < square+overshoot; n++ {
		length := a.sector(at(counts), to)
		// Any direction in a sector snaps alike, but the one nearest +X travels
		// furthest. A count inside the edge is safe from rounding.
		inset := min(1, length/2)
		if a.directions[at(counts)].X >= a.directions[at(counts+length)].X {
			a.add(at(counts+inset), 0)
		} else {
			a.add(at(counts+length-inset), 0)
		}
		counts += length + 1
	}
	if counts < square {
		a.add(at((counts+square)/2), 0)
		a.add(at(square), 0)
	}
	if a.slope > 0 {
		a.addPartial(at(0), sign, gentle)
	}
	return a.pushes
}

// addPartial adds pushes that the headroom cuts short, just enough for one
// component to snap a step lower. That gains where the component was braking.
func (a *aim) addPartial(full physics.Angle, sign int, gentle bool) {
	const margin = 0.01
	d, least := a.directions[full], float32(0)
	if best := a.pushes[0]; !gentle {
		least = best.x*best.x + best.y*best.y
	}
	headroom := a.wish - a.x*d.X - a.y*d.Y
	for _, axis := range [2][2]float32{{a.x, d.X}, {a.y, d.Y}} {
		v, share := axis[0], axis[1]
		if share < 0 {
			v, share = -v, -share
		}
		for _, back := range [2]float32{0.5, 1.5} {
			size := (snap(v+a.most*share)-back-v)/share - margin
			if counts := (headroom-size)/a.slope + 1; size > 0 && float64(counts) < a.best {
				a.add(full-physics.Angle(sign*int(counts)), least)
			}
		}
	}
}

// snap is q3.Snap for a velocity of any usual size, by float32's own rounding.
func snap(x float32) float32 {
	const wholeNumbersOnly = 0x1.8p23
	return float32(x+wholeNumbersOnly) - wholeNumbersOnly
}

// add keeps a push that ends above the least speed squared. Of two that end
// alike it keeps the one that travels further.
func (a *aim) add(direction physics.Angle, least float32) {
	d := a.directions[direction]
	size := num.Larger(num.Smaller(a.wish-a.x*d.X-a.y*d.Y, a.most), 0)
	p := push{direction: direction, x: a.x + size*d.X, y: a.y + size*d.Y}
	if p.travel = p.x; a.snap {
		p.x, p.y = snap(p.x), snap(p.y)
	}
	if p.x*p.x+p.y*p.y < least {
		return
	}
	for i := range a.pushes {
		if twin := &a.pushes[i]; twin.x == p.x && twin.y == p.y {
			if p.travel > twin.travel {
				*twin = p
			}
			return
		}
	}
	a.pushes = append(a.pushes, p)
}
