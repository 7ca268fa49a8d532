package q3

import (
	"github.com/hopsolve/hopsolve/physics"
)

// script is what a Sim needs to run a level's entities.
type script struct {
	actors []*actor
	// firedAt holds the number of the frame in which each last fired.
	firedAt []uint32
	frame   uint32
	// touched is the trigger that is acting, and uses counts what the frame has set off.
	touched *actor
	// source is that too, or the one that began the delay which is firing.
	source *actor
	uses   int
	// note is the latest that was left for the run timer, and notedBy the trigger that led to it.
	note    class
	notedBy *actor
}

// HasteFactor is on the running speed.
const HasteFactor = 1.3

// Frame advances a state by one row of a tape: the move, and then all that the game does to the player.
func (s *Sim) Frame(st *State, in physics.Input) {
	if st.Health <= 0 {
		s.Events = Events{}
		return
	}
	s.setSpeed(st.Hasted())
	s.Step(&st.Player, in)
	before := st.Now
	st.Now += int32(in.Msec)
	s.frame, s.uses, s.note = s.frame+1, 0, unknown
	if st.late != unknown {
		s.note, s.notedBy, st.late, st.lateBy = st.late, s.actors[st.lateBy], unknown, 0
	}
	if s.engine == ioquake3 {
		s.takeFall(st)
	}
	if st.Health > 0 {
		s.touchTriggers(st)
	}
	if st.Water > 0 || st.submerged > 0 {
		s.soak(st, int32(in.Msec))
	}
	if s.note != unknown && st.Health > 0 {
		s.readNote(st)
	}
	if s.engine == oDFe {
		s.takeFall(st)
	}
	if st.nextDelay > 0 && st.nextDelay <= st.Now {
		s.fireDelays(st)
	}
	st.wearOff(before)
}

func (s *Sim) setSpeed(hasted bool) {
	speed := s.settings.Speed
	if hasted {
		speed = float32(int(float64(speed) * HasteFactor))
	}
	if speed != s.speed {
		s.speed, s.scaled = speed, [3]int16{}
	}
}

// wearOff ends powerups, and takes a point a second from more than full health.
func (st *State) wearOff(before int32) {
	if st.Now > st.hasteEnds {
		st.hasteEnds = 0
	}
	if st.Now > st.suitEnds {
		st.suitEnds = 0
	}
	if st.Health > FullHealth && st.Now/1000 > before/1000 {
		st.Health--
	}
}

func (s *Sim) takeFall(st *State) {
	if st.suitEnds > 0 {
		s.Events.FallDamage = 0
	}
	st.Health = max(st.Health-int32(s.Events.FallDamage), 0)
}

func (s *Sim) injure(st *State, damage int32) {
	damage = min(damage, st.Health)
	st.Health, s.Events.Damage = st.Health-damage, s.Events.Damage+int16(damage)
}

// soak is what lava, slime and the lack of air do (P_WorldEffects).
func (s *Sim) soak(st *State, msec int32) {
	const breath, firstGasp, worseEachGasp, worstGasp = 12_000, 4, 2, 15
	const lavaDamage, slimeDamage, burnMsec = 30, 10, 700
	if st.Water < eyesDeep || st.suitEnds > 0 {
		st.submerged = 0
	} else if st.submerged += msec; st.submerged > breath && (st.submerged-1)/1000 > (st.submerged-1-msec)/1000 {
		s.injure(st, min(firstGasp+worseEachGasp*((st.submerged-1-breath)/1000), worstGasp))
	}
	if s.liquid&(lava|slime) == 0 || st.burnsAt > st.Now || st.suitEnds > 0 {
		return
	}
	if st.burnsAt = st.Now + burnMsec; s.liquid&lava != 0 {
		s.injure(st, lavaDamage*int32(st.Water))
	}
	if s.liquid&slime != 0 {
		s.injure(st, slimeDamage*int32(st.Water))
	}
}

func (s *Sim) readNote(st *State) {
	switch s.note {
	case startTimer:
		st.Running, st.started, st.passed, s.Events.Timer = true, st.Now, 0, s.notedBy.feature
	case stopTimer:
		st.Running, st.stopped, s.Events.Timer = false, st.Now, s.notedBy.feature
	}
}

func (s *Sim) fireDelays(st *State) {
	s.touched, s.note = nil, unknown
	for i := range st.waits {
		if w := &st.waits[i]; w.until > 0 && w.until <= st.Now && s.actors[w.actor].class == delay {
			w.until, s.source = 0, s.actors[w.by]
			s.fire(st, s.actors[w.actor])
		}
	}
	if s.note == startTimer || s.note == stopTimer {
		st.late, st.lateBy = s.note, int32(s.notedBy.id)
	}
	s.findNextDelay(st)
}

func (s *Sim) findNextDelay(st *State) {
	st.nextDelay = 0
	for _, w := range st.waits {
		if w.until > 0 && s.actors[w.actor].class == delay && (st.nextDelay == 0 || w.until < st.nextDelay) {
			st.nextDelay = w.until
		}
	}
}
