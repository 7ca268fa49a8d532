package strafe

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// A real player cannot flick a key for one frame, so the gain is set with the view alone:
// the further it lags behind the velocity, the less a held key pushes.

const (
	// Over the limit on speed, a flight still gains steeringGain for each radian, to turn toward
	// a goal that is more than astray radians off.
	steeringGain = 3000
	astray       = 0.04
	// A strafe swings past its goal for at least leastSwing frames, or near the landing
	// for swingPerSecond of the time left.
	leastSwing, swingPerSecond = 5, 12
	// In the last committed seconds it is too late to brake unasked, or to turn back for a goal.
	committed = 0.25
	// brakeFrom is the excess of speed, in pushes, for which the back key goes down.
	brakeFrom = 1.8
	// leastSlump leaves room for the rounding of the view.
	leastSlump = 0.01
	// A key waits for a view from which it gains no more than this over what is wanted.
	pressSlack = 100
)

// lagFor returns the speed along the wish direction at which a frame gains so much, with the view behind the best.
func (t Thrust) lagFor(gain float32) float32 {
	const neverAhead = 2
	best, _ := t.Best()
	return max(best+neverAhead, physics.Sqrt(max(t.reach*t.reach-max(gain, 0), 0)))
}

// The keys that oppose each other.
const sides, ends = objectives.Left | objectives.Right, objectives.Forward | objectives.Back

// onTheWay returns the keys that may be down next, and that lead to the wanted ones.
func (c *Controller) onTheWay(grip objectives.Grip, wanted objectives.Keys) objectives.Keys {
	for _, keys := range [...]objectives.Keys{wanted, wanted & (grip.Keys | sides), wanted & (grip.Keys | ^sides)} {
		if c.MayPress(grip, keys) {
			return keys
		}
	}
	return grip.Keys
}

// personInAir is InAir for a real player.
func (c *Controller) personInAir(f Flier, w Wish, slump float32) (physics.Input, int8) {
	heading, speed := f.course(w)
	if w.Left < committed && heading.Dot(w.Toward) < 0 {
		w.Toward = heading
	}
	sway, spent := c.chooseSway(f, heading, speed, w)
	if w.Brake != Released && f.Grip.Keys&sides != 0 {
		// A change of side would put the brake off.
		sway, spent = f.Sway, false
	}
	full := (1 - max(slump, leastSlump)) * min(c.mostGain, cs16.AirWishLimit*cs16.AirWishLimit)
	push, most, keys := c.AirPush(f.Slowed), min(c.mostAirGain(speed, w), full), objectives.Left
	if sway < 0 {
		keys = objectives.Right
	}
	if off := heading.Cross(w.Toward) * float32(sway); heading.Dot(w.Toward) < 0 {
		most = full
	} else if off > astray {
		most = max(most, min(full, steeringGain*off))
	}
	along, slow := push.lagFor(most), speed < 3*crawling
	wanted, drift := c.viewFor(sway, heading, along/speed, push.Amount(along)/speed)
	if f.Grip.Keys&keys == 0 {
		// The velocity does not turn until the key is down, so the view is slow to.
		wanted, drift = wanted-physics.Angle(int32(sway)*c.MaxTurnChange/16), drift*3/10
	}
	switch {
	case slow:
		wanted, drift, keys = w.Toward.Angle(), 0, objectives.Forward
	case w.Brake == Hard && (c.profile.Strafes == 0 || int(f.Strafes)+2 <= c.profile.Strafes):
		// The view may be off to either side at first, which counts as a strafe.
		wanted, drift, keys = heading.Angle()-physics.Angle(int32(f.Sway)*c.MaxTurnChange), 0, objectives.Back
	case spent:
		wanted, drift, keys = heading.Angle(), 0, 0
	case f.Grip.Keys&keys != 0 && (w.Brake != Released || speed > w.Limit+brakeFrom*push.Gain && w.Left > committed):
		keys |= objectives.Back
	}
	if !f.First {
		wanted = c.look(f.Grip, wanted, drift)
	}
	if !slow && f.Grip.Keys&keys == 0 && keys != objectives.Back {
		after := c.pushed(f.Velocity, c.press(objectives.Grip{Keys: keys}, wanted, keys, w.Duck), push)
		if gain := after.Dot(after) - speed*speed; gain > min(max(most, 0)+pressSlack, c.mostGain) || gain < min(-speed, most) || f.Velocity.Cross(after)*float32(sway) < 0 {
			keys = 0
		}
	}
	return c.within(f.Velocity.Dot(f.Velocity)+c.mostGain, f.Grip, f.Velocity, wanted, c.onTheWay(f.Grip, keys), push, w.Duck), sway
}

// within returns the input of some keys and a yaw if the square of the speed then keeps to a limit. Otherwise
// the view is a little off, or a key changes.
func (c *Controller) within(limit float32, grip objectives.Grip, velocity geom.XY, yaw physics.Angle, keys objectives.Keys, push Thrust, duck bool) physics.Input {
	const rounding, steps = 2, 3
	holds := func(in physics.Input) bool {
		after := c.pushed(velocity, in, push)
		return after.Dot(after) <= limit-rounding
	}
	wanted := c.press(grip, yaw, keys, duck)
	if holds(wanted) {
		return wanted
	}
	lag, turn := c.MaxTurnChange/steps, int32(int16(yaw-grip.Yaw))
	if keys&objectives.Left != 0 {
		lag = -lag
	}
	for i := range int32(4 * steps) {
		if in := c.press(grip, c.Turn(grip, turn+(i/2+1)*lag*(1-i%2*2)), keys, duck); holds(in) {
			return in
		}
	}
	for _, change := range [...]objectives.Keys{grip.Keys, 0, objectives.Forward, objectives.Left, objectives.Right, objectives.Back} {
		other := grip.Keys ^ change
		for i := int32(0); i < 3 && other&ends != ends && other&sides != sides && c.MayPress(grip, other); i++ {
			if in := c.press(grip, c.Turn(grip, turn+(i+1)/2*2*c.MaxTurnChange*(1-i%2*2)), other, duck); holds(in) {
				return in
			}
		}
	}
	return wanted
}

// A run keeps its view half a key's angle to one side, and presses and releases a side key, so that each push is at the angle that gains.
// Before a take-off it swings its view for swinging seconds. Before that it curves, for curvingPerExcess of the share by which its prestrafe
// passes a run, up to mostExcess. From windUp times as long before, it veers to the other side.
const (
	swinging, curvingPerExcess, mostExcess = 0.035, 1.8, 0.1
	windUp, veer                           = 1.9, 0.5
	// onLine is the cosine within which a runner heads for a point.
	onLine = 0.75
)

// fastRun is OnGround for a real player who is under way. Friction leaves the speed kept.
func (c *Controller) fastRun(r *exact.Runner, w *Wish, heading geom.XY, kept float32) physics.Input {
	const halfKey, twoKeys, ahead, room = physics.FullTurn / 16, 0.994, 3, 150
	r.Sway = sign(float32(r.Sway))
	push, velocity, sway, toward := c.GroundPush(false), heading.Scale(kept), float32(r.Sway), w.Toward
	keys := objectives.Forward | objectives.Left
	if r.Sway < 0 {
		keys = objectives.Forward | objectives.Right
	}
	limit := min(w.Limit, max(c.topRun, r.LevelVelocity().Length()))
	curving := swinging + curvingPerExcess*min(c.topRun/c.Top-1, mostExcess)
	if w.Veers && w.Left < windUp*curving {
		toward = toward.Turn(geom.Heading(-veer * sway))
	}
	off := heading.Cross(toward) * sway
	wanted, drift := heading.Angle()-physics.Angle(r.Sway)*halfKey, int32(0)
	switch {
	case w.Leaves && w.Left < swinging:
		wanted, drift = c.strafeView(r.Sway, heading, kept, c.AirPush(false))
	case w.Veers && w.Left < curving:
		// Two keys send a little less than the top speed. It takes the view some frames to get ahead and gain less.
		push.reach *= twoKeys
		most := float32(Unlimited)
		if speed := r.LevelVelocity().Length(); speed > limit-ahead {
			most = speed*speed - kept*kept + room*(limit-speed-1)
		}
		wanted = push.direction(heading, kept, most, r.Sway).Angle() - physics.Angle(r.Sway)*2*halfKey
		drift = int32(sway * push.Gain / kept / 3 / geom.RadiansPerCount)
	case limit-r.LevelVelocity().Length() < 2*ahead:
		// New keys could not be let go before the limit. With the view nearer to where they push, the speed levels off.
		if r.Grip.Keys == objectives.Forward {
			keys, wanted = objectives.Forward, heading.Angle()
		} else {
			wanted = heading.Angle() - physics.Angle(r.Sway)*2*halfKey
		}
	case off < 0:
		keys = objectives.Forward
		fallthrough
	default:
		// Slower than a run, a push gains most straight ahead.
		wanted += physics.Angle(int32(sway * off * max(push.reach-kept, 0) / push.reach * 2 / geom.RadiansPerCount))
	}
	return c.within(limit*limit, r.Grip, velocity, c.look(r.Grip, wanted, drift), c.onTheWay(r.Grip, keys), push, w.Duck)
}

// viewFor returns the yaw that lags a heading by some radians, and the counts of a turn of some radians.
func (c *Controller) viewFor(sway int8, heading geom.XY, lag, turn float32) (wanted physics.Angle, drift int32) {
	const countsPerRadian, mostLag = 1 / geom.RadiansPerCount, 1
	behind := (min(lag, mostLag) + min(lag*lag*lag, mostLag)/6) * countsPerRadian
	return heading.Angle() - physics.Angle(int32(sway)*int32(behind)), int32(sway) * min(int32(turn*countsPerRadian), c.MaxTurn)
}
