package server

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Limits that end a loop of entities that fire each other.
const (
	// spareUses is how many uses a frame may have, beyond two for each actor.
	spareUses = 256
	// maxExtras limits the delayed firings and parallel runs under way.
	maxExtras = 256
)

// mayGoOn counts one more step of a chain, and reports false past the limit.
func (s *Server) mayGoOn() bool {
	if s.uses++; s.uses <= spareUses+2*len(s.stage.actors) {
		return true
	}
	s.Events.Runaway = true
	return false
}

func (s *Server) addExtra(b body) {
	if s.stage.unpack(); len(s.stage.extras) == maxExtras {
		s.Events.Runaway = true
		return
	}
	s.stage.extras, s.stage.edited = append(s.stage.extras, b), true
}

// fire uses an actor's targets, at once or after its delay. In this file st is
// nil while there is no player.
func (s *Server) fire(st *State, a *actor, now float32) {
	switch {
	case a.targets == nil && a.victims == nil:
	case a.Delay != 0:
		s.addExtra(body{id: a.id, phase: delayedFiring, alarm: now + a.Delay})
	default:
		s.fireNow(st, a, now)
	}
}

func (s *Server) fireNow(st *State, a *actor, now float32) {
	for i := 0; i < len(a.victims) && s.mayGoOn(); i++ {
		s.remove(st, a.victims[i])
	}
	s.useAll(st, a.targets, a, now)
}

func (s *Server) useAll(st *State, targets []*actor, firer *actor, now float32) {
	for i := 0; i < len(targets) && s.mayGoOn(); i++ {
		if targets[i].answers(firer) {
			s.use(st, targets[i], firer, now)
		}
	}
}

// remove takes an actor out of the game for good.
func (s *Server) remove(st *State, a *actor) {
	b := s.stage.edit(a)
	*b = body{id: a.id, phase: removed, position: b.position, speed: b.speed}
	if st != nil && st.standsOn(a) {
		st.leaveGround()
	}
}

func (st *State) standsOn(a *actor) bool {
	return st.standing && a.solid && st.ground == world.SolidID(a.Feature)
}

// use does what an actor does when another fires it, or with no firer the player.
func (s *Server) use(st *State, a, firer *actor, now float32) {
	if s.stage.peek(a).phase == removed {
		return
	}
	switch a.kind {
	case door:
		s.setOffDoor(st, a, now)
	case button:
		if !a.Flags.Has(entity.ButtonTouchOnly) {
			s.setOffButton(st, a, now)
		}
	case lift:
		if s.stage.peek(a).phase == parked {
			s.setOut(st, a, s.stage.edit(a), returning, now)
		}
	case train:
		s.useTrain(st, a, now)
	case rotating:
		useRotating(a, s.stage.edit(a))
	case breakable:
		s.shatter(st, a, now)
	case toggleWall, conveyor, push, hurt:
		b := s.stage.edit(a)
		b.off = !b.off
	case manager:
		s.startManager(a, now)
	case multisource:
		s.flip(a, firer)
	}
}

func (s *Server) startManager(a *actor, now float32) {
	switch {
	case a.Flags.Has(entity.ManagerRunsInParallel):
		s.addExtra(body{id: a.id, phase: parallelRun, alarm: now, since: now})
	case s.stage.peek(a).phase == atHome:
		b := s.stage.edit(a)
		b.phase, b.alarm, b.since = leaving, now, now
	}
}

// runManager fires the entries that are due, and sets the alarm for the next.
func (s *Server) runManager(st *State, a *actor, b *body, now float32) {
	for int(b.cursor) < len(a.schedule) && a.Schedule[b.cursor].Delay <= now-b.since && b.phase != removed {
		b.cursor++
		s.useAll(st, a.schedule[b.cursor-1], a, now)
	}
	switch {
	case b.phase == removed:
	case int(b.cursor) < len(a.schedule):
		b.alarm = b.since + a.Schedule[b.cursor].Delay
	case b.phase != parallelRun:
		b.phase, b.cursor = atHome, 0
	}
}

func (s *Server) flip(source, firer *actor) {
	if bit := slices.Index(source.inputs, firer.Entity); bit >= 0 {
		s.stage.edit(source).cursor ^= 1 << bit
	}
}

// isOpen reports whether an actor's master lets it act. Global states are not
// simulated, except that a timer cannot be stopped before it has been started.
func (s *Server) isOpen(st *State, a *actor) bool {
	if a.master == nil {
		return true
	}
	if a.master.HasGlobalState && a.has(world.StopButton) && !a.feature.OwnClock && (st == nil || !st.timerStarted) {
		return false
	}
	b := s.stage.peek(a.master)
	return b.phase == removed || uint64(b.cursor) == 1<<len(a.master.inputs)-1
}
