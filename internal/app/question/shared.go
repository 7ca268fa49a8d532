package question

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// Shared holds the flags that every question takes.
type Shared struct {
	flags *pflag.FlagSet

	game, profile, weapon, configPath string
	skill, handsPath, q3Rules         string
	settings                          []string
	msec                              int
	limits                            objectives.Profile
	budget                            search.Budget
	time                              time.Duration
	// chosen is the game, once chooseGame has settled it.
	chosen plan.Game
	// ownOdds are those of the player that --skill or --hands gives.
	ownOdds []float64
	// config is what --cfg names, once applySettings has read it.
	config *results.Config
	// cautions are the warnings about the settings, besides the config's own.
	cautions []string
	shelf    *Shelf
	// script says that the plan is to be written as a .hltas script.
	script bool
}

// ForScript says, before Prepare, that the plan is to be written as a .hltas script. A record
// server is then the default, and Prepare refuses what is known not to play there.
func (f *Form) ForScript() { f.shared.script = true }

// SharedAnnotation marks the flags of Shared, so that help can list them apart.
const SharedAnnotation = "shared"

func (s *Shared) bind(flags *pflag.FlagSet) {
	s.flags = flags
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.SortFlags = false
	human := objectives.NewProfile(objectives.Human)
	own.StringVar(&s.game, "game", "", "the `GAME`: cs16 (the default) or q3")
	own.StringVar(&s.q3Rules, "rules", "", "the `RULES` of q3: q3, defrag-vq3 or defrag-cpm (default q3, or on a map with a DeFRaG timer defrag-vq3)")
	own.StringArrayVar(&s.settings, "set", nil, "change a game setting, as `KEY=VALUE`; repeats")
	own.StringVar(&s.configPath, "cfg", "", "read settings from a server's own .cfg `FILE` and those that it runs; --set overrides it")
	own.StringVar(&s.weapon, "weapon", "", "set maxspeed by a weapon's `NAME`, such as scout or ak47")
	own.IntVar(&s.msec, "msec", 0, "frame length `N` in ms (default 10 for cs16, 8 for q3)")
	own.StringVar(&s.profile, "profile", "", "`WHO` plays: human (the default for cs16) or tas")
	own.StringVar(&s.skill, "skill", "", "a real player of some `SKILL`: new, good, pro, holy, leet or god")
	own.StringVar(&s.handsPath, "hands", "", "a real player's own limits, from a `FILE` that review --save-hands wrote")
	own.IntVar(&s.limits.Strafes, "strafes", 0, "at most `N` strafes in each flight (default 8 for human, no limit for tas)")
	own.Float64Var(&s.limits.MaxTurn, "max-turn", human.MaxTurn, "most `DEGREES` that a human's view turns in a frame")
	own.Float64Var(&s.limits.MaxTurnChange, "max-turn-change", human.MaxTurnChange, "most `DEGREES` by which that turn differs from the last")
	own.Float64Var(&s.limits.Efficiency, "efficiency", human.Efficiency, "most that an air frame gains, in `PERCENT` of the best possible")
	own.IntVar(&s.budget.Workers, "workers", 0, "use `N` workers (default all cores); the plan does not depend on it")
	own.Uint64Var(&s.budget.Seed, "seed", 0, "seed `N` for the search")
	own.IntVar(&s.budget.Effort, "effort", 1, "do `N` times the work, for the last hundredths")
	own.DurationVar(&s.time, "time", 0, "stop after `DURATION`, such as 500ms or 2m, with the best plan so far")
	own.VisitAll(func(flag *pflag.Flag) {
		flag.Annotations = map[string][]string{SharedAnnotation: nil}
		flags.AddFlag(flag)
	})
}

// given reports whether the user set a flag.
func (s *Shared) given(name string) bool { return s.flags.Changed(name) }

// refuse reports the first of these flags that the user set.
func (s *Shared) refuse(reason string, names ...string) error {
	for _, name := range names {
		if s.given(name) {
			return fault.BadInput("--%s %s", name, reason)
		}
	}
	return nil
}

// require reports the first of these flags that the user did not set.
func (s *Shared) require(names ...string) error {
	for _, name := range names {
		if !s.given(name) {
			_, usage := pflag.UnquoteUsage(s.flags.Lookup(name))
			return fault.BadInput("--%s is missing: %s", name, usage)
		}
	}
	return nil
}

// positive reports the first of these numeric flags that the user set to 0 or
// less. The library would read a 0 as "not given".
func (s *Shared) positive(names ...string) error {
	for _, name := range names {
		if value, _ := strconv.ParseFloat(s.flags.Lookup(name).Value.String(), 64); s.given(name) && value <= 0 {
			return fault.BadInput("--%s must be above 0, not %v", name, value)
		}
	}
	return nil
}

// check looks at the flags that do not depend on the game.
func (s *Shared) check() error {
	if s.given("time") && s.time <= 0 {
		return fault.BadInput("time must be above 0, not %v", s.time)
	}
	return fault.First(s.positive("workers", "strafes", "effort"), s.budget.Validate())
}

// rules returns the rules that the flags describe, for a question about one of
// these games. The first is its default.
func (s *Shared) rules(games ...plan.Game) (search.Rules, error) { return s.rulesOn(nil, games...) }

// rulesFor is rules for a course. Blocks can be played in either game.
func (s *Shared) rulesFor(c *search.Course) (search.Rules, error) {
	if c.Map != nil || c.Game != "" && !s.given("game") {
		return s.rulesOn(c.Map, c.OwnGame())
	}
	return s.rules(plan.Games()...)
}

// rulesOn is rules on a map, which may be nil. One of Quake 3 has rules and a gravity of its own.
func (s *Shared) rulesOn(m *plan.Map, games ...plan.Game) (search.Rules, error) {
	game, err := s.chooseGame(games)
	if err != nil {
		return search.Rules{}, err
	}
	rules := search.DefaultRules(game)
	if m.Game() == plan.Q3 {
		rules.Settings.Q3 = rules.Settings.Q3.Under(m.Q3.OwnRules())
	}
	if err := fault.First(s.applySettings(&rules.Settings), s.applyProfile(&rules.Profile, game)); err != nil {
		return rules, err
	}
	// Loading a map comes after a server's config, so only --set outranks it.
	if loaded := m.Adjust(rules.Settings); loaded != rules.Settings && !s.sets("g_gravity") {
		s.warn("the map sets its own g_gravity, %v, which is used in place of %v", loaded.Q3.Gravity, rules.Settings.Q3.Gravity)
		rules.Settings = loaded
	}
	if rules.Msec = cmp.Or(s.fixedMsec(), rules.Msec); s.given("msec") {
		rules.Msec = s.msec
	}
	if s.script {
		return rules, fault.First(rules.Validate(), results.CheckHLTAS(game), results.CheckScriptFrames(rules.Msec))
	}
	return rules, rules.Validate()
}

func (s *Shared) chooseGame(games []plan.Game) (plan.Game, error) {
	if !s.given("game") {
		if s.chosen = games[0]; s.given("rules") && slices.Contains(games, plan.Q3) {
			s.chosen = plan.Q3
		}
		return s.chosen, nil
	}
	game, err := fault.Choose("game", s.game, plan.Games())
	if err == nil && len(games) == 1 && game != games[0] {
		err = fault.BadInput("--game %s does not fit: this %s is for %s", game, s.flags.Name(), games[0])
	}
	s.chosen = game
	return game, err
}
