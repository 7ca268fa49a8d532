package strafe

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Steering in the air takes and gives plain values, so that it can also run on lanes.

// Flier is all that it needs of a runner.
type Flier struct {
	Velocity geom.XY
	Grip     objectives.Grip
	// Strafes counts those of the flight so far.
	Strafes int32
	Sway    int8
	// Slowed says that the frame ducks, and First that the view may point anywhere.
	Slowed, First bool
}

func flierOf(r *exact.Runner, w *Wish) Flier {
	f := Flier{Velocity: r.LevelVelocity(), Grip: r.Grip, Sway: r.Sway, Slowed: slowed(r, w), First: r.Frame == 0}
	if !r.OnGround {
		f.Strafes = int32(r.Strafes.Count)
	}
	return f
}

// InAir returns the input of a frame without friction. It may change
// which way the runner sways.
func (c *Controller) InAir(r *exact.Runner, w *Wish) physics.Input {
	if c.Q3 != nil {
		return c.Q3.inAir(r, w)
	}
	return c.inAir(r, flierOf(r, w), w, 0)
}

// WithJump returns an input with the game's jump key down or up.
func (c *Controller) WithJump(in physics.Input, down bool) physics.Input {
	if in.Jump = down && c.Q3 == nil; down && c.Q3 != nil && in.Up <= 0 {
		in.Up = c.fullMove
	}
	return in
}

// InAirAt is InAir for a frame that begins by changing the speed, as the cap does. A real player goes without the share slump of the gain.
func (c *Controller) InAirAt(r *exact.Runner, w *Wish, speed, slump float32) physics.Input {
	f := flierOf(r, w)
	if r.OnGround {
		f.Velocity = f.Velocity.Unit().Scale(speed)
	}
	return c.inAir(r, f, w, slump)
}

func (c *Controller) inAir(r *exact.Runner, f Flier, w *Wish, slump float32) (in physics.Input) {
	switch {
	case c.Flawed:
		in, r.Sway = c.personInAir(f, *w, slump)
	case c.Keyed:
		in, r.Sway = c.HumanInAir(f, *w)
	default:
		in, r.Sway = c.MachineInAir(f, *w)
	}
	return in
}

// course returns a flier's heading and speed.
func (f Flier) course(w Wish) (heading geom.XY, speed float32) {
	if speed, heading = f.Velocity.Length(), w.Toward; speed > crawling {
		heading = f.Velocity.Scale(1 / speed)
	}
	return heading, num.Larger(speed, 1)
}

// mostAirGain returns how much a frame may add to the square of the speed.
func (c *Controller) mostAirGain(speed float32, w Wish) float32 {
	return num.Smaller(w.Limit*w.Limit-speed*speed, c.mostGain)
}

// chooseSway picks the side to strafe to. With strafes to spare that is the
// side where the goal lies. Otherwise each strafe swings past it, so far that
// the strafes left last until the landing. spent says that none is left.
func (c *Controller) chooseSway(f Flier, heading geom.XY, speed float32, w Wish) (sway int8, spent bool) {
	off := heading.Cross(w.Toward)
	if heading.Dot(w.Toward) < 0 {
		off = float32(sign(off))
	}
	if c.profile.Strafes == 0 && !c.Keyed || f.Sway == 0 {
		return sign(off), false
	}
	left := int32(c.profile.Strafes) - f.Strafes
	if c.profile.Strafes == 0 {
		left = 100
	}
	frames, rate, least := w.Left/(c.Tau*(float32(left)+0.5)), c.turnPush/speed, float32(0)
	if c.Keyed {
		frames, rate, least = frames-4, num.Smaller(rate, float32(c.MaxTurn)*geom.RadiansPerCount), 0.06
	}
	if c.Flawed {
		// Each change of side costs a real player several frames.
		least = rate * num.Smaller(leastSwing, swingPerSecond*w.Left)
		// The way back from a swing gains speed too.
		frames = num.Smaller(0.8*(w.Left/(c.Tau*(float32(left)+0.3))-2), num.Larger((w.Limit*w.Limit-speed*speed)/c.mostGain, 4))
		least = num.Smaller(least, num.Larger(2*astray, frames*rate))
	}
	switch {
	case off*float32(f.Sway) >= -num.Smaller(num.Larger(frames*rate*0.45, least), 0.7):
		return f.Sway, false
	case left <= 0:
		return f.Sway, true
	default:
		return -f.Sway, false
	}
}

// MachineInAir is InAir for a machine. It also returns the new sway.
func (c *Controller) MachineInAir(f Flier, w Wish) (physics.Input, int8) {
	heading, speed := f.course(w)
	sway, spent := c.chooseSway(f, heading, speed, w)
	if spent {
		return physics.Input{Yaw: heading.Angle(), Duck: w.Duck}, sway
	}
	in := sideways(c.AirPush(f.Slowed).direction(heading, speed, c.mostAirGain(speed, w), sway), sway, c.fullMove)
	in.Duck = w.Duck
	return in, sway
}

// HumanInAir holds the side's key and turns the view with the velocity. It
// lets go where the key would brake or gain too much.
func (c *Controller) HumanInAir(f Flier, w Wish) (physics.Input, int8) {
	heading, speed := f.course(w)
	sway, spent := c.chooseSway(f, heading, speed, w)
	push, slow, side := c.AirPush(f.Slowed), speed < 3*crawling, objectives.Left
	wanted, drift := c.strafeView(sway, heading, speed, push)
	switch {
	case slow:
		wanted, drift, side = w.Toward.Angle(), 0, objectives.Forward
	case spent:
		wanted, drift, side = heading.Angle(), 0, 0
	case sway < 0:
		side = objectives.Right
	}
	if !f.First {
		wanted = c.look(f.Grip, wanted, drift)
	}
	in, most := c.press(f.Grip, wanted, side, w.Duck), c.mostAirGain(speed, w)
	if slow || spent {
		return in, sway
	}
	if speed > w.Limit+push.Gain/8 {
		// Back alone pushes to whichever side the view is off, which counts as a
		// strafe, so a side key settles it.
		if back := c.press(f.Grip, wanted, objectives.Back|side, w.Duck); c.pushed(f.Velocity, back, push).Length() < speed {
			return back, sway
		}
	}
	after := c.pushed(f.Velocity, in, push)
	if gain := after.Dot(after) - speed*speed; gain > num.Larger(most, 0) || gain < num.Smaller(-speed, most) || f.Velocity.Cross(after)*float32(sway) < 0 {
		in.Forward, in.Side = 0, 0
	}
	return in, sway
}
