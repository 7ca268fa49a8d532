package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// Comparison is the answer to where one run loses time against another.
type Comparison struct {
	Header
	Names [2]string `json:"runs"`
	*search.CompareResult
	// Starts are the seconds of each run that come before its clock.
	Starts [2]float64 `json:"clock_starts"`
	// Rival is set if the second run is a route that was found for the purpose. That is then the tape.
	Rival *Rival `json:"rival,omitempty"`

	// runs are not in a saved result.
	runs [2]*search.Run
}

// Rival says who plays such a route. Under luck it is a usual run, and Success the share of all that finish.
type Rival struct {
	search.Rules
	Success *float64 `json:"success,omitempty"`
	Ending
}

// BlankComparison tells a merge from a comparison.
func BlankComparison(asked Asked) Answer {
	if asked.Course != nil {
		return new(Improve)
	}
	return new(Comparison)
}

// NewComparison wraps one as an answer.
func NewComparison(names [2]string, runs [2]*search.Run, result *search.CompareResult) *Comparison {
	if names[0] == names[1] {
		names = [2]string{"the first " + names[0], "the second"}
	}
	a := &Comparison{Header: newHeader("compare", nil), Names: names, CompareResult: result, runs: runs}
	for i := 0; i < len(runs) && result.Timed; i++ {
		a.Starts[i] = runs[i].SecondsBeforeTimer()
	}
	if mine, theirs := runs[0].Settings.Q3.Rules, runs[1].Settings.Q3.Rules; mine != theirs {
		a.Warnings = append(a.Warnings, fmt.Sprintf("A is played under %s and B under %s, which may be the true cause of any difference.", cmp.Or(mine, q3.Plain), cmp.Or(theirs, q3.Plain)))
	}
	if !result.Timed && (runs[0].Timer != nil || runs[1].Timer != nil) {
		a.Warnings = append(a.Warnings, "Only one of the runs starts and stops the timer, so all of each is counted.")
	}
	if !result.Timed && max(result.StartsApart, result.EndsApart) > search.SamePlace {
		warning := fmt.Sprintf("The runs start %.0f units apart and end %.0f apart, so the first and the last section are not like for like.", result.StartsApart, result.EndsApart)
		if runs[0].Map == nil && runs[0].Boxes == nil {
			warning += " Give --map to count on its timer."
		}
		a.Warnings = append(a.Warnings, warning)
	}
	return a
}

// NewRivalry compares a run with a route.
func NewRivalry(name string, run *search.Run, options search.RouteOptions, route *search.RouteResult) (Answer, error) {
	runs, rival := [2]*search.Run{run, search.RunOf(route.Trace)}, "the route"
	result, err := search.Compare(runs[0], runs[1])
	if err != nil {
		return nil, err
	}
	if skill := options.Profile.Skill; skill != "" {
		rival = "a " + string(skill) + " player's route"
	}
	a := NewComparison([2]string{name, rival}, runs, result)
	a.setPlan(route.Trace.Plan)
	if a.Rival = (&Rival{Rules: options.Rules, Ending: endingOf(route.Work)}); route.RouteLuck != nil {
		a.Rival.Success = &route.Success
	}
	a.Warnings = append(a.Warnings, a.Rival.endingNotes()...)
	return a, nil
}

func (a *Comparison) seconds(frames float64) float64 { return frames * float64(a.Msec) / 1000 }

// signed formats a difference in seconds.
func signed(seconds float64) string {
	if seconds > 0 {
		return "+" + figure(seconds)
	}
	return figure(seconds)
}

// Document has the sections, and then what to practise.
func (a *Comparison) Document() Document {
	mine, theirs := a.Names[0], a.Names[1]
	d := Document{Title: fmt.Sprintf("%s and %s take the same time", mine, theirs), Subtitle: "from start to end", Notes: slices.Clone(a.Warnings)}
	d.Verdict = Fact{"the first run is", "as fast"}
	if gap := a.seconds(float64(a.Difference)); gap > 0 {
		d.Title = fmt.Sprintf("%s is %s s behind %s", mine, figure(gap), theirs)
		d.Verdict.Value = figure(gap) + " s behind"
	} else if gap < 0 {
		d.Title = fmt.Sprintf("%s is %s s ahead of %s", mine, figure(-gap), theirs)
		d.Verdict.Value = figure(-gap) + " s ahead"
	}
	if a.Timed {
		d.Subtitle = "on the timer"
	}
	for i, label := range [...]string{"A", "B"} {
		d.Facts = append(d.Facts, Fact{label, fmt.Sprintf("%s s, %s: %s", figure(a.seconds(float64(a.Times[i]))), counted(a.Times[i], "frame"), a.Names[i])})
	}
	if causes := a.describeLosses(a.allLosses(), 1); causes != "" {
		d.Facts = append(d.Facts, Fact{"A loses to", causes})
	}
	if causes := a.describeLosses(a.allLosses(), -1); causes != "" {
		d.Facts = append(d.Facts, Fact{"B loses to", causes})
	}
	if a.Rival != nil {
		d.Subtitle += "; " + describeRules(a.Rival.Rules)
	}
	if a.Rival != nil && a.Rival.Success != nil {
		d.Facts = append(d.Facts, Fact{"B finishes", "in " + percentage(*a.Rival.Success) + " of its runs, and this is a usual one"})
	}
	d.Tables = []Table{a.sectionTable(), a.practiceTable()}
	return d
}

func (a *Comparison) allLosses() (all []recorded.TimeLoss) {
	for _, s := range a.Sections {
		all = append(all, s.Losses...)
	}
	return all
}

func (a *Comparison) describeLosses(losses []recorded.TimeLoss, sign float64) string {
	return describeLosses(losses, sign, a.seconds(1))
}

// describeLosses adds up each cause, and names the few that go farthest in the direction of a sign.
func describeLosses(losses []recorded.TimeLoss, sign, frameSeconds float64) string {
	const most, leastSeconds = 3, 0.015
	var sums []recorded.TimeLoss
	for _, loss := range losses {
		at := slices.IndexFunc(sums, func(sum recorded.TimeLoss) bool { return sum.Cause == loss.Cause })
		if at < 0 {
			at, sums = len(sums), append(sums, recorded.TimeLoss{Cause: loss.Cause})
		}
		sums[at].Frames += sign * loss.Frames
	}
	slices.SortStableFunc(sums, func(a, b recorded.TimeLoss) int { return cmp.Compare(b.Frames, a.Frames) })
	var words []string
	for _, sum := range sums[:min(len(sums), most)] {
		if seconds := sum.Frames * frameSeconds; seconds >= leastSeconds {
			words = append(words, fmt.Sprintf("%s %s", sum.Cause, figure(seconds)))
		}
	}
	return strings.Join(words, ", ")
}

func (a *Comparison) sectionTable() Table {
	t := Table{Title: "Sections, in seconds", Columns: []string{"section", "to", "A", "B", "A - B", "in all", "the slower loses to"}}
	clock, behind := 0, 0
	for _, s := range a.Sections {
		period := Period{a.Starts[0] + a.seconds(float64(clock)), a.Starts[0] + a.seconds(float64(clock+s.Frames[0]))}
		clock, behind = clock+s.Frames[0], behind+s.Difference
		why := "-"
		if s.Difference != 0 {
			why = cmp.Or(a.describeLosses(s.Losses, float64(cmp.Compare(s.Difference, 0))), string(s.Cause))
		}
		t.addTimedRow(period, s.Name, position(s.To), figure(a.seconds(float64(s.Frames[0]))), figure(a.seconds(float64(s.Frames[1]))),
			signed(a.seconds(float64(s.Difference))), signed(a.seconds(float64(behind))), why)
	}
	return t
}

var remedies = map[recorded.Delay]string{
	recorded.Stop:        "keep moving",
	recorded.BadFOG:      "scroll as you land",
	recorded.OverCap:     "land slower, or spend a frame more on the ground",
	recorded.ExtraHop:    "make it in fewer hops",
	recorded.LongerLine:  "take a straighter line",
	recorded.WeakStrafes: "turn in step with the keys",
	recorded.Fell:        "make this jump safe",
	recorded.OtherWay:    "learn the other run's way",
	recorded.Bump:        "keep off the wall",
	recorded.Plodding:    "hop, or strafe as you run or climb",
}

func (a *Comparison) practiceTable() Table {
	t := Table{Title: "What to practise", Columns: []string{"costs", "cause", "section", "at", "place", "start from", "advice"}}
	for _, m := range a.Practice {
		t.addTimedRow(Period{a.Starts[0] + m.Seconds, a.Starts[0] + m.Until}, figure(a.seconds(m.Frames)), string(m.Cause), m.Section, clockTime(m.Seconds),
			position(m.At), position(m.From), remedies[m.Cause])
	}
	return t
}

func (a *Comparison) charts() []chart.Chart {
	behind := chart.Chart{
		Name: "behind", Title: "How far A is behind", Caption: "A is " + a.Names[0] + ", and B " + a.Names[1] + ". Where the line climbs, A loses time. The shades are the sections.",
		X: chart.Axis{Label: "seconds on A's clock"}, Y: chart.Axis{Label: "seconds", Include: []float64{0}}, Lines: []chart.Line{{Colour: chart.Orange}},
	}
	for _, gap := range a.Along {
		behind.Lines[0].Points = append(behind.Lines[0].Points, chart.Point{X: gap.Seconds, Y: gap.Behind})
	}
	for _, m := range a.Practice {
		at, _ := slices.BinarySearchFunc(a.Along, m.Until, func(gap recorded.Gap, seconds float64) int { return cmp.Compare(gap.Seconds, seconds) })
		behind.Labels = append(behind.Labels, chart.Label{At: behind.Lines[0].Points[min(at, len(a.Along)-1)], Text: string(m.Cause), Colour: chart.Red})
	}
	sections := chart.Chart{Name: "sections", Title: "A less B in each section", X: chart.Axis{Label: "seconds"}, Height: 80 + 24*float64(len(a.Sections))}
	clock := a.Times[0]
	for i, s := range slices.Backward(a.Sections) {
		if clock -= s.Frames[0]; i%2 == 1 {
			behind.Bands = append(behind.Bands, chart.Band{From: a.seconds(float64(clock)), To: a.seconds(float64(clock + s.Frames[0])), Colour: chart.Grid})
		}
		colour := chart.Red
		if s.Difference < 0 {
			colour = chart.Green
		}
		addRow(&sections, s.Name, a.seconds(float64(s.Difference)), colour)
	}
	return []chart.Chart{behind, sections}
}

// scene stands runs that have no world on the floors that they touch.
func (a *Comparison) scene() *scene.Scene {
	if a.runs[0] == nil {
		return nil
	}
	s := scene.OfPlan(a.runs[0].Plan)
	if s == nil {
		s = scene.OfFootprints(a.runs[0].Trace, a.runs[1].Trace)
	}
	for i, run := range a.runs {
		s.Runs = append(s.Runs, scene.Run{Name: a.Names[i], Frames: run.Frames, TimerStart: a.Starts[i], Whole: run})
	}
	return s
}
