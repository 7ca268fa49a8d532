package server

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// touchTriggers tests each trigger in turn, at the player's latest position.
func (s *Server) touchTriggers(st *State) {
	for i := s.view.Volume(st.Hull(), st.Origin, 0); i >= 0; i = s.view.Volume(st.Hull(), st.Origin, i+1) {
		if a := s.stage.ofFeature[i]; a.kind != fixture && !s.poseOf(a).Gone {
			s.touchTrigger(st, a)
		}
	}
	for _, a := range s.stage.lifts {
		if s.callsLift(st, a) {
			s.callLift(st, a)
		}
	}
}

func (s *Server) touchTrigger(st *State, a *actor) {
	switch now := st.now(); a.kind {
	case push:
		s.push(st, a)
	case gravity:
		st.Forces.Gravity = a.Gravity
	case friction:
		st.Forces.Friction = a.Modifier / 100
	case teleport:
		s.teleport(st, a)
	case hurt:
		s.touchHurt(st, a)
	case multiple:
		if s.stage.peek(a).since > now {
			return
		}
		s.operate(st, a, timedByTouch)
		if !s.isOpen(st, a) {
			return
		}
		if b := s.stage.edit(a); a.wait < 0 {
			b.phase = removed
		} else {
			b.since = now + a.wait
		}
		s.fire(st, a, now)
	}
}

func (s *Server) push(st *State, a *actor) {
	if !a.Flags.Has(entity.PushOnce) {
		st.addPush(a.velocity)
		return
	}
	if st.Velocity = st.Velocity.Add(a.velocity); st.Velocity.Z > 0 {
		st.leaveGround()
	}
	s.stage.edit(a).phase = removed
}

func (s *Server) teleport(st *State, a *actor) {
	if a.destination == nil || !s.isOpen(st, a) {
		return
	}
	st.Origin = a.destination.Origin
	st.Origin.Z += st.Hull().HalfSize().Z
	st.Origin.Z++
	if !a.Flags.Has(entity.TeleportKeepsVelocity) {
		st.Velocity, st.Forces.Base = physics.Vec3{}, physics.Vec3{}
	}
	st.leaveGround()
	s.Events.Move.Teleported = true
}

// touchSolid lets a solid answer the player who has met it.
func (s *Server) touchSolid(st *State, contact cs16.Contact) {
	a := s.stage.actorOf(contact.Solid)
	if a == nil || a.held {
		return
	}
	switch {
	case a.kind == door && a.Name == "" && !a.Flags.Has(entity.DoorUseOnly):
		s.setOffDoor(st, a, st.now())
	case a.kind == button && a.Flags.Has(entity.ButtonTouchOnly):
		if s.stage.peek(a).phase == atHome {
			s.operate(st, a, timedByTouch)
			s.disturb(a)
		}
		s.setOffButton(st, a, st.now())
	case a.kind == rotating && a.Flags.Has(entity.RotatingHurts):
		s.endanger(Blade)
	case a.kind == breakable:
		s.touchBreakable(st, a, contact.Velocity)
	}
}

// Limits of the use key.
const (
	// UseReach is how far from the player's origin it finds a button.
	UseReach = 64
	// UseCone is the least cosine between the view and the way to the button.
	UseCone = 0.7
)

// UseBox returns the box from which the reach to a button of some bounds is measured.
func UseBox(bounds physics.Box) physics.Box { return bounds.Widen(cube(2)) }

// UsePoint returns where to look to use a button of some bounds.
func UsePoint(bounds physics.Box) physics.Vec3 { return bounds.Centre().Sub(cube(1)) }

// pressUse uses the candidate in reach that is nearest to the line of sight.
func (s *Server) pressUse(st *State, in physics.Input, now float32) {
	view := cs16.ViewDirection(in)
	var found *actor
	best := float32(UseCone)
	for _, a := range s.stage.usable {
		b := s.stage.peek(a)
		bounds := a.bounds(b)
		away := UseBox(bounds).Nearest(st.Origin).Sub(st.Origin)
		if b.phase == removed || away.Dot(away) > UseReach*UseReach {
			continue
		}
		if cosine := UsePoint(bounds).Sub(st.Eyes()).Unit().Dot(view); cosine > best {
			found, best = a, cosine
		}
	}
	if found == nil {
		return
	}
	s.Events.Used, s.Events.ThroughWall = found.feature, !s.view.Sees(st.Eyes(), found.bounds(s.stage.peek(found)))
	s.operate(st, found, timedByUse)
	if found.kind == button {
		s.disturb(found)
	}
	if found.takesUseKey() {
		s.use(st, found, nil, now)
	}
}
