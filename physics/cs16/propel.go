package cs16

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

const (
	// JumpSpeed is √(2 × 800 × 45), whatever the gravity.
	JumpSpeed = 268.328157
	// EdgeDepth is how far below the feet friction looks for a floor.
	EdgeDepth = 34
)

// LimitMove returns the forward and side values after the server has scaled
// all three down to the top speed (PM_CheckParameters).
func LimitMove(forward, side, up int16, maxSpeed float32) (float32, float32) {
	move := physics.Vec3{X: float32(side), Y: float32(forward), Z: float32(up)}
	if length := move.Length(); length > maxSpeed {
		move = move.Scale(maxSpeed / length)
	}
	return move.Y, move.X
}

// staminaFactor is what a running stamina timer leaves of a speed.
func staminaFactor(timer float32) float32 {
	return float32((100 - float64(float64(float64(timer)*0.001)*19)) * 0.01)
}

// jump is PM_Jump.
func (s *Sim) jump(p *Player) {
	if !p.OnGround || p.JumpHeld && s.settings.AutoBunnyHopping <= 0 {
		return
	}
	p.OnGround = false
	s.Events.Jumped, s.Events.CapVZ = true, p.Velocity.Z
	if limit, capped := s.settings.SpeedCap(); capped {
		if speed := p.Velocity.Length(); speed > limit {
			p.Velocity = p.Velocity.Scale(float32(float64(limit/speed) * CapPenalty))
			s.Events.Capped = true
		}
	}
	p.Velocity.Z = JumpSpeed
	if p.Stamina > 0 {
		p.Velocity.Z = float32(JumpSpeed * staminaFactor(p.Stamina))
	}
	s.Events.JumpVZ = p.Velocity.Z
	p.Stamina = JumpStamina
	s.fall(p)
}

// friction is PM_Friction.
func (s *Sim) friction(p *Player) {
	speed := p.Velocity.Length()
	if speed < StopEpsilon {
		return
	}
	friction := s.settings.Friction
	if s.atEdge(p, speed) {
		s.Events.AtEdge = true
		friction *= s.settings.EdgeFriction
	}
	drop := float32(friction * s.forces.Friction * (max(speed, s.settings.StopSpeed) * s.tau))
	p.Velocity = p.Velocity.Scale(max(speed-drop, 0) / speed)
}

// atEdge sweeps the whole hull, centred at foot level, so over an ordinary
// floor it starts in solid.
func (s *Sim) atEdge(p *Player, speed float32) bool {
	top := physics.Vec3{
		X: p.Origin.X + float32(p.Velocity.X/speed*EdgeLookahead),
		Y: p.Origin.Y + float32(p.Velocity.Y/speed*EdgeLookahead),
		Z: p.Origin.Z - p.Hull().HalfSize().Z,
	}
	bottom := top
	bottom.Z -= EdgeDepth
	var hit world.Hit
	return !s.world.Sweep(p.Hull(), top, bottom, &hit)
}

// drag is stamina's toll on walking. It is taken once a frame, however short.
func (s *Sim) drag(p *Player) {
	s.Events.Drag = 1
	if p.Stamina > 0 {
		s.Events.Drag = staminaFactor(p.Stamina)
		p.Velocity = p.Velocity.Scale(s.Events.Drag)
	}
}

// wish returns the level direction and the speed that the input asks for.
func (s *Sim) wish(in *physics.Input) (x, y, speed float32) {
	level := s.facings[in.Yaw]
	forward := level
	if in.Pitch != 0 {
		forward = levelForward(in.Pitch, in.Yaw)
	}
	x = float32(s.forward*forward.X) + float32(s.side*level.Y)
	y = float32(s.forward*forward.Y) - float32(s.side*level.X)
	speed = physics.Sqrt(float32(x*x) + float32(y*y))
	if speed == 0 {
		return 0, 0, 0
	}
	inverse := 1 / speed
	// Rounding decides which is less, so a branch would be mispredicted.
	return x * inverse, y * inverse, min(speed, s.maxSpeed)
}

// accelerateOnGround is PM_Accelerate.
func (s *Sim) accelerateOnGround(p *Player, in *physics.Input) {
	x, y, speed := s.wish(in)
	push(&p.Velocity, x, y, speed, s.settings.Accelerate*s.tau*speed*s.forces.Friction)
}

// accelerateInAir is PM_AirAccelerate. Its gain multiplies in another order
// than the ground's.
func (s *Sim) accelerateInAir(p *Player, in *physics.Input) {
	x, y, speed := s.wish(in)
	gain := s.settings.AirAccelerate * speed * s.tau * s.forces.Friction
	if speed > AirWishLimit {
		speed = AirWishLimit
	}
	push(&p.Velocity, x, y, speed, gain)
}

// push adds up to gain along (x, y), until the speed that way reaches limit.
func push(v *physics.Vec3, x, y, limit, gain float32) {
	room := limit - (float32(v.X*x) + float32(v.Y*y))
	if room <= 0 {
		return
	}
	gain = min(gain, room)
	v.X += float32(gain * x)
	v.Y += float32(gain * y)
}
