package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// Review is the answer to where a recording's jumps lost distance. It names
// neither the player nor the file, which is often called after the player.
type Review struct {
	Header
	Question search.ReviewOptions `json:"question"`
	// FixFirst is the advice on the jump that is shown in full, if it needs any.
	FixFirst string `json:"fix_first"`
	search.ReviewResult
	Ending
	// Commands ask the other questions about this player's hands.
	Commands []string `json:"commands"`
	// CommandBasis says how much of the recording those rest on.
	CommandBasis []string   `json:"command_basis,omitempty"`
	Shown        *ShownJump `json:"shown,omitempty"`
}

// NewReview wraps a review as an answer. Its tape is the player's jump.
func NewReview(options search.ReviewOptions, result *search.ReviewResult) *Review {
	a := &Review{Header: newHeader("review", nil), Question: options, ReviewResult: *result, Ending: endingOf(result.Work)}
	a.Warnings = slices.Clone(options.Recording.Notes)
	a.Commands, a.CommandBasis = a.suggest()
	if a.Focus != nil {
		a.setPlan(a.Focus.Tape)
		a.FixFirst = advice(a.Focus.ReviewedJump)
		a.Shown = newShownJump(a.Focus)
	}
	return a
}

// UseBestTape makes the best jump the answer's tape.
func (a *Review) UseBestTape() {
	if a.Focus != nil {
		a.setPlan(a.Focus.Best)
		a.Shown.BestTape = true
	}
}

// mostListedJumps keeps a long run's table to the jumps that were chosen.
const mostListedJumps = 40

// Document shows one jump in full, then every jump and the run.
func (a *Review) Document() Document {
	d := Document{Title: "No jump in this " + string(a.Source), Subtitle: a.describeSource()}
	if a.Run.UncountedJumps > 0 {
		d.Title = "No jump with a distance in this " + string(a.Source)
	}
	d.Title = soFar(d.Title, a.CutShort)
	if focus := a.Focus; focus != nil {
		d.Title = fmt.Sprintf("Review of a %s of %s", describeTechnique(focus.ReviewedJump), figure(focus.Distance))
		d.Facts = a.facts(focus.ReviewedJump)
		d.Tables = []Table{lossTable(focus.ReviewedJump, "Where the distance went"), strafeTable(focus.StrafeRows)}
	}
	for _, number := range a.Chosen[min(1, len(a.Chosen)):] {
		if a.Question.Jumps != nil {
			jump, strafes := a.Jumps[number-1], strafeTable(a.Jumps[number-1].StrafeRows)
			strafes.Title = fmt.Sprintf("Strafes of jump %d", number)
			d.Tables = append(d.Tables, lossTable(jump, fmt.Sprintf("Where the distance of jump %d went", number)), strafes)
		}
	}
	if len(a.Jumps) > 1 {
		d.Tables = append(d.Tables, a.jumpTable())
	}
	d.Tables = append(d.Tables, a.uncountedTable(), a.runTable())
	if a.Sections != nil {
		d.Facts = slices.Insert(d.Facts, 0, Fact{"timer", fmt.Sprintf("%s s, %s", figure(a.TimerSeconds), counted(a.TimerFrames, "frame"))})
		d.Tables = slices.Insert(d.Tables, 0, a.sectionTable())
	}
	d.Notes = slices.Concat(a.jumpNotes(), a.runNotes())
	if a.CutShort {
		d.Notes = append(d.Notes, "Cut short: a jump is compared only if its search was finished, and a long recording may not have been read to its end.")
	}
	return d
}

func (a *Review) describeSource() string {
	text := string(a.Source)
	if a.Map != "" {
		text += " on " + a.Map
	}
	text += fmt.Sprintf(", %.1f s, %s", a.Run.Seconds, counted(len(a.Jumps), "jump"))
	if a.Run.UncountedJumps > 0 {
		text += fmt.Sprintf(" and %d not counted", a.Run.UncountedJumps)
	}
	if a.Focus != nil {
		settings := plan.Settings{Game: plan.CS16, CS16: a.Focus.Settings}
		text += "; " + describeGame(search.Rules{Settings: settings, Msec: a.Focus.Msec})
	}
	return text
}

func describeTechnique(jump *search.ReviewedJump) string {
	if jump.Form != "" {
		return fmt.Sprintf("%s (%s)", jump.Technique.Title(), jump.Form)
	}
	return jump.Technique.Title()
}

func (a *Review) facts(jump *search.ReviewedJump) []Fact {
	distance := figure(jump.Distance)
	switch jump.Landing {
	case recorded.Lower:
		distance += " at the level of the take-off; it came down lower"
	case recorded.Higher:
		distance += " onto a higher floor"
	default:
		distance += describeTier(reviewedTier(jump))
	}
	which := fmt.Sprintf("number %d, %s at %s", jump.Number, jump.Technique, clockTime(jump.Seconds))
	facts := append([]Fact{{"distance", distance}, {"jump", which}}, speedFacts(jump.JumpStats)...)
	if fog := describeFOG(jump); fog != "" {
		facts = append(facts, Fact{"FOG", fog})
	}
	block, edge := describeBlock(jump)
	if block != "" {
		facts = append(facts, Fact{"block", block})
	}
	if edge != "" {
		facts = append(facts, Fact{"edge", edge})
	}
	if jump.Comparison == nil {
		return facts
	}
	strafes := a.Question.Profile.Strafes
	if strafes == 0 {
		strafes = min(max(jump.Strafes, 1), objectives.MaxStrafes)
	}
	best := fmt.Sprintf("%s with %s, profile %s", figure(jump.SearchedDistance), counted(strafes, "strafe"), a.Question.Profile.Name)
	if jump.SearchedDistance < jump.Distance-0.005 {
		best = "this jump; the search found " + best
	}
	fix := "nothing to fix"
	if a.FixFirst != "" {
		fix = a.FixFirst
	}
	return append(facts, Fact{"best", best}, Fact{"fix first", fix})
}

// describeFOG is empty for a jump from a run-up.
func describeFOG(jump *search.ReviewedJump) string {
	if jump.Technique.FromRunUp() {
		return ""
	}
	return count(jump.FOG)
}

// describeBlock leaves empty what is not known.
func describeBlock(jump *search.ReviewedJump) (block, edge string) {
	if jump.Block > 0 {
		block = count(jump.Block)
	}
	if jump.Edge != nil {
		edge = figure(*jump.Edge)
	}
	return block, edge
}

func clockTime(seconds float64) string {
	hundredths := int(seconds*100 + 0.5)
	return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
}

var causeNames = map[recorded.Cause]string{
	recorded.Prestrafe: "prestrafe", recorded.FOGAndCap: "FOG and the cap", recorded.FirstAir: "first air frames",
	recorded.Strafe: "strafes", recorded.Overlap: "key overlap", recorded.Curvature: "path curvature",
	recorded.Duck: "duck timing", recorded.Surfaces: "walls and floors",
}

func lossName(loss recorded.Loss) string {
	if loss.Cause == recorded.Strafe {
		return "strafe " + count(loss.Strafe)
	}
	return causeNames[loss.Cause]
}

func lossTable(jump *search.ReviewedJump, title string) Table {
	t := Table{Title: title, Columns: []string{"cause", "units lost"}}
	if jump.Comparison == nil || jump.Lost < search.WorthFixing {
		return t
	}
	for i, units := range printedUnits(jump.Losses) {
		if units != 0 {
			t.AddRow(lossName(jump.Losses[i]), figure(units))
		}
	}
	t.AddRow("total", figure(jump.Lost))
	return t
}

func printedUnits(losses []recorded.Loss) []float64 {
	units := make([]float64, len(losses))
	for i, loss := range losses {
		units[i] = loss.Units
	}
	return roundParts(units)
}

func (a *Review) jumpTable() Table {
	t := Table{
		Title:   "Jumps",
		Columns: []string{"jump", "time", "technique", "distance", "best", "prestrafe", "maxspeed", "strafes", "sync", "FOG", "block", "edge", "fix first", "note"},
	}
	all := len(a.Jumps) <= mostListedJumps
	if !all {
		t.Title = fmt.Sprintf("%d of %d jumps; --json lists them all", len(a.Chosen), len(a.Jumps))
	}
	for _, j := range a.Jumps {
		if !all && !slices.Contains(a.Chosen, j.Number) {
			continue
		}
		var best, fix string
		if j.Comparison != nil {
			if best = figure(j.BestDistance); j.Fix != nil {
				fix = causeNames[j.Fix.Cause]
			}
		}
		block, edge := describeBlock(j)
		t.Periods = append(t.Periods, Period{j.Seconds, j.Seconds + float64(j.AirFrames*j.Msec)/1000})
		t.AddRow(count(j.Number), clockTime(j.Seconds), string(j.Technique), figure(j.Distance), best, figure(j.Prestrafe), figure(j.MaxSpeed),
			count(j.Strafes), count(j.Sync)+"%", describeFOG(j), block, edge, fix, remarks(j))
	}
	if !slices.ContainsFunc(a.Jumps, func(j *search.ReviewedJump) bool { return j.Edge != nil }) {
		t.dropColumn("block")
		t.dropColumn("edge")
	}
	return t
}

func remarks(jump *search.ReviewedJump) string {
	var words []string
	add := func(holds bool, word string) {
		if holds {
			words = append(words, word)
		}
	}
	add(jump.Form != "", jump.Form)
	add(jump.LeadIn, "lead-in")
	add(jump.Capped, "capped")
	add(jump.Landing == recorded.Lower || jump.Landing == recorded.Higher, "landed "+string(jump.Landing))
	return strings.Join(words, ", ")
}

func (a *Review) jumpNotes() []string {
	focus := a.Focus
	if focus == nil {
		return nil
	}
	notes := tierNotes(reviewedTier(focus.ReviewedJump))
	add := func(holds bool, note string) {
		if holds {
			notes = append(notes, note)
		}
	}
	compared, searched := focus.Comparison != nil, !a.Question.NoSearch && !a.CutShort
	add(compared && focus.Lost >= search.WorthFixing && slices.ContainsFunc(focus.Losses, func(l recorded.Loss) bool { return l.Units < -0.005 }),
		"A negative loss is a part that this jump did better than the best plan.")
	add(compared && focus.Landing != recorded.OnFloor,
		"No floor cut this flight short, so the best is measured onto a block's edge too: up to a unit more than on a plain floor.")
	add(searched && !compared && focus.Landing == recorded.Higher, "A jump onto a higher floor is not compared.")
	add(searched && !compared && focus.Landing != recorded.Higher, "The search found no such jump under these settings.")
	add(searched && a.Question.Jumps == nil && len(a.Jumps) > len(a.Chosen),
		fmt.Sprintf("The longest %d were searched. Choose others with --jumps or --longest.", len(a.Chosen)))
	add(focus.TapeError > 0.05 && a.Tape.Plan == focus.Tape,
		fmt.Sprintf("Written as a tape, without its map, jump %d replays %s units differently.", focus.Number, figure(focus.TapeError)))
	return notes
}
