package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/bounce"
)

// Overbounce is the answer to what one drop does.
type Overbounce struct {
	Header
	Question search.OverbounceOptions `json:"question"`
	search.OverbounceResult
	Ending
}

// NewOverbounce wraps the verdict on a drop as an answer.
func NewOverbounce(options search.OverbounceOptions, result *search.OverbounceResult) *Overbounce {
	var best *plan.Plan
	if result.Best != nil {
		best = result.Best.Trace.Plan
	}
	return &Overbounce{newHeader("overbounce", best), options, *result, endingOf(result.Work)}
}

// Document gives the verdicts, the best plan, and what to change.
func (a *Overbounce) Document() Document {
	d := Document{Title: fmt.Sprintf("A drop of %v units", a.Question.Height), Subtitle: describeFall(a.Question.Fall)}
	for _, verdict := range a.Verdicts {
		d.Facts = append(d.Facts, Fact{verdict.Name(), describeVerdict(verdict)})
	}
	d.Facts = slices.Insert(d.Facts, 0, Fact{"overbounces", a.describeWays()})
	works := slices.ContainsFunc(a.Verdicts, func(v bounce.Verdict) bool { return v.Works && !v.Sticky })
	switch {
	case a.Best != nil:
		d.Facts = append(d.Facts, Fact{"best " + string(a.Question.Objective), fmt.Sprintf("%s, by %s", figure(*a.Value), a.Best.Bounce.Way)})
		d.Tables = append(d.Tables, a.stages())
	case !works:
		d.Notes = append(d.Notes, "This drop does not overbounce from this resting offset, so there is no plan.")
	case a.Question.Objective == objectives.Height && a.Question.Settings.Q3.Overclip == 1:
		d.Notes = append(d.Notes, "With overclip 1 there is no vertical overbounce, so there is no plan for height.")
	}
	for _, verdict := range a.Verdicts {
		if verdict.Works && verdict.Sticky != works {
			d.Tables = append(d.Tables, outcomeTable(verdict))
			if verdict.Sticky {
				middle := (verdict.Offsets[0] + verdict.Offsets[1]) / 2
				d.Notes = append(d.Notes, fmt.Sprintf("For a plan by %s, add --offset %.4f.", verdict.Name(), middle))
			}
		}
	}
	if len(d.Tables) > 0 {
		d.Notes = append(d.Notes, "A jump in the frame after the landing cancels the bounce. So do friction at a crawl and anything "+
			"that breaks the fall. A jump after the bounce keeps the speed.")
	}
	d.Tables = append(d.Tables, a.nearest())
	d.Notes = append(d.Notes, a.endingNotes()...)
	return d
}

func (a *Overbounce) describeWays() string {
	var ways, sticky []string
	for _, v := range a.Verdicts {
		if v.Works && v.Sticky {
			sticky = append(sticky, v.Name())
		} else if v.Works {
			ways = append(ways, v.Name())
		}
	}
	switch {
	case ways != nil:
		return "yes, by " + strings.Join(ways, " or ")
	case sticky != nil:
		return "only just after another overbounce, by " + strings.Join(sticky, " or ")
	default:
		return "no"
	}
}

func describeVerdict(v bounce.Verdict) string {
	switch {
	case !v.Works:
		return "no"
	case v.Sticky:
		return fmt.Sprintf("yes, from resting offsets %s to %s", thin(v.Offsets[0]), thin(v.Offsets[1]))
	default:
		return fmt.Sprintf("yes, at %s units/s after %s, margin %s", whole(v.Bounce.Impact), counted(v.Bounce.Frames, "frame"), thin(v.Bounce.Margin))
	}
}

// stages shows the plan's state at the end of each of its parts.
func (a *Overbounce) stages() Table {
	table := Table{Title: "The plan, at the end of each stage", Columns: []string{"stage", "frame", "x", "height", "horizontal", "vertical"}}
	best, last := a.Best, len(a.Best.Trace.States)-1
	add := func(stage string, frame int) {
		s := best.Trace.Before(frame + 1)
		table.AddRow(stage, count(frame+1), figure(float64(s.Origin.X)), figure(float64(s.Origin.Z)-q3.RestHeight),
			figure(s.Velocity.Horizontal()), whole(float64(s.Velocity.Z)))
	}
	add("approach", best.TakeOffFrame-1)
	add("fall", best.LandingFrame)
	add("bounce", best.LandingFrame+1)
	if a.Question.Objective == objectives.Height {
		add("rise", last)
	} else {
		add("jump", last)
	}
	return table
}

func outcomeTable(v bounce.Verdict) Table {
	table := Table{Title: "The frame after the landing, by " + v.Name(), Columns: []string{"speed", "key", "kind", "horizontal", "vertical"}}
	for _, o := range v.Outcomes {
		table.AddRow(fmt.Sprint(o.Speed), string(o.Key), string(o.Kind), whole(o.Horizontal), whole(o.Vertical))
	}
	return table
}

func (a *Overbounce) nearest() Table {
	table := Table{Title: "Nearest whole heights", Columns: []string{"where", "below", "above", "or this height at msec"}}
	add := func(what string, heights bounce.Neighbours, msec string) {
		cell := func(height int) string {
			if height == 0 {
				return "-"
			}
			return count(height)
		}
		table.AddRow(what, cell(heights.Below), cell(heights.Above), msec)
	}
	for _, other := range a.Alternatives {
		lengths := strings.ReplaceAll(strings.Trim(fmt.Sprint(other.Msec), "[]"), " ", ", ")
		add(string(other.Way)+" works", other.Heights, lengths)
	}
	add("safe from go and jump", a.Safe, "")
	add("safe from sticky ones too", a.SafeSticky, "")
	return table
}
