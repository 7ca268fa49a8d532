package search

import (
	"cmp"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// DefaultRules returns a game's own settings and frame length, and its usual
// profile: human for CS 1.6 and tas for Quake 3.
func DefaultRules(game plan.Game) Rules {
	profile := objectives.Human
	if game == plan.Q3 {
		profile = objectives.TAS
	}
	return Rules{Settings: plan.Defaults(game), Msec: game.DefaultMsec(), Profile: objectives.NewProfile(profile)}
}

// orDefaults fills in what was left out, for a question that is about game unless the rules name another.
func (r Rules) orDefaults(game plan.Game) Rules {
	usual := DefaultRules(cmp.Or(r.Settings.Game, game))
	r.Settings.Game = usual.Settings.Game
	// A single setting can be 0, so a game's settings are left out only as a whole.
	if r.Settings.CS16 == (cs16.Settings{}) {
		r.Settings.CS16 = usual.Settings.CS16
	}
	if r.Settings.Q3 == (q3.Settings{}) {
		r.Settings.Q3 = usual.Settings.Q3
	}
	r.Msec = cmp.Or(r.Msec, usual.Msec)
	r.Profile = completeProfile(r.Profile, usual.Profile.Name)
	return r
}

// completeProfile gives a profile the limits of its name or skill wherever it has none. One
// that is valid as it stands is whole already, and its zeros mean no limit.
func completeProfile(p objectives.Profile, name objectives.ProfileName) objectives.Profile {
	if p.Validate() == nil {
		return p
	}
	usual := objectives.NewProfile(cmp.Or(p.Name, name))
	if model := p.Skill.Person().Profile; model.Name != "" {
		usual = model
	}
	return objectives.Profile{
		Name: cmp.Or(p.Name, usual.Name), Skill: p.Skill,
		Strafes: cmp.Or(p.Strafes, usual.Strafes), Efficiency: cmp.Or(p.Efficiency, usual.Efficiency),
		MaxTurn: cmp.Or(p.MaxTurn, usual.MaxTurn), MaxTurnChange: cmp.Or(p.MaxTurnChange, usual.MaxTurnChange),
		Prestrafe: cmp.Or(p.Prestrafe, usual.Prestrafe), HopPrestrafe: cmp.Or(p.HopPrestrafe, usual.HopPrestrafe),
		OverlapMsec: cmp.Or(p.OverlapMsec, usual.OverlapMsec), ShortestPressMsec: cmp.Or(p.ShortestPressMsec, usual.ShortestPressMsec),
		AimError: cmp.Or(p.AimError, usual.AimError), TimingErrorMsec: cmp.Or(p.TimingErrorMsec, usual.TimingErrorMsec),
	}
}
