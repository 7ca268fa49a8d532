package server

import "slices"

const (
	// recoveryMsec is how long after each injury a kreedz server restores the player's health.
	recoveryMsec = 1000
	// recoveryLateMsec is how much later it may come: plugins run their tasks every 0.1 s, and a command may be late.
	recoveryLateMsec = 120
)

// recoveries are those of a kreedz server that are under way.
type recoveries struct {
	// due holds the milliseconds until each, or 0.
	due [3]uint16
	// For another lateMsec the latest may not have come yet, and the player would have lateHealth.
	lateMsec   uint16
	lateHealth float32
}

// schedule adds the recovery from an injury, and reports whether the player would die of that had the latest been late.
func (r *recoveries) schedule(damage float32) (closeCall bool) {
	// With too many under way it is left out, which errs toward less health.
	if free := slices.Index(r.due[:], 0); free >= 0 {
		r.due[free] = recoveryMsec
	}
	if r.lateMsec == 0 {
		return false
	}
	r.lateHealth -= damage
	return r.lateHealth <= 0
}

// recover lets a frame's time pass for them.
func (s *Server) recover(st *State, msec uint16) {
	r := &st.recoveries
	if *r == (recoveries{}) {
		return
	}
	r.lateMsec -= min(r.lateMsec, msec)
	if r.lateMsec == 0 {
		r.lateHealth = 0
	}
	for i, left := range r.due {
		r.due[i] -= min(left, msec)
		if left > 0 && left <= msec {
			r.lateMsec, r.lateHealth = recoveryLateMsec, st.Health
			st.Health = s.stage.RestoredHealth()
		}
	}
}
