package cs16

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// WaistDeep is the water level from which a player swims.
const WaistDeep = 2

const (
	standingEyes, duckedEyes = 17, 12
	sinkSpeed                = 60
	// currentSpeed is what a current adds to the base velocity for each water level.
	currentSpeed = 50
	// swimShare is the part of the wish speed that swimming reaches.
	swimShare = 0.8

	waterJumpTime, waterJumpSpeed = 2000, 225
	waterJumpReach, waterJumpPush = 24, 50
)

func (p *Player) eyeHeight() float32 {
	switch {
	case p.Ducked:
		return duckedEyes
	case p.InDuck:
		x := 2.5 * float32(1-float64(p.eyeTime)/1000)
		square := float32(x * x)
		eased := float32(3*square) - float32(2*square*x)
		return float32(-6*eased) + float32(standingEyes*(1-eased))
	default:
		return standingEyes
	}
}

// Feet returns the point that tells whether the player stands in water.
func (p *Player) Feet() physics.Vec3 {
	return physics.Vec3{X: p.Origin.X, Y: p.Origin.Y, Z: p.Origin.Z - p.Hull().HalfSize().Z + 1}
}

// Eyes returns where the player looks from.
func (p *Player) Eyes() physics.Vec3 { return p.Origin.Add(physics.Vec3{Z: p.eyeHeight()}) }

// findWater counts how many of the feet, waist and eyes are wet (PM_CheckWater).
func (s *Sim) findWater(p *Player) {
	p.Water = 0
	if s.liquid = s.world.Contents(p.Feet()); !s.liquid.Wet() {
		return
	}
	if p.Water++; s.world.Contents(p.Origin).Wet() {
		if p.Water++; s.world.Contents(p.Eyes()).Wet() {
			p.Water++
		}
	}
	if s.forced {
		s.forces.Base = s.forces.Base.AddScaled(currentSpeed*float32(p.Water), s.world.Current(p.Feet()))
	}
}

// swim is a frame in deep water.
func (s *Sim) swim(p *Player, in *physics.Input) {
	if p.Water == WaistDeep {
		s.startWaterJump(p, in)
	}
	switch {
	case !in.Jump:
	case p.WaterJump != 0:
		p.WaterJump = countDown(p.WaterJump, s.msec)
	case s.liquid == world.Water:
		p.OnGround, p.Velocity.Z = false, 100
	case s.liquid == world.Slime:
		p.OnGround, p.Velocity.Z = false, 80
	default:
		p.OnGround, p.Velocity.Z = false, 50
	}
	s.gainBase(p)
	s.stroke(p, in)
	s.loseBase(p)
	s.findGround(p)
}

// stroke is PM_WaterMove.
func (s *Sim) stroke(p *Player, in *physics.Input) {
	wish := s.swimWish(in)
	length := wish.Length()
	if length > s.maxSpeed {
		wish = wish.Scale(s.maxSpeed / length)
	}
	wishSpeed := float32(float64(min(length, s.maxSpeed)) * swimShare)
	speed := p.Velocity.Length()
	slowed := max(speed-float32(s.settings.Friction*s.forces.Friction*s.tau*speed), 0)
	if speed != 0 {
		p.Velocity = p.Velocity.Scale(slowed / speed)
	}
	if wishSpeed < StopEpsilon {
		return
	}
	if wishSpeed > slowed {
		p.Velocity = p.Velocity.AddScaled(min(wishSpeed-slowed, s.settings.Accelerate*s.forces.Friction*s.tau*wishSpeed), wish.Unit())
	}
	hit := world.Hit{End: p.Origin.AddScaled(s.tau, p.Velocity)}
	above := hit.End
	above.Z += s.settings.StepSize + 1
	if s.world.Sweep(p.Hull(), above, hit.End, &hit); hit.StartSolid {
		s.slide(p)
	} else {
		p.Origin = hit.End
	}
}

func (s *Sim) swimWish(in *physics.Input) physics.Vec3 {
	if in.Forward == 0 && in.Side == 0 && in.Up == 0 {
		return physics.Vec3{Z: -sinkSpeed}
	}
	up := float32(in.Up)
	if length := (physics.Vec3{X: float32(in.Side), Y: float32(in.Forward), Z: up}).Length(); length > s.maxSpeed {
		up = float32(up * (s.maxSpeed / length))
	}
	if s.Events.Slowed {
		up = float32(up * DuckSlowdown)
	}
	forward, right := viewAxes(in)
	return forward.Scale(s.forward).AddScaled(s.side, right).Add(physics.Vec3{Z: up})
}

// startWaterJump throws a player who faces a low bank up it (PM_CheckWaterJump).
func (s *Sim) startWaterJump(p *Player, in *physics.Input) {
	const waist, steepest = 8, 0.1
	facing := levelForward(in.Pitch, in.Yaw)
	ahead := physics.Vec3{X: facing.X, Y: facing.Y}
	if p.Velocity.Z < -launchSpeed || (physics.Vec3{X: p.Velocity.X, Y: p.Velocity.Y}).Unit().Dot(ahead) < 0 {
		return
	}
	from := p.Origin
	from.Z += waist
	var bank, over world.Hit
	if !s.world.Sweep(world.Point, from, from.AddScaled(waterJumpReach, ahead), &bank) || max(bank.Normal.Z, -bank.Normal.Z) >= steepest {
		return
	}
	from.Z += p.Hull().HalfSize().Z - waist
	if !s.world.Sweep(world.Point, from, from.AddScaled(waterJumpReach, ahead), &over) {
		p.WaterJump, p.Velocity.Z = waterJumpTime, waterJumpSpeed
		p.pushX, p.pushY = -waterJumpPush*bank.Normal.X, -waterJumpPush*bank.Normal.Y
	}
}

// leaveWater is a frame of a water jump under way (PM_WaterJump).
func (s *Sim) leaveWater(p *Player) {
	if p.WaterJump = countDown(p.WaterJump, s.msec); p.Water == 0 {
		p.WaterJump = 0
	}
	p.Velocity.X, p.Velocity.Y = p.pushX, p.pushY
	s.slide(p)
	s.findWater(p)
}
