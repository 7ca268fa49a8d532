package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// Chain is the answer to which FOG sequence and steering are best.
type Chain struct {
	Header
	Question search.ChainOptions `json:"question"`
	search.ChainResult
	Ending
}

// NewChain wraps a chain as an answer. The plans of its front become the
// header's further tapes.
func NewChain(options search.ChainOptions, result *search.ChainResult) *Chain {
	a := &Chain{newHeader("chain", result.Trace.Plan), options.WithDefaults(), *result, endingOf(result.Work)}
	for _, point := range result.Front {
		a.MoreTapes = append(a.MoreTapes, Tape{point.Trace.Plan})
	}
	return a
}

// Document has a row for each hop, then the other sequences.
func (a *Chain) Document() Document {
	q := a.Question
	length := counted(q.Hops, "hop")
	if q.Frames > 0 {
		length = counted(q.Frames, "frame")
	}
	d := Document{
		Title:    fmt.Sprintf("Most %s in %s from %v units/s", q.Objective, length, q.Speed),
		Subtitle: describeRules(q.Rules),
		Facts:    a.facts(),
		Tables:   []Table{a.hopTable(), a.runnersUpTable(), a.frontTable(), a.adviceTable()},
	}
	// A long chain repeats itself, and its JSON has every step.
	const mostSteps = 60
	d.Tables = append(d.Tables, instructionTable(a.Instructions[:min(len(a.Instructions), mostSteps)]))
	if len(a.Instructions) > mostSteps {
		d.Notes = append(d.Notes, fmt.Sprintf("These are the first %d of %d steps; --json lists them all.", mostSteps, len(a.Instructions)))
	}
	if slices.ContainsFunc(q.Moves, func(m objectives.Move) bool { return m != objectives.Bhop }) {
		d.Notes = append(d.Notes, "In a sequence, s marks a standup and d a duck tap.")
	}
	if q.Settings.Game == plan.Q3 && q.FOGs == nil && len(a.FOGs) > 0 && a.FOGs[0] == q.MaxFOG && q.MaxFOG == (search.ChainOptions{}).WithDefaults().MaxFOG {
		d.Notes = append(d.Notes, "The first stay on the ground is as long as it may be. For a circle jump, use --frames, or --fogs with 20 or so first.")
	}
	d.Notes = append(d.Notes, a.endingNotes()...)
	return d
}

func (a *Chain) facts() []Fact {
	objective := string(a.Question.Objective)
	if luck := a.Luck; luck != nil {
		how, shown := "all "+counted(luck.Sequences, "sequence"), "likeliest"
		if luck.Sampled {
			how = "a sample of " + counted(luck.Sequences, "sequence")
		}
		if a.Question.WorstCase {
			shown = "worst"
		}
		return []Fact{
			{"mean " + objective, fmt.Sprintf("%s ± %s, over %s", figure(luck.Mean), figure(luck.Deviation), how)},
			{"worst", figure(luck.Worst)},
			{"best", figure(luck.Best)},
			{"no jump missed", percentage(luck.NoMiss)},
			{"bound", figure(a.Bound) + " if every FOG could be chosen"},
			{shown + " FOGs", spell(a.Sequence)},
		}
	}
	facts := []Fact{{"distance", figure(a.Distance)}, {"final speed", figure(a.FinalSpeed)}}
	if a.Question.Objective == objectives.Speed {
		slices.Reverse(facts)
	}
	facts = append(facts, Fact{"FOG", spell(a.Sequence)})
	if a.Question.Odds != nil && a.CutShort {
		facts = append(facts, Fact{"under luck", noVerdict + ", and this is one sequence of many"})
	}
	if a.Question.Front && a.CutShort {
		facts = append(facts, Fact{"front", noVerdict})
	}
	if a.Machine != 0 {
		facts = append(facts, Fact{"machine", figure(a.Machine)})
	}
	return append(facts, Fact{"bound", describeBound(a.Value, a.Bound, a.Question.Profile)})
}

// spell writes a sequence as its FOGs, such as "1 2s 2d".
func spell(s search.Sequence) string {
	if len(s.FOGs) == 0 {
		return "no hop"
	}
	words := make([]string, len(s.FOGs))
	for i, fog := range s.FOGs {
		words[i] = count(fog)
		if move := s.Moves[i]; move != objectives.Bhop {
			words[i] += string(move[0])
		}
	}
	// Runs of equal hops are counted, so that fifty of them fit on a line.
	const shortestRun = 6
	var text []string
	for len(words) > 0 {
		run := slices.IndexFunc(words, func(word string) bool { return word != words[0] })
		if run < 0 {
			run = len(words)
		}
		if run >= shortestRun {
			text = append(text, fmt.Sprintf("(%s)×%d", words[0], run))
		} else {
			text = append(text, words[:run]...)
		}
		words = words[run:]
	}
	return strings.Join(text, " ")
}

func (a *Chain) hopTable() Table {
	t := Table{Columns: []string{"hop", "move", "FOG", "landing", "take-off", "stamina", "height", "air frames", "strafes", "distance", ""}}
	for i, row := range a.Rows {
		remark := ""
		if row.Capped {
			remark = "cut by the speed cap"
		}
		t.AddRow(count(i+1), string(row.Move), count(row.FOG), figure(row.LandingSpeed), figure(row.TakeOffSpeed), figure(row.Stamina),
			figure(row.Height), count(row.AirFrames), count(row.Strafes), figure(row.Distance), remark)
	}
	if a.Question.Settings.Game != plan.CS16 {
		t.dropColumn("stamina")
	}
	return t
}

func (a *Chain) runnersUpTable() Table {
	t := Table{Title: "Runners-up", Columns: []string{string(a.Question.Objective), "loses", "FOG sequence"}}
	for _, other := range a.RunnersUp {
		t.AddRow(figure(other.Value), figure(other.Loses), spell(other.Sequence))
	}
	return t
}

func (a *Chain) frontTable() Table {
	t := Table{Title: "Distance against leftover speed", Columns: []string{"plan", "distance", "final speed", "FOG sequence"}}
	for i, point := range a.Front {
		t.AddRow(count(i+1), figure(point.Distance), figure(point.FinalSpeed), spell(point))
	}
	return t
}

func (a *Chain) adviceTable() Table {
	t := Table{Title: "What to do once the FOG is known", Columns: []string{"hop", "after FOG", "move", "lands at", "aim"}}
	if a.Luck == nil {
		return t
	}
	for _, row := range a.Luck.Advice {
		aim := "as fast as possible"
		if row.AimSpeed > 0 {
			aim = "stay under " + figure(row.AimSpeed)
		}
		t.AddRow(count(row.Hop), count(row.FOG), string(row.Move), figure(row.LandingSpeed), aim)
	}
	return t
}
