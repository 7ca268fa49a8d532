package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// Jumpbug is the answer to which drops allow one.
type Jumpbug struct {
	Header
	Question search.JumpbugOptions `json:"question"`
	search.JumpbugResult
	Ending
}

// NewJumpbug wraps the drops as an answer.
func NewJumpbug(options search.JumpbugOptions, result *search.JumpbugResult) *Jumpbug {
	var best *plan.Plan
	if result.Trace != nil {
		best = result.Trace.Plan
	}
	return &Jumpbug{newHeader("jumpbug", best), options, *result, endingOf(result.Work)}
}

var jumpbugWays = []string{"go", "jump", "ducktap"}

// Document lists the heights of each way off a ledge.
func (a *Jumpbug) Document() Document {
	d := Document{Title: fmt.Sprintf("Drops up to %d units that allow a jumpbug", a.Question.MaxHeight), Subtitle: describeGame(a.Question.Rules)}
	if a.Question.MaxHeight == 0 {
		d.Title = fmt.Sprintf("A jumpbug from a drop of %v units", a.Question.Height)
	}
	var ways []string
	for i, heights := range [...][]float64{a.Go, a.Jump, a.DuckTap} {
		table := Table{
			Title:   [...]string{"Go: walk off the ledge", "Jump: jump off the ledge", "Duck tap: tap duck at its edge"}[i],
			Columns: []string{"height", "frames", "fall speed", "damage spared", "margin"},
		}
		for _, row := range a.Rows {
			if row.Way == jumpbugWays[i] {
				table.AddRow(fmt.Sprint(row.Height), count(row.Frames), whole(row.FallSpeed), fmt.Sprint(row.Damage), thin(row.Margin))
			}
		}
		found := soFar(counted(len(heights), "height"), a.CutShort)
		if a.Question.MaxHeight == 0 {
			found = [...]string{"does not work", "works"}[len(heights)]
		}
		if d.Facts, d.Tables = append(d.Facts, Fact{jumpbugWays[i], found}), append(d.Tables, table); len(heights) > 0 {
			ways = append(ways, [...]string{"walking off", "jumping off", "a duck tap"}[i])
		}
	}
	if d.Verdict = (Fact{"found", soFar(counted(len(a.Rows), "drop"), a.CutShort)}); a.Question.MaxHeight == 0 {
		d.Verdict = Fact{"it works", "no"}
	}
	if a.Question.MaxHeight == 0 && ways != nil {
		d.Verdict.Value = "yes, by " + strings.Join(ways, " or ")
	}
	d.Notes = append([]string{
		"Hold duck in the fall. In the last of the frames, let go of it and jump.",
		"Margin is how far inside the 2 units that frame starts. Under 0.01 it may fail on a floor at another height, or in another build of the game.",
		"The player starts rested. Leaving the ledge ducked works from 18 units higher.",
	}, listNotes(a.CutShort)...)
	return d
}

func (a *Jumpbug) charts() []chart.Chart {
	if a.Question.MaxHeight == 0 {
		return traceCharts(a.replay())
	}
	strip := chart.Chart{
		Name: "heights", Title: "Heights that allow a jumpbug", Height: 160, Y: chart.Axis{Names: jumpbugWays},
		X:      chart.Axis{Label: "height of the drop", Include: []float64{0, float64(a.Question.MaxHeight)}},
		Legend: []chart.Key{{Text: "a landing would hurt", Colour: chart.Orange}, {Text: "it would not", Colour: chart.Blue}},
	}
	for _, row := range a.Rows {
		colour := chart.Blue
		if row.Damage > 0 {
			colour = chart.Orange
		}
		addTick(&strip, row.Height, slices.Index(jumpbugWays, row.Way), colour)
	}
	return []chart.Chart{strip}
}

func (a *Jumpbug) moreFigures() Cells {
	return Cells{{"go_count", count(len(a.Go))}, {"jump_count", count(len(a.Jump))}, {"ducktap_count", count(len(a.DuckTap))}}
}
