// Package search finds the best plans. Each question is an options struct that
// validates itself and one function that takes a context. [Solve] takes a
// question of the caller's own.
//
// An option that is left out means what it does on the command line. Where 0 is a value
// too, a Has field beside the option says that it is meant.
//
// A search does a fixed amount of work and repeats exactly, on any number of
// workers. When its context ends it returns the best plan so far, with the
// reason in its [Work], and no error. [Budget.Observe] follows it on the way.
package search

import (
	"errors"

	"github.com/hopsolve/hopsolve/search/internal/crew"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Errors to test for with errors.Is.
var (
	// ErrBadInput marks options or files that are the caller's to fix.
	ErrBadInput = fault.ErrBadInput
	// ErrNoPlan says that the search found nothing, which proves nothing.
	ErrNoPlan = crew.ErrNoPlan
	// ErrNoGoal is bad input too: a course that does not say where it ends.
	ErrNoGoal = errors.New("no goal and no timer's stop button")
)

// Rules are the game that is played and the hands that play it. A question fills in what is
// left out from [DefaultRules], and a profile's limits from its Name or Skill. To change one
// setting, start from DefaultRules, since there 0 is a value.
type Rules struct {
	Settings plan.Settings `json:"settings"`
	// Msec is the length of every frame.
	Msec    int                `json:"msec"`
	Profile objectives.Profile `json:"profile"`
}

// Validate reports rules that no search can work under as they stand.
func (r Rules) Validate() error {
	game := r.Settings.Game
	if err := fault.First(r.Settings.Validate(), fault.Range("msec", r.Msec, 1, game.MaxMsec()), r.Profile.Validate()); err != nil {
		return err
	}
	switch {
	case game == plan.Q3 && r.Profile.Name != objectives.TAS:
		return fault.BadInput("profile %s is for cs16: q3 has only the tas profile", r.Profile.Name)
	case game == plan.Q3 && r.Settings.Q3.Gravity == 0:
		return fault.BadInput("g_gravity must be above 0 for a search: without gravity no jump ever lands")
	case game == plan.CS16 && r.Settings.CS16.Gravity == 0:
		return fault.BadInput("sv_gravity must be above 0 for a search: without gravity no jump ever lands")
	}
	return nil
}
