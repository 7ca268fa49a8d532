// Package search finds the best plans. Each question is an options struct that
// validates itself and one function that takes a context.
//
// A search does a fixed amount of work and repeats exactly, on any number of
// workers. When its context ends it returns the best plan so far, marked as
// cut short, and no error.
package search

import (
	"errors"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Errors to test for with errors.Is.
var (
	// ErrBadInput marks options or files that are the caller's to fix.
	ErrBadInput = fault.ErrBadInput
	// ErrNoPlan says that the search found nothing, which proves nothing.
	ErrNoPlan = errors.New("no plan found")
)

// Rules are the game that is played and the hands that play it.
type Rules struct {
	Settings plan.Settings `json:"settings"`
	// Msec is the length of every frame.
	Msec    int                `json:"msec"`
	Profile objectives.Profile `json:"profile"`
}

// DefaultRules returns a game's own settings and frame length, and its usual
// profile: human for CS 1.6 and tas for Quake 3.
func DefaultRules(game plan.Game) Rules {
	profile := objectives.Human
	if game == plan.Q3 {
		profile = objectives.TAS
	}
	return Rules{Settings: plan.Defaults(game), Msec: game.DefaultMsec(), Profile: objectives.NewProfile(profile)}
}

// Validate reports rules that no search can work under.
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

// Limits of a Budget.
const (
	MaxWorkers = 1024
	maxEffort  = 64
)

// Budget says how a search may work. The zero value is a good default.
type Budget struct {
	// Workers is the number of goroutines, or 0 for one per core. No plan
	// depends on it.
	Workers int `json:"-"`
	// Seed selects among equally good ways to search.
	Seed uint64 `json:"seed"`
	// Effort multiplies the work done, for the last hundredths. 0 means 1.
	Effort int `json:"effort,omitempty"`
	// Progress, if set, is told how far the search has come, from one goroutine
	// at a time. The total can grow.
	Progress func(done, total int64) `json:"-"`
}

// Validate reports a value that is out of range.
func (b Budget) Validate() error {
	return fault.First(fault.Range("workers", b.Workers, 0, MaxWorkers), fault.Range("effort", b.Effort, 0, maxEffort))
}

func (b Budget) crew() pool.Crew {
	return pool.Crew{Workers: pool.Size(b.Workers), Effort: max(b.Effort, 1), Seed: b.Seed, Meter: pool.NewMeter(b.Progress)}
}

// Work says what a search did to get its answer.
type Work struct {
	// FramesSimulated counts those stepped, over all candidates.
	FramesSimulated int64 `json:"frames_simulated"`
	// CutShort says that the context ended before the work did.
	CutShort bool `json:"cut_short"`
}
