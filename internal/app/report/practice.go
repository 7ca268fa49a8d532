package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search"
)

// exercises word a change of each limit, from one value to another.
var exercises = map[string]string{
	"prestrafe":       "take off at %[2]v, not %[1]v: turn steadily through the run-up",
	"hop_prestrafe":   "take off at %[2]v, not %[1]v: keep more speed in the hop or the tap before",
	"strafes":         "make up to %[2]v strafes, not %[1]v",
	"efficiency":      "move the mouse more evenly, so that a strafe gains %[2]v%% of what it could, not %[1]v%%",
	"max_turn":        "turn faster: up to %[2]v° a frame, not %[1]v°",
	"max_turn_change": "reverse the mouse more sharply: by %[2]v° a frame, not %[1]v°",
	"overlap_ms":      "switch between A and D sooner: lose %[2]v ms each time, not %[1]v",
}

func changeTable(title string, changes []search.Change) Table {
	t := Table{Title: title, Columns: []string{"worth alone", "practise"}, Prose: true}
	for _, c := range slices.SortedStableFunc(slices.Values(changes), func(a, b search.Change) int { return cmp.Compare(b.Worth, a.Worth) }) {
		t.AddRow("+"+figure(c.Worth), fmt.Sprintf(exercises[c.Limit], c.From, c.To))
	}
	return t
}

// changeTables names each limit once, so that no advice has two values.
func changeTables(p *search.Practice) []Table {
	others := slices.DeleteFunc(slices.Clone(p.Limits), func(c search.Change) bool {
		return c.Worth < search.LeastWorth || slices.ContainsFunc(p.Changes, func(made search.Change) bool { return made.Limit == c.Limit })
	})
	return []Table{changeTable("What to change", p.Changes), changeTable("What would add more", others)}
}

func targetFact(p *search.Practice) Fact {
	verdict := fmt.Sprintf("%v is reached with %s: %s", p.Target, counted(len(p.Changes), "change"), figure(p.Distance))
	switch {
	case p.Distance < p.Target:
		verdict = fmt.Sprintf("%v is not reached: the best changes that were found give %s", p.Target, figure(p.Distance))
	case len(p.Changes) == 0:
		verdict = fmt.Sprintf("%v needs no change", p.Target)
	}
	return Fact{"target", verdict}
}

func (a *Jump) practiceTitle() string {
	return fmt.Sprintf("From a %s of %v to %v", a.Technique.Title(), cmp.Or(a.Question.Present, math.Round(a.Distance)), a.Question.Target)
}

// practiceDocument has the changes, and then the jump with them.
func (a *Jump) practiceDocument() Document {
	q, shown := a.Question, cmp.Or(a.Practice.Jump, &search.PractisedJump{JumpStats: a.JumpStats, Instructions: a.Instructions})
	strafes, steps := strafeTable(shown.StrafeRows), instructionTable(shown.Instructions)
	strafes.Title, steps.Title = "The strafes of the "+figure(shown.Distance), "What to do for the "+figure(shown.Distance)
	d := Document{
		Title:    a.practiceTitle(),
		Subtitle: describeRules(q.Rules),
		Facts:    []Fact{targetFact(a.Practice), {"now", figure(a.Distance)}},
		Tables:   append(changeTables(a.Practice), strafes, steps),
		Notes:    a.endingNotes(),
	}
	for _, fact := range speedFacts(shown.JumpStats) {
		d.Facts = append(d.Facts, Fact{fact.Label + " for the " + figure(shown.Distance), fact.Value})
	}
	d.Tables[0].Leads, d.Tables[len(d.Tables)-1].Leads = true, true
	if q.Present > 0 {
		d.Subtitle = describeGame(q.Rules) + ", a model player"
		d.Notes = append(d.Notes, fmt.Sprintf("Your habits are guessed: they are those of the model player whose jump is nearest %v, at %s. A review of your demo measures your own.", q.Present, figure(a.Distance)))
	}
	return d
}
