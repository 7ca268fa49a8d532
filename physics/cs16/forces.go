package cs16

import (
	"cmp"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Forces are what the entities of a running server put on a player's move.
type Forces struct {
	// Base carries the player along without being part of the velocity, so
	// friction and the speed cap do not see it.
	Base physics.Vec3
	// Gravity and Friction are factors.
	Gravity, Friction float32
}

// NoForces returns the Forces that change nothing.
func NoForces() Forces { return Forces{Gravity: 1, Friction: 1} }

// Contact is a solid that a move met, and the player's velocity at that moment.
type Contact struct {
	Solid    world.SolidID
	Velocity physics.Vec3
}

// maxContacts is more than the slides and ground tests of one piece of a frame can meet.
const maxContacts = 16

// StepUnder is Step on a running server, where the move may also change the base
// velocity. It returns what a player on the ground stands on, and the solids met
// in order, except the map's own. They hold until the next step.
func (s *Sim) StepUnder(forces *Forces, p *Player, in *physics.Input) (ground world.SolidID, met []Contact) {
	s.live, s.met = true, 0
	if *forces == NoForces() && !s.world.HasCurrents() {
		s.step(p, in)
	} else {
		s.setForces(*forces, true)
		s.step(p, in)
		forces.Base = s.forces.Base
		s.setForces(NoForces(), false)
	}
	s.live = false
	return s.ground, s.contacts[:s.met]
}

func (s *Sim) setForces(forces Forces, forced bool) {
	s.forces, s.forced = forces, forced
	s.setGravity()
}

func (s *Sim) setGravity() {
	factor := cmp.Or(s.forces.Gravity, 1)
	s.firstHalfGravity = float32(factor * s.settings.Gravity * 0.5 * s.tau)
	s.halfGravity = float32(s.settings.Gravity * s.tau * factor * 0.5)
}

func (s *Sim) gainBase(p *Player) {
	if s.forced {
		p.Velocity = p.Velocity.Add(s.forces.Base)
	}
}

func (s *Sim) loseBase(p *Player) {
	if s.forced {
		p.Velocity = p.Velocity.Sub(s.forces.Base)
	}
}

// overbounce is above 1 at a wall, for a player whose friction has been lowered.
func (s *Sim) overbounce(normal physics.Vec3) float32 {
	if s.forces.Friction == 1 || normal.Z > groundNormal {
		return 1
	}
	return float32(1 + float64(float64(s.settings.Bounce)*(1-float64(s.forces.Friction))))
}

// touch notes the first contact with a solid (PM_AddToTouched).
func (s *Sim) touch(p *Player, solid world.SolidID) {
	if !s.live || solid == world.OwnGeometry || s.met == maxContacts {
		return
	}
	for _, contact := range s.contacts[:s.met] {
		if contact.Solid == solid {
			return
		}
	}
	s.contacts[s.met] = Contact{solid, p.Velocity}
	s.met++
}
