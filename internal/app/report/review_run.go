package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/plan"
)

// roundParts rounds to hundredths, so that the parts still add up to their
// rounded sum. The parts that were nearest to a half give way.
func roundParts(parts []float64) []float64 {
	rounded, errs, total := make([]float64, len(parts)), make([]float64, len(parts)), 0.0
	for i, part := range parts {
		rounded[i] = math.Round(100 * part)
		errs[i] = 100*part - rounded[i]
		total += errs[i]
	}
	for math.Abs(total) > 0.5 {
		step, i := 1.0, slices.Index(errs, slices.Max(errs))
		if total < 0 {
			step, i = -1, slices.Index(errs, slices.Min(errs))
		}
		rounded[i], errs[i], total = rounded[i]+step, errs[i]-step, total-step
	}
	for i := range rounded {
		rounded[i] /= 100
	}
	return rounded
}

func oddsList(odds []float64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(roundParts(odds)), "[]"), " ", ",")
}

// commands gives the run's figures in the flags of scroll and chain.
func (a *Review) commands() []string {
	run, commands := a.Run, []string{}
	game, speed := "", run.LandingSpeed
	if a.Focus != nil {
		for _, setting := range (plan.Settings{Game: plan.CS16, CS16: a.Focus.Settings}).Changed() {
			game += fmt.Sprintf(" --set %s=%v", setting.Name, setting.Value)
		}
		if a.Focus.Msec != plan.CS16.DefaultMsec() {
			game += fmt.Sprintf(" --msec %d", a.Focus.Msec)
		}
		if run.Hops == 0 {
			speed = a.Focus.MaxSpeed
		}
	}
	if run.Wheel != nil && speed > 0 {
		commands = append(commands, fmt.Sprintf("optimize scroll --gaps %s --notches %d --speed %.0f%s",
			joinCounts(run.Wheel.Gaps, ","), run.Wheel.Notches, speed, game))
	}
	if run.Hops > 0 {
		limit := func(degrees, least float64) float64 { return min(max(math.Ceil(10*degrees)/10, least), 90) }
		commands = append(commands, fmt.Sprintf("optimize chain --hops 5 --speed %.0f --odds %s --max-turn %v --max-turn-change %v%s",
			speed, oddsList(run.FOGOdds), limit(run.Turn.P95, 0.1), limit(run.TurnChange.P95, 0.1), game))
	}
	return commands
}

func (a *Review) runTable() Table {
	t, run := Table{Title: "The whole run", Columns: []string{"figure", "value"}}, a.Run
	if run.Hops > 0 {
		var odds []string
		for i, chance := range run.FOGOdds {
			if chance > 0 {
				odds = append(odds, fmt.Sprintf("FOG %d: %.0f%%", i+1, 100*chance))
			}
		}
		t.AddRow("FOG odds", fmt.Sprintf("%s (%s)", strings.Join(odds, ", "), counted(run.Hops, "hop")))
	}
	if run.CappedHops > 0 {
		t.AddRow("lost to the cap", fmt.Sprintf("%s, %s units/s each", counted(run.CappedHops, "hop"), figure(run.SpeedLostToCap/float64(run.CappedHops))))
	} else if run.Hops > 0 {
		t.AddRow("lost to the cap", "no hop")
	}
	if wheel := run.Wheel; wheel != nil {
		t.AddRow("wheel", fmt.Sprintf("%s of %d notches, %s frames apart", counted(wheel.Scrolls, "scroll"), wheel.Notches, joinCounts(wheel.Gaps, " ")))
	}
	if len(a.Jumps) > 0 {
		const spread = "median %.2f°, 95%% under %.2f°, most %.2f°"
		t.AddRow("turn in a frame", fmt.Sprintf(spread, run.Turn.Median, run.Turn.P95, run.Turn.Max))
		t.AddRow("change of turn", fmt.Sprintf(spread, run.TurnChange.Median, run.TurnChange.P95, run.TurnChange.Max))
	}
	return t
}

// firstFew joins the start of a list of that many things.
func firstFew(words []string, total int) string {
	const few = 5
	if total > len(words) || len(words) > few {
		words = append(words[:min(len(words), few)], "and more")
	}
	return strings.Join(words, "; ")
}

func (a *Review) runNotes() []string {
	var notes, illegal, uncounted, unexplained []string
	run := a.Run
	for _, setting := range run.IllegalSettings {
		illegal = append(illegal, fmt.Sprintf("%s %v (legal: %v)", setting.Name, setting.Value, setting.Legal))
	}
	if illegal != nil {
		notes = append(notes, "Settings that are not the legal ones for kreedz: "+strings.Join(illegal, ", ")+".")
	}
	for _, jump := range run.Uncounted {
		uncounted = append(uncounted, fmt.Sprintf("%s (%s)", clockTime(jump.Seconds), jump.Reason))
	}
	if uncounted != nil {
		notes = append(notes, fmt.Sprintf("%s broken off in the air, with no distance: %s.",
			counted(run.UncountedJumps, "jump"), firstFew(uncounted, run.UncountedJumps)))
	}
	for _, stretch := range run.Unexplained {
		unexplained = append(unexplained, fmt.Sprintf("%s at %s, frame %d", stretch.What, clockTime(stretch.Seconds), stretch.FirstFrame))
	}
	if unexplained != nil {
		notes = append(notes, fmt.Sprintf("%s that the physics does not explain: %s.", counted(run.UnexplainedSteps, "step"), firstFew(unexplained, 0)),
			"Teleports, ladders, moving platforms, server plugins and lag all leave such steps.")
	}
	if len(a.Commands) > 0 {
		notes = append(notes, "To plan with these hands:")
	}
	for _, command := range a.Commands {
		notes = append(notes, "  "+command)
	}
	return notes
}
