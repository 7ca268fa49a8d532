package q3

import (
	"github.com/hopsolve/hopsolve/physics"
)

// The levels of water from which a player swims, and cannot breathe.
const waistDeep, eyesDeep = 2, 3

// findWater is PM_SetWaterLevel.
func (s *Sim) findWater(p *Player) {
	if p.Water, s.liquid = 0, 0; s.world.wet {
		s.sound(p)
	}
}

func (s *Sim) sound(p *Player) {
	heights := [eyesDeep]float32{1, 25, 50}
	if p.Ducked {
		heights = [eyesDeep]float32{1, 18, 36}
	}
	if !s.world.near(p.Origin).wet {
		return
	}
	for _, height := range heights {
		found := s.world.contents(raised(raised(p.Origin, -feetDepth), height))
		if found&liquids == 0 {
			return
		}
		if p.Water++; p.Water == 1 {
			s.liquid = found
		}
	}
}

// swim is PM_WaterMove.
func (s *Sim) swim(p *Player, in *physics.Input) {
	const sinking = 60
	v, w := s.slowed(p, false), physics.Vec3{Z: -sinking}
	if in.Forward != 0 || in.Side != 0 || in.Up != 0 {
		forward, right := s.directions.axes(in.Pitch, in.Yaw)
		forward.Z = -s.directions.tilt(in.Pitch).Y
		scale := s.moveScale(in)
		w = forward.Scale(scale).Scale(float32(in.Forward)).AddScaled(float32(in.Side), right.Scale(scale))
		w.Z += float32(scale * float32(in.Up))
	}
	direction, speed := normalize(w, s.engine)
	v = accelerate(v, direction, min(speed, float32(s.speed*s.swimming)), float32(s.inWater*s.dt))
	if n := s.contact.normal; s.contact.touching && v.Dot(n) < 0 {
		v = s.clip(v, n).Unit().Scale(v.Length())
	}
	p.Velocity = v
	s.slide(p, false)
}

// leapsOut begins a jump out of water if there is a ledge ahead (PM_CheckWaterJump).
func (s *Sim) leapsOut(p *Player, in *physics.Input) bool {
	const ahead, rim, room, speed, rise, msec = 30, 4, 16, 200, 350, 2000
	forward, _ := s.directions.axes(in.Pitch, in.Yaw)
	ledge, inTheWay := raised(p.Origin.AddScaled(ahead, forward.Unit()), rim), blocking
	if s.engine == oDFe {
		inTheWay = anything
	}
	if p.Timer > 0 || s.world.contents(ledge)&solid == 0 || s.world.contents(raised(ledge, room))&inTheWay != 0 {
		return false
	}
	p.Velocity, p.Leaping, p.Timer = raised(forward.Scale(speed), rise), true, msec
	return true
}

// leap has gravity twice over (PM_WaterJumpMove).
func (s *Sim) leap(p *Player) {
	s.travel(p, true)
	if p.Velocity.Z -= s.gravity; p.Velocity.Z < 0 {
		p.Timer, p.Slipping, p.Leaping = 0, false, false
	}
}
