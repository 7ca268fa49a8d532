package server

import (
	"cmp"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// trip sends a mover to a point, where its alarm will stop it.
func (s *Server) trip(st *State, a *actor, b *body, to physics.Vec3, speed, now float32) {
	way := to.Sub(b.position)
	if way == (physics.Vec3{}) {
		if b.velocity, b.alarm = way, 0; s.mayGoOn() {
			s.ringMover(st, a, b, now)
		}
		return
	}
	time := way.Length() / speed
	b.velocity, b.alarm = way.Scale(1/time), b.clock+time
	if a.turns {
		b.velocity = physics.Vec3{X: way.X / time, Y: way.Y / time, Z: way.Z / time}
	}
}

// setOut starts a door, a button or a lift on its way out or home.
func (s *Server) setOut(st *State, a *actor, b *body, way phase, now float32) {
	to := a.out
	if b.phase = way; way == returning {
		to = a.home
	}
	s.trip(st, a, b, to, a.speed, now)
}

func (s *Server) turnBack(st *State, a *actor, b *body, now float32) {
	if b.phase == returning {
		s.setOut(st, a, b, leaving, now)
	} else {
		s.setOut(st, a, b, returning, now)
	}
}

// ringMover is the job of a mover's alarm.
func (s *Server) ringMover(st *State, a *actor, b *body, now float32) {
	switch {
	case a.kind == train:
		s.ringTrain(st, a, b, now)
	case a.kind == rotating:
		ringRotating(a, b)
	case a.kind == breakable:
		s.shatter(st, a, now)
	case b.phase == waiting:
		s.setOut(st, a, b, returning, now)
	case b.phase == leaving:
		b.position, b.velocity, b.phase = a.out, physics.Vec3{}, waiting
		s.arriveOut(st, a, b, now)
	case b.phase == returning:
		b.position, b.velocity, b.phase = a.home, physics.Vec3{}, atHome
		s.arriveHome(st, a, now)
	}
}

// A lift goes down after liftWait seconds at the top, or liftLinger after the
// latest call there.
const liftWait, liftLinger = 3, 1

func (s *Server) arriveOut(st *State, a *actor, b *body, now float32) {
	if a.kind == lift {
		b.alarm = b.clock + liftWait
		return
	}
	if a.wait > 0 && !a.Flags.Has(entity.Toggles) {
		b.alarm = b.clock + a.wait
	}
	s.fire(st, a, now)
}

func (s *Server) arriveHome(st *State, a *actor, now float32) {
	if a.kind == door || a.kind == button && a.Flags.Has(entity.Toggles) {
		s.fire(st, a, now)
	}
	for _, target := range a.targets {
		if a.kind == button && target.kind == multisource {
			s.flip(target, a)
		}
	}
}

func (s *Server) setOffDoor(st *State, a *actor, now float32) {
	switch phase := s.stage.peek(a).phase; {
	case !s.isOpen(st, a):
	case phase == atHome:
		s.setOut(st, a, s.stage.edit(a), leaving, now)
	case phase == waiting && a.Flags.Has(entity.Toggles):
		s.setOut(st, a, s.stage.edit(a), returning, now)
	}
}

func (s *Server) setOffButton(st *State, a *actor, now float32) {
	switch phase := s.stage.peek(a).phase; {
	case phase == atHome && s.isOpen(st, a):
		if st != nil && a.has(world.StartButton) && !a.feature.OwnClock {
			st.timerStarted = true
		}
		s.setOut(st, a, s.stage.edit(a), leaving, now)
	case phase == waiting && a.Flags.Has(entity.Toggles) && a.wait >= 0:
		s.setOut(st, a, s.stage.edit(a), returning, now)
	}
}

func (s *Server) blockDoor(st *State, a *actor, b *body, now float32) {
	// A door turns back at most once in so many seconds.
	const patience = 0.25
	if s.damage(st, a, a.Damage); b.since > now {
		return
	}
	if b.since = now + patience; a.wait >= 0 {
		s.turnBack(st, a, b, now)
	}
	for _, twin := range a.namesakes {
		if twin != a && twin.kind == door && twin.wait >= 0 && s.stage.peek(twin).phase != removed {
			s.turnBack(st, twin, s.stage.edit(twin), now)
		}
	}
}

// callsLift reports whether the player is in the box that calls a lift.
func (s *Server) callsLift(st *State, a *actor) bool {
	low, high := a.Bounds.Min, a.Bounds.Max
	call := physics.Box{
		Min: physics.Vec3{X: low.X + 23, Y: low.Y + 23, Z: high.Z - a.LiftHeight()},
		Max: high.Add(physics.Vec3{X: 27, Y: 27, Z: 10}),
	}
	return call.Widen(st.Hull().HalfSize().Add(cube(1))).Contains(st.Origin)
}

func (s *Server) callLift(st *State, a *actor) {
	switch s.stage.peek(a).phase {
	case atHome:
		s.setOut(st, a, s.stage.edit(a), leaving, st.now())
	case waiting:
		b := s.stage.edit(a)
		b.alarm = b.clock + liftLinger
	}
}

// A rotating brush is atHome while it stands, leaving while it turns, and
// returning while it runs down.
func useRotating(a *actor, b *body) {
	const runDown = 0.1
	if b.phase == atHome {
		ringRotating(a, b)
	} else {
		b.phase, b.alarm = returning, b.clock+runDown
	}
}

func ringRotating(a *actor, b *body) {
	// The alarm only keeps its clock running.
	const renewal = 10
	if b.phase == returning {
		b.phase, b.velocity = atHome, physics.Vec3{}
	} else {
		b.phase, b.velocity, b.alarm = leaving, a.velocity, b.clock+renewal
	}
}

// unbreakable is the material of glass that nothing breaks.
const unbreakable = 7

func (s *Server) touchBreakable(st *State, a *actor, impact physics.Vec3) {
	const forcePerSpeed, defaultDelay = 0.01, 0.1
	b := s.stage.peek(a)
	if a.Material == unbreakable || a.Flags.Has(entity.BreakOnlyByUse) || b.phase != atHome {
		return
	}
	if force := impact.Length() * forcePerSpeed; a.Flags.Has(entity.BreakOnImpact) && force >= a.Health {
		s.disturb(a)
		s.shatter(st, a, st.now())
		s.damage(st, a, force/4)
	} else if a.Flags.Has(entity.BreakOnPressure) && st.Origin.Z-st.Hull().HalfSize().Z >= a.bounds(b).Max.Z {
		s.disturb(a)
		b = s.stage.edit(a)
		b.phase, b.alarm = waiting, b.clock+cmp.Or(a.Delay, defaultDelay)
	}
}

func (s *Server) shatter(st *State, a *actor, now float32) {
	if a.Material != unbreakable {
		s.remove(st, a)
		s.fire(st, a, now)
	}
}
