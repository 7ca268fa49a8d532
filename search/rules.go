package search

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// LandingStamina is the stamina timer that the landing of a full jump leaves,
// at the default gravity.
const LandingStamina = 655.789429

// maxPlanFrames is the longest plan that a flat-floor search takes on.
const maxPlanFrames = 40_000

func (r Rules) flat() flat.Conditions {
	return flat.Conditions{Settings: r.Settings.CS16, Msec: uint16(r.Msec), Profile: r.Profile}
}

// machine returns the same game with nothing to limit the input.
func (r Rules) machine() Rules {
	r.Profile = objectives.NewProfile(objectives.TAS)
	return r
}

// validateCS16 is Validate for a question that only CS 1.6 has. Its plans have
// up to that many flights.
func (r Rules) validateCS16(question string, flights int) error {
	if err := r.Validate(); err != nil {
		return err
	}
	if r.Settings.Game != plan.CS16 {
		return fault.BadInput("%s is a question about cs16, not %s", question, r.Settings.Game)
	}
	switch frames := r.flat().JumpFrames(); {
	case frames == 0 && r.Settings.CS16.Gravity < cs16.Defaults().Gravity:
		return fault.BadInput("with sv_gravity %v a jump lasts more than the limit of %d frames", r.Settings.CS16.Gravity, flat.LongestFlight)
	case frames == 0:
		return fault.BadInput("with sv_gravity %v, sv_maxvelocity %v and msec %d a jump never leaves the ground",
			r.Settings.CS16.Gravity, r.Settings.CS16.MaxVelocity, r.Msec)
	case frames*flights > maxPlanFrames:
		return fault.BadInput("%d hops of up to %d frames pass the limit of %d frames: use fewer hops, or raise msec or sv_gravity",
			flights, frames, maxPlanFrames)
	}
	return nil
}

// validateLanding checks the state that fog, scroll and chain start in.
func (r Rules) validateLanding(speed, stamina float64) error {
	return fault.First(
		fault.Range("speed", speed, 0, float64(r.Settings.CS16.MaxVelocity)),
		fault.Range("fuser2", float32(stamina), 0, cs16.JumpStamina))
}

// instructions retells a human's plan. A machine's has none.
func (r Rules) instructions(trace *plan.Trace) []objectives.Instruction {
	if r.Profile.Name != objectives.Human || trace == nil {
		return nil
	}
	return objectives.Instructions(trace)
}
