package cs16

import "github.com/hopsolve/hopsolve/physics"

// Glides reports whether, in open air, a frame with these buttons would change nothing but
// the player's origin, velocity and timers.
func (p *Player) Glides(in physics.Input) bool {
	return !p.OnGround && !p.Climbing && p.Water == 0 && p.WaterJump == 0 && !p.InDuck && p.Ducked == in.Duck && !in.Jump
}

// Glide ends some such frames at an origin and a velocity that were worked out elsewhere.
func (p *Player) Glide(in physics.Input, frames int, origin, velocity physics.Vec3) {
	for range frames {
		p.Stamina, p.DuckTime = countDown(p.Stamina, in.Msec), countDown(p.DuckTime, in.Msec)
	}
	if p.Origin, p.Velocity, p.JumpHeld, p.DuckHeld = origin, velocity, false, in.Duck; in.Duck {
		p.eyeTime = p.DuckTime
	}
}
