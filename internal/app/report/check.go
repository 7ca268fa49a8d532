package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hopsolve/hopsolve/search"
)

// Check is the answer to who can do a map, and what can be skipped.
type Check struct {
	Header
	Question search.RouteOptions `json:"question"`
	// Against names the older version, if there is one.
	Against string `json:"against,omitempty"`
	*search.CheckResult
	Ending
}

// MostCheckTapes limits the shortcuts that an answer has a tape of.
const MostCheckTapes = 64

// NewCheck wraps one as an answer. Its further tapes are the shortcuts, and then those that an edit has opened.
func NewCheck(options search.CheckOptions, result *search.CheckResult) *Check {
	a := &Check{Header: newHeader("check", result.Trace.Plan), Question: options.WithDefaults(), CheckResult: result, Ending: endingOf(result.Work)}
	if options.Against != nil {
		a.Against = options.Against.Name
	}
	for _, s := range result.Shortcuts {
		a.MoreTapes = append(a.MoreTapes, Tape{s.Trace.Plan})
	}
	for _, c := range result.Changes {
		if c.Trace != nil && !slices.Contains(a.MoreTapes, Tape{c.Trace.Plan}) {
			a.MoreTapes = append(a.MoreTapes, Tape{c.Trace.Plan})
		}
	}
	if a.MoreTapes = a.MoreTapes[:min(len(a.MoreTapes), MostCheckTapes)]; a.CutShort {
		a.Warnings = append(a.Warnings, "Cut short: sections, shortcuts and faults may be missing, and there is no verdict.")
	} else if a.OnlyFastest {
		a.Warnings = append(a.Warnings, "No easier way than the fastest was found, so a shortcut may be listed as a section.")
	}
	return a
}

// ErrWorse marks an edit that has made a map harder, or opened a shortcut.
var ErrWorse = errors.New("the edit has made a section harder or opened a shortcut")

// verdict is what a script that follows a map's compile must know.
func (a *Check) verdict() error {
	switch {
	case a.IsWorse():
		return ErrWorse
	case a.Against == "" && a.Lowest == search.NotFound:
		return fmt.Errorf("%w: no way was found through some section, which does not prove it impossible", search.ErrNoPlan)
	default:
		return nil
	}
}

func describeAbility(a search.Ability) string { return cmp.Or(string(a), "not found") }

var tierRules = map[search.MapTier]string{
	search.Easy:        "a new player does each section in at least every other try",
	search.EasyAverage: "a new player does each section, but some in fewer than half of the tries",
	search.Average:     "some section takes a good player",
	search.AverageHard: "some section takes a pro",
	search.Hard:        "some section takes a holy player",
	search.Extreme:     "some section takes a leet player or a god",
	search.Death:       "some section takes flawless hands or a machine",
}

// Document has the changes first, since they are what an edit is checked for.
func (a *Check) Document() Document {
	d := Document{Title: "Check of " + a.Question.Course.Name, Subtitle: describeGame(a.Question.Rules), Notes: slices.Clone(a.Warnings)}
	if a.Question.Server != "" {
		d.Subtitle += fmt.Sprintf(", %s server", a.Question.Server)
	}
	if a.Against != "" {
		d.Title += " against " + a.Against
		d.Facts = append(d.Facts, Fact{"changes", a.describeChanges()})
	}
	switch {
	case a.CutShort:
		d.Facts = append(d.Facts, Fact{"lowest skill", noVerdict})
	case a.Lowest == search.NotFound:
		d.Facts = append(d.Facts, Fact{"lowest skill", "no way was found, which does not prove that there is none"})
	case a.Tier == "":
		d.Facts = append(d.Facts, Fact{"lowest skill", "a machine can finish, and Quake 3 has no model of a player"})
	default:
		d.Facts = append(d.Facts, Fact{"lowest skill", string(a.Lowest)}, Fact{"tier", fmt.Sprintf("%s: %s", a.Tier, tierRules[a.Tier])})
	}
	var times []string
	for _, t := range a.Times {
		times = append(times, fmt.Sprintf("%s %.1f", t.Skill, t.Seconds))
	}
	if times != nil {
		d.Facts = append(d.Facts, Fact{"seconds", strings.Join(times, ", ")})
	}
	if times != nil && a.Tier != "" {
		d.Notes = append(d.Notes, "The skills are models. One does a section if 1 try in 10 gets through. Times add up the sections, each from a standing start and without falls.")
	}
	if !a.CutShort {
		d.Facts = append(d.Facts, Fact{"found", fmt.Sprintf("%s, %s, %s", counted(len(a.Shortcuts), "shortcut"), counted(len(a.Traps), "trap"), counted(len(a.Buttons), "faulty button"))})
		d.Verdict = Fact{d.Facts[0].Label, d.Facts[0].Value + "; " + d.Facts[len(d.Facts)-1].Value}
	}
	if a.UntriedTraps > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("The survey suspects %d smaller traps too, which were not tried.", a.UntriedTraps))
	}
	d.Tables = []Table{a.changeTable(), a.sectionTable(), a.shortcutTable(), a.faultTable()}
	return d
}

func (a *Check) describeChanges() string {
	switch {
	case a.CutShort:
		return noVerdict
	case len(a.Changes) == 0:
		return "none to any section or shortcut"
	case a.IsWorse():
		return count(len(a.Changes)) + ", and some for the worse"
	default:
		return count(len(a.Changes)) + ", and none for the worse"
	}
}

func (a *Check) seconds(frames int) string { return figure(float64(frames*a.Question.Msec) / 1000) }

func describeJump(j *search.DecidingJump) string {
	if j == nil {
		return "-"
	}
	var size []string
	if j.Gap > 0 {
		size = append(size, "gap "+whole(j.Gap))
	}
	if j.Height > 0 {
		size = append(size, whole(j.Height)+" up")
	} else if j.Height < 0 {
		size = append(size, whole(-j.Height)+" down")
	}
	return fmt.Sprintf("%s, from %s", strings.Join(append(size, j.Technique), ", "), position(j.From))
}

func (a *Check) changeTable() Table {
	t := Table{Title: "Changes", Columns: []string{"what", "from", "to", "was", "now", "saves s", "the jump that decides it"}}
	for _, c := range a.Changes {
		saves := "-"
		if c.SavedFrames > 0 {
			saves = a.seconds(c.SavedFrames)
		}
		t.AddRow(string(c.Kind), position(c.From), position(c.To), describeAbility(c.Was), describeAbility(c.Now), saves, describeJump(c.Jump))
	}
	return t
}

func (a *Check) sectionTable() Table {
	t := Table{Title: "Sections of the easiest way", Columns: []string{"#", "kind", "from", "to", "skill", "tries that work", "s", "the jump that decides it"}}
	for i, s := range a.Sections {
		period, frameSeconds := Period{}, float64(a.Question.Msec)/1000
		if s.Blocker != nil {
			t.addTimedRow(period, count(i+1), "-", position(s.From), position(s.To), describeAbility(s.Skill), "-", "-", fmt.Sprintf("from %s, %s", position(s.Blocker.From), s.Blocker.Why))
			continue
		}
		period = Period{float64(s.FirstFrame) * frameSeconds, float64(s.EndFrame) * frameSeconds}
		works := "-"
		if s.AtBest {
			works = "their best"
		} else if s.Skill.Rank() < search.Flawless.Rank() {
			works = whole(100*s.Success) + "%"
		}
		t.addTimedRow(period, count(i+1), string(s.Kind), position(s.From), position(s.To), string(s.Skill), works, fmt.Sprintf("%.1f", s.Seconds), describeJump(s.Jump))
	}
	return t
}

func (a *Check) shortcutTable() Table {
	t := Table{Title: "Shortcuts", Columns: []string{"#", "leaves at", "rejoins at", "skips", "saves s", "skill", "the jump that decides it"}}
	for i, s := range a.Shortcuts {
		skips := "-"
		if n := len(s.Skips); n == 1 {
			skips = "in section " + count(s.Skips[0]+1)
		} else if n > 1 {
			skips = fmt.Sprintf("sections %d to %d", s.Skips[0]+1, s.Skips[n-1]+1)
		}
		t.AddRow(count(i+1), position(s.From), position(s.To), skips, a.seconds(s.SavedFrames), string(s.Skill), describeJump(s.Jump))
	}
	return t
}

func (a *Check) faultTable() Table {
	t := Table{Title: "Traps and buttons", Columns: []string{"at", "what"}, Prose: true}
	for _, trap := range a.Traps {
		t.AddRow(position(trap.At), fmt.Sprintf("a trap: a player gets in from %s, and no way out was found", position(trap.From)))
	}
	for _, b := range a.Buttons {
		what := "no way to it was found"
		if b.ThroughWall != nil {
			what = "it can be pressed through a wall, from " + position(*b.ThroughWall)
		}
		t.AddRow(position(b.Button.Bounds.Centre()), fmt.Sprintf("the timer's %s, %s: %s", b.Button.Timer, b.Button, what))
	}
	return t
}

func (a *Check) moreFigures() (cells Cells) {
	for _, t := range a.Times {
		if cells == nil {
			cells = Cells{{"seconds", exact(t.Seconds)}}
		}
		cells = append(cells, Cell{string(t.Skill) + ".seconds", exact(t.Seconds)})
	}
	cells = append(cells, Cell{"sections", count(len(a.Sections))}, Cell{"shortcuts", count(len(a.Shortcuts))}, Cell{"traps", count(len(a.Traps))}, Cell{"buttons", count(len(a.Buttons))})
	if a.Against != "" {
		cells = append(cells, Cell{"changes", count(len(a.Changes))}, Cell{"worse", strconv.FormatBool(a.IsWorse())})
	}
	return cells
}
