package question

import (
	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// applyProfile chooses who plays, and then changes the limits that have flags of their own.
func (s *Shared) applyProfile(profile *objectives.Profile, game plan.Game) error {
	if s.given("profile") {
		name, err := fault.Choose("profile", s.profile, objectives.ProfileNames())
		if err != nil {
			return err
		}
		*profile = objectives.NewProfile(name)
	}
	if game != plan.CS16 {
		if err := s.refuse("is for cs16", "efficiency", "skill", "hands"); err != nil {
			return err
		}
	}
	if profile.Name != objectives.Human {
		if err := s.refuse("limits the human profile, not "+string(profile.Name), "max-turn", "max-turn-change", "skill", "hands"); err != nil {
			return err
		}
	}
	if err := s.applyPerson(profile); err != nil {
		return err
	}
	override(s.given("strafes"), &profile.Strafes, s.limits.Strafes)
	override(s.given("efficiency"), &profile.Efficiency, s.limits.Efficiency)
	override(s.given("max-turn"), &profile.MaxTurn, s.limits.MaxTurn)
	override(s.given("max-turn-change"), &profile.MaxTurnChange, s.limits.MaxTurnChange)
	return nil
}

// profileFor returns the profile that the flags describe, in the game of a run.
func (s *Shared) profileFor(run *search.Run) (objectives.Profile, error) {
	game := run.Settings.Game
	profile := search.DefaultRules(game).Profile
	_, err := s.chooseGame([]plan.Game{game})
	err = fault.First(err, s.applyProfile(&profile, game))
	return profile, err
}

func override[Value any](given bool, limit *Value, value Value) {
	if given {
		*limit = value
	}
}

func (s *Shared) applyPerson(profile *objectives.Profile) (err error) {
	var person objectives.Person
	switch {
	case s.given("skill"):
		var skill objectives.Skill
		skill, err = fault.Choose("skill", s.skill, objectives.Skills())
		person, err = skill.Person(), fault.First(err, s.refuse("and --skill both say who plays: use one", "hands"))
	case s.given("hands"):
		person, err = results.ReadHands(s.handsPath)
	default:
		return nil
	}
	*profile, s.ownOdds = person.Profile, person.Odds
	return err
}

// luckFlags leave the FOG to the wheel.
type luckFlags struct {
	given []float64
	wheel search.Wheel
}

func (l *luckFlags) bind(flags *pflag.FlagSet) {
	flags.Var(numbers(&l.given), "odds", "leave the FOG to chance: a `LIST` of its odds from FOG 1 up, such as 0.5,0.4,0.1")
	bindWheel(flags, &l.wheel)
}

// odds returns those that the flags give, or nil.
func (l *luckFlags) odds(shared *Shared, settings cs16.Settings) ([]float64, error) {
	if !shared.given("gaps") {
		return l.given, shared.refuse("needs --gaps", "notches")
	}
	if err := fault.First(shared.refuse("and --gaps both give the odds: use one", "odds"), l.wheel.Validate()); err != nil {
		return nil, err
	}
	odds, _ := l.wheel.Odds(settings.AutoBunnyHopping > 0)
	return odds, nil
}
