package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump"
)

// Practice says what would get a player's jump to a target.
type Practice struct {
	Target float64 `json:"target"`
	// Changes are the fewest and least that reach it, or else those that get nearest. With
	// them the jump measures Distance. There are none if it reaches the target already.
	Changes  []Change `json:"changes"`
	Distance float64  `json:"distance"`
	// Limits has each limit that can be changed, all the way to a god's.
	Limits []Change `json:"limits"`
	// Jump is the one with the changes, if there are any.
	Jump *PractisedJump `json:"jump,omitempty"`
}

// PractisedJump is a jump, and how to do it.
type PractisedJump struct {
	objectives.JumpStats
	Instructions []objectives.Instruction `json:"instructions"`
	Trace        *plan.Trace              `json:"-"`
}

// Change is one limit of a profile at a better value.
type Change struct {
	// Limit is its key in a hands file.
	Limit string  `json:"limit"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	// Worth is the distance that it adds alone.
	Worth float64 `json:"worth"`

	// share is how much of the way to the best value it goes.
	share float64
	set   func(*objectives.Profile, float64)
}

// changes lists each limit at some shares of the way to a god's, or for efficiency to all there is.
func changes(own objectives.Profile, msec int) (all []Change) {
	const shares = 5
	type profile = objectives.Profile
	god := objectives.God.Person().Profile
	add := func(limit string, from, best, grain float64, set func(*profile, float64)) {
		last := from
		for n := 1.0; n <= shares && from > 0 && (best-from)*grain > 0; n++ {
			if to := math.Round(10*grain*math.Round((from+(best-from)*n/shares)/grain)) / 10; (to-last)*grain > 0 {
				all, last = append(all, Change{Limit: limit, From: from, To: to, share: (to - from) / (best - from), set: set}), to
			}
		}
	}
	add("prestrafe", own.Prestrafe, god.Prestrafe, 1, func(p *profile, to float64) { p.Prestrafe = to })
	add("hop_prestrafe", own.HopPrestrafe, god.HopPrestrafe, 1, func(p *profile, to float64) { p.HopPrestrafe = to })
	add("strafes", float64(own.Strafes), float64(god.Strafes), 1, func(p *profile, to float64) { p.Strafes = int(to) })
	add("efficiency", own.Efficiency, 100, 1, func(p *profile, to float64) { p.Efficiency = to })
	add("max_turn", own.MaxTurn, god.MaxTurn, 0.1, func(p *profile, to float64) { p.MaxTurn = to })
	add("max_turn_change", own.MaxTurnChange, god.MaxTurnChange, 0.1, func(p *profile, to float64) { p.MaxTurnChange = to })
	add("overlap_ms", float64(own.OverlapMsec), float64(min(msec, god.OverlapMsec)), -float64(msec), func(p *profile, to float64) { p.OverlapMsec = int(to) })
	return all
}

// distance returns that of the longest jump, or 0 if none is found.
func (o JumpOptions) distance(ctx context.Context, solver *steer.Solver) float64 {
	if trials := o.technique(o.Rules).Longest(ctx, solver, nil); len(trials) > 0 {
		return trials[0].Value
	}
	return 0
}

// mostPairs is how many pairs of changes are tried before the target counts as out of reach.
const mostPairs = 8

// with returns the options for a player who has made some changes.
func (o JumpOptions) with(set []Change) JumpOptions {
	for _, c := range set {
		c.set(&o.Profile, c.To)
	}
	return o
}

// practice searches the jump with each change, and with the likeliest sets. It returns nil
// if time runs out, and in any case the frames that it simulated.
func (o JumpOptions) practice(ctx context.Context, job job, now float64) (p *Practice, simulated int64) {
	p = &Practice{Target: o.Target, Changes: []Change{}, Distance: now, Limits: []Change{}}
	measure := func(sets [][]Change) []steer.Trial {
		best := make([]steer.Trial, len(sets))
		simulated += job.sideBySide(ctx, len(sets), func(i int, solver *steer.Solver) {
			if trials := o.technique(o.with(sets[i]).Rules).Longest(ctx, solver, nil); len(trials) > 0 {
				best[i] = *trials[0]
			}
		})
		return best
	}
	singles := slices.DeleteFunc(changes(o.Profile, o.Msec), func(c Change) bool { return c.Limit == "hop_prestrafe" && o.Technique.FromRunUp() })
	for i, trial := range measure(slices.Collect(slices.Chunk(singles, 1))) {
		if singles[i].Worth = max(trial.Value-now, 0); i+1 == len(singles) || singles[i+1].Limit != singles[i].Limit {
			p.Limits = append(p.Limits, singles[i])
		}
	}
	for _, sets := range [...][][]Change{likelySets(singles, o.Target-now), growingSets(p.Limits)} {
		if p.Distance >= o.Target {
			break
		}
		for i, trial := range measure(sets) {
			if p.Distance < o.Target && trial.Value >= min(p.Distance+LeastWorth, o.Target) {
				p.Changes, p.Distance = sets[i], trial.Value
				p.Jump = &PractisedJump{jump.MeasureLast(trial.Trace), o.with(sets[i]).instructions(trial.Trace), trial.Trace}
			}
		}
	}
	if ctx.Err() != nil {
		return nil, simulated
	}
	return p, simulated
}

// LeastWorth is the distance under which a change is lost in the search's own spread.
const LeastWorth = 0.05

// growingSets returns the three changes that are worth most, then the four, and so on.
func growingSets(limits []Change) (sets [][]Change) {
	limits = slices.SortedStableFunc(slices.Values(limits), func(a, b Change) int { return cmp.Compare(b.Worth, a.Worth) })
	for n := 3; n <= len(limits); n++ {
		sets = append(sets, limits[:n])
	}
	return sets
}

// likelySets returns the least single changes and pairs whose worth adds up to a need, and last the pair with the most.
func likelySets(singles []Change, need float64) [][]Change {
	var sets [][]Change
	for i, a := range singles {
		sets = append(sets, []Change{a})
		for _, b := range singles[:i] {
			if a.Limit != b.Limit {
				sets = append(sets, []Change{b, a})
			}
		}
	}
	if sets == nil {
		return nil
	}
	sum := func(set []Change) (worth, share float64) {
		for _, c := range set {
			worth, share = worth+c.Worth, share+c.share
		}
		return worth, share
	}
	worth := func(set []Change) float64 { w, _ := sum(set); return w }
	effort := func(set []Change) float64 { _, s := sum(set); return s }
	most := slices.MaxFunc(sets, func(a, b []Change) int { return cmp.Compare(worth(a), worth(b)) })
	sets = slices.DeleteFunc(sets, func(set []Change) bool { return worth(set) < need })
	slices.SortStableFunc(sets, func(a, b []Change) int { return cmp.Compare(effort(a), effort(b)) })
	return append(sets[:min(len(sets), mostPairs)], most)
}
