package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// Route is the answer to what the fastest way is.
type Route struct {
	Header
	Question search.RouteOptions `json:"question"`
	*search.RouteResult
	Ending
}

// NewRoute wraps a route, or a best try, as an answer.
func NewRoute(options search.RouteOptions, result *search.RouteResult) *Route {
	r := &Route{newHeader("route", result.Trace.Plan), options.WithDefaults(), result, endingOf(result.Work)}
	r.Warnings = append(r.Warnings, r.cautions()...)
	return r
}

// position formats a point to the nearest unit.
func position(p physics.Vec3) string {
	whole := func(x float32) int { return int(math.Round(float64(x))) }
	return fmt.Sprint(whole(p.X), whole(p.Y), whole(p.Z))
}

// Document is the route card.
func (r *Route) Document() Document {
	d := Document{Title: "Route through " + r.Question.Course.Name, Subtitle: describeRules(r.Question.Rules)}
	if r.Question.Blocks == server.SinkingBlocks && r.Question.Server == "" {
		d.Subtitle += ", sinking blocks"
	}
	if !r.Reached && r.Stop.CutShort() {
		d.Title = "No route yet through " + r.Question.Course.Name
	} else if !r.Reached {
		d.Title = "No route found through " + r.Question.Course.Name
	}
	d.Facts, d.Tables, d.Notes = r.facts(), r.card().tables(), r.cautions()
	if !r.Reached && r.Blocker != nil && !r.CutShort {
		d.Verdict = Fact{"no route found", r.Blocker.Why}
	}
	if r.RouteLuck != nil {
		r.addLuck(&d)
	}
	if r.Rating != nil {
		r.addRating(&d)
	}
	return d
}

func (r *Route) duration(frames int) string {
	seconds := float64(frames*r.Question.Msec) / 1000
	if r.Question.Settings.Game == plan.Q3 {
		// DeFRaG's times are to the millisecond.
		return fmt.Sprintf("%.3f s, %s", seconds, counted(frames, "frame"))
	}
	return fmt.Sprintf("%s s, %s", figure(seconds), counted(frames, "frame"))
}

func (r *Route) facts() (facts []Fact) {
	switch {
	case !r.Reached:
		facts = append(facts, Fact{"best try", r.duration(r.Frames)})
	case r.TimerFrames > 0:
		facts = append(facts, Fact{"timer", r.duration(r.TimerFrames)}, Fact{"run-up", r.duration(r.Frames - r.TimerFrames)})
	default:
		facts = append(facts, Fact{"time", r.duration(r.Frames)})
	}
	facts = append(facts, Fact{"from", position(r.Start)}, Fact{"to", r.Goal.String()})
	if !r.Reached {
		facts = append(facts, Fact{"got to", fmt.Sprintf("%s, %.0f units from the goal", position(r.End), r.Remaining)})
		if via := len(r.Question.Course.Via); via > 0 {
			facts = append(facts, Fact{"passed", fmt.Sprintf("%d of %s", r.ViaPassed, counted(via, "place"))})
		}
	}
	if b := r.Blocker; b != nil && (r.Stop.CutShort() || r.failsAtGoal()) {
		facts = append(facts, Fact{"why", b.Why})
	} else if b != nil {
		facts = append(facts, Fact{"missing", fmt.Sprintf("a way from %s to %s", position(b.From), position(b.To))}, Fact{"why", b.Why})
	}
	for _, press := range r.Presses {
		facts = append(facts, Fact{"use", fmt.Sprintf("%s in frame %d", r.pressed(press.Feature), press.Frame+1)})
	}
	for _, met := range r.Timers {
		if !slices.ContainsFunc(r.Presses, func(press search.Encounter) bool {
			return press.Frame == met.Frame && press.Feature.Model == met.Feature.Model
		}) {
			facts = append(facts, Fact{"touch", fmt.Sprintf("%s in frame %d", r.pressed(met.Feature), met.Frame+1)})
		}
	}
	if r.Question.Server != "" {
		facts = append(facts, Fact{"server", r.describeServer()})
	}
	if r.LowestHealth > 0 && !r.Harmless {
		facts = append(facts, Fact{"health", fmt.Sprintf("%v at the lowest", r.LowestHealth)})
	}
	if r.Hardest >= 0 {
		facts = append(facts, Fact{"hardest", r.describeHardest()})
	}
	return facts
}

// failsAtGoal reports whether a try gets to the goal and cannot finish there, as at a button that takes a shot. No step is missing then.
func (r *Route) failsAtGoal() bool {
	return r.Blocker != nil && r.Blocker.From == r.Blocker.To && r.Remaining == 0
}

// cautions are both the card's notes and the result's warnings.
func (r *Route) cautions() (notes []string) {
	if !r.Reached && !r.Stop.CutShort() && !r.failsAtGoal() && (r.Blocker != nil || r.RouteLuck == nil) {
		notes = append(notes, "Not found is not the same as impossible: try a higher --effort, or show the way with --via.")
	}
	notes = slices.Concat(notes, r.serverNotes(), r.timerNotes(), failures(r.Failures))
	if r.MostTurn > search.MostTurn && !r.Question.FreeView && r.Question.Profile.MaxTurn < search.MostTurn-1 {
		notes = append(notes, fmt.Sprintf("The view turns by %.0f° in frame %d: the run needs just these views, as on a ladder or in water.", r.MostTurn, r.MostTurnFrame))
	}
	if r.NeedsStillBlocks {
		notes = append(notes, results.StillBlocksNote)
	}
	notes = slices.Concat(notes, r.moverNotes(), r.injuryNotes(), leftOutOfQ3(r.Tape.Plan))
	for _, met := range r.Unsimulated {
		notes = append(notes, fmt.Sprintf("Not simulated: %s %s. The route touches it in frame %d.", met.Feature, met.Feature.Unsimulated, met.Frame+1))
	}
	if !r.Reached && r.Stop.CutShort() {
		return append(notes, "Cut short before a route was planned: this says nothing of whether there is one.")
	}
	return append(notes, r.endingNotes()...)
}

// moverNotes says how far a route depends on the server's own clock.
func (r *Route) moverNotes() []string {
	if r.NeedsPhase != nil {
		return []string{fmt.Sprintf("The route needs the exact phase of %s, which moves by itself: it fails if it begins at another moment, and has no margin for that.", r.NeedsPhase)}
	}
	if len(r.Movers) == 0 {
		return nil
	}
	note := fmt.Sprintf("The route meets %s, the first %s in frame %d. It is exact at one server frame to each command.",
		counted(len(r.Movers), "moving thing"), r.Movers[0].Feature, r.Movers[0].Frame+1)
	if r.UnevenSuccess != nil {
		note += fmt.Sprintf(" With uneven server frames of 1 to 1.3 ms, %.0f of %d replays arrive.", *r.UnevenSuccess*search.UnevenRuns, search.UnevenRuns)
	}
	return []string{note}
}

// injuryNotes has a line for each fall that hurts, and one for each thing that does.
func (r *Route) injuryNotes() (notes []string) {
	for i, jump := range r.Jumps {
		hurts := func(injury search.Injury) bool { return injury.By == nil && injury.Frame == jump.LandingFrame }
		if at := slices.IndexFunc(r.Injuries, hurts); at >= 0 {
			notes = append(notes, fmt.Sprintf("%s lands at %.0f units/s, which does %v damage.", r.nameFlight(i), jump.FallSpeed, r.Injuries[at].Damage))
		} else if r.LowestHealth == 0 && server.FallDamage(float32(jump.FallSpeed)) > 0 {
			notes = append(notes, fmt.Sprintf("Jump %d lands at %.0f units/s. This route was planned without the damage of falls.", i+1, jump.FallSpeed))
		}
	}
	totals := map[string]float32{}
	var firsts []search.Injury
	for _, injury := range r.Injuries {
		if injury.By == nil {
			continue
		}
		if totals[injury.By.String()] == 0 {
			firsts = append(firsts, injury)
		}
		totals[injury.By.String()] += injury.Damage
	}
	for _, first := range firsts {
		notes = append(notes, fmt.Sprintf("%s does %v damage, from frame %d.", first.By, totals[first.By.String()], first.Frame+1))
	}
	return notes
}
