// Package overbounce predicts which Quake 3 falls overbounce. Steering has no
// part in that, so one fall's curve serves to pick out likely heights, and the
// exact step then confirms each.
package overbounce

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/bounce"
)

var ways = [...]bounce.Way{bounce.Go, bounce.Jump}

// takeOff returns the velocity with which a way leaves the ledge.
func takeOff(w bounce.Way) physics.Vec3 {
	if w == bounce.Jump {
		return physics.Vec3{Z: q3.JumpSpeed}
	}
	return physics.Vec3{}
}

// Window is how far above the resting height a fall may end and overbounce.
const Window = q3.GroundReach

// Fall is what a drop depends on besides its height.
type Fall struct {
	Settings q3.Settings
	Msec     uint16
	// Offset is how much higher than usual the player rests on the ledge.
	Offset float64
}

// Rest returns the height of the origin of a player on a ledge.
func (r Fall) Rest(ledge float64) float32 { return float32(ledge + q3.RestHeight + r.Offset) }

// pieces returns how many steps the game makes of one frame. Each can end in
// the window, so falls are followed piece by piece.
func (r Fall) pieces() int { return (int(r.Msec) + q3.MaxPiece - 1) / q3.MaxPiece }

// idle returns the input of a piece with no key held.
func (r Fall) idle(piece int) physics.Input {
	return physics.Input{Msec: min(r.Msec-uint16(piece%r.pieces()*q3.MaxPiece), q3.MaxPiece)}
}

// curve is a free fall: how far each piece moves the player up.
type curve struct {
	Fall
	way  bounce.Way
	rise []float32
}

// maxPieces is more than any fall that gathers speed takes.
const maxPieces = 1 << 20

// curve follows a fall until it is past a depth. It is empty if snapping gives
// back all that gravity takes, so that the player never gathers speed.
func (r Fall) curve(way bounce.Way, depth float64) *curve {
	c := &curve{Fall: r, way: way}
	sim, p := q3.NewSim(r.Settings, q3.NewWorld(nil)), q3.Player{Velocity: takeOff(way)}
	for z := 0.0; z > -depth*1.01-2 && len(c.rise) < maxPieces; {
		before := p.Velocity.Z
		for range r.pieces() {
			p.Origin.Z = 0
			sim.Step(&p, r.idle(len(c.rise)))
			c.rise, z = append(c.rise, p.Origin.Z), z+float64(p.Origin.Z)
		}
		if p.Velocity.Z == before {
			return &curve{Fall: r, way: way}
		}
	}
	return c
}

// near returns where each piece ends that comes down within a distance of the
// window, above the resting height, and how many pieces lead to the first.
func (c *curve) near(from float32, distance float64) (ends []float64, pieces int) {
	z, top := from, float32(q3.RestHeight+Window+distance)
	for i, rise := range c.rise {
		if z += rise; z > top || rise >= 0 {
			continue
		}
		end := float64(z) - q3.RestHeight
		if end < -distance {
			break
		}
		if ends = append(ends, end); pieces == 0 {
			pieces = i + 1
		}
	}
	return ends, pieces
}

// doubt is more than the rounding of a sweep can move the window's edges by.
const doubt = 0.001

// fall is a Bounce, with the state that it ends in.
type fall struct {
	bounce.Bounce
	landed q3.Player
	// pieces is the number of the piece that bounces.
	pieces int
}

func (r Fall) newBounce(way bounce.Way, height, floor float64, landed q3.Player, pieces int) fall {
	end := float64(landed.Origin.Z) - floor - q3.RestHeight
	return fall{landed: landed, pieces: pieces, Bounce: bounce.Bounce{
		Way: way, Height: height, Frames: (pieces + r.pieces() - 1) / r.pieces(), Impact: -float64(landed.Velocity.Z),
		Margin: max(min(end, Window-end), 0),
	}}
}

var flatFloor = q3.NewWorld([]physics.Box{plan.Floor(0)})

// confirm plays the fall from a height on the exact step, if it is likely.
func (c *curve) confirm(height float64) (fall, bool) {
	if _, pieces := c.near(c.Rest(height), doubt); pieces == 0 {
		return fall{}, false
	}
	sim, p := q3.NewSim(c.Settings, flatFloor), q3.Player{Origin: physics.Vec3{Z: c.Rest(height)}, Velocity: takeOff(c.way)}
	pieces := 0
	for ; !p.OnGround && pieces < len(c.rise); pieces++ {
		sim.Step(&p, c.idle(pieces))
	}
	return c.newBounce(c.way, height, 0, p, pieces), p.OnGround && p.Velocity.Z < 0
}

// after returns the velocity one frame after a bounce that is met at a speed
// along +X, with these keys held.
func (r Fall) after(b fall, speed float64, keys physics.Input) physics.Vec3 {
	p := b.landed
	p.Velocity.X, keys.Msec = float32(speed), r.idle(b.pieces).Msec
	q3.NewSim(r.Settings, flatFloor).Step(&p, keys)
	return p.Velocity
}

// Falls reports whether a player who walks off a ledge gathers speed. Snapping
// undoes a gravity that is too weak for the frame length.
func (r Fall) Falls() bool { return r.curve(bounce.Go, 0).rise != nil }
