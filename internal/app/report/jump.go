package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search"
)

// Jump is the answer to how far a technique can go.
type Jump struct {
	Header
	Question search.JumpOptions `json:"question"`
	search.JumpResult
	Ending
}

// nearEnough is how far a model's jump may be from the one that it stands for.
const nearEnough = 2

// NewJump wraps a jump as an answer. With a target, its tape is the jump after the changes.
func NewJump(options search.JumpOptions, result *search.JumpResult) *Jump {
	a := &Jump{newHeader("jump", result.Trace.Plan), options, *result, endingOf(result.Work)}
	if p := result.Practice; p != nil && p.Jump != nil {
		a.setPlan(p.Jump.Trace.Plan)
	}
	if options.Present > 0 && !a.CutShort && math.Abs(result.Distance-options.Present) > nearEnough {
		a.Warnings = append(a.Warnings, fmt.Sprintf("no model player jumps %v, so the advice starts from the nearest, who jumps %s", options.Present, figure(result.Distance)))
	}
	return a
}

// Document has what a server's plugin would print, then how to do it.
func (a *Jump) Document() Document {
	if a.Practice != nil && (a.Practice.Jump != nil || len(a.Practice.Changes) == 0) {
		return a.practiceDocument()
	}
	if a.Question.Present > 0 {
		return Document{Title: a.practiceTitle(), Subtitle: describeGame(a.Question.Rules), Facts: []Fact{{"target", noVerdict}}, Notes: a.endingNotes()}
	}
	tier := tierOf(&a.JumpResult, a.Question.Rules)
	d := Document{
		Title:    "Longest " + a.Technique.Title(),
		Subtitle: describeRules(a.Question.Rules),
		Facts: slices.Concat([]Fact{{"distance", figure(a.Distance) + describeTier(tier)}}, speedFacts(a.JumpStats),
			[]Fact{{"run-up", counted(a.RunUpFrames, "frame")}}),
		Tables: []Table{strafeTable(a.StrafeRows), a.takeOffTable(), instructionTable(a.Instructions)},
		Notes:  slices.Concat(tierNotes(tier), trickNotes(a.Technique, a.Trick), a.endingNotes()),
	}
	if a.TakeOffs != nil && a.Question.Settings.CS16.EdgeFriction > 1 {
		d.Notes = append(d.Notes, "The longest high jump leaves before edge friction begins, so it clears less than it measures.")
	}
	if a.Technique == objectives.LadderJump {
		d.Facts[len(d.Facts)-1].Label = "climb"
		d.Notes = append(d.Notes, "The ladder is on the left and 4 units thick, which the plugins add in place of 32. The jump goes along its face.")
	}
	if a.Drop > 0 {
		d.Title += fmt.Sprintf(" from a ledge %v high", a.Drop)
	}
	if len(a.FOGs) > 0 {
		d.Facts = append(d.Facts, Fact{"FOG", joinCounts(a.FOGs, " ")})
	}
	if a.Machine != 0 {
		d.Facts = append(d.Facts, Fact{"machine", figure(a.Machine)})
	}
	d.Facts = append(d.Facts, Fact{"bound", describeBound(a.Distance, a.Bound, a.Question.Profile)})
	if a.Practice != nil {
		// An older result has no jump with the changes.
		d.Facts, d.Tables = append(d.Facts, targetFact(a.Practice)), append(changeTables(a.Practice), d.Tables...)
	} else if a.Question.Target > 0 {
		d.Facts = append(d.Facts, Fact{"target", noVerdict})
	}
	return d
}

func speedFacts(stats objectives.JumpStats) []Fact {
	return []Fact{
		{"prestrafe", figure(stats.Prestrafe)},
		{"maxspeed", fmt.Sprintf("%s (gain %s)", figure(stats.MaxSpeed), figure(stats.Gain))},
		{"strafes", fmt.Sprintf("%d, sync %d%%", stats.Strafes, stats.Sync)},
	}
}

func trickNotes(technique objectives.Technique, trick string) []string {
	if trick == "" {
		return nil
	}
	return []string{fmt.Sprintf("%s: %s.", technique, trick)}
}

func strafeTable(strafes []objectives.Strafe) Table {
	t := Table{Columns: []string{"strafe", "key", "frames", "gain", "loss", "sync"}}
	for i, s := range strafes {
		t.AddRow(count(i+1), s.Key, count(s.Frames), figure(s.Gain), figure(s.Loss), count(s.Sync)+"%")
	}
	return t
}

func (a *Jump) takeOffTable() Table {
	t := Table{
		Title:   "For the widest block instead, by how near the edge it leaves",
		Columns: []string{"edge friction frames", "edge", "prestrafe", "distance", "block"},
	}
	for _, row := range a.TakeOffs {
		t.AddRow(count(row.EdgeFrictionFrames), figure(row.Edge), figure(row.Prestrafe), figure(row.Distance), figure(row.Block))
	}
	return t
}

// AllJumps is the answer to how far every technique can go.
type AllJumps struct {
	Header
	Question search.JumpOptions     `json:"question"`
	Profile  objectives.ProfileName `json:"profile"`
	Jumps    []ListedJump           `json:"jumps"`
	search.Work
	Ending
}

// ListedJump is one technique's jump among AllJumps.
type ListedJump struct {
	*search.JumpResult
	Ending
}

// NewAllJumps wraps a jump of each technique as an answer. Its tape is the
// longest, and its further tapes are all of them in order.
func NewAllJumps(options search.JumpOptions, jumps []*search.JumpResult) *AllJumps {
	a, longest := &AllJumps{Question: options, Profile: options.Profile.Name}, jumps[0]
	a.Stop, a.Ending = longest.Stop, endingOf(longest.Work)
	var tapes []Tape
	for _, jump := range jumps {
		tapes = append(tapes, Tape{jump.Trace.Plan})
		a.Jumps = append(a.Jumps, ListedJump{jump, a.Ending})
		a.FramesSimulated += jump.FramesSimulated
		if jump.Distance > longest.Distance {
			longest = jump
		}
	}
	a.Header = newHeader("jump", longest.Trace.Plan)
	a.MoreTapes = tapes
	return a
}

// Document has a row for each technique.
func (a *AllJumps) Document() Document {
	bound := "bound"
	if a.Profile == objectives.Human {
		bound = "human bound"
	}
	t := Table{Columns: []string{"jump", "distance", bound, "machine", "prestrafe", "strafes", "FOG", "tier", ""}}
	d := Document{Title: "Longest jump of each technique", Subtitle: describeRules(a.Question.Rules)}
	var tiers []objectives.Tier
	var longest float64
	for _, j := range a.Jumps {
		name, tier := j.Technique.Title(), tierOf(j.JumpResult, a.Question.Rules)
		if tiers = append(tiers, tier); j.Distance > longest {
			longest, d.Verdict = j.Distance, Fact{"the longest", fmt.Sprintf("%s, by a %s", figure(j.Distance), name)}
		}
		if j.Drop > 0 {
			name += fmt.Sprintf(", ledge %v", j.Drop)
		}
		machine := "-"
		if j.Machine != 0 {
			machine = figure(j.Machine)
		}
		t.AddRow(string(j.Technique), figure(j.Distance), figure(j.Bound), machine, figure(j.Prestrafe), count(j.Strafes),
			joinCounts(j.FOGs, " "), tierCell(tier), name)
		d.Notes = append(d.Notes, trickNotes(j.Technique, j.Trick)...)
	}
	d.Notes = append(d.Notes, a.tierNotes(tiers)...)
	if a.Profile != objectives.Human {
		t.dropColumn("machine")
	} else {
		d.Notes = append(d.Notes, "The bound is this human's. A machine has no limit on strafes or efficiency, so it can pass it.")
	}
	missing := "no plan found under these settings"
	if a.CutShort {
		missing = noVerdict
	}
	for _, technique := range objectives.Techniques() {
		if !slices.ContainsFunc(a.Jumps, func(j ListedJump) bool { return j.Technique == technique }) {
			d.Notes = append(d.Notes, fmt.Sprintf("%s: %s.", technique, missing))
		}
	}
	d.Tables, d.Notes = []Table{t}, append(d.Notes, a.endingNotes()...)
	return d
}
