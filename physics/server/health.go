package server

import (
	"math"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// SafeFall is the fall speed above which each unit/s costs about DamagePerSpeed. Since damage is
// cut to whole points, the first is lost at 504.8.
const (
	SafeFall       = 500
	DamagePerSpeed = perSpeed * multiplayer
)

const perSpeed, multiplayer = 100.0 / 600, 1.25

// FallDamage returns the health that a landing at some downward speed costs.
func FallDamage(speed float32) float32 {
	return wholePoints(float32(float64(float32(max(speed-SafeFall, 0)*perSpeed)) * multiplayer))
}

func wholePoints(damage float32) float32 { return float32(math.Trunc(float64(damage))) }

// land ends a fall. Water that wets the feet takes all of it.
func (s *Server) land(st *State) {
	if st.fallSpeed > SafeFall && s.view.Contents(st.Feet()) != world.Water {
		s.Events.FallDamage += s.injure(st, FallDamage(st.fallSpeed))
	}
	st.fallSpeed = 0
}

// damage takes whole points of health. A mover's negative damage heals without limit.
func (s *Server) damage(st *State, by *actor, amount float32) {
	if st.Health <= 0 || by.kind == door && s.stage.ruleset == Kreedz {
		return
	}
	if lost := s.injure(st, wholePoints(amount)); lost > 0 {
		s.Events.Damage, s.Events.HurtBy = s.Events.Damage+lost, by.feature
	}
}

// injure takes what the server lets through of some damage, and returns that.
func (s *Server) injure(st *State, amount float32) float32 {
	if s.stage.ruleset == Kreedz {
		if amount <= 0 || !st.timerRuns || s.stage.harmless {
			return 0
		}
		s.Events.CloseCall = st.recoveries.schedule(amount) || s.Events.CloseCall
	}
	st.Health -= amount
	return amount
}

// Peril is something that hurts a player in the game, and whose damage is not simulated.
type Peril uint8

// The perils.
const (
	NoPeril Peril = iota
	// Lava stands for slime too.
	Lava
	Drowning
	// Blade is a turning brush that hurts when it is touched.
	Blade
	// Unsimulated is the sweep of a Quake 3 mover, or a trigger that acts otherwise in that game.
	Unsimulated
)

// breathMsec is how long a player can stay under water unhurt.
const breathMsec = 12_000

// soak notes what a liquid does to the player.
func (s *Server) soak(st *State, msec uint16) {
	if st.Water > cs16.WaistDeep {
		st.submergedMsec += int32(msec)
	} else {
		st.submergedMsec = 0
	}
	switch {
	case st.Water > 0 && s.view.Contents(st.Feet()).Hurts():
		s.endanger(Lava)
	case st.submergedMsec > breathMsec:
		s.endanger(Drowning)
	}
}

func (s *Server) endanger(by Peril) {
	if !s.stage.harmless {
		s.Events.Peril = by
	}
}

// damageInterval is the seconds from one hurt to the next, by a trigger or a train.
const damageInterval = 0.5

func (s *Server) touchHurt(st *State, a *actor) {
	now := st.now()
	if s.stage.peek(a).since > now {
		return
	}
	s.stage.edit(a).since = now + damageInterval
	switch amount := float32(a.Damage * damageInterval); {
	case amount >= 0:
		s.damage(st, a, amount)
	case st.Health > 0 && st.Health < FullHealth && s.stage.ruleset != Kreedz:
		st.Health = min(st.Health-amount, FullHealth)
	}
	s.fire(st, a, now)
}
