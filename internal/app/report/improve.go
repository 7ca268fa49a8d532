package report

import (
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/search"
)

// Improve is the answer to how much faster a run can be.
type Improve struct {
	Header
	File     string                `json:"file"`
	Question search.ImproveOptions `json:"question"`
	*search.ImproveResult
	Ending
}

// NewImprove wraps a faster run as an answer.
func NewImprove(file string, options search.ImproveOptions, result *search.ImproveResult) *Improve {
	a := &Improve{newHeader("improve", result.Trace.Plan), file, options, result, endingOf(result.Work)}
	a.Warnings = append(a.Warnings, a.cautions()...)
	return a
}

// route is the new run alone.
func (a *Improve) route() *Route {
	return &Route{a.Header, a.Question.RouteOptions, a.RouteResult, a.Ending}
}

func (a *Improve) cautions() (notes []string) {
	if a.DepartsAt > 0 {
		notes = append(notes, fmt.Sprintf("From frame %d the run's input does not lead where it was recorded, so only its way was used. "+
			"Checkpoints, a change of weapon, other settings and another version of the map all do that.", a.DepartsAt))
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
	stretches := Table{Title: "Where the time was won", Columns: []string{"stretch", "to", "frames before", "frames now", "saved", "in all", "speed before", "speed now"}}
	var last search.Stretch
	if a.InputTimerFrames > 0 && a.TimerFrames > 0 {
		last.InputEnd, last.End = a.InputFrames-a.InputTimerFrames, a.Frames-a.TimerFrames
	}
	total := 0
	run := route.timeline()
	for i, s := range a.Stretches {
		total += s.Saved
		stretches.Periods = append(stretches.Periods, run.period(last.End, s.End))
		stretches.AddRow(count(i+1), position(s.To), fmt.Sprintf("%d-%d", last.InputEnd, s.InputEnd), fmt.Sprintf("%d-%d", last.End, s.End),
			count(s.Saved), count(total), whole(s.InputSpeed), whole(s.Speed))
		last = s
	}
	d.Tables[0].Title = "The new run"
	d.Facts, d.Tables = slices.Concat(facts, d.Facts), slices.Insert(d.Tables, 0, stretches)
	return d
}

func (a *Improve) charts() []chart.Chart {
	charts := a.route().charts()
	if charts == nil || len(a.Stretches) == 0 {
		return charts
	}
	saved := chart.Chart{Name: "saved", Title: "Frames saved in each stretch", X: chart.Axis{Label: "stretch"}, Y: chart.Axis{Label: "frames"}}
	for i, s := range a.Stretches {
		colour := chart.Green
		if s.Saved < 0 {
			colour = chart.Red
		}
		addBar(&saved, count(i+1), float64(s.Saved), colour, count(s.Saved))
	}
	return slices.Insert(charts, 0, saved)
}
