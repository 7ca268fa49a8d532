package server

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Package q3 has that game's whole frame. This file gives it the same State and Events as CS 1.6, so that all that
// plans or describes a run serves both.

// Q3 is a Quake 3 level, and the settings that it was made for.
type Q3 struct {
	*q3.Level
	Settings q3.Settings
}

// Q3State is what a Quake 3 player has that one of CS 1.6 lacks.
type Q3State struct {
	Timer, JumpTimer           uint16
	Slipping, Leaping, Doubled bool
	clocks                     q3.Clocks
	// progress is shared and never changed, so that a State stays small. A frame that changes it allocates another.
	progress *q3.Progress
}

// RunTimer returns what DeFRaG's shows.
func (st *Q3State) RunTimer() q3.RunTimer { return st.progress.RunTimer(st.clocks.Now) }

// Hasted reports whether the player runs faster by q3.HasteFactor.
func (st *Q3State) Hasted() bool { return st.progress.Hasted() }

// Body returns the shape of the player.
func (st *State) Body() *world.Body {
	if st.Q3.progress != nil {
		return &q3.Body
	}
	return &world.CS16Body
}

func newQ3Level(setup Setup) *Level {
	return &Level{setup: setup, world: setup.Q3.View(), start: State{Health: q3.FullHealth, Q3: Q3State{progress: new(q3.Start(q3.Player{}).Progress)}}}
}

// Q3 returns the Quake 3 level that this one is, or nil.
func (l *Level) Q3() *Q3 { return l.setup.Q3 }

// q3Server holds the progress of the latest state, which the next one mostly shares.
type q3Server struct {
	*q3.Sim
	state  q3.State
	loaded *q3.Progress
}

func (s *Server) frameQ3(st *State, in physics.Input) {
	own, more := &s.q3.state, &st.Q3
	own.Player = q3.Player{
		Origin: st.Origin, Velocity: st.Velocity, OnGround: st.OnGround, Ducked: st.Ducked, JumpHeld: st.JumpHeld,
		Timer: more.Timer, JumpTimer: more.JumpTimer, Slipping: more.Slipping, Leaping: more.Leaping, Doubled: more.Doubled,
	}
	if s.stage.setup.Live == nil {
		s.q3.Step(&own.Player, in)
	} else {
		if own.Clocks = more.clocks; s.q3.loaded != more.progress {
			own.Progress = *more.progress
		}
		if s.q3.Frame(own, in); own.Progress != *more.progress {
			more.progress = new(own.Progress)
		}
		more.clocks, st.Health, s.q3.loaded = own.Clocks, float32(own.Health), more.progress
	}
	st.Origin, st.Velocity, st.OnGround, st.Ducked, st.JumpHeld, st.Water = own.Origin, own.Velocity, own.OnGround, own.Ducked, own.JumpHeld, own.Water
	more.Timer, more.JumpTimer, more.Slipping, more.Leaping, more.Doubled = own.Timer, own.JumpTimer, own.Slipping, own.Leaping, own.Doubled
	if st.standing, st.ground, st.WaterJump = own.OnGround, world.OwnGeometry, 0; own.Leaping {
		st.WaterJump = float32(own.Timer)
	}
	did := &s.q3.Events
	s.Events = Events{
		Move:       cs16.Events{Jumped: did.Jumped, Walked: did.Walked, Collided: did.Collided, Teleported: did.Teleported},
		FallDamage: float32(did.FallDamage), Damage: float32(did.Damage), HurtBy: did.HurtBy, Timer: did.Timer, Pad: did.Pad, Runaway: did.Overrun,
	}
	if did.Unsure != nil {
		s.Events.Peril, s.Events.Unsure = Unsimulated, did.Unsure
	}
}

// mechanisms are the triggers that push by how a player comes. The survey follows the others.
func (l *Q3) mechanisms() (all []Mechanism) {
	for i := range l.Layout.Features {
		if f := &l.Layout.Features[i]; strings.Contains(f.Acts, q3.ChangesVelocity) && !slices.Contains(l.Shunned, f) {
			all = append(all, Mechanism{Feature: f, Bounds: f.Bounds, Carries: true})
		}
	}
	return all
}

func (l *Q3) timerSwitches(end world.TimerEnd) (all []Switch) {
	for _, f := range l.Layout.Timers(end) {
		all = append(all, Switch{Feature: f})
	}
	return all
}
