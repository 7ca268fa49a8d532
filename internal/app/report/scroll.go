package report

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// Scroll is the answer to what a wheel rhythm gives.
type Scroll struct {
	Header
	Question search.ScrollOptions `json:"question"`
	search.ScrollResult
}

// NewScroll wraps a wheel's odds as an answer.
func NewScroll(options search.ScrollOptions, result *search.ScrollResult) *Scroll {
	var likeliest *plan.Plan
	if result.Trace != nil {
		likeliest = result.Trace.Plan
	}
	return &Scroll{newHeader("scroll", likeliest), options, *result}
}

// Document has the odds and the landing speeds to aim for.
func (a *Scroll) Document() Document {
	d := Document{
		Title:    fmt.Sprintf("Landing at %v with notches %s frames apart", a.Question.Speed, joinCounts(a.Question.Gaps, ", ")),
		Subtitle: describeLanding(a.Question.FOGOptions) + ", no keys held",
		Facts:    []Fact{{"expected speed", figure(a.ExpectedSpeed)}, {"missed jumps", percentage(a.Miss)}},
	}
	switch {
	case a.Miss == 1:
		d.Notes = []string{"A notch on every frame is a held button, which never jumps. Scroll more slowly."}
	case a.AimSpeed == 0:
		d.Facts = append(d.Facts, Fact{"land at", "any speed: faster is better"})
	default:
		d.Facts = append(d.Facts, Fact{"land at", figure(a.AimSpeed) + " or just under"})
	}
	odds := Table{Columns: []string{"FOG", "odds", "speed"}}
	for i, chance := range a.FOGOdds {
		odds.AddRow(count(i+1), percentage(chance), figure(a.FOGSpeeds[i]))
	}
	aims := Table{Title: "Landing speeds to aim for", Columns: []string{"land at", "under the cap from FOG", "expected speed", "slowest jump"}}
	for _, aim := range a.Aims {
		aims.AddRow(figure(aim.Speed), count(aim.FOG), figure(aim.ExpectedSpeed), figure(aim.WorstSpeed))
	}
	d.Tables = []Table{odds, aims}
	return d
}
