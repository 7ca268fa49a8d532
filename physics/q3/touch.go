package q3

import (
	"cmp"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// touchTriggers lets each act that the player is in at the end of the move. Nothing is swept (G_TouchTriggers).
func (s *Sim) touchTriggers(st *State) {
	lastPad := st.lastPad
	if st.lastPad = 0; s.world.whole.triggers == nil {
		return
	}
	origin, h := st.Origin, st.hull()
	for _, a := range s.world.near(origin).triggers {
		if !a.meets(s.engine, h, origin) {
			continue
		}
		if s.touched, s.source = a, a; a.feature != nil && a.feature.Unsimulated != "" {
			s.Events.Unsure = a.feature
		}
		if a.class == pad || a.class == velocityPad {
			s.throw(st, a, int32(a.id+1) != cmp.Or(st.lastPad, lastPad))
		} else {
			s.touch(st, a)
		}
	}
}

// meets reports whether a hull touches the actor.
func (a *actor) meets(on engine, h *hull, origin physics.Vec3) bool {
	box := moved(h.box(), origin)
	switch {
	case apart(&box, &a.solid.box):
		return false
	case a.class == mover:
		return true
	case a.isItem():
		return a.solid.box.Contains(origin)
	}
	var p path
	centre := box.Centre().Sub(a.solid.origin)
	p.set(on, &hull{half: box.Max.Sub(box.Centre())}, centre, centre)
	return a.solid.all.hold(&p)
}

func (s *Sim) throw(st *State, a *actor, fresh bool) {
	if st.lastPad, s.Events.Pad = int32(a.id+1), a.feature; a.class == pad {
		st.Velocity = a.throw
	} else {
		st.Velocity = a.pushed(st.Velocity, fresh)
	}
}

func (s *Sim) touch(st *State, a *actor) {
	switch {
	case a.class == teleporter:
		s.teleport(st, a)
	case a.isItem():
		if st.spend(a) {
			st.take(a)
		}
	case a.class == hurt && !st.isWaiting(a):
		damage := a.count
		if st.suitEnds > 0 {
			damage = max(damage/2, 1)
		}
		s.wait(st, a)
		s.injure(st, max(damage, 1))
		s.Events.HurtBy = a.feature
	case a.class == multiple:
		s.use(st, a)
	}
}

func (s *Sim) wait(st *State, a *actor) {
	s.Events.Overrun = !st.beginWait(a, s.source, s.actors) || s.Events.Overrun
}

func (s *Sim) teleport(st *State, a *actor) {
	speed := st.Velocity.Length()
	st.Origin, st.Velocity, st.Timer, st.Slipping, s.Events.Teleported = a.exit, a.throw, teleportMsec, true, true
	if s.engine == oDFe && a.keepsSpeed() {
		st.Velocity = st.Velocity.Unit().Scale(speed)
	}
}

// take adds to what is left of a powerup.
func (st *State) take(item *actor) {
	extend := func(ends *int32) { *ends = min(max(*ends, st.Now), math.MaxInt32/2) + item.wait }
	switch item.class {
	case haste:
		extend(&st.hasteEnds)
	case suit:
		extend(&st.suitEnds)
	}
}

// mostUses ends entities that fire each other without end, on which the game would hang.
const mostUses = 1000

// fire uses each of an actor's targets, depth first. In DeFRaG it does that once a frame at most.
func (s *Sim) fire(st *State, a *actor) {
	if s.engine == oDFe && s.firedAt[a.id] == s.frame {
		return
	}
	s.firedAt[a.id] = s.frame
	for _, target := range a.targets {
		if s.uses++; s.uses > mostUses {
			s.Events.Overrun = true
			return
		}
		s.use(st, target)
	}
}

func (s *Sim) use(st *State, a *actor) {
	switch a.class {
	case multiple:
		if a.wait > 0 && !st.isWaiting(a) {
			s.wait(st, a)
			s.fire(st, a)
		} else if a.wait <= 0 && st.spend(a) {
			s.fire(st, a)
		}
	case relay:
		s.fire(st, a)
	case delay:
		s.wait(st, a)
		s.findNextDelay(st)
	case give:
		for _, item := range a.targets {
			st.take(item)
		}
	case push:
		st.Velocity, s.Events.Pad = a.throw, s.cause()
	case speedChange:
		st.Velocity, s.Events.Pad = a.sped(st.Velocity), s.cause()
	case teleport:
		s.teleport(st, a)
	case kill:
		s.injure(st, st.Health)
		s.Events.HurtBy = s.cause()
	case startTimer, stopTimer, checkpoint:
		s.leaveNote(st, a)
	case score:
		st.score += a.count
	case scoreFilter, reset, strip:
		if st.passes(a) {
			s.fire(st, a)
		}
	}
}

// cause returns the trigger that is acting, or nil after a delay.
func (s *Sim) cause() *world.Feature {
	if s.touched == nil {
		return nil
	}
	return s.touched.feature
}

// passes applies a filter of the score, or a reset. It reports whether that then fires.
func (st *State) passes(a *actor) bool {
	const takesScore, clearsScore, exactScore = 1, 8, 16
	const keepsHealth, keepsPowerups, spawnHealth = 2, 8, 125
	if a.class != scoreFilter {
		if a.class == strip || a.Flags&keepsPowerups == 0 {
			st.hasteEnds, st.suitEnds = 0, 0
		}
		if a.class == reset && a.Flags&keepsHealth == 0 && st.Health > 0 {
			st.Health = spawnHealth
		}
		return a.class == reset
	}
	switch {
	case st.score < a.count || a.Flags&exactScore != 0 && st.score != a.count:
		return false
	case a.Flags&clearsScore != 0:
		st.score = 0
	case a.Flags&takesScore != 0:
		st.score -= a.count
	}
	return true
}

// restartMsec is how long the timer must have run to be started afresh.
const restartMsec = 750

func (s *Sim) leaveNote(st *State, a *actor) {
	switch bit := uint64(1) << a.bit; {
	case a.class == startTimer && st.Running && st.Now-int32(s.msec)-st.started < restartMsec:
	case a.class != startTimer && !st.Running:
	case a.class != checkpoint:
		s.note, s.notedBy = a.class, s.source
	case st.passed&bit == 0:
		s.note, st.passed = checkpoint, st.passed|bit
	}
}
