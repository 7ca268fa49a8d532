package vq3

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// Bound returns a value that no chain passes, whatever its move values and
// angles, provided that it never crouches and leaves the ground only by jumping.
//
// It follows a set that holds every velocity that any such chain can have after
// each frame. The bound on speed is the fastest in the last set, and that on
// distance adds up the largest X velocity of each. Once ctx ends, the rest is
// bounded more loosely.
func (c Chain) Bound(ctx context.Context, effort int) float64 {
	follow := c.boundFrames
	if c.Hops > 0 {
		follow = c.boundHops
	}
	speed, distance := follow(ctx, c.newReach(float64(c.Speed), effort))
	if c.Objective == objectives.Speed {
		return speed
	}
	return distance
}

// landing holds the extremes of every flight of a chain.
type landing struct {
	soonest, latest int
	// impact is the vertical speed that the frame after a landing can turn into
	// travel, and residue that of any later frame on the ground.
	impact, residue float64
	// jolted is the fastest that a landing can turn a player to: it deflects a
	// velocity only if that is nearly vertical.
	jolted float64
}

// landing finds out whether a hop can overbounce. If the first ends at rest on
// the floor, so does every other. If not, a flight may start anywhere in the
// window and end in an overbounce.
func (r Setup) landing() landing {
	// A landing restores the resting height to far better than this.
	const drift = 0.002
	low, high := r.hop(-drift), r.hop(drift)
	var l landing
	if low.left != 0 || high.left != 0 || low.frames != high.frames {
		const launchSpeed = 10
		high = r.hopRising(q3.GroundReach+drift, launchSpeed+1)
		l.impact, l.residue = float64(high.impact), launchSpeed+1
	}
	fall := float64(high.impact)
	l.soonest, l.latest, l.jolted = low.frames, high.frames, 2+math.Sqrt(fall*fall*float64(r.Settings.Overclip-1)*1.1+fall)
	return l
}

// boundFrames returns the most speed and the most distance after the last frame.
// It lets any frame be on the ground that could be in some chain.
func (c Chain) boundFrames(ctx context.Context, set *reach) (speed, distance float64) {
	l := c.landing()
	// before holds the top speed before each frame.
	before := make([]float64, c.Frames)
	for frame := range before {
		before[frame] = set.speed
		var walked stay
		if c.MaxFOG == 0 || frame < c.MaxFOG-1 || c.MaxFOG > 1 && frame >= l.soonest {
			walked = c.walkOn(set.stay(), l.residue)
		}
		if c.MaxFOG != 1 && frame >= l.soonest && l.impact > 0 {
			// An overbounce comes after a whole flight without one.
			landed := c.afterFlight(before[frame-l.soonest], l.soonest)
			walked = stay{speed: max(walked.speed, c.afterWalk(min(landed, before[frame]), l.impact))}
		}
		distance = c.travel(distance, max(set.fly(ctx), walked.speed))
		if walked.speed > 0 {
			set.include(walked)
		}
		if frame >= l.soonest-1 {
			set.include(stay{speed: l.jolted})
		}
	}
	return set.speed, distance
}

// rounding is more than the relative error of a frame's float32 arithmetic.
const rounding = 1e-6

// travel returns the most distance after one more frame at a speed.
func (r Setup) travel(distance, speed float64) float64 {
	// The position is rounded to float32 once a frame, and twice in a landing.
	return (distance + speed*r.seconds()*(1+rounding)) * (1 + 0x1p-23)
}

// snapSlack is the most that snapping adds to a horizontal speed.
func (r Setup) snapSlack() float64 { return float64(r.Settings.Snap) * math.Sqrt2 / 2 }

// afterPush returns the most speed after a push, before snapping. A push of m
// along d needs v·d + m ≤ wish, so it adds at most m·(2·wish − m) to the square.
func (r Setup) afterPush(speed float64, rate float32) float64 {
	wish := float64(r.Settings.Speed) * (1 + rounding)
	most := float64(rate) * r.seconds() * wish
	return min(speed+most, math.Sqrt(speed*speed+most*(2*wish-most))) * (1 + rounding)
}

// afterAirPush is afterPush for any keys in the air. In CPM a side key alone adds at most the square of its wish speed, a push
// against the velocity at most its own square, and air control nothing.
func (r Setup) afterAirPush(speed float64) float64 {
	most := r.afterPush(speed, q3.AirAcceleration)
	if r.Settings.Rules != q3.DefragCPM {
		return most
	}
	other := max(q3.SideSpeed, r.afterPush(0, q3.BrakeAcceleration))
	return max(most, math.Hypot(speed, other)) * (1 + 4*rounding)
}

// afterFlight returns the most speed after frames in the air, at any heading.
func (r Setup) afterFlight(speed float64, frames int) float64 {
	for range frames {
		speed = r.afterAirPush(speed) + r.snapSlack()
	}
	return speed
}

// afterWalk returns the most speed after a frame on the ground that begins with
// at most this speed and this vertical speed.
func (r Setup) afterWalk(speed, fall float64) float64 {
	kept := float64(q3.Friction(float32(max(speed, 1)), r.Settings.Seconds(r.Msec))) * (1 + rounding)
	moving := math.Hypot(r.afterPush(speed*kept, r.Settings.Rules.GroundAcceleration()), fall*kept)
	// Friction spares the vertical speed of a player who stands still.
	still := math.Hypot(r.afterPush(0, r.Settings.Rules.GroundAcceleration()), fall)
	return max(moving, still)*(1+rounding) + r.snapSlack()
}
