package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

const (
	// leastHopsForOdds is the fewest whose FOGs are passed on as odds. A FOG that
	// never came in 20 hops may still have a chance of one in seven.
	leastHopsForOdds = 20
	suggestedHops    = 5
	// A view that turns, or changes its turn, by under leastSuggestedTurn degrees a frame
	// was not strafing, and as a limit that may leave no plan at all.
	leastSuggestedTurn, mostSuggestedTurn = 0.3, 90
)

// suggestion is a recording's figures as the options of other questions.
type suggestion struct {
	run   recorded.Run
	jumps int
	rules search.Rules
	speed float64
}

// suggest gives the run's figures in the flags of scroll and chain, and says what
// each rests on. It leaves out a command that would be refused.
func (a *Review) suggest() (commands, basis []string) {
	commands = []string{}
	if a.Focus == nil {
		return commands, nil
	}
	s := suggestion{run: a.Run, jumps: len(a.Jumps) + a.Run.UncountedJumps, rules: search.DefaultRules(plan.CS16), speed: a.Run.LandingSpeed}
	s.rules.Settings.CS16, s.rules.Msec = a.Focus.Settings, a.Focus.Msec
	basis = []string{"The speed rests on the landing before " + counted(a.Run.Hops, "hop") + "."}
	if a.Run.Hops == 0 {
		s.speed, basis[0] = a.Focus.MaxSpeed, "The speed rests on the top speed of 1 jump, since there is no hop."
	}
	if safe := a.Focus.SpeedCap - objectives.CapMargin; a.Focus.SpeedCap > 0 && s.speed > safe {
		basis = append(basis, fmt.Sprintf("It was %s, and is lowered so that the speed cap cuts no first jump.", figure(s.speed)))
		s.speed = safe
	}
	// Rounding up could take a landing that was under the speed cap over it.
	s.speed = math.Floor(100*s.speed) / 100
	for _, ask := range []func() (string, []string){s.scroll, s.chain} {
		if command, rests := ask(); command != "" {
			commands, basis = append(commands, command+s.gameFlags()), append(basis, rests...)
		}
	}
	if len(commands) == 0 {
		return commands, nil
	}
	return commands, basis
}

func (s suggestion) gameFlags() (flags string) {
	for _, setting := range s.rules.Settings.Changed() {
		flags += fmt.Sprintf(" --set %s=%v", setting.Name, setting.Value)
	}
	if s.rules.Msec != plan.CS16.DefaultMsec() {
		flags += fmt.Sprintf(" --msec %d", s.rules.Msec)
	}
	return flags
}

func (s suggestion) scroll() (command string, basis []string) {
	rhythm := s.run.Wheel
	if rhythm == nil || s.speed == 0 {
		return "", nil
	}
	options := search.ScrollOptions{FOGOptions: search.NewFOGOptions(s.rules, s.speed), Wheel: search.Wheel{Gaps: rhythm.Gaps, Notches: rhythm.Notches}}
	if options.Validate() != nil {
		return "", nil
	}
	return fmt.Sprintf("optimize scroll --gaps %s --notches %d --speed %v", joinCounts(rhythm.Gaps, ","), rhythm.Notches, s.speed),
		[]string{"The wheel's rhythm rests on " + counted(rhythm.Scrolls, "scroll") + "."}
}

func (s suggestion) chain() (command string, basis []string) {
	if s.run.Hops == 0 {
		return "", nil
	}
	options := search.NewChainOptions(s.rules, suggestedHops, s.speed)
	command = fmt.Sprintf("optimize chain --hops %d --speed %v", suggestedHops, s.speed)
	tooFew := fmt.Sprintf("FOG odds need %d hops, and this has %d, so ", leastHopsForOdds, s.run.Hops)
	switch {
	case s.run.Hops >= leastHopsForOdds:
		options.Odds = roundParts(s.run.FOGOdds)
		command += " --odds " + strings.ReplaceAll(strings.Trim(fmt.Sprint(options.Odds), "[]"), " ", ",")
		// This is the 95% margin of a share near a half, where it is widest.
		margin := math.Ceil(100 / math.Sqrt(float64(s.run.Hops)))
		basis = []string{fmt.Sprintf("The FOG odds rest on %d hops, so each may be off by %v in 100.", s.run.Hops, margin)}
	case s.run.Wheel != nil:
		options.Odds, _ = search.Wheel{Gaps: s.run.Wheel.Gaps}.Odds(s.rules.Settings.CS16.AutoBunnyHopping > 0)
		command += " --gaps " + joinCounts(s.run.Wheel.Gaps, ",")
		basis = []string{tooFew + "chain takes them from the wheel's rhythm."}
	default:
		basis = []string{tooFew + "chain picks the best FOGs, which no player can."}
	}
	if min(s.run.Turn.P95, s.run.TurnChange.P95) >= leastSuggestedTurn {
		limit := func(degrees float64) float64 { return min(math.Ceil(10*degrees)/10, mostSuggestedTurn) }
		options.Profile = objectives.NewProfile(objectives.Human)
		options.Profile.MaxTurn, options.Profile.MaxTurnChange = limit(s.run.Turn.P95), limit(s.run.TurnChange.P95)
		command += fmt.Sprintf(" --max-turn %v --max-turn-change %v", options.Profile.MaxTurn, options.Profile.MaxTurnChange)
		basis = append(basis, "The turn limits rest on "+counted(s.jumps, "jump")+".")
	}
	if options.Validate() != nil {
		return "", nil
	}
	return command, basis
}

// commandNotes suggests afresh, since an older saved review has rounder commands.
func (a *Review) commandNotes() []string {
	commands, basis := a.suggest()
	if len(commands) == 0 {
		return nil
	}
	for i, command := range commands {
		commands[i] = "  " + command
	}
	return slices.Concat([]string{"To plan with these hands:"}, commands, basis)
}
