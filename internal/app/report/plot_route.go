package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// charts shows what the card does: the timed run, on the timer's clock and with the card's numbers.
func (r *Route) charts() []chart.Chart {
	trace := r.replay()
	if trace == nil || len(trace.States) == 0 {
		return nil
	}
	first := r.firstTimedFrame()
	if first >= len(trace.States) {
		first = 0
	}
	t := newTimeline(rest(trace, first))
	c := t.path(dangersOf(r.Question.Course)...)
	c.Title = "Route from above"
	c.Labels = append(c.Labels, chart.Label{At: fromAbove(r.Goal.Nearest(r.End)), Text: "goal", Colour: chart.Green})
	if r.Blocker != nil {
		c.Labels = append(c.Labels, chart.Label{At: fromAbove(r.Blocker.To), Text: "not reached", Colour: chart.Red})
	}
	r.addNumbers(&c, first)
	charts := append([]chart.Chart{c}, t.overTime()...)
	if first > 0 {
		for i := 1; i < len(charts); i++ {
			charts[i].X.Label = "seconds on the timer"
		}
	}
	return charts
}

// rest returns a trace from a frame on.
func rest(trace *plan.Trace, first int) *plan.Trace {
	p := *trace.Plan
	p.Start, p.Inputs = trace.StartAt(first), p.Inputs[first:]
	return &plan.Trace{Plan: &p, States: trace.States[first:]}
}

// addNumbers labels the rows of the card, which under luck are steps.
func (r *Route) addNumbers(c *chart.Chart, firstFrame int) {
	var labels []chart.Label
	label := func(i int, at physics.Vec3, colour chart.Colour) chart.Label {
		return chart.Label{At: fromAbove(at), Text: count(i + 1), Colour: colour}
	}
	row := "jump"
	if r.RouteLuck != nil && len(r.Way) > 0 {
		row = "step"
		for i, leg := range r.Way {
			// The run-up is not drawn. A saved result may not say when a step ends.
			if firstFrame == 0 || i > 0 && cmp.Or(r.Way[i-1].EndFrame, firstFrame) >= firstFrame {
				labels = append(labels, label(i, leg.From, chart.White))
			}
		}
	} else {
		for i, jump := range r.Jumps {
			if i == r.Hardest {
				c.Labels = append(c.Labels, label(i, jump.From, chart.Red))
				c.Legend = append(c.Legend, chart.Key{Text: "hardest jump", Colour: chart.Red})
			} else if jump.TakeOffFrame >= firstFrame {
				labels = append(labels, label(i, jump.From, chart.White))
			}
		}
	}
	c.Caption = fmt.Sprintf("Each %s is numbered where it begins, as on the card. %s", row, c.Caption)
	every := labelStride(len(labels))
	for some := range slices.Chunk(labels, every) {
		c.Labels = append(c.Labels, some[0])
	}
	if every > 1 {
		c.Caption += fmt.Sprintf(" One in %d has its number.", every)
	}
}

// labelStride returns the least round step at which the numbers of so many jumps can still be read.
func labelStride(jumps int) int {
	const mostLabels = 20
	for decade := 1; ; decade *= 10 {
		for _, step := range [...]int{decade, 2 * decade, 5 * decade} {
			if jumps <= mostLabels*step {
				return step
			}
		}
	}
}

func dangersOf(course search.Course) (dangers []physics.Box) {
	for _, block := range course.Blocks {
		if block.Kind == search.FailBlock {
			dangers = append(dangers, block.Box)
		}
	}
	for _, place := range course.Avoid {
		dangers = append(dangers, place.Bounds())
	}
	return dangers
}
