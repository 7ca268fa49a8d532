package server

import (
	"cmp"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// A train's cursor is the corner that it is at or is leaving for. It is atHome
// while it waits there to be used, and waiting while it waits for its alarm.

func (s *Server) useTrain(st *State, a *actor, now float32) {
	switch b := s.stage.edit(a); {
	case a.corners == nil:
	case b.phase == atHome:
		s.leaveCorner(st, a, b, now)
	case b.phase == parked:
		s.headFor(st, a, b, int(b.cursor), now)
	default:
		b.phase, b.velocity, b.alarm = parked, physics.Vec3{}, 0
	}
}

func (s *Server) ringTrain(st *State, a *actor, b *body, now float32) {
	if b.phase == waiting {
		s.leaveCorner(st, a, b, now)
		return
	}
	c := &a.corners[b.cursor]
	b.position, b.velocity, b.phase = c.at, physics.Vec3{}, waiting
	s.useAll(st, c.targets, a, now)
	switch {
	case b.phase != waiting:
	case c.Flags.Has(entity.CornerWaitsForUse):
		b.phase = atHome
	case c.Wait > 0:
		b.alarm = b.clock + c.Wait
	case c.Wait == 0:
		s.leaveCorner(st, a, b, now)
	}
}

func (s *Server) leaveCorner(st *State, a *actor, b *body, now float32) {
	next := int(b.cursor) + 1
	if next >= len(a.corners) {
		next = a.loop
	}
	if next >= 0 {
		s.headFor(st, a, b, next, now)
	}
}

func (s *Server) headFor(st *State, a *actor, b *body, next int, now float32) {
	b.speed = cmp.Or(a.corners[b.cursor].Speed, b.speed)
	b.cursor, b.phase = uint32(next), leaving
	c := &a.corners[next]
	if c.Flags.Has(entity.CornerTeleports) {
		b.position = c.at
	}
	s.trip(st, a, b, c.at, b.speed, now)
}
