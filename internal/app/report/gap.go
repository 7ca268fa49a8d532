package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// Gap is the answer to whether a gap can be crossed.
type Gap struct {
	Header
	Question search.GapOptions `json:"question"`
	search.GapResult
	Ending
}

// NewGap wraps the verdicts on a gap as an answer.
func NewGap(options search.GapOptions, result *search.GapResult) *Gap {
	var best *plan.Plan
	if result.Trace != nil {
		best = result.Trace.Plan
	}
	return &Gap{newHeader("gap", best), options, *result, endingOf(result.Work)}
}

// Document has a table for a human and one for a machine.
func (a *Gap) Document() Document {
	d := Document{Title: a.title(), Subtitle: describeRules(a.Question.Rules)}
	human, humanCrosses := a.table("For a human", func(t search.GapTechnique) search.Attempt { return t.Human })
	machine, machineCrosses := a.table("For a machine", func(t search.GapTechnique) search.Attempt { return t.TAS })
	d.Facts, d.Tables = []Fact{{"human", humanCrosses}, {"machine", machineCrosses}}, []Table{human, machine}
	switch d.Verdict = (Fact{"can be crossed", "no way was found"}); {
	case slices.ContainsFunc(a.Techniques, func(row search.GapTechnique) bool { return row.Human.Verdict == search.Possible }):
		d.Verdict.Value = "yes, by " + humanCrosses
	case a.verdict() == search.Possible:
		d.Verdict.Value = "by a machine: " + machineCrosses
	case a.verdict() == search.Impossible:
		d.Verdict.Value = "not by these techniques"
	}
	if a.Lowest != nil {
		d.Facts = append(d.Facts, Fact{"skill", fmt.Sprintf("%s is the lowest found to cross, by %s", a.Lowest.Skill, a.Lowest.Technique)})
	} else if a.CutShort {
		d.Facts = append(d.Facts, Fact{"skill", noVerdict})
	}
	for _, row := range a.Techniques {
		d.Notes = append(d.Notes, trickNotes(row.Name, cmp.Or(row.TAS.Trick, row.Human.Trick))...)
		if tier := a.tier(row); tierCell(tier) == "" && tier.Note != "" && !slices.Contains(d.Notes, tierNotes(tier)[0]) {
			d.Notes = append(d.Notes, tierNotes(tier)...)
		}
		if row.Name == objectives.HopRunUp {
			d.Notes = append(d.Notes, hopsNote(row))
		}
		if row.Name != a.Technique {
			continue
		}
		switch {
		case row.Verdict == search.Possible:
			d.Facts = append(d.Facts, Fact{"plan", fmt.Sprintf("%s, with %s to spare", row.Name, figure(row.Slack))})
			steps := instructionTable(a.Instructions)
			steps.Title += " for the " + string(row.Name)
			d.Tables = append(d.Tables, steps)
		case a.CutShort:
			d.Facts = append(d.Facts, Fact{"best try so far", string(row.Name)})
		case row.Slack >= 0:
			d.Facts = append(d.Facts, Fact{"best try", fmt.Sprintf("%s, which crosses a wider gap but does not land safely on this one", row.Name)})
		default:
			d.Facts = append(d.Facts, Fact{"best try", fmt.Sprintf("%s, %s short", row.Name, figure(-row.Slack))})
		}
	}
	if a.Technique == "" && !a.CutShort {
		d.Notes = append(d.Notes, "No jump was found that comes down on the far platform at any width, so there is no plan.")
	}
	if a.Question.RunUp > 0 {
		d.Notes = append(d.Notes, "Only the platform's depth is limited, so a plan may run up far along its edge.")
	}
	d.Notes = append(d.Notes, "A bound covers only its own technique, and proves nothing of other ways across, which route looks for. "+
		"Unknown means that no plan was found, and no proof either.")
	d.Notes = append(d.Notes, a.endingNotes()...)
	return d
}

// verdict is impossible only if that of every technique is.
func (a *Gap) verdict() search.Verdict {
	for _, verdict := range [...]search.Verdict{search.Possible, search.Unknown} {
		if slices.ContainsFunc(a.Techniques, func(row search.GapTechnique) bool { return row.Verdict == verdict }) {
			return verdict
		}
	}
	return search.Impossible
}

// tier rates a row afresh, since an older saved result has a tier under any settings.
func (a *Gap) tier(row search.GapTechnique) objectives.Tier {
	if row.FlatDistance == 0 {
		return objectives.Tier{}
	}
	return tierOf(&search.JumpResult{Technique: row.Name, JumpStats: objectives.JumpStats{Distance: row.FlatDistance}}, a.Question.Rules)
}

func hopsNote(row search.GapTechnique) string {
	counted := func(a search.Attempt) string {
		if a.Hops == 0 {
			return "no plan"
		}
		return fmt.Sprintf("%d hops", a.Hops)
	}
	return fmt.Sprintf("hops gathers speed over the run-up, and more hops would add to its slack. A human has %s, and a machine %s.", counted(row.Human), counted(row.TAS))
}

func (a *Gap) title() string {
	q := a.Question
	parts := []string{fmt.Sprintf("Gap of %v", q.Width)}
	if q.Drop > 0 {
		parts = append(parts, fmt.Sprintf("with a ledge of %v", q.Drop))
	}
	switch {
	case q.Height > 0:
		parts = append(parts, fmt.Sprintf("%v up", q.Height))
	case q.Height < 0:
		parts = append(parts, fmt.Sprintf("%v down", -q.Height))
	}
	if q.Angle != 0 {
		parts = append(parts, fmt.Sprintf("turned %v°", q.Angle))
	}
	if q.RunUp != 0 {
		parts = append(parts, fmt.Sprintf("with %v of run-up", q.RunUp))
	}
	return strings.Join(parts, ", ")
}

// table also returns which techniques cross.
func (a *Gap) table(title string, attempt func(search.GapTechnique) search.Attempt) (Table, string) {
	t := Table{Title: title, Columns: []string{"jump", "verdict", "slack", "least prestrafe", "fewest strafes", "bound", "like a flat", "tier"}}
	var crossing, disproved []string
	for _, row := range a.Techniques {
		try := attempt(row)
		slack, prestrafe, strafes, bound, like := "-", "-", "-", "-", "-"
		// A hurried plan that falls short says nothing of how far the technique does.
		if try.Slack > -a.Question.Width && (try.Verdict == search.Possible || !a.CutShort) {
			slack = figure(try.Slack)
		}
		if try.Verdict == search.Possible {
			crossing = append(crossing, string(row.Name))
		}
		if try.LeastPrestrafe != nil && try.FewestStrafes != nil {
			prestrafe, strafes = figure(*try.LeastPrestrafe), count(*try.FewestStrafes)
		}
		if try.Verdict == search.Impossible {
			disproved = append(disproved, string(row.Name))
		}
		if try.Bound > 0 {
			bound = figure(try.Bound)
		}
		if try.Bound > 0 && row.FlatDistance > 0 {
			like = figure(row.FlatDistance)
		}
		t.AddRow(string(row.Name), string(try.Verdict), slack, prestrafe, strafes, bound, like, strings.Trim(describeTier(a.tier(row)), " ()"))
	}
	if len(disproved) == len(a.Techniques) {
		return t, "impossible by " + strings.Join(disproved, ", ")
	}
	switch {
	case crossing == nil && a.CutShort:
		return t, noVerdict
	case crossing == nil:
		return t, "no technique found"
	case a.CutShort:
		return t, strings.Join(crossing, ", ") + " so far"
	}
	return t, strings.Join(crossing, ", ")
}
