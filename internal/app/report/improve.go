package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// Improve is the answer to how much faster a run can be.
type Improve struct {
	Header
	File     string                `json:"file"`
	Question search.ImproveOptions `json:"question"`
	// Merged names the further runs of a merge, and Fall is where a script fell, whose part before was taken.
	Merged []string      `json:"merged,omitempty"`
	Fall   *plan.Failure `json:"fall,omitempty"`
	*search.ImproveResult
	Ending
}

// NewImprove wraps a faster run as an answer.
func NewImprove(file string, fall *plan.Failure, options search.ImproveOptions, result *search.ImproveResult) *Improve {
	return (&Improve{newHeader("improve", result.Trace.Plan), file, options, nil, fall, result, endingOf(result.Work)}).withCautions()
}

// NewMerge wraps a run that was made of the fastest of several and some others.
func NewMerge(fastest string, others []string, options search.ImproveOptions, result *search.ImproveResult) *Improve {
	return (&Improve{newHeader("compare", result.Trace.Plan), fastest, options, others, nil, result, endingOf(result.Work)}).withCautions()
}

func (a *Improve) withCautions() *Improve {
	a.Warnings = append(a.Warnings, a.cautions()...)
	return a
}

// route is the new run alone.
func (a *Improve) route() *Route {
	return &Route{a.Header, a.Question.RouteOptions, a.RouteResult, a.Ending}
}

func (a *Improve) cautions() (notes []string) {
	if a.Fall != nil {
		notes = append(notes, fmt.Sprintf("The script fails in %s. Only its first %d frames were improved.", a.Fall, a.InputFrames))
	}
	for _, other := range a.WaysOnly {
		notes = append(notes, fmt.Sprintf("The input of %s does not play through on this server with these settings, so only its way was used.", a.Merged[other]))
	}
	if a.DepartsAt > 0 {
		notes = append(notes, fmt.Sprintf("From frame %d the run's input does not lead where it was recorded, so only its way was used. "+
			"A bot's file, checkpoints, a change of weapon, other settings and another version of the map all do that.", a.DepartsAt))
	}
	if a.OverProfile != "" {
		notes = append(notes, fmt.Sprintf("The run itself passes the limits of this search (%s), and so may the frames that are kept.", a.OverProfile))
	}
	return append(notes, a.route().cautions()...)
}

// Document says what was saved and where, and then has the route card.
func (a *Improve) Document() Document {
	route := a.route()
	d := route.Document()
	if d.Notes = a.cautions(); !a.Reached {
		return d
	}
	d.Title = fmt.Sprintf("A faster %s, on %s", a.File, a.Question.Course.Name)
	if a.Merged != nil {
		d.Title = fmt.Sprintf("The best of %s and %s, on %s", a.File, strings.Join(a.Merged, " and "), a.Question.Course.Name)
	}
	if a.Saved <= 0 {
		d.Title = fmt.Sprintf("Nothing faster than %s was found, on %s", a.File, a.Question.Course.Name)
	}
	if a.Saved <= 0 && a.Stop.CutShort() {
		d.Title = fmt.Sprintf("Stopped before any gain on %s, on %s", a.File, a.Question.Course.Name)
	}
	if to := slices.IndexFunc(d.Facts, func(f Fact) bool { return f.Label == "to" }); to >= 0 {
		d.Facts[to].Value = position(a.End)
	}
	facts := []Fact{
		{"saved", fmt.Sprintf("%s s, %s", figure(a.SavedSeconds), counted(a.Saved, "frame"))},
		{"before", fmt.Sprintf("%s s, %s", figure(a.InputSeconds), counted(a.InputFrames, "frame"))},
	}
	if a.InputTimerFrames > 0 {
		facts[1] = Fact{"timer before", route.duration(a.InputTimerFrames)}
	}
	d.Verdict, d.Tables[0].Title = facts[0], "The new run"
	d.Facts, d.Tables = slices.Concat(facts, d.Facts), slices.Insert(d.Tables, 0, a.stretchTable(route.timeline()))
	return d
}

// name is a stretch's own, or in a saved result that has none its number.
func (a *Improve) name(stretch int) string {
	return cmp.Or(a.Stretches[stretch].Name, count(stretch+1))
}

func (a *Improve) stretchTable(run timeline) Table {
	t := Table{Title: "Where the time was won", Columns: []string{"section", "to", "frames saved", "in all", "speed before", "speed now", "the slower lost to"}}
	total, first := 0, 0
	for i, s := range a.Stretches {
		if total += s.Saved; s.Frames > 0 {
			first = s.End - s.Frames
		}
		if s.Saved != 0 {
			t.addTimedRow(run.period(first, s.End), a.name(i), position(s.To), count(s.Saved), count(total), whole(s.InputSpeed), whole(s.Speed), cmp.Or(string(s.Cause), "-"))
		}
		first = s.End
	}
	return t
}

func (a *Improve) charts() []chart.Chart {
	charts := a.route().charts()
	if charts == nil || len(a.Stretches) == 0 {
		return charts
	}
	saved := chart.Chart{Name: "saved", Title: "Time saved in each section", X: chart.Axis{Label: "seconds"}, Height: 80 + 24*float64(len(a.Stretches))}
	for i, s := range slices.Backward(a.Stretches) {
		colour := chart.Green
		if s.Saved < 0 {
			colour = chart.Red
		}
		addRow(&saved, a.name(i), float64(s.Saved*a.Question.Msec)/1000, colour)
	}
	return slices.Insert(charts, 0, saved)
}
