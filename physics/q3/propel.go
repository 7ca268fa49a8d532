package q3

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

const (
	// GroundFriction is the share of the speed that a second on the ground takes.
	GroundFriction = 6
	// StopSpeed is the speed below which friction stays as strong as at it.
	StopSpeed = 100
	// CrouchScale is the part of the running speed left to a crouched player.
	CrouchScale = 0.25
)

// jump is PM_CheckJump. Only CPM keeps the speed with which a player was rising.
func (s *Sim) jump(p *Player, in *physics.Input) {
	if p.JumpHeld {
		in.Up = 0
		return
	}
	if p.Velocity.Z = s.settings.Rise(p.Velocity.Z, p.JumpTimer > 0); s.cpm {
		p.Doubled, p.JumpTimer = p.Doubled || p.JumpTimer > 0, DoubleJumpMsec
	}
	p.JumpHeld, p.OnGround, s.contact.touching, s.Events.Jumped = true, false, false, true
}

// Rise returns the vertical speed after a jump, given that before it and whether the jump timer runs.
func (s Settings) Rise(before float32, again bool) float32 {
	switch {
	case s.Rules != DefragCPM:
		return JumpSpeed
	case again:
		return max(before, 0) + JumpSpeed + DoubleJump
	default:
		return max(before, 0) + JumpSpeed
	}
}

// walk is a frame on the ground (PM_WalkMove).
func (s *Sim) walk(p *Player, in *physics.Input) {
	n, slick := s.contact.normal, s.contact.slick || p.Slipping
	v := s.slowed(p, !slick)
	if in.Forward != 0 || in.Side != 0 {
		forward, right := s.directions.axes(in.Pitch, in.Yaw)
		if n.X != 0 || n.Y != 0 {
			forward, right = s.clip(forward, n), s.clip(right, n)
		}
		direction, speed := s.wish(forward, right, in)
		if p.Ducked {
			speed = min(speed, float32(s.speed*CrouchScale))
		}
		if p.Water > 0 {
			speed = min(speed, float32(s.speed*s.wading))
		}
		rate := s.onGround
		if slick {
			rate = s.onSlick
		}
		v = accelerate(v, direction, speed, float32(rate*s.dt))
	}
	if slick {
		v.Z -= s.gravity
	}
	// Keeping the length keeps speed on slopes, and turns a fall into travel.
	p.Velocity, s.Events.Walked = s.clip(v, n).Unit().Scale(v.Length()), true
	if p.Velocity.X != 0 || p.Velocity.Y != 0 {
		s.travel(p, false)
	}
}

// slowed returns the velocity after the friction of any water, and of ground that grips (PM_Friction).
func (s *Sim) slowed(p *Player, grips bool) physics.Vec3 {
	v := p.Velocity
	square := float32(v.X*v.X) + float32(v.Y*v.Y)
	if !p.OnGround {
		square += float32(v.Z * v.Z)
	}
	if square < 1 {
		return physics.Vec3{Z: v.Z}
	}
	if !grips && p.Water == 0 {
		return v
	}
	speed, lost := physics.Sqrt(square), float32(0)
	if grips {
		lost = groundLoss(speed, s.dt)
	}
	if p.Water > 0 {
		lost += float32(s.drag * speed * float32(p.Water) * s.dt)
	}
	return v.Scale(keptShare(speed, lost))
}

func groundLoss(speed, dt float32) float32 {
	if speed < StopSpeed {
		speed = StopSpeed
	}
	return float32(speed * GroundFriction * dt)
}

func keptShare(speed, lost float32) float32 {
	if left := speed - lost; left > 0 {
		return left / speed
	}
	return 0
}

// Friction returns the factor that a frame on dry ground puts on the velocity, for a horizontal speed of 1 or more.
func Friction(speed, dt float32) float32 { return keptShare(speed, groundLoss(speed, dt)) }

// fly is a frame in the air or on steep ground (PM_AirMove).
func (s *Sim) fly(p *Player, in *physics.Input) {
	v := s.slowed(p, false)
	if in.Forward != 0 || in.Side != 0 {
		forward, right := s.directions.axes(in.Pitch, in.Yaw)
		direction, speed := s.wish(forward, right, in)
		if s.cpm {
			v = CPMPush(v, direction, speed, s.dt, in.Forward != 0, in.Side != 0)
		} else {
			v = accelerate(v, direction, speed, AirAcceleration*s.dt)
		}
	}
	if s.contact.touching {
		v = s.clip(v, s.contact.normal)
	}
	p.Velocity = v
	s.travel(p, true)
}

// CPMPush returns a velocity after a frame of flight in CPM, before it is snapped. Which keys are down decides how the wish acts.
func CPMPush(v, direction physics.Vec3, speed, dt float32, forward, side bool) physics.Vec3 {
	rate := float32(AirAcceleration)
	if !forward {
		rate, speed = SideAcceleration, min(speed, SideSpeed)
	} else if v.Dot(direction) < 0 {
		rate = BrakeAcceleration
	}
	if v = accelerate(v, direction, speed, float32(rate*dt)); side {
		return v
	}
	heading, level := normalize(physics.Vec3{X: v.X, Y: v.Y}, oDFe)
	if k := heading.Dot(direction); k > 0 {
		heading = heading.Scale(level).AddScaled(airControl*k*k*dt, direction).Unit()
	}
	return physics.Vec3{X: float32(heading.X * level), Y: float32(heading.Y * level), Z: v.Z}
}

// wish returns where and how fast the keys ask to go.
func (s *Sim) wish(forward, right physics.Vec3, in *physics.Input) (direction physics.Vec3, speed float32) {
	var w physics.Vec3
	if in.Forward != 0 {
		w = forward.Unit().Scale(float32(in.Forward))
	}
	if in.Side != 0 {
		w = w.AddScaled(float32(in.Side), right.Unit())
	}
	direction, size := normalize(w, s.engine)
	return direction, float32(size * s.moveScale(in))
}

func (s *Sim) moveScale(in *physics.Input) float32 {
	if moves := [3]int16{in.Forward, in.Side, in.Up}; moves != s.scaled {
		s.scaled, s.scale = moves, moveScale(s.speed, s.engine, in.Forward, in.Side, in.Up)
	}
	return s.scale
}

// MoveScale returns the wish speed of one unit of these move values, which are
// not all 0 (PM_CmdScale). Up counts, so a held jump key slows the player.
func (s Settings) MoveScale(forward, side, up int16) float32 {
	return moveScale(s.Speed, s.Rules.engine(), forward, side, up)
}

func moveScale(speed float32, on engine, forward, side, up int16) float32 {
	f, r, u := int(forward), int(side), int(up)
	largest, length := max(f, -f, r, -r, u, -u), float32(math.Sqrt(float64(f*f+r*r+u*u)))
	if on == oDFe {
		return speed * float32(largest) / (MaxMove * length)
	}
	return float32(float64(speed) * float64(largest) / (MaxMove * float64(length)))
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
