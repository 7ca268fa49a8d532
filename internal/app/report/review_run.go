package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/search/recorded"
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

// firstFew joins the start of a list.
func firstFew(words []string) string {
	const few = 5
	if len(words) > few {
		words = append(words[:few:few], "and more")
	}
	return strings.Join(words, "; ")
}

// uncountedTable has a row for each reason why a flight has no distance.
func (a *Review) uncountedTable() Table {
	t := Table{Title: "Flights that are not counted", Columns: []string{"flight", "why", "count", "at"}}
	add := func(kind string, flights []recorded.Uncounted) {
		var reasons []recorded.Break
		times := map[recorded.Break][]string{}
		for _, flight := range flights {
			if times[flight.Reason] == nil {
				reasons = append(reasons, flight.Reason)
			}
			times[flight.Reason] = append(times[flight.Reason], clockTime(flight.Seconds))
		}
		for _, reason := range reasons {
			t.AddRow(kind, string(reason), count(len(times[reason])), firstFew(times[reason]))
		}
	}
	add("jump", a.Run.Uncounted)
	add("no jump", a.Run.Others)
	if listed := len(a.Run.Uncounted) + len(a.Run.Others); listed < a.Run.UncountedJumps+a.Run.OtherFlights {
		t.Title += fmt.Sprintf(": the first %d of %d", listed, a.Run.UncountedJumps+a.Run.OtherFlights)
	}
	return t
}

func (a *Review) runNotes() []string {
	var notes, illegal, unexplained []string
	run := a.Run
	for _, setting := range run.IllegalSettings {
		illegal = append(illegal, fmt.Sprintf("%s %v (legal: %v)", setting.Name, setting.Value, setting.Legal))
	}
	if illegal != nil {
		notes = append(notes, "Settings that are not the legal ones for kreedz: "+strings.Join(illegal, ", ")+".")
	}
	for _, stretch := range run.Unexplained {
		unexplained = append(unexplained, fmt.Sprintf("%s at %s, frame %d", stretch.What, clockTime(stretch.Seconds), stretch.FirstFrame))
	}
	if unexplained != nil {
		notes = append(notes, fmt.Sprintf("%s that the physics does not explain: %s.", counted(run.UnexplainedSteps, "step"), firstFew(unexplained)),
			"Teleports, ladders, moving platforms, server plugins and lag all leave such steps.")
	}
	return append(notes, a.commandNotes()...)
}

// sectionTable leaves out the sections that lose nothing which can be seen without another run.
func (a *Review) sectionTable() Table {
	t := Table{Title: "Where the time went; compare shows more, against another run", Columns: []string{"section", "to", "seconds", "time", "lost to"}}
	time := 0.0
	for _, s := range a.Sections {
		time += s.Seconds
		if causes := describeLosses(s.Losses, 1, a.TimerSeconds/float64(a.TimerFrames)); causes != "" {
			t.AddRow(s.Name, position(s.To), figure(s.Seconds), clockTime(time), causes)
		}
	}
	return t
}
