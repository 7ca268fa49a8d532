package strafe

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// A real player cannot flick a key for one frame, so the gain is set with the view alone:
// the further it lags behind the velocity, the less a held key pushes.

const (
	// Over the limit on speed, a flight still gains up to steeringGain to turn toward
	// a goal that is more than astray radians off.
	steeringGain = 400
	astray       = 0.04
	// A strafe swings past its goal for at least leastSwing frames, or near the landing
	// for swingPerSecond of the time left.
	leastSwing, swingPerSecond = 5, 12
	// In the last committed seconds it is too late to brake, or to turn back for a goal.
	committed = 0.25
	// brakeFrom is the excess of speed, in pushes, for which the back key goes down.
	brakeFrom = 1.8
	// A key waits for a view from which it gains no more than this share of what is wanted.
	pressSlack = 1.1
)

// lagFor returns the speed along the wish direction at which a frame gains so much, with the view behind the best.
func (t Thrust) lagFor(gain float32) float32 {
	const neverAhead = 2
	best, _ := t.Best()
	return max(best+neverAhead, physics.Sqrt(max(t.reach*t.reach-max(gain, 0), 0)))
}

// onTheWay returns the keys that may be down next, and that lead to the wanted ones.
func (c *Controller) onTheWay(grip objectives.Grip, wanted objectives.Keys) objectives.Keys {
	const sides = objectives.Left | objectives.Right
	for _, keys := range [...]objectives.Keys{wanted, wanted & (grip.Keys | sides), wanted & (grip.Keys | ^sides)} {
		if c.MayPress(grip, keys) {
			return keys
		}
	}
	return grip.Keys
}

// personInAir is InAir for a real player.
func (c *Controller) personInAir(f Flier, w Wish) (physics.Input, int8) {
	heading, speed := f.course(w)
	if w.Left < committed && heading.Dot(w.Toward) < 0 {
		w.Toward = heading
	}
	sway, spent := c.chooseSway(f, heading, speed, w)
	push, most, keys := c.AirPush(f.Slowed), c.mostAirGain(speed, w), objectives.Left
	if sway < 0 {
		keys = objectives.Right
	}
	if heading.Cross(w.Toward)*float32(sway) > astray || heading.Dot(w.Toward) < 0 {
		most = max(most, min(c.mostGain, steeringGain))
	}
	along, slow := push.lagFor(most), speed < 3*crawling
	wanted, drift := c.viewFor(sway, heading, along/speed, push.Amount(along)/speed)
	switch {
	case slow:
		wanted, drift, keys = w.Toward.Angle(), 0, objectives.Forward
	case spent:
		wanted, drift, keys = heading.Angle(), 0, 0
	case speed > w.Limit+brakeFrom*push.Gain && f.Grip.Keys&keys != 0 && w.Left > committed:
		keys |= objectives.Back
	}
	if !f.First {
		wanted = c.look(f.Grip, wanted, drift)
	}
	if !slow && f.Grip.Keys&keys == 0 {
		after := c.pushed(f.Velocity, c.press(objectives.Grip{Keys: keys}, wanted, keys, w.Duck), push)
		if gain := after.Dot(after) - speed*speed; gain > max(most, 0)*pressSlack || gain < min(-speed, most) || f.Velocity.Cross(after)*float32(sway) < 0 {
			keys = 0
		}
	}
	return c.press(f.Grip, wanted, c.onTheWay(f.Grip, keys), w.Duck), sway
}

// viewFor returns the yaw that lags a heading by some radians, and the counts of a turn of some radians.
func (c *Controller) viewFor(sway int8, heading geom.XY, lag, turn float32) (wanted physics.Angle, drift int32) {
	const countsPerRadian, mostLag = 1 / geom.RadiansPerCount, 1
	behind := (min(lag, mostLag) + min(lag*lag*lag, mostLag)/6) * countsPerRadian
	return heading.Angle() - physics.Angle(int32(sway)*int32(behind)), int32(sway) * min(int32(turn*countsPerRadian), c.MaxTurn)
}

// AfterGain returns the speed after a frame in the air that gains a share of what it may.
func (c *Controller) AfterGain(speed, share float32) float32 {
	_, best := c.AirPush(false).Best()
	return physics.Sqrt(speed*speed + share*min(best, c.mostGain))
}
