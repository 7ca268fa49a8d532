package report

import (
	"fmt"

	"github.com/hopsolve/hopsolve/search"
)

// exercises word a change of each limit, from one value to another.
var exercises = map[string]string{
	"prestrafe":       "prestrafe to %[2]v, not %[1]v",
	"hop_prestrafe":   "take off at %[2]v, not %[1]v",
	"strafes":         "make %[2]v strafes, not %[1]v",
	"efficiency":      "turn steadily enough to gain %[2]v%% of the most, not %[1]v%%",
	"max_turn":        "turn up to %[2]v° a frame, not %[1]v°",
	"max_turn_change": "reverse the mouse more sharply: by %[2]v° a frame, not %[1]v°",
	"overlap_ms":      "overlap A and D for %[2]v ms, not %[1]v",
}

func changeTable(title string, changes []search.Change) Table {
	t := Table{Title: title, Columns: []string{"worth alone", "practise"}}
	for _, c := range changes {
		t.AddRow("+"+figure(c.Worth), fmt.Sprintf(exercises[c.Limit], c.From, c.To))
	}
	return t
}

// addPractice puts the way to a target first.
func addPractice(d *Document, p *search.Practice) {
	verdict := fmt.Sprintf("%v: %s with the %s below", p.Target, figure(p.Distance), counted(len(p.Changes), "change"))
	switch {
	case p.Distance < p.Target:
		verdict = fmt.Sprintf("%v: no one or two changes were found to reach it, and the best give %s", p.Target, figure(p.Distance))
	case len(p.Changes) == 0:
		verdict = fmt.Sprintf("%v: within these limits already", p.Target)
	}
	d.Facts = append(d.Facts, Fact{"target", verdict})
	d.Tables = append([]Table{changeTable("What to change", p.Changes), changeTable("The most that each could add", p.Limits)}, d.Tables...)
}
