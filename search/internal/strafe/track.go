package strafe

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// Traction says how a frame's input acts on the level velocity.
type Traction struct {
	// Keep is the share of the velocity that friction leaves.
	Keep           float32
	Walked, Slowed bool
}

// TractionOf returns that of a frame which began at some speed.
func (c *Controller) TractionOf(events *cs16.Events, speed float32, slowed bool) Traction {
	t := Traction{Keep: 1, Walked: events.Walked, Slowed: slowed}
	if t.Walked {
		friction := c.settings.Friction
		if events.AtEdge {
			friction *= c.settings.EdgeFriction
		}
		t.Keep = max(1-friction*c.Tau*max(c.settings.StopSpeed/max(speed, cs16.StopEpsilon), 1), 0) * events.Drag
	}
	return t
}

// thrust returns the acceleration of a share of the full move.
func (c *Controller) thrust(t Traction, share float32) Thrust {
	if t.Walked {
		full := c.GroundPush(t.Slowed)
		return Thrust{full.reach * share, full.Gain * share}
	}
	full := c.AirPush(t.Slowed)
	return Thrust{min(full.reach, c.wishSpeed(t.Slowed)*share), full.Gain * share}
}

// after returns a velocity after a push in some direction.
func (t Thrust) after(velocity, direction geom.XY) geom.XY {
	return velocity.AddScaled(t.Amount(velocity.Dot(direction)), direction)
}

// Pushed returns the velocity that an input leads to, before any collision.
func (c *Controller) Pushed(velocity geom.XY, t Traction, in physics.Input) geom.XY {
	move := geom.XY{X: float32(in.Forward), Y: -float32(in.Side)}
	return c.thrust(t, min(move.Length()/c.Top, 1)).after(velocity.Scale(t.Keep), geom.XY(cs16.Facings()[in.Yaw]).Turn(move.Unit()))
}

// Tracks reports whether the hands are free enough for Track.
func (c *Controller) Tracks() bool {
	return !c.Keyed && c.profile.Strafes == 0 && c.profile.Efficiency >= 100
}

// Track returns the move that brings a velocity nearest to the one wanted.
func (c *Controller) Track(velocity, want geom.XY, t Traction) physics.Input {
	kept, full := velocity.Scale(t.Keep), c.thrust(t, 1)
	change := want.Sub(kept)
	direction, move := change.Unit(), float32(c.fullMove)
	if reach := want.Dot(direction); change.Length() < full.Gain && reach < full.reach {
		// Part of a move is enough, and either of the game's two limits may cut it to size.
		move = c.Top * max(change.Length()/full.Gain, reach/c.wishSpeed(t.Slowed))
	} else {
		direction = full.nearest(kept, want)
	}
	if t.Walked {
		return physics.Input{Yaw: direction.Angle(), Forward: int16(move + 0.5)}
	}
	return sideways(direction, sign(kept.Cross(direction)), int16(move+0.5))
}

// nearest returns the direction of the full push that comes nearest to a velocity out of reach.
func (t Thrust) nearest(velocity, want geom.XY) geom.XY {
	// Speed is far dearer to make up for than a heading.
	const speedWeight = 10
	speed, heading, wanted := max(velocity.Length(), 1), velocity.Unit(), want.Length()
	aside := heading.Cross(want)
	side, aside := sign(aside), geom.Abs(aside)

	// Of the pushes that turn just far enough, this is the one that gains most.
	quickest := t.direction(heading, speed, Unlimited, side)
	sin := max(geom.Abs(heading.Cross(quickest)), 1e-3)
	cos := min((t.reach-aside/sin)/speed, 1)
	if aside > t.Amount(velocity.Dot(quickest))*sin {
		cos = physics.Sqrt(max(1-aside*aside/(t.Gain*t.Gain), 0))
	}
	turning := heading.Turn(geom.XY{X: cos, Y: float32(side) * physics.Sqrt(max(1-cos*cos, 0))})

	best, least := quickest, float32(math.MaxFloat32)
	for _, direction := range [...]geom.XY{quickest, turning, want.Sub(velocity).Unit(), t.direction(heading, speed, wanted*wanted-speed*speed, side)} {
		got := t.after(velocity, direction)
		short, off := wanted-got.Length(), got.Sub(want)
		if cost := speedWeight*short*short + off.Dot(off); cost < least {
			best, least = direction, cost
		}
	}
	return best
}

// Unused returns how much more a frame could have added to the square of the speed.
func (c *Controller) Unused(velocity, pushed geom.XY, t Traction) float32 {
	kept, full := velocity.Scale(t.Keep), c.thrust(t, 1)
	best := full.after(kept, full.direction(kept.Unit(), max(kept.Length(), 1), Unlimited, 1))
	return max(best.Dot(best)-pushed.Dot(pushed), 0)
}
