package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search"
)

// practiceTable lists the steps that lose most runs, and the jumps that lose most time.
func (r *Route) practiceTable() Table {
	const most, leastLoss, leastSeconds = 3, 0.005, 0.5
	t, run := Table{Title: "What to practise", Columns: []string{"step", "why", "study it with"}}, r.timeline()
	add := func(i int, why string) {
		first := 0
		if i > 0 {
			first = r.Way[i-1].EndFrame
		}
		t.addTimedRow(run.period(first, r.Way[i].EndFrame), count(i+1), why, r.study(r.Way[i]))
	}
	for _, i := range r.Deciding() {
		if lost := 1 - r.Way[i].Chance; len(t.Rows) < most && lost >= leastLoss && len(r.Way[i].Flights) > 0 {
			add(i, fmt.Sprintf("loses %s of the runs that get there", percentage(lost)))
		}
	}
	var slow []int
	for i, leg := range r.Way {
		if flies(leg) && leg.EndFrame > r.firstTimedFrame() && r.lateness(leg) >= leastSeconds {
			slow = append(slow, i)
		}
	}
	slices.SortStableFunc(slow, func(a, b int) int { return cmp.Compare(r.lateness(r.Way[b]), r.lateness(r.Way[a])) })
	for _, i := range slow[:min(len(slow), most)] {
		add(i, fmt.Sprintf("takes %s s longer than a run of its length", figure(r.lateness(r.Way[i]))))
	}
	return t
}

func (r *Route) lateness(leg search.Leg) float64 {
	return leg.Seconds - leg.To.Sub(leg.From).Horizontal()/float64(r.Question.Settings.CS16.MaxSpeed())
}

// study returns the question that is about a leg: for a hop how far each FOG carries, and for any other jump how its gap is crossed.
func (r *Route) study(leg search.Leg) string {
	flags := suggestion{rules: r.Question.Rules}.gameFlags()
	switch profile := r.Question.Profile; {
	case profile.Skill != "":
		flags = " --skill " + string(profile.Skill) + flags
	case !profile.Flawless():
		flags = " --hands me.toml" + flags
	}
	if usual := usualFlight(leg); leg.Action == "hop" && usual != nil && usual.TakeOffSpeed > 0 {
		return fmt.Sprintf("optimize chain --hops 1 --speed %.0f --moves bhop,standup%s", usual.TakeOffSpeed, flags)
	}
	if !flies(leg) {
		return fmt.Sprintf("optimize route %q --from=%.0f,%.0f,%.0f --to=%.0f,%.0f,%.0f,32%s", r.Question.Course.Name, leg.From.X, leg.From.Y, leg.From.Z, leg.To.X, leg.To.Y, leg.To.Z, flags)
	}
	way := leg.To.Sub(leg.From)
	gap := way.Horizontal()
	if jump := r.jumpOf(leg); jump != nil {
		gap = cmp.Or(jump.NarrowestGap, jump.Gap, jump.To.Sub(jump.From).Horizontal())
	}
	return fmt.Sprintf("optimize gap %.0f --height=%s%s", max(gap, objectives.HullWidth), rise(float64(way.Z)), flags)
}
