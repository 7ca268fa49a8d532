// Package snap lists the pushes that are worth trying in a frame of Quake 3. Snapping rounds each to one of a few dozen whole
// steps, so the gain is a step function of the wish direction. It only proposes: the exact step says what each does.
package snap

import (
	"math"
	"slices"
	"sync"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

const (
	quarterTurn     = physics.FullTurn / 4
	countsPerRadian = physics.FullTurn / (2 * math.Pi)
)

// Side is the side of the velocity that a push goes to, or 0 for no push.
type Side int8

// The sides.
const (
	Left  Side = 1
	Right Side = -1
)

// Thrust is how hard one kind of frame can push.
type Thrust struct {
	// wish is the wish speed, and most what one frame adds at the most.
	wish, most float32
	// Up is the key that goes with it.
	Up int16
	// seconds is the length of the frame.
	seconds float32
	// snaps says that the game does, and cpmAir that the keys decide how the push acts.
	snaps, cpmAir bool
	directions    *q3.DirectionTable
	// sectors are the wish directions at which a full push starts to snap to
	// another step, in order. The axes are among them.
	sectors []int
	// after holds the first sector that starts at or after each coarse direction.
	after [physics.FullTurn >> lookupShift]int32
}

const lookupShift = 6

// Thrusts are those of each kind of frame.
type Thrusts struct{ Ground, Air, Jump Thrust }

// NewThrusts returns those of frames of some length.
func NewThrusts(settings q3.Settings, msec uint16) *Thrusts {
	all := &Thrusts{
		Ground: newThrust(settings, msec, settings.Rules.GroundAcceleration(), 0),
		Air:    newThrust(settings, msec, q3.AirAcceleration, 0),
		// The least value that jumps takes least from the wish speed.
		Jump: newThrust(settings, msec, q3.AirAcceleration, q3.JumpKey),
	}
	all.Air.cpmAir, all.Jump.cpmAir = settings.Rules == q3.DefragCPM, settings.Rules == q3.DefragCPM
	return all
}

// Shared is NewThrusts for many callers with the same settings, as the searches of one route are.
func Shared(settings q3.Settings, msec uint16) *Thrusts {
	type key struct {
		q3.Settings
		msec uint16
	}
	made, known := shared.Load(key{settings, msec})
	if !known {
		made, _ = shared.LoadOrStore(key{settings, msec}, NewThrusts(settings, msec))
	}
	return made.(*Thrusts)
}

var shared sync.Map

// Most returns what a frame adds at the most, before snapping.
func (t *Thrust) Most() float32 { return t.most }

func newThrust(settings q3.Settings, msec uint16, rate float32, up int16) Thrust {
	t := Thrust{wish: q3.MaxMove * settings.MoveScale(0, q3.MaxMove, up), Up: up, seconds: settings.Seconds(msec), snaps: settings.Snap != 0, directions: settings.Rules.Directions()}
	t.most = rate * t.seconds * t.wish
	var last q3.Direction
	for angle, d := range t.directions {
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
func (t *Thrust) sector(direction physics.Angle, to Side) int {
	next := int(t.after[direction>>lookupShift])
	for next < len(t.sectors) && t.sectors[next] <= int(direction) {
		next++
	}
	switch {
	case to == Right:
		return int(direction) - t.sectors[next-1]
	case next == len(t.sectors):
		return physics.FullTurn - 1 - int(direction)
	default:
		return t.sectors[next] - 1 - int(direction)
	}
}

// Keys says which a push needs. Only in the air of CPM does that matter.
type Keys uint8

// Both is forward and side together, which pushes as in VQ3. SideAlone turns hard, and ForwardAlone adds air control.
const (
	Any Keys = iota
	Both
	SideAlone
	ForwardAlone
)

// Push is a wish direction and what is expected of it.
type Push struct {
	Direction physics.Angle
	Keys      Keys
	// X and Y are the velocity after the frame, and Travel is the X velocity
	// during it, before snapping.
	X, Y, Travel float32
}

// Input plays the push with whole keys, of which any side key is that of its side.
func (p Push) Input(to Side, t *Thrust, msec uint16) physics.Input {
	in := physics.Input{Msec: msec, Yaw: p.Direction - physics.Angle(int(to)*quarterTurn), Side: -int16(to) * q3.MaxMove, Up: t.Up}
	switch p.Keys {
	case Both:
		in.Yaw, in.Forward = p.Direction-physics.Angle(int(to)*quarterTurn/2), q3.MaxMove
	case ForwardAlone:
		in.Yaw, in.Forward, in.Side = p.Direction, q3.MaxMove, 0
	}
	return in
}

// Aim lists the pushes from one velocity. Its zero value is ready.
type Aim struct {
	*Thrust
	// x and y are the velocity, after friction.
	x, y float32
	// heading is its direction, and best the least angle from there at which a
	// Push is full, both in counts.
	heading, best float64
	// slope is the headroom lost for each count below best.
	slope float32
	// The first count of pushes are those found.
	pushes [mostPushes]Push
	count  int
}

const mostPushes = 32

// Heading returns the direction of the velocity.
func (a *Aim) Heading() physics.Angle { return physics.Angle(int(a.heading)) }

// From turns to a velocity, which on the ground is that after friction.
func (a *Aim) From(t *Thrust, x, y float32) {
	a.Thrust, a.x, a.y = t, x, y
	a.heading, a.best, a.slope = math.Atan2(float64(y), float64(x))*countsPerRadian, 0, 0
	if speed, along := (physics.Vec3{X: x, Y: y}).Horizontal(), float64(t.wish-t.most); speed > along {
		across := math.Sqrt(speed*speed - along*along)
		a.best, a.slope = math.Atan2(across, along)*countsPerRadian, float32(across/countsPerRadian)
	}
}

// Toward returns the pushes to one side, which hold until the next call. Gentle ones, which gain less but also
// turn less, are left out unless asked for.
func (a *Aim) Toward(to Side, gentle bool) []Push {
	a.count = 0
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
	return a.pushes[:a.count]
}

// addPartial adds pushes that the headroom cuts short, just enough for one
// component to snap a step lower. That gains where the component was braking.
func (a *Aim) addPartial(full physics.Angle, sign int, gentle bool) {
	const margin = 0.01
	d, least := a.directions[full], float32(0)
	if best := a.pushes[0]; !gentle {
		least = best.X*best.X + best.Y*best.Y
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
func (a *Aim) add(direction physics.Angle, least float32) {
	d := a.directions[direction]
	size := num.Larger(num.Smaller(a.wish-a.x*d.X-a.y*d.Y, a.most), 0)
	p := Push{Direction: direction, X: a.x + size*d.X, Y: a.y + size*d.Y}
	if p.Travel = p.X; a.snaps {
		p.X, p.Y = snap(p.X), snap(p.Y)
	}
	if a.cpmAir {
		p.Keys = Both
	}
	if p.X*p.X+p.Y*p.Y >= least {
		a.keep(p)
	}
}

func (a *Aim) keep(p Push) {
	for i := range a.count {
		if twin := &a.pushes[i]; twin.X == p.X && twin.Y == p.Y {
			if p.Travel > twin.Travel {
				*twin = p
			}
			return
		}
	}
	if a.count < mostPushes {
		a.pushes[a.count] = p
		a.count++
	}
}
