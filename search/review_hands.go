package search

import (
	"context"
	"math"
	"sort"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/recorded"
)

const (
	// priorHops is how many of a recording's own hops weigh as much as a model's odds.
	priorHops = 5
	// leastEfficiency is the lowest that is fitted to a player.
	leastEfficiency = 5
)

// measureHands returns the limits that a recording shows. What it does not show is a model player's.
func (r *ReviewResult) measureHands(ctx context.Context, solver *steer.Solver) (*objectives.Person, error) {
	var best *ReviewedJump
	person, run := objectives.Pro.Person(), &r.Run
	p, afterHop := &person.Profile, 0.0
	for _, j := range r.Jumps {
		if j.Landing == recorded.Higher || j.Form != "" || j.Strafes == 0 {
			continue
		}
		if best == nil || j.Distance > best.Distance {
			best = j
		}
		if !j.Technique.FromRunUp() && !j.Capped {
			afterHop = max(afterHop, j.Prestrafe/float64(j.Settings.MaxSpeed()))
		}
	}
	if best == nil {
		return nil, fault.BadInput("hands are measured on a level jump with strafes, and this %s has none", r.Source)
	}
	// Each stays within what a profile allows.
	tenths := func(x, least, most float64) float64 { return math.Round(10*min(max(x, least), most)) / 10 }
	speed := func(share, usual float64) float64 {
		if share == 0 {
			return usual
		}
		return tenths(share*250, 250, 400)
	}
	p.Skill, p.Strafes = "", min(best.Strafes, objectives.MaxStrafes)
	p.Prestrafe, p.HopPrestrafe = speed(run.Habits.Prestrafe, p.Prestrafe), speed(afterHop, p.HopPrestrafe)
	p.MaxTurn, p.MaxTurnChange = tenths(run.Turn.P95, 1, 90), tenths(run.TurnChange.P95, 0.3, 90)
	p.OverlapMsec, p.ShortestPressMsec = run.Habits.OverlapMsec, max(run.Habits.ShortestPressMsec, p.ShortestPressMsec)
	person.Odds = blendOdds(person.Odds, run.FOGOdds, run.Hops)

	p.Efficiency = float64(max(run.Habits.Efficiency, leastEfficiency))
	if !best.wentForDistance() {
		return &person, nil
	}
	// A real player's best frames flatter the rest, so a jump that was meant to be long says more.
	kind := ReviewOptions{Profile: *p}.kindOf(best)
	like := JumpOptions{Rules: Rules{plan.Settings{Game: plan.CS16, CS16: best.Settings}, best.Msec, *p}, Technique: kind.technique, Drop: kind.drop, MaxTaps: kind.taps}
	if err := like.Validate(); err != nil {
		return nil, err
	}
	p.Efficiency = float64(leastEfficiency + sort.Search(max(run.Habits.PeakEfficiency-leastEfficiency, 0), func(above int) bool {
		like.Profile.Efficiency = float64(leastEfficiency + above)
		return like.distance(ctx, solver) >= best.Distance
	}))
	return &person, nil
}

// wentForDistance reports that a jump can be held against the longest of its kind. A hop in a
// chain cannot: it saves speed for the next, and has less of it and more stamina to pay.
func (j *ReviewedJump) wentForDistance() bool {
	// Its lead-in, if it had one, is not in the recording.
	unprepared := !j.AfterJump && (j.Technique == objectives.BhopJump || j.Technique == objectives.StandupBhopJump)
	return j.LandedDucked && !j.hopsOn && !j.followsHop && !unprepared
}

// blendOdds keeps a few lucky hops from passing for a wheel that never misses.
func blendOdds(model, seen []float64, hops int) []float64 {
	const steps = 1000
	odds := make([]float64, min(max(len(model), len(seen)), mostOdds))
	for i := range odds {
		if i < len(model) {
			odds[i] += priorHops * model[i]
		}
		if i < len(seen) {
			odds[i] += float64(hops) * seen[i]
		}
		odds[i] = math.Round(steps*odds[i]/float64(priorHops+hops)) / steps
	}
	return odds
}
