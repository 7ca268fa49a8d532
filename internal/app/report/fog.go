package report

import (
	"fmt"
	"strings"

	"github.com/hopsolve/hopsolve/search"
)

// FOG is the answer to what each FOG leaves of a landing.
type FOG struct {
	Header
	Question search.FOGOptions `json:"question"`
	search.FOGResult
}

// NewFOG wraps a FOG table as an answer.
func NewFOG(options search.FOGOptions, result *search.FOGResult) *FOG {
	return &FOG{newHeader("fog", result.Trace.Plan), options, *result}
}

// Document has the table and the landing speeds at which the best FOG changes.
func (a *FOG) Document() Document {
	rows := Table{Columns: []string{"FOG", "speed", "jump speed", "height", "air frames", ""}}
	for _, row := range a.Rows {
		var remarks []string
		if row.FOG == a.BestFOG {
			remarks = append(remarks, "best")
		}
		if row.Capped {
			remarks = append(remarks, "cut by the speed cap")
		}
		rows.AddRow(count(row.FOG), figure(row.Speed), figure(row.JumpSpeed), figure(row.Height), count(row.AirFrames), strings.Join(remarks, ", "))
	}
	ranges := Table{Title: "Best FOG by landing speed", Columns: []string{"from", "to", "FOG"}}
	for _, r := range a.Ranges {
		ranges.AddRow(fmt.Sprintf("%.3f", r.FromSpeed), fmt.Sprintf("%.3f", r.ToSpeed), count(r.FOG))
	}
	return Document{
		Title:    fmt.Sprintf("Landing at %v with no keys held: FOG %d keeps most speed", a.Question.Speed, a.BestFOG),
		Subtitle: describeLanding(a.Question),
		Verdict:  Fact{"best FOG", count(a.BestFOG)},
		Tables:   []Table{rows, ranges},
	}
}

func describeLanding(o search.FOGOptions) string {
	return fmt.Sprintf("%s, stamina %.2f", describeGame(o.Rules), o.Stamina)
}
