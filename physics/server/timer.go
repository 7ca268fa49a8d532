package server

import (
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// timing is how a player makes an actor start or stop the timer.
type timing uint8

const (
	untimed timing = iota
	timedByUse
	timedByTouch
)

// timingUnder leaves untimed a button that takes a shot, unless a plugin accepts the use key for it.
func (a *actor) timingUnder(rules Ruleset) timing {
	if a.feature == nil || a.feature.Timer == "" {
		return untimed
	}
	switch known := !a.feature.OwnClock; {
	case known && rules == Kreedz:
		return timedByUse
	case a.feature.Shot:
		return untimed
	case a.kind == multiple || a.Flags.Has(entity.ButtonTouchOnly) && (!known || rules == Record):
		return timedByTouch
	default:
		return timedByUse
	}
}

// TimerSwitches returns those by which a player can start the timer, or stop it.
func (l *Level) TimerSwitches(end world.TimerEnd) (switches []Switch) {
	if l.Q3() != nil {
		return l.Q3().timerSwitches(end)
	}
	for _, a := range l.actors {
		if a.timing != untimed && a.feature.Timer == end {
			switches = append(switches, Switch{a.feature, a.timing == timedByUse})
		}
	}
	return switches
}

// operate notes what a player's use or touch of an actor does to the timer. Plugins ask no
// master, and the global states of a map's own clock are taken as open.
func (s *Server) operate(st *State, a *actor, by timing) {
	if a.timing != by || a.feature.OwnClock && !s.isOpen(st, a) && !a.master.HasGlobalState {
		return
	}
	s.Events.Timer, st.timerRuns = a.feature, a.feature.Timer == world.TimerStart
	if st.timerRuns && s.stage.ruleset == Kreedz {
		st.Health = s.stage.RestoredHealth()
	}
}

// disturb notes a button or a breakable that the player has set off.
func (s *Server) disturb(a *actor) {
	if a.timing == untimed && !a.has(world.Block) {
		s.Events.Disturbed = a.feature
	}
}
