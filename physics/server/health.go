package server

import (
	"math"

	"github.com/hopsolve/hopsolve/physics/world"
)

// safeFall is the fall speed above which damage is worked out. Since damage is
// cut to whole points, the first is lost at 504.8.
const safeFall = 500

// FallDamage returns the health that a landing at some downward speed costs.
func FallDamage(speed float32) float32 {
	const perSpeed, multiplayer = 100.0 / 600, 1.25
	return wholePoints(float32(float64(float32(max(speed-safeFall, 0)*perSpeed)) * multiplayer))
}

func wholePoints(damage float32) float32 { return float32(math.Trunc(float64(damage))) }

// land ends a fall. Water that wets the feet takes all of it.
func (s *Server) land(st *State) {
	if st.fallSpeed > safeFall && s.view.Contents(st.Feet()) != world.Water {
		damage := FallDamage(st.fallSpeed)
		st.Health -= damage
		s.Events.FallDamage += damage
	}
	st.fallSpeed = 0
}

// damage takes whole points of health. A mover's negative damage heals without limit.
func (s *Server) damage(st *State, by *actor, amount float32) {
	if st.Health <= 0 {
		return
	}
	amount = wholePoints(amount)
	if st.Health -= amount; amount > 0 {
		s.Events.Damage, s.Events.HurtBy = s.Events.Damage+amount, by.feature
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
	case st.Health > 0 && st.Health < FullHealth:
		st.Health = min(st.Health-amount, FullHealth)
	}
	s.fire(st, a, now)
}
