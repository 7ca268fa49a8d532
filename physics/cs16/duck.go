package cs16

import "github.com/hopsolve/hopsolve/physics/world"

const (
	duckTimerStart = 1000
	// duckLiftTries is how many units a duck on a slope may be raised to be free.
	duckLiftTries = 36
)

// duck runs for a player who is pressing duck, ducking or ducked (PM_Duck).
func (s *Sim) duck(p *Player, pressed bool) {
	s.Events.Slowed = true
	s.forward, s.side = s.forward*DuckSlowdown, s.side*DuckSlowdown
	if !pressed {
		s.standUp(p)
		return
	}
	if !p.DuckHeld && !p.Ducked {
		p.InDuck, p.DuckTime = true, duckTimerStart
	}
	p.eyeTime = p.DuckTime
	if p.InDuck && (!p.OnGround || p.DuckTime <= DuckTimerDone) {
		s.finishDuck(p)
	}
}

func (s *Sim) finishDuck(p *Player) {
	p.Ducked, p.InDuck = true, false
	if !p.OnGround {
		return
	}
	p.Origin.Z -= DuckDrop
	raised := p.Origin
	for range duckLiftTries {
		if !s.world.Inside(world.Ducked, raised) {
			p.Origin = raised
			break
		}
		raised.Z++
	}
	s.findGround(p)
}

// standUp also lifts a player whose duck was not complete, which is the
// double duck (PM_UnDuck).
func (s *Sim) standUp(p *Player) {
	target := p.Origin
	if p.OnGround {
		target.Z += DuckDrop
	}
	if s.world.Inside(p.Hull(), target) || s.world.Inside(world.Standing, target) {
		return
	}
	p.Origin, p.Ducked, p.InDuck, p.DuckTime = target, false, false, 0
	s.findGround(p)
}
