package strafe

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Look returns the next yaw on the way to a wanted one. A human's view turns
// smoothly, and slows in time to end at a rate of drift.
func (c *Controller) Look(r *exact.Runner, wanted physics.Angle, drift int32) physics.Angle {
	if !c.Keyed || r.Frame == 0 {
		return wanted
	}
	return c.look(r.Grip, wanted, drift)
}

func (c *Controller) look(grip objectives.Grip, wanted physics.Angle, drift int32) physics.Angle {
	gap := int32(int16(wanted - grip.Yaw))
	stoppable := int32(physics.Sqrt(2 * float32(c.MaxTurnChange) * float32(max(gap-drift, drift-gap))))
	return c.Turn(grip, min(max(gap, drift-stoppable), drift+stoppable))
}

const keySets = 16

// move is what some keys send.
type move struct{ forward, side int32 }

func (c *Controller) tabulateMoves() {
	for before := range objectives.Keys(keySets) {
		for keys := range objectives.Keys(keySets) {
			grip, down := objectives.Grip{Keys: before}, keys
			if c.Keyed && keys.PressesTwo(before) {
				down &^= objectives.Left | objectives.Right
			}
			forward, side := c.Move(grip, down)
			if !c.Keyed {
				// Only a move at the top speed can be turned to another view.
				forward, side = c.fullMove*min(max(forward, -1), 1), c.fullMove*min(max(side, -1), 1)
			}
			c.moves[before][keys] = move{int32(forward), int32(side)}
		}
	}
}

// Press returns the input that some keys send. If they may not all go down at once, the
// side key follows a frame later.
func (c *Controller) Press(r *exact.Runner, yaw physics.Angle, keys objectives.Keys, duck bool) physics.Input {
	if c.Flawed {
		keys = c.onTheWay(r.Grip, keys)
	}
	return c.press(r.Grip, yaw, keys, duck)
}

func (c *Controller) press(grip objectives.Grip, yaw physics.Angle, keys objectives.Keys, duck bool) physics.Input {
	m := c.moves[grip.Keys][keys]
	return physics.Input{Yaw: yaw, Forward: int16(m.forward), Side: int16(m.side), Duck: duck}
}

// pushed returns the velocity after the keys have acted on it.
func (c *Controller) pushed(velocity geom.XY, in physics.Input, full Thrust) geom.XY {
	facing := c.facings[in.Yaw]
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
func (c *Controller) strafeView(sway int8, heading geom.XY, speed float32, push Thrust) (wanted physics.Angle, drift int32) {
	const countsPerRadian = 1 / geom.RadiansPerCount
	along, _ := push.Best()
	// Leading the velocity would brake, so the view stays a little behind.
	behind := num.Smaller((along+2)/speed, 0.5) * countsPerRadian
	rate := num.Smaller(push.Amount(along)/speed*countsPerRadian, float32(c.MaxTurn))
	return heading.Angle() - physics.Angle(int32(sway)*int32(behind)), int32(sway) * int32(rate*0.8)
}

var groundKeys = [...]objectives.Keys{
	0, objectives.Forward, objectives.Forward | objectives.Left, objectives.Forward | objectives.Right, objectives.Left, objectives.Right,
	objectives.Back,
}

// keysOnGround holds the keys that come nearest to a push in some direction.
// The velocity is what friction leaves.
func (c *Controller) keysOnGround(r *exact.Runner, w *Wish, direction, velocity geom.XY) physics.Input {
	push := c.GroundPush(slowed(r, w))
	wanted, drift := w.Toward.Angle(), int32(0)
	switch speed := velocity.Length(); {
	case w.Left < 0.04 && speed > 3*crawling:
		wanted, drift = c.strafeView(r.Sway, velocity.Unit(), speed, c.AirPush(false))
	case speed > push.reach-push.Gain && direction.Dot(velocity) > 0:
		// A prestrafe: forward and a side key, turning that way.
		wanted = direction.Angle() - physics.Angle(int(r.Sway)*physics.FullTurn/8)
	}
	yaw := c.Look(r, wanted, drift)
	ideal := velocity.AddScaled(push.Amount(velocity.Dot(direction)), direction)
	best, least, limit := physics.Input{}, float32(math.MaxFloat32), min(w.Limit, max(c.topRun, r.LevelVelocity().Length()))
	for _, keys := range groundKeys {
		in := c.Press(r, yaw, keys, w.Duck)
		after := c.pushed(velocity, in, push)
		miss := after.Sub(ideal).Length() + max(ideal.Length()-after.Length(), 0) + 10*max(after.Length()-limit, 0)
		if keys != r.Grip.Keys {
			miss++
		}
		if miss < least {
			best, least = in, miss
		}
	}
	if c.Flawed {
		top := max(c.topRun, r.LevelVelocity().Length())
		return c.within(top*top, r.Grip, velocity, yaw, objectives.KeysOf(best), push, w.Duck)
	}
	return best
}
