package strafe

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/gaze"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/snap"
)

// Q3 is the part of a controller that steers in Quake 3. In each frame it takes the snapped push that gains most for how far it leads astray.
type Q3 struct {
	q3.Settings
	msec    uint16
	seconds float32
	// thrusts are without haste, and with it.
	thrusts    [2]*snap.Thrusts
	directions *q3.DirectionTable
	steadyView bool
}

func newQ3(game *exact.Game) *Q3 {
	own, msec := game.Level.Q3().Settings, uint16(game.Msec)
	hasted := own
	hasted.Speed = float32(int(own.Speed * q3.HasteFactor))
	return &Q3{own, msec, own.Seconds(msec), [2]*snap.Thrusts{snap.Shared(own, msec), snap.Shared(hasted, msec)}, own.Rules.Directions(), game.SteadyView}
}

func (c *Q3) likeCS16() cs16.Settings {
	return cs16.Settings{
		Gravity: c.Gravity, Accelerate: c.Rules.GroundAcceleration(), AirAccelerate: q3.AirAcceleration, Friction: q3.GroundFriction, EdgeFriction: 1,
		StopSpeed: q3.StopSpeed, StepSize: q3.StepHeight, WeaponSpeed: c.Speed, ServerSpeed: c.Speed, EnableBunnyHopping: 1,
	}
}

func (c *Q3) thrustsOf(r *exact.Runner) *snap.Thrusts {
	if r.Q3.Hasted() {
		return c.thrusts[1]
	}
	return c.thrusts[0]
}

// inAir jumps if the runner is on the ground.
func (c *Q3) inAir(r *exact.Runner, w *Wish) physics.Input {
	t := &c.thrustsOf(r).Air
	if r.OnGround {
		t = &c.thrustsOf(r).Jump
	}
	return c.steer(r, w, t, r.LevelVelocity())
}

func (c *Q3) onGround(r *exact.Runner, w *Wish) physics.Input {
	velocity, t := r.LevelVelocity(), &c.thrustsOf(r).Ground
	if r.Q3.Slipping && c.Rules != q3.DefragCPM {
		t = &c.thrustsOf(r).Air
	}
	if speed := velocity.Length(); speed >= 1 && !r.Q3.Slipping {
		velocity = velocity.Scale(q3.Friction(speed, c.seconds))
	}
	return c.steer(r, w, t, velocity)
}

// offLine is the cosine from which a runner brakes into a turn, and does not strafe round it.
const offLine = 0.3

func (c *Q3) steer(r *exact.Runner, w *Wish, t *snap.Thrust, velocity geom.XY) physics.Input {
	speed, along := velocity.Length(), velocity.Dot(w.Toward)
	var push snap.Push
	switch wanted := w.Toward.Scale(min(w.Limit, max(speed, c.Speed))).Sub(velocity); {
	case speed+t.Most() < w.Limit && speed > c.Speed-t.Most() && !w.Duck && (along > offLine*speed || c.Rules == q3.DefragCPM && !r.OnGround):
		push = c.best(w, t, velocity)
	case c.Rules == q3.DefragCPM && !r.OnGround && speed < w.Limit+t.Most() && along < sharpTurn*speed && speed > c.Speed/2:
		push = c.best(w, t, velocity)
	case wanted.Length() < t.Most()/2:
		return c.keys(r, w, t, nil)
	default:
		push.Direction = wanted.Angle()
	}
	return c.keys(r, w, t, &push)
}

// sharpTurn is the cosine from which CPM's side key is worth a look.
const sharpTurn = 0.9995

// stiffness is the error, in radians, at which a unit/s of turning is worth one of speed.
const stiffness = 0.08

// best returns the strafe that serves a wish best.
func (c *Q3) best(w *Wish, t *snap.Thrust, velocity geom.XY) (best snap.Push) {
	var aim snap.Aim
	aim.From(t, velocity.X, velocity.Y)
	speed, most := velocity.Length(), float32(-math.MaxFloat32)
	turning := snap.Side(sign(velocity.Cross(w.Toward)))
	// The error of a push is that of the velocity, less what it turns.
	astray := geom.Abs(float32(int16(w.Toward.Angle()-aim.Heading()))) * geom.RadiansPerCount
	consider := func(pushes []snap.Push) {
		for _, p := range pushes {
			after := geom.XY{X: p.X, Y: p.Y}
			excess := max(geom.Abs(astray-float32(turning)*velocity.Cross(after)/(speed*speed))-w.Lean, 0)
			if score := after.Length() - speed*excess*excess/(2*stiffness); score > most {
				best, most = p, score
			}
		}
	}
	if consider(aim.Toward(turning, false)); astray < w.Lean+stiffness {
		consider(aim.Toward(-turning, false))
	}
	if velocity.Dot(w.Toward) < sharpTurn*speed {
		consider(aim.With(snap.SideAlone, turning))
	}
	return best
}

// A steady view turns by at most yawTurn and pitchTurn counts, which leaves room for the rounding of move values.
const yawTurn, pitchTurn = 12 * physics.FullTurn / 360, 4 * physics.FullTurn / 360

// keys returns the input that makes a push, or with nil none, from a view that follows the player's way.
func (c *Q3) keys(r *exact.Runner, w *Wish, t *snap.Thrust, push *snap.Push) physics.Input {
	view := gaze.View{Yaw: w.Toward.Angle()}
	if r.LevelVelocity().Length() > c.Speed/2 {
		view.Yaw = r.LevelVelocity().Angle()
	}
	if c.steadyView && r.GazedAt > 0 {
		view.Yaw = r.Gaze.Yaw + physics.Angle(min(max(int16(view.Yaw-r.Gaze.Yaw), -yawTurn), yawTurn))
		view.Pitch = r.Gaze.Pitch - physics.Angle(min(max(int16(r.Gaze.Pitch), -pitchTurn), pitchTurn))
	}
	in := physics.Input{Yaw: view.Yaw, Pitch: view.Pitch, Up: t.Up}
	if w.Duck && in.Up == 0 {
		// The least value that crouches takes least from the wish speed.
		in.Up = -1
	}
	if push == nil {
		return in
	}
	// Any pair with one full value has the full wish speed. The yaw makes up for the rounding of the other.
	d := c.directions[push.Direction-view.Yaw]
	scale := q3.MaxMove / max(geom.Abs(d.X), geom.Abs(d.Y))
	in.Forward, in.Side = int16(q3.Snap(d.X*scale)), int16(q3.Snap(-d.Y*scale))
	switch {
	case push.Keys == snap.SideAlone:
		in.Forward, in.Side = 0, q3.MaxMove*int16(sign(-d.Y))
	case in.Forward == 0:
		in.Forward = 1
	case in.Side == 0:
		in.Side = 1
	}
	in.Yaw = push.Direction + physics.Angle(int(math.Round(math.Atan2(float64(in.Side), float64(in.Forward))/geom.RadiansPerCount)))
	return in
}

// Rise returns the upward speed of a jump after some frames on the ground.
func (c *Q3) Rise(r *exact.Runner, frames int) float32 {
	return c.Settings.Rise(r.Velocity.Z, int(r.Q3.JumpTimer) > (frames+1)*int(c.msec))
}

// Gain returns what a frame in the air adds to the square of the speed, as a mean over headings and usual speeds.
func (c *Q3) Gain() float32 {
	const headings, speeds = 16, 4
	sum := float32(0)
	for i := range headings * speeds {
		heading := geom.Heading(float32(i%headings) * math.Pi / 4 / headings)
		velocity := heading.Scale(c.Speed * (1.25 + 0.5*float32(i/headings)))
		velocity.X, velocity.Y = q3.Snap(velocity.X), q3.Snap(velocity.Y)
		// A runner who holds a heading pushes to each side in turn.
		for _, side := range [...]float32{stiffness, -stiffness} {
			p := c.best(&Wish{Toward: heading.Turn(geom.Heading(side / 4))}, &c.thrusts[0].Air, velocity)
			sum += p.X*p.X + p.Y*p.Y - velocity.Dot(velocity)
		}
	}
	return sum / (2 * headings * speeds)
}

// CircleJump returns the speed at which a frame on the ground gains what its friction takes.
func (c *Q3) CircleJump() float32 {
	push, kept := c.thrusts[0].Ground.Most(), q3.Friction(c.Speed+q3.StopSpeed, c.seconds)
	return physics.Sqrt(max(push*(2*c.Speed-push)/(1-kept*kept), c.Speed*c.Speed))
}
