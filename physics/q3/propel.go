package q3

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// The most that a second adds, in multiples of the wish speed.
const (
	GroundAcceleration = 10
	AirAcceleration    = 1
)

const (
	friction = 6
	// stopSpeed is the speed below which friction stays as strong as at it.
	stopSpeed = 100
	// crouchScale is the part of the running speed left to a crouched player.
	crouchScale = 0.25
)

// jump sets the vertical speed, whatever it was (PM_CheckJump).
func (s *Sim) jump(p *Player, in *physics.Input) {
	if p.JumpHeld {
		in.Up = 0
		return
	}
	p.Velocity.Z, p.JumpHeld = JumpSpeed, true
	p.OnGround, s.contact.touching = false, false
}

// walk is a frame on the ground (PM_WalkMove).
func (s *Sim) walk(p *Player, in *physics.Input) {
	v, n := p.Velocity, s.contact.normal
	if speed := physics.Sqrt(float32(v.X*v.X) + float32(v.Y*v.Y)); speed < 1 {
		v.X, v.Y = 0, 0
	} else if !s.contact.slick {
		v = v.Scale(Friction(speed, s.dt))
	}
	if in.Forward != 0 || in.Side != 0 {
		forward, right := s.directions.axes(in.Pitch, in.Yaw)
		if n.X != 0 || n.Y != 0 {
			forward, right = s.clip(forward, n), s.clip(right, n)
		}
		direction, speed := s.wish(forward, right, in)
		if p.Ducked {
			speed = min(speed, float32(s.settings.Speed*crouchScale))
		}
		rate := float32(GroundAcceleration)
		if s.contact.slick {
			rate = AirAcceleration
		}
		v = accelerate(v, direction, speed, float32(rate*s.dt))
	}
	if s.contact.slick {
		v.Z -= s.gravity
	}
	// Keeping the length keeps speed on slopes, and turns a fall into travel.
	p.Velocity = s.clip(v, n).Unit().Scale(v.Length())
	if p.Velocity.X != 0 || p.Velocity.Y != 0 {
		s.travel(p, false)
	}
}

// Friction returns the factor that a frame on the ground puts on the velocity,
// for a horizontal speed of 1 or more (PM_Friction).
func Friction(speed, dt float32) float32 {
	control := speed
	if control < stopSpeed {
		control = stopSpeed
	}
	if left := speed - float32(float32(control*friction)*dt); left > 0 {
		return left / speed
	}
	return 0
}

// fly is a frame in the air or on steep ground (PM_AirMove).
func (s *Sim) fly(p *Player, in *physics.Input) {
	v := p.Velocity
	if v.Dot(v) < 1 {
		v.X, v.Y = 0, 0
	}
	if in.Forward != 0 || in.Side != 0 {
		forward, right := s.directions.axes(in.Pitch, in.Yaw)
		direction, speed := s.wish(forward, right, in)
		v = accelerate(v, direction, speed, AirAcceleration*s.dt)
	}
	if s.contact.touching {
		v = s.clip(v, s.contact.normal)
	}
	p.Velocity = v
	s.travel(p, true)
}

// wish returns where and how fast the keys ask to go.
func (s *Sim) wish(forward, right physics.Vec3, in *physics.Input) (direction physics.Vec3, speed float32) {
	if moves := [3]int16{in.Forward, in.Side, in.Up}; moves != s.scaled {
		s.scaled, s.scale = moves, s.settings.MoveScale(in.Forward, in.Side, in.Up)
	}
	var w physics.Vec3
	if in.Forward != 0 {
		w = forward.Unit().Scale(float32(in.Forward))
	}
	if in.Side != 0 {
		w = w.AddScaled(float32(in.Side), right.Unit())
	}
	square := w.Dot(w)
	if square == 0 {
		return w, 0
	}
	reciprocal := 1 / physics.Sqrt(square)
	return w.Scale(reciprocal), float32(float32(square*reciprocal) * s.scale)
}

// MoveScale returns the wish speed of one unit of these move values, which are
// not all 0 (PM_CmdScale). Up counts, so a held jump key slows the player.
func (s Settings) MoveScale(forward, side, up int16) float32 {
	f, r, u := int(forward), int(side), int(up)
	largest, length := max(f, -f, r, -r, u, -u), float32(math.Sqrt(float64(f*f+r*r+u*u)))
	return float32(float64(s.Speed) * float64(largest) / (MaxMove * float64(length)))
}

// accelerate limits only the speed along the direction, which is why strafing
// works (PM_Accelerate).
func accelerate(v, direction physics.Vec3, speed, share float32) physics.Vec3 {
	headroom := speed - v.Dot(direction)
	if headroom <= 0 {
		return v
	}
	if most := float32(share * speed); most < headroom {
		headroom = most
	}
	return v.AddScaled(headroom, direction)
}

// clip takes away the part of v along the normal, and errs on the side of
// leaving the surface (PM_ClipVelocity).
func (s *Sim) clip(v, normal physics.Vec3) physics.Vec3 {
	along := v.Dot(normal)
	switch {
	case along == 0:
		return v
	case along < 0:
		along = float32(along * s.settings.Overclip)
	default:
		along /= s.settings.Overclip
	}
	return v.AddScaled(-along, normal)
}
