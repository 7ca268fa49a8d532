package report

import "fmt"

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
	d.Verdict = Fact{"skill", lowest}
	d.Facts, d.Tables = append([]Fact{{"skill", lowest}}, d.Facts...), append([]Table{skills, jumps}, d.Tables...)
}
