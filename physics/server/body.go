package server

import (
	"slices"
	"sync/atomic"

	"github.com/hopsolve/hopsolve/physics"
)

// phase is where a body is in its cycle. It also says what its alarm is for.
type phase uint8

const (
	atHome phase = iota
	leaving
	// waiting is for a body that has arrived: out, at a corner, or at the top.
	waiting
	returning
	// parked is a named lift before its first use, or a train stopped under way.
	parked
	removed
	// A delayed firing and a manager's parallel run are bodies without an actor of
	// their own. Their id is that of the actor that made them.
	delayedFiring
	parallelRun
)

// body is what changes about an entity.
type body struct {
	// position is the origin, or the angles of an actor that turns.
	position, velocity physics.Vec3
	// A mover's alarm is on its own clock, and any other on the server's. 0 is none.
	clock, alarm float32
	// since is the time at which a manager was set off. For any other body it is
	// when it may next act: a trigger, or a mover that has been blocked.
	since float32
	// speed is that of its trips. A train takes it from its corners.
	speed float32
	// cursor is a train's corner, a manager's next entry or a multisource's bits.
	cursor uint32
	id     actorID
	phase  phase
	// off is for a wall or a trigger that is switched off, or a reversed conveyor.
	off bool
}

// isAwake reports whether time alone will change the body.
func (b *body) isAwake(a *actor, now float32) bool {
	return b.alarm > b.clock || a.kind != manager && b.since > now
}

// A map may have thousands of entities, and a search copies a State for every
// frame. So a State holds only the few bodies that are awake. For the others it
// points to tables that never change, and that all its copies share.
type bodies struct {
	// awake[:count] are in file order, and then come those without an actor. If
	// there are too many, they are all in spilled.
	count   int
	awake   [awakeInState]body
	spilled *[]body
	// archive is nil until some body has come to rest in a new state.
	archive *archive
	// timetable is nil if no mover runs by itself.
	timetable *timetable
}

// awakeInState is enough for the blocks that a run of hops leaves sinking.
const awakeInState = 8

// archive holds, by actor, the bodies at rest that differ from the Level's.
type archive struct{ bodies []*body }

// filing is an archive and a body to replace in it.
type filing struct {
	archive *archive
	body    body
}

// timetable holds the movers that run by themselves, at one moment. Each step of
// theirs is worked out once, for all the states that take it.
type timetable struct {
	bodies []body
	// step is the seconds since the timetable before, and kept counts the bodies
	// of those before.
	step float64
	kept int
	next atomic.Pointer[timetable]
}

// Limits on what is remembered, in bodies. Past them it is worked out anew.
const maxTimetabled, maxFiled = 1 << 21, 1 << 22

// stage holds the bodies of one State while a frame works on them.
type stage struct {
	*Level
	// loaded are the state's bodies, and unpacked says that the fields below hold them.
	loaded   []body
	unpacked bool
	// working[id] counts if isWorking[id] is set. ids lists those, in order.
	working   []body
	isWorking []bool
	ids       []actorID
	// extras are the bodies without an actor, oldest first.
	extras    []body
	archive   *archive
	timetable *timetable
	// edited says that a body may have changed since the load.
	edited bool
	// filed remembers the archives made, so that states share them.
	filed map[filing]*archive
}

// load replaces what is on the stage by a state's bodies. Most frames look at none
// of them, so they are sorted into place only when one is asked for.
func (s *stage) load(st *State) {
	s.loaded, s.unpacked, s.edited = append(s.loaded[:0], st.bodies.list()...), false, false
	s.archive, s.timetable = st.bodies.archive, st.bodies.timetable
}

func (s *stage) unpack() {
	if s.unpacked {
		return
	}
	for _, id := range s.ids {
		s.isWorking[id] = false
	}
	s.ids, s.extras, s.unpacked = s.ids[:0], s.extras[:0], true
	for i := range s.loaded {
		if b := &s.loaded[i]; b.phase >= delayedFiring {
			s.extras = append(s.extras, *b)
		} else {
			s.working[b.id], s.isWorking[b.id], s.ids = *b, true, append(s.ids, b.id)
		}
	}
}

// peek returns an actor's body, which must not be changed.
func (s *stage) peek(a *actor) *body {
	if s.unpack(); s.isWorking[a.id] {
		return &s.working[a.id]
	}
	return s.shared(a)
}

// shared returns the body that an actor has if a state does not hold its own.
func (s *stage) shared(a *actor) *body {
	switch {
	case s.archive != nil && s.archive.bodies[a.id] != nil:
		return s.archive.bodies[a.id]
	case a.slot >= 0:
		return &s.timetable.bodies[a.slot]
	default:
		return &s.resting[a.id]
	}
}

// edit returns an actor's body to be changed. It holds until the next load.
func (s *stage) edit(a *actor) *body {
	s.unpack()
	if s.edited = true; !s.isWorking[a.id] {
		at, _ := slices.BinarySearch(s.ids, a.id)
		s.working[a.id], s.isWorking[a.id], s.ids = *s.shared(a), true, slices.Insert(s.ids, at, a.id)
	}
	return &s.working[a.id]
}

// save puts the stage's bodies into a state.
func (s *stage) save(st *State) {
	to, now := &st.bodies, st.now()
	before := to.count
	to.count, to.spilled = 0, nil
	for _, id := range s.ids {
		switch a, b := s.actors[id], &s.working[id]; {
		case !b.isAwake(a, now):
			s.file(a, b)
		case a.slot < 0 || *b != *s.shared(a):
			to.add(b)
		}
	}
	for i := range s.extras {
		if s.extras[i].alarm != 0 {
			to.add(&s.extras[i])
		}
	}
	if to.count < before {
		clear(to.awake[to.count:before])
	}
	to.archive, to.timetable = s.archive, s.timetable
}

func (all *bodies) list() []body {
	if all.spilled != nil {
		return *all.spilled
	}
	return all.awake[:all.count]
}

func (all *bodies) add(b *body) {
	if all.count < len(all.awake) {
		all.awake[all.count] = *b
		all.count++
		return
	}
	if all.spilled == nil {
		all.spilled = new(slices.Clone(all.awake[:]))
	}
	*all.spilled = append(*all.spilled, *b)
}

// file keeps a body that has come to rest.
func (s *stage) file(a *actor, b *body) {
	if b.since = 0; *b == *s.shared(a) {
		return
	}
	key := filing{s.archive, *b}
	if s.filed[key] == nil {
		if len(s.filed)*len(s.actors) > maxFiled {
			clear(s.filed)
		}
		changed := &archive{make([]*body, len(s.actors))}
		if s.archive != nil {
			copy(changed.bodies, s.archive.bodies)
		}
		changed.bodies[a.id], s.filed[key] = new(*b), changed
	}
	s.archive = s.filed[key]
}
