package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/search"
)

// addLuck turns the card of one run into that of a way of playing.
func (r *Route) addLuck(d *Document) {
	facts := []Fact{{"success", fmt.Sprintf("%s of %d runs", percentage(r.Success), r.Runs)}}
	if r.Success > 0 {
		facts = append(facts, Fact{"expected", fmt.Sprintf("%s s, give or take %s", r.seconds(r.ExpectedFrames), r.seconds(r.DeviationFrames))})
	}
	if deciding := r.Deciding(); deciding != nil && r.Blocker == nil {
		leg := r.Way[deciding[0]]
		facts = append(facts, Fact{"riskiest", fmt.Sprintf("step %d (%s) from %s, with a chance of %s", deciding[0]+1, leg.Action, position(leg.From), percentage(leg.Chance))})
	}
	shown := "a usual one"
	if r.Question.Draw != nil {
		shown = "the one with FOGs " + joinCounts(r.Question.Draw, " ")
	}
	if !r.Reached && r.Blocker == nil {
		d.Title, shown = "Route through "+r.Question.Course.Name, shown+", which falls"
	}
	if len(r.Way) > 0 {
		own := slices.DeleteFunc(d.Facts, func(f Fact) bool { return f.Label == "hardest" })
		d.Facts, d.Tables = slices.Concat(facts, []Fact{{"odds", describeOdds(r.Question.Odds)}, {"this run", shown}}, own), []Table{r.wayTable()}
		d.Notes = append(d.Notes, "Each flight gives the speed to land with. Full is all the gain there is; ease off and curve use up length, to land on the spot.")
	}
}

func (r *Route) seconds(frames float64) string {
	return figure(frames * float64(r.Question.Msec) / 1000)
}

func describeOdds(odds []float64) string {
	var parts []string
	for i, chance := range odds {
		if chance > 0 {
			parts = append(parts, fmt.Sprintf("FOG %d %.3g%%", i+1, 100*chance))
		}
	}
	return strings.Join(parts, ", ")
}

func (r *Route) wayTable() Table {
	t := Table{Columns: []string{"step", "do", "to", "stay under", "after FOG 1, or a run", "after FOG 2", "chance"}}
	run, played := r.timeline(), 0
	for i, leg := range r.Way {
		end := run.nearest(leg.To, played)
		t.Periods, played = append(t.Periods, run.period(played, end)), end
		most, after := "-", [...]string{"-", "-"}
		if leg.MostSpeed > 0 {
			most = fmt.Sprintf("%.0f", leg.MostSpeed)
		}
		for _, flight := range leg.Flights {
			if column := max(flight.FOG-1, 0); column < len(after) {
				after[column] = describeFlight(leg, flight)
			}
		}
		t.AddRow(count(i+1), leg.Action, position(leg.To), most, after[0], after[1], percentage(leg.Chance))
	}
	return t
}

func describeFlight(leg search.Leg, flight search.LegFlight) string {
	text := fmt.Sprintf("%.0f", flight.AimSpeed)
	if flight.FOG > 0 || strings.HasPrefix(leg.Action, "run and") {
		text += ", " + flight.Steer
	}
	if flight.Duck {
		text += ", duck"
	}
	return text
}

func (r *Route) addRating(d *Document) {
	lowest := fmt.Sprintf("none up to %s finishes half of its runs", r.Rating.Shown)
	if r.Rating.Undecided {
		lowest = fmt.Sprintf("not rated: cut short while planning for %s", r.Rating.Shown)
	} else if r.Rating.Lowest != "" {
		lowest = fmt.Sprintf("%s is the lowest that finishes half of its runs", r.Rating.Lowest)
	}
	skills := Table{Title: "By skill", Columns: []string{"skill", "success", "expected seconds"}}
	jumps := Table{Title: "The jumps that decide it, the worst first", Columns: []string{"skill", "from", "to", "chance", "what"}}
	for _, row := range r.Rating.Skills {
		expected := "-"
		if row.Success > 0 {
			expected = r.seconds(row.ExpectedFrames)
		}
		skills.AddRow(string(row.Skill), percentage(row.Success), expected)
		if b := row.Blocker; b != nil {
			jumps.AddRow(string(row.Skill), position(b.From), position(b.To), percentage(0), b.Why)
		}
		for _, leg := range row.Deciding {
			jumps.AddRow(string(row.Skill), position(leg.From), position(leg.To), percentage(leg.Chance), leg.Action)
		}
	}
	if len(d.Tables) > 0 && !r.Rating.Undecided {
		d.Tables[0].Title = "How a " + string(r.Rating.Shown) + " player goes"
	}
	d.Facts, d.Tables = append([]Fact{{"skill", lowest}}, d.Facts...), append([]Table{skills, jumps}, d.Tables...)
}
