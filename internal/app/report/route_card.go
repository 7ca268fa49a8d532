package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
)

// runCard lays out the part of a route that is on the timer, or all of a route that has none.
// A jump's number is its place in the result's list, counted from 1, in every table, plot and note.
type runCard struct {
	*Route
	run timeline
	// first is the first frame that counts, and runUp the number of jumps that land before it.
	first, runUp int
	// zero is the time on the tape at which that frame begins.
	zero float64
}

func (r *Route) card() runCard {
	c := runCard{Route: r, run: r.timeline(), first: r.firstTimedFrame()}
	for c.runUp < len(r.Jumps) && r.Jumps[c.runUp].LandingFrame < c.first {
		c.runUp++
	}
	c.zero = float64(c.first*r.Question.Msec) / 1000
	if c.run.Trace != nil {
		c.zero = c.run.period(0, c.first).To
	}
	return c
}

// firstTimedFrame is 0 without a timer. Only its sections say when the timer of a try began.
func (r *Route) firstTimedFrame() int {
	switch {
	case r.TimerFrames > 0:
		return r.Frames - r.TimerFrames
	case len(r.Sections) > 0:
		return r.Sections[0].FirstFrame
	default:
		return 0
	}
}

// tables begins with that of the jumps.
func (c runCard) tables() []Table {
	// A card that fits on a screen needs no summary.
	const screenful = 20
	tables := []Table{c.jumpTable()}
	if len(c.Jumps)-c.runUp > screenful && len(c.Sections) > 1 {
		tables = append(tables, c.sectionTable())
	}
	if ranked := objectives.HardestFirst(c.Jumps, c.first); len(ranked) > 1 {
		tables = append(tables, c.hardestTable(ranked))
	}
	if len(c.Skips) > 0 {
		tables = append(tables, c.skipTable())
	}
	return tables
}

func (c runCard) jumpTable() Table {
	t := Table{Columns: []string{"jump", "from", "to", "technique", "FOG", "speed", "gap", "height", "time", "slack"}}
	if c.first > 0 {
		to, speed := "-", "-"
		if c.run.Trace != nil {
			start := c.run.Before(c.first)
			to, speed = position(start.Origin), figure(start.Velocity.Horizontal())
		}
		t.addTimedRow(c.run.period(0, c.first), numbers(0, c.runUp), position(c.Start), to, "run-up", "-", speed, "-", "-", figure(0), "-")
	}
	next := c.runUp
	addJumps := func(until int) {
		for ; next < until; next++ {
			t.addTimedRow(c.periodOf(c.Jumps[next]), c.jumpRow(next)...)
		}
	}
	for _, s := range c.Sections {
		t.addTimedRow(c.run.period(s.FirstFrame, s.End()), fmt.Sprintf("%s, %s s", s.Name, figure(s.Seconds)))
		addJumps(c.landedBefore(s.End()))
	}
	addJumps(len(c.Jumps))
	return t
}

func (c runCard) periodOf(jump objectives.RouteJump) Period {
	return c.run.period(jump.TakeOffFrame, jump.LandingFrame+1)
}

// landedBefore counts the jumps that land before a frame.
func (c runCard) landedBefore(frame int) int {
	n, _ := slices.BinarySearchFunc(c.Jumps, frame, func(j objectives.RouteJump, frame int) int { return j.LandingFrame - frame })
	return n
}

// numbers names the jumps from one index up to another.
func numbers(first, end int) string {
	switch end - first {
	case 0:
		return "-"
	case 1:
		return count(end)
	default:
		return fmt.Sprintf("%d-%d", first+1, end)
	}
}

func width(gap float64) string {
	if gap == 0 {
		return "-"
	}
	return whole(gap)
}

func rise(height float64) string { return count(int(math.Round(height))) }

func (c runCard) jumpRow(i int) []string {
	jump, fog, slack := c.Jumps[i], "-", "-"
	if jump.FOG > 0 {
		fog = count(jump.FOG)
	}
	if jump.Slack != nil {
		slack = figure(*jump.Slack)
	}
	return []string{count(i + 1), position(jump.From), position(jump.To), jump.Technique, fog, figure(jump.Speed),
		width(jump.Gap), rise(jump.Height), figure(jump.Seconds - c.zero), slack}
}

func (c runCard) sectionTable() Table {
	t := Table{Title: "Sections", Columns: []string{"section", "jumps", "to", "seconds", "time"}}
	time := 0.0
	for _, s := range c.Sections {
		time += s.Seconds
		t.addTimedRow(c.run.period(s.FirstFrame, s.End()),
			s.Name, numbers(c.landedBefore(s.FirstFrame), c.landedBefore(s.End())), position(s.To), figure(s.Seconds), figure(time))
	}
	return t
}

func (c runCard) hardestTable(ranked []int) Table {
	// One for every few jumps, so that a short card is not merely repeated.
	const most, least, every = 5, 2, 4
	t := Table{Title: "Hardest jumps", Columns: []string{"jump", "from", "technique", "narrowest gap", "height", "of a long jump"}}
	for _, i := range ranked[:min(max(len(ranked)/every, least), most)] {
		jump := c.Jumps[i]
		t.addTimedRow(c.periodOf(jump), count(i+1), position(jump.From), jump.Technique, width(c.narrowest(jump)), rise(jump.Height), whole(100*jump.Demand)+"%")
	}
	return t
}

// narrowest returns the gap by which a jump is ranked. A saved result without sections has only the one along its line.
func (r *Route) narrowest(jump objectives.RouteJump) float64 {
	if r.Sections == nil {
		return jump.Gap
	}
	return jump.NarrowestGap
}

// describeHardest says what makes the hardest jump so.
func (r *Route) describeHardest() string {
	jump := r.Jumps[r.Hardest]
	text := fmt.Sprintf("jump %d (%s) from %s", r.Hardest+1, jump.Technique, position(jump.From))
	if gap := r.narrowest(jump); gap > 0 {
		text += ", over a gap of " + whole(gap)
	}
	if height := math.Round(jump.Height); height > 0 {
		text += fmt.Sprintf(", %.0f up", height)
	} else if height < 0 {
		text += fmt.Sprintf(", %.0f down", -height)
	}
	return text
}

func (c runCard) skipTable() Table {
	t := Table{Title: "Skipped", Columns: []string{"jump", "skips", "at"}}
	for _, skip := range c.Skips {
		if len(skip.Blocks) > 0 {
			t.AddRow(count(skip.Jump+1), counted(len(skip.Blocks), "block"), position(skip.Blocks[0]))
		}
		for _, stage := range skip.Stages {
			t.AddRow(count(skip.Jump+1), "a stage", position(stage))
		}
	}
	return t
}
