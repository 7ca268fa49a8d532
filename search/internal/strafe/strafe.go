package strafe

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Wish is what a search wants of one frame.
type Wish struct {
	// Toward is the direction to travel in, and Limit the most speed to have after.
	Toward geom.XY
	Limit  float32
	// Left is the time until the flight lands, or the stay on the ground ends.
	Left float32
	Duck bool
	// Leaves says that a stay ends with a take-off, and Veers that a real player curves into that.
	Leaves, Veers bool
	// Brake is for a real player in the air.
	Brake Brake
	// Lean is how many radians a Quake 3 player may head off the way, to where snapping gains more.
	Lean float32
}

// Brake says whether the back key is down.
type Brake uint8

// A Soft brake keeps the side key down, and so also turns. A Hard one is the back key alone.
const (
	Released Brake = iota
	Soft
	Hard
)

// Thrust is the game's acceleration: up to Gain along the wish direction, until
// the speed that way is reach.
type Thrust struct{ reach, Gain float32 }

func (c *Controller) wishSpeed(slowed bool) float32 {
	if slowed {
		return c.Top * cs16.DuckSlowdown
	}
	return c.Top
}

// AirPush returns the acceleration in the air, where ducking slows it.
func (c *Controller) AirPush(slowed bool) Thrust {
	return AirThrust(c.settings.AirAccelerate, c.wishSpeed(slowed), c.Tau)
}

// AirThrust returns that of a frame of some seconds, at a wish speed.
func AirThrust(accelerate, speed, tau float32) Thrust {
	return Thrust{num.Smaller(speed, cs16.AirWishLimit), accelerate * speed * tau}
}

// GroundPush returns the acceleration on the ground.
func (c *Controller) GroundPush(slowed bool) Thrust {
	speed := c.wishSpeed(slowed)
	return Thrust{speed, c.settings.Accelerate * speed * c.Tau}
}

// Best returns the speed along the wish direction at which a frame gains most,
// and what it then adds to the square of the speed.
func (t Thrust) Best() (along, gain float32) {
	if along = t.reach - t.Gain; along < 0 {
		return 0, t.reach * t.reach
	}
	return along, t.Gain * (2*along + t.Gain)
}

// Amount returns the push at some speed along the wish direction.
func (t Thrust) Amount(along float32) float32 {
	return num.Larger(num.Smaller(t.reach-along, t.Gain), 0)
}

// alongFor returns the speed along the wish direction at which a frame changes
// the square of the speed by less than the best, and turns as much as it can.
func (t Thrust) alongFor(change float32) float32 {
	if along := -physics.Sqrt(t.reach*t.reach - change); t.reach-along <= t.Gain {
		return along
	}
	return (change - t.Gain*t.Gain) / (2*t.Gain + 1e-9)
}

// direction returns the wish direction that gains most within a limit on the
// gain, and that turns the velocity to one side.
func (t Thrust) direction(heading geom.XY, speed, mostGain float32, sway int8) geom.XY {
	along, gain := t.Best()
	if gain > mostGain {
		along = t.alongFor(mostGain)
	}
	cos := along / speed
	if cos >= 1 {
		return heading
	}
	if cos <= -1 {
		return heading.Scale(-1)
	}
	return heading.Turn(geom.XY{X: cos, Y: float32(sway) * physics.Sqrt(1-cos*cos)})
}

func slowed(r *exact.Runner, w *Wish) bool { return w.Duck || r.Ducked || r.InDuck }

// crawling is the speed below which the velocity has no useful direction.
const crawling = 8

func sign(x float32) int8 {
	if x < 0 {
		return -1
	}
	return 1
}

// sideways pushes in a direction with the key of the strafe's side, as plugins count them.
func sideways(direction geom.XY, sway int8, move int16) physics.Input {
	return physics.Input{Yaw: direction.Angle() - physics.Angle(sway)*(physics.FullTurn/4), Side: -int16(sway) * move}
}

// OnGround returns the input of a frame with friction.
func (c *Controller) OnGround(r *exact.Runner, w *Wish) physics.Input {
	if c.Q3 != nil {
		return c.Q3.onGround(r, w)
	}
	velocity := r.LevelVelocity()
	speed := velocity.Length()
	kept := max(speed-c.settings.Friction*c.Tau*max(speed, c.settings.StopSpeed), 0) * StaminaFactor(r.Stamina/1000-c.Tau)
	heading, push := velocity.Unit(), c.GroundPush(slowed(r, w))
	along, _ := push.Best()
	off := heading.Cross(w.Toward)
	if (c.Flawed || c.Keyed && w.Veers) && w.Limit > kept+push.Gain && heading.Dot(w.Toward) > onLine && kept > push.reach/2 && r.Stay > 0 && !slowed(r, w) {
		return c.fastRun(r, w, heading, kept)
	}
	if !c.Keyed || off*float32(r.Sway) <= -0.12 || r.Sway == 0 {
		r.Sway = sign(off)
	}
	var direction geom.XY
	switch most := w.Limit*w.Limit - kept*kept; {
	case w.Limit < crawling && kept < 4*crawling:
	case w.Limit > kept+push.Gain && (kept <= along || heading.Dot(w.Toward) < 0.93 && w.Left > 0.04):
		// Push against the part of the velocity that leads astray.
		direction = w.Toward.Scale(kept+2*push.Gain).AddScaled(-kept*0.7, heading).Unit()
	default:
		direction = push.direction(heading, max(kept, 1), most, r.Sway)
	}
	if c.Keyed {
		return c.keysOnGround(r, w, direction, heading.Scale(kept))
	}
	in := physics.Input{Yaw: direction.Angle(), Forward: c.fullMove, Duck: w.Duck}
	if direction == (geom.XY{}) {
		in.Yaw, in.Forward = w.Toward.Angle(), 0
	}
	return in
}
