package server

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// shift takes along a player who stands on a mover that has just moved for some
// time, or who is now inside it. If there is no room, both go back (SV_PushMove).
func (s *Server) shift(st *State, a *actor, b *body, from physics.Vec3, time float32) {
	if !st.standsOn(a) && !a.feature.Holds(s.poseOf(a), st.Hull(), st.Origin) {
		return
	}
	by, start := b.velocity.Scale(time), st.Origin
	if a.turns {
		by = turned(st.Origin.Sub(a.Origin), from, b.position)
	}
	hit := world.Hit{End: start.Add(by)}
	s.passing = a
	met := s.view.Sweep(st.Hull(), start, hit.End, &hit)
	s.passing, st.Origin = nil, hit.End
	if s.touchTriggers(st); met {
		s.touchSolid(st, cs16.Contact{Solid: hit.Solid, Velocity: st.Velocity})
	}
	if b.phase == removed || !s.view.Inside(st.Hull(), st.Origin) {
		return
	}
	st.Origin, s.Events.Blocked = start, true
	s.touchTriggers(st)
	b.position, b.clock = from, b.clock-time
	s.blocked(st, a, b)
}

// turned returns how far a point that is fixed to a model moves when the model turns.
func turned(point, fromAngles, toAngles physics.Vec3) physics.Vec3 {
	from, to := entity.AxesOf(fromAngles), entity.AxesOf(toAngles)
	return to[0].Scale(point.Dot(from[0])).AddScaled(point.Dot(from[1]), to[1]).AddScaled(point.Dot(from[2]), to[2]).Sub(point)
}

// blocked is how each class of mover answers a player who is in its way.
func (s *Server) blocked(st *State, a *actor, b *body) {
	const liftDamage, defaultTrainDamage = 1, 2
	switch now := st.now(); {
	case b.phase == removed:
	case a.kind == door:
		s.blockDoor(st, a, b, now)
	case a.kind == lift:
		s.damage(st, a, liftDamage)
		s.turnBack(st, a, b, now)
	case a.kind == train && b.since <= now:
		b.since = now + damageInterval
		if a.Damage == 0 {
			s.damage(st, a, defaultTrainDamage)
		}
		s.damage(st, a, a.Damage)
	case a.kind == rotating:
		s.damage(st, a, a.Damage)
	}
}

// Hasten steps the world by some milliseconds with no command from the player,
// as a real server sometimes does. It is for testing a plan's margin.
func (s *Server) Hasten(st *State, msec uint16) {
	s.Events = Events{}
	s.load(st)
	s.think(st, st.Origin, float64(cs16.Seconds(msec)))
}

// Delay is about the opposite of Hasten: it puts the movers near the player back
// by their travel in some milliseconds, along with a player who rides one.
func (s *Server) Delay(st *State, msec uint16) {
	s.Events = Events{}
	s.load(st)
	s.stage.unpack()
	tau := cs16.Seconds(msec)
	if s.slack = st.Velocity.Length() * tau; s.stage.timetable != nil {
		s.wakeNearby(st, float64(tau))
	}
	for _, id := range s.stage.ids {
		a, b := s.stage.actors[id], &s.stage.working[id]
		from := b.position
		if b.position = from.AddScaled(-tau, b.velocity); a.kind != rotating {
			b.position = a.travel.Nearest(b.position)
		}
		switch {
		case !st.standsOn(a):
		case a.turns:
			st.Origin = st.Origin.Add(turned(st.Origin.Sub(a.Origin), from, b.position))
		default:
			st.Origin = st.Origin.Add(b.position.Sub(from))
		}
	}
	s.stage.save(st)
}
