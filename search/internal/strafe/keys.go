package strafe

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// Look returns the next yaw on the way to a wanted one. A human's view turns
// smoothly, and slows in time to end at a rate of drift.
func (c *Controller) Look(r *exact.Runner, wanted physics.Angle, drift int) physics.Angle {
	if !c.Keyed || r.Frame == 0 {
		return wanted
	}
	gap := int(int16(wanted - r.Grip.Yaw))
	stoppable := int(math.Sqrt(float64(2 * int(c.MaxTurnChange) * max(gap-drift, drift-gap))))
	return c.Turn(r.Grip, int32(min(max(gap, drift-stoppable), drift+stoppable)))
}

// Press returns the input that some keys send. If they may not all go down at once, the
// side key follows a frame later.
func (c *Controller) Press(r *exact.Runner, yaw physics.Angle, keys objectives.Keys, duck bool) physics.Input {
	if !c.MayPress(r.Grip, keys) {
		keys &^= objectives.Left | objectives.Right
	}
	in := physics.Input{Yaw: yaw, Duck: duck}
	in.Forward, in.Side = c.Move(r.Grip, keys)
	return in
}

// pushed returns the velocity after the keys have acted on it.
func (c *Controller) pushed(velocity geom.XY, in physics.Input, full Thrust) geom.XY {
	facing := cs16.Facings()[in.Yaw]
	move := geom.XY{X: float32(in.Forward), Y: -float32(in.Side)}
	size := move.Length()
	if size == 0 {
		return velocity
	}
	direction := geom.XY(facing).Turn(move.Scale(1 / size))
	full.Gain *= size / c.Top
	return velocity.AddScaled(full.Amount(velocity.Dot(direction)), direction)
}

// strafeView returns the yaw from which a side key gains most, and its rate.
func (c *Controller) strafeView(r *exact.Runner, heading geom.XY, speed float32, push Thrust) (wanted physics.Angle, drift int) {
	along, _ := push.Best()
	// Leading the velocity would brake, so the view stays a little behind.
	behind := min((along+2)/speed, 0.5) / geom.RadiansPerCount
	rate := min(push.Amount(along)/speed/geom.RadiansPerCount, float32(c.MaxTurn))
	return heading.Angle() - physics.Angle(int(r.Sway)*int(behind)), int(r.Sway) * int(rate*0.8)
}

// keysInAir holds the side's key and turns the view with the velocity. It
// lets go where the key would brake or gain too much.
func (c *Controller) keysInAir(r *exact.Runner, w *Wish, heading geom.XY, speed float32, spent bool) physics.Input {
	push, velocity := c.AirPush(slowed(r, w)), r.LevelVelocity()
	if speed < 3*crawling {
		return c.Press(r, c.Look(r, w.Toward.Angle(), 0), objectives.Forward, w.Duck)
	}
	wanted, drift := c.strafeView(r, heading, speed, push)
	if spent {
		return c.Press(r, c.Look(r, heading.Angle(), 0), 0, w.Duck)
	}
	yaw, most := c.Look(r, wanted, drift), c.mostAirGain(speed, w)
	side := objectives.Left
	if r.Sway < 0 {
		side = objectives.Right
	}
	if speed > w.Limit+push.Gain/8 {
		// Back alone pushes to whichever side the view is off, which counts as a
		// strafe, so a side key settles it.
		if in := c.Press(r, yaw, objectives.Back|side, w.Duck); c.pushed(velocity, in, push).Length() < speed {
			return in
		}
	}
	in := c.Press(r, yaw, side, w.Duck)
	after := c.pushed(velocity, in, push)
	if gain := after.Dot(after) - speed*speed; gain > max(most, 0) || gain < min(-speed, most) || velocity.Cross(after)*float32(r.Sway) < 0 {
		return c.Press(r, yaw, 0, w.Duck)
	}
	return in
}

var groundKeys = [...]objectives.Keys{
	0, objectives.Forward, objectives.Forward | objectives.Left, objectives.Forward | objectives.Right, objectives.Left, objectives.Right,
	objectives.Back,
}

// keysOnGround holds the keys that come nearest to a push in some direction.
// The velocity is what friction leaves.
func (c *Controller) keysOnGround(r *exact.Runner, w *Wish, direction, velocity geom.XY) physics.Input {
	push := c.GroundPush(slowed(r, w))
	wanted, drift := w.Toward.Angle(), 0
	switch speed := velocity.Length(); {
	case w.Left < 0.04 && speed > 3*crawling:
		wanted, drift = c.strafeView(r, velocity.Unit(), speed, c.AirPush(false))
	case speed > push.reach-push.Gain && direction.Dot(velocity) > 0:
		// A prestrafe: forward and a side key, turning that way.
		wanted = direction.Angle() - physics.Angle(int(r.Sway)*physics.FullTurn/8)
	}
	yaw := c.Look(r, wanted, drift)
	ideal := velocity.AddScaled(push.Amount(velocity.Dot(direction)), direction)
	best, least := physics.Input{}, float32(math.MaxFloat32)
	for _, keys := range groundKeys {
		in := c.Press(r, yaw, keys, w.Duck)
		after := c.pushed(velocity, in, push)
		miss := after.Sub(ideal).Length() + max(ideal.Length()-after.Length(), 0) + 10*max(after.Length()-w.Limit, 0)
		if keys != r.Grip.Keys {
			miss++
		}
		if miss < least {
			best, least = in, miss
		}
	}
	return best
}
