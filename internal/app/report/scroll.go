package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// Scroll is the answer to what a wheel rhythm gives.
type Scroll struct {
	Header
	Question search.ScrollOptions `json:"question"`
	search.ScrollResult
	// TiedSpeeds are the landing speeds that are about equally good, if several are.
	TiedSpeeds []float64 `json:"tied_speeds,omitempty"`
}

// NewScroll wraps a wheel's odds as an answer.
func NewScroll(options search.ScrollOptions, result *search.ScrollResult) *Scroll {
	var likeliest *plan.Plan
	if result.Trace != nil {
		likeliest = result.Trace.Plan
	}
	a := &Scroll{Header: newHeader("scroll", likeliest), Question: options, ScrollResult: *result}
	if aims := a.bestAims(); len(aims) > 1 {
		for _, aim := range aims {
			a.TiedSpeeds = append(a.TiedSpeeds, aim.Speed)
		}
	}
	return a
}

// Document has the odds and the landing speeds to aim for.
func (a *Scroll) Document() Document {
	d := Document{
		Title:    fmt.Sprintf("Landing at %v with notches %s frames apart", a.Question.Speed, joinCounts(a.Question.Gaps, ", ")),
		Subtitle: describeLanding(a.Question.FOGOptions) + ", no keys held",
		Facts:    []Fact{{"expected speed", figure(a.ExpectedSpeed)}, {"missed jumps", percentage(a.Miss)}},
	}
	if a.Miss == 1 {
		d.Notes = []string{"A notch on every frame is a held button, which never jumps. Scroll more slowly."}
	} else {
		d.Facts = append(d.Facts, Fact{"land at", a.describeAim()})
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

// nearTie is a difference in expected speed, in units/s, that is lost in how
// exactly a player can time a wheel or hit a landing speed.
const nearTie = 1

// bestAims returns those within nearTie of the best, the slowest first. It returns
// none if faster is always better.
func (a *Scroll) bestAims() []search.Aim {
	best := slices.IndexFunc(a.Aims, func(aim search.Aim) bool { return aim.Speed == a.AimSpeed })
	if best < 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.Aims), func(aim search.Aim) bool { return aim.ExpectedSpeed < a.Aims[best].ExpectedSpeed-nearTie })
}

func (a *Scroll) describeAim() string {
	aims := a.bestAims()
	var speeds, expected []string
	for _, aim := range aims {
		speeds, expected = append(speeds, figure(aim.Speed)), append(expected, figure(aim.ExpectedSpeed))
	}
	switch len(aims) {
	case 0:
		return "any speed: faster is better"
	case 1:
		return speeds[0] + " or just under"
	default:
		return fmt.Sprintf("%s, or just under: a near tie, with %s expected", strings.Join(speeds, " or "), strings.Join(expected, " against "))
	}
}
