package server

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// groundTest is a little more than the reach of a player's ground test.
const groundTest = 4

// think ends a frame, which the player began at from: the world steps by some seconds,
// and the server's clock goes on.
func (s *Server) think(st *State, from physics.Vec3, step float64) {
	stage := &s.stage
	if len(stage.loaded) == 0 && !stage.edited && stage.timetable == nil {
		st.time += step
		return
	}
	if s.slack = groundTest; !s.Events.Move.Teleported {
		s.slack += st.Origin.Sub(from).Length()
	}
	if s.coast(st, step) {
		st.time += step
		return
	}
	if stage.unpack(); stage.timetable != nil {
		s.wakeNearby(st, step)
	}
	s.stepWorld(st, st.time, step)
	if stage.timetable != nil {
		stage.timetable = s.nextTimetable(step)
	}
	st.time += step
	stage.save(st)
}

// coast is a short cut for the usual step, in which the only bodies awake are
// movers that are away from the player and from their alarms. It steps them within
// the state. If there is more to do, it does nothing and reports false.
func (s *Server) coast(st *State, step float64) bool {
	if s.stage.edited || st.bodies.timetable != nil || st.bodies.spilled != nil {
		return false
	}
	awake, tau := st.bodies.awake[:st.bodies.count], float32(step)
	for i := range awake {
		b := &awake[i]
		// Only a mover's clock runs.
		if b.clock == 0 || b.alarm-b.clock <= 3*tau {
			return false
		}
		if a := s.stage.actors[b.id]; b.phase != waiting && (a.kind == rotating || s.isNear(st, a, b, 2*step)) {
			return false
		}
	}
	for i := range awake {
		awake[i].advance(tau)
	}
	return true
}

// advance moves a body, and its clock.
func (b *body) advance(time float32) {
	b.position, b.clock = b.position.AddScaled(time, b.velocity), b.clock+time
}

func cube(half float32) physics.Vec3 { return physics.Vec3{X: half, Y: half, Z: half} }

// stepWorld visits the bodies that are awake, in file order (SV_Physics). One that
// another wakes is visited in the same step if it comes later. st may be nil.
func (s *Server) stepWorld(st *State, time, step float64) {
	stage := &s.stage
	for i := 0; i < len(stage.ids); i++ {
		id := stage.ids[i]
		if a, b := stage.actors[id], &stage.working[id]; a.kind.isMover() {
			s.stepMover(st, a, b, float32(time), step)
		} else if now, due := b.ring(time, step); due {
			s.runManager(st, a, b, now)
		}
		for stage.ids[i] != id {
			i++
		}
	}
	for i := 0; i < len(stage.extras); i++ {
		// A job may add extras, which moves them all.
		b := stage.extras[i]
		if now, due := b.ring(time, step); due && b.phase == delayedFiring {
			s.fireNow(st, stage.actors[b.id], now)
		} else if due {
			s.runManager(st, stage.actors[b.id], &b, now)
		}
		stage.extras[i] = b
	}
}

// ring clears an alarm on the server's clock that falls within a step, and returns
// the time at which its job runs.
func (b *body) ring(time, step float64) (now float32, due bool) {
	if b.alarm <= 0 || float64(b.alarm) > time+step {
		b.alarm = max(b.alarm, 0)
		return 0, false
	}
	now, b.alarm = max(b.alarm, float32(time)), 0
	return now, true
}

// stepMover moves a body up to its alarm, and loses the rest of the step.
func (s *Server) stepMover(st *State, a *actor, b *body, now float32, step float64) {
	alarm, clock, time := b.alarm, b.clock, float32(step)
	if float64(alarm) < float64(clock)+step {
		time = alarm - clock
	}
	if time <= 0 {
		return
	}
	from, moves := b.position, b.velocity != physics.Vec3{}
	b.advance(time)
	// A mover whose alarm is near may be under way on a real server.
	if st != nil && a.solid && (moves || alarm-b.clock <= float32(step)) && s.isNear(st, a, b, step) {
		if s.Events.Mover = a.feature; moves {
			s.shift(st, a, b, from, time)
		}
	}
	if a.kind == rotating {
		b.position = physics.Vec3{X: wrap(b.position.X), Y: wrap(b.position.Y), Z: wrap(b.position.Z)}
	}
	if alarm <= b.clock {
		b.alarm = 0
		s.ringMover(st, a, b, now)
	}
}

// wrap keeps an angle within ten turns, as the engine does.
func wrap(degrees float32) float32 {
	const limit = 3600
	if degrees > limit || degrees < -limit {
		return float32(math.Mod(float64(degrees), limit))
	}
	return degrees
}

// isNear reports whether the player is within a frame's travel of a mover.
func (s *Server) isNear(st *State, a *actor, b *body, step float64) bool {
	slack := s.slack
	if !a.turns {
		slack += b.speed * float32(step)
	}
	p, reach := st.Origin.Sub(a.origin(b)), &a.reach
	return p.X > reach.Min.X-slack && p.X < reach.Max.X+slack && p.Y > reach.Min.Y-slack && p.Y < reach.Max.Y+slack &&
		p.Z > reach.Min.Z-slack && p.Z < reach.Max.Z+slack || st.standsOn(a)
}

// wakeNearby puts on the stage the punctual movers that the player might block.
func (s *Server) wakeNearby(st *State, step float64) {
	// area is how far the player gets before the list is made anew, and stride more
	// than a player and a mover close in on each other in a frame.
	const area, stride = 128, 512
	if s.nearby == nil || !s.nearbyArea.Contains(st.Origin) {
		s.nearbyArea = physics.Box{Min: st.Origin, Max: st.Origin}.Widen(cube(area))
		if s.nearby = s.nearby[:0]; s.nearby == nil {
			s.nearby = make([]*actor, 0, len(s.stage.punctual))
		}
		for _, a := range s.stage.punctual {
			track := physics.Box{Min: a.travel.Min.Add(a.reach.Min), Max: a.travel.Max.Add(a.reach.Max)}
			if a.turns {
				track = moved(a.reach, a.Origin)
			}
			if track.Widen(cube(area + stride)).Contains(st.Origin) {
				s.nearby = append(s.nearby, a)
			}
		}
	}
	for _, a := range s.nearby {
		// It has yet to take this step, and another mover may shift the player toward it.
		if s.isNear(st, a, s.stage.peek(a), 3*step) {
			s.stage.edit(a)
		}
	}
}

// nextTimetable returns the punctual movers after a step.
func (s *Server) nextTimetable(step float64) *timetable {
	now := s.stage.timetable
	if next := now.next.Load(); next != nil && next.step == step {
		return next
	}
	next := &timetable{bodies: append([]body(nil), now.bodies...), step: step, kept: now.kept + len(now.bodies)}
	for i, a := range s.stage.punctual {
		s.uses = 0
		s.stepMover(nil, a, &next.bodies[i], 0, step)
	}
	if next.kept <= maxTimetabled {
		now.next.CompareAndSwap(nil, next)
	}
	return next
}
