package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// shortcutRuns returns the replays of the further tapes.
func (a *Check) shortcutRuns() (runs []*plan.Trace) {
	for _, tape := range a.MoreTapes {
		if trace, err := tape.Replay(); err == nil {
			runs = append(runs, trace)
		}
	}
	return runs
}

func abilityColour(a search.Ability) chart.Colour {
	return [...]chart.Colour{chart.Green, chart.Blue, chart.Yellow, chart.Orange, chart.Orange, chart.Red, chart.Red, chart.Red, chart.Grey}[a.Rank()]
}

// pathOf returns a line up to each teleport.
func pathOf(states []plan.State, colour chart.Colour) (lines []chart.Line) {
	for i, s := range states {
		if i == 0 || s.Events.Teleported {
			lines = append(lines, chart.Line{Colour: colour})
		}
		last := &lines[len(lines)-1]
		last.Points = append(last.Points, fromAbove(s.Origin))
	}
	return lines
}

func (a *Check) charts() []chart.Chart {
	bars := chart.Chart{Name: "sections", Title: "The lowest skill of each section", Height: 80 + 24*float64(len(a.Sections))}
	for _, ability := range search.Abilities() {
		bars.X.Names = append(bars.X.Names, describeAbility(ability))
	}
	for i, s := range slices.Backward(a.Sections) {
		y, x := float64(len(bars.Y.Names)), float64(s.Skill.Rank())
		bars.Y.Names = append(bars.Y.Names, strings.TrimSpace(count(i+1)+" "+string(s.Kind)))
		bars.Boxes = append(bars.Boxes, chart.Box{Min: chart.Point{X: -0.5, Y: y - 0.35}, Max: chart.Point{X: x + 0.5, Y: y + 0.35}, Colour: abilityColour(s.Skill)})
	}
	trace := a.replay()
	if trace == nil || len(trace.States) == 0 {
		return []chart.Chart{bars}
	}
	c := chart.Chart{Name: "path", Title: "The easiest way from above", X: chart.Axis{Label: "x"}, Y: chart.Axis{Label: "y"}, Height: 280}
	newTimeline(trace).addFloorPlan(&c, dangersOf(a.Question.Course))
	c.Caption = "Each section is numbered where it begins, in the colour of its skill. Lighter floors are higher."
	for i, s := range a.Sections {
		key := chart.Key{Text: describeAbility(s.Skill), Colour: abilityColour(s.Skill)}
		if !slices.Contains(c.Legend, key) {
			c.Legend = append(c.Legend, key)
		}
		c.Lines = append(c.Lines, pathOf(trace.States[s.FirstFrame:min(s.EndFrame, len(trace.States))], key.Colour)...)
		c.Labels = append(c.Labels, chart.Label{At: fromAbove(s.From), Text: count(i + 1), Colour: key.Colour})
	}
	for i, run := range a.shortcutRuns() {
		if c.Lines = append(c.Lines, pathOf(run.States, chart.Purple)...); i == 0 {
			c.Legend = append(c.Legend, chart.Key{Text: "shortcut", Colour: chart.Purple})
		}
	}
	for _, trap := range a.Traps {
		c.Labels = append(c.Labels, chart.Label{At: fromAbove(trap.At), Text: "trap", Colour: chart.Red})
	}
	return []chart.Chart{c, bars}
}

func (a *Check) scene() *scene.Scene {
	trace := a.replay()
	if trace == nil {
		return nil
	}
	course := a.Question.Course
	course.Map = trace.Map
	s := scene.OfCourse(course)
	s.Settings, s.Runs = trace.Settings, []scene.Run{scene.RunOf("easiest way", trace)}
	for i, run := range a.shortcutRuns() {
		line := scene.RunOf("shortcut "+count(i+1), run)
		line.Role = scene.Line
		s.Runs = append(s.Runs, line)
	}
	var hardest *search.CheckSection
	for i, period := range a.sectionTable().Periods {
		section := &a.Sections[i]
		s.Steps = append(s.Steps, scene.Step{At: section.From, Seconds: period.From})
		switch {
		case a.CutShort:
			continue
		case section.Blocker != nil:
			s.Marks = append(s.Marks, scene.Point(scene.Blocked, section.Blocker.From))
		case section.Jump != nil && (hardest == nil || cmp.Or(section.Skill.Rank()-hardest.Skill.Rank(), cmp.Compare(hardest.Success, section.Success)) > 0):
			hardest = section
		}
		if period.To > period.From {
			s.Bands = append(s.Bands, scene.Band{From: period.From, To: period.To, Skill: section.Skill})
		}
	}
	if hardest != nil {
		s.Marks = append(s.Marks, scene.Point(scene.Hardest, hardest.Jump.From))
	}
	for _, shortcut := range a.Shortcuts {
		s.Marks = append(s.Marks, scene.Point(scene.Shortcut, shortcut.From))
	}
	for _, trap := range a.Traps {
		s.Marks = append(s.Marks, scene.Point(scene.Trap, trap.At))
	}
	return s
}
