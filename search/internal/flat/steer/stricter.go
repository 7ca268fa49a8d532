package steer

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// A beam's cells and its choice of turns grow coarse with a human's limits, so it can
// find a plan under strict ones that it misses under loose ones. Such a plan is valid for both.

// usualHands reports whether the rules are those that the beam is tuned for.
func usualHands(rules flat.Conditions) bool {
	return !rules.Keyed() || rules.Profile == objectives.NewProfile(objectives.Human)
}

// stricter returns some profiles within a human's, the nearest to the usual one first.
func stricter(own objectives.Profile) (profiles []objectives.Profile) {
	usual := objectives.NewProfile(objectives.Human)
	within := own
	within.MaxTurn, within.MaxTurnChange = min(own.MaxTurn, usual.MaxTurn), min(own.MaxTurnChange, usual.MaxTurnChange)
	for _, shares := range stricterShares {
		p := within
		p.MaxTurn, p.MaxTurnChange = shares.turn*p.MaxTurn, shares.change*p.MaxTurnChange
		if p != own && p.Validate() == nil {
			profiles = append(profiles, p)
		}
	}
	return profiles
}

// tryStricter steers the leading trials quickly under stricter limits. It returns the
// ways of steering them that did best, in order.
func (s *Solver) tryStricter(ctx context.Context, sorted []*Trial, evaluate Evaluator) []way {
	var ways []way
	var scripts []*flat.Script
	for _, t := range sorted[:min(len(sorted), stricterTrials)] {
		for _, profile := range stricter(t.Script.Profile) {
			script := t.Script.WithProfile(profile)
			ways, scripts = append(ways, way{trial: t, script: script}), append(scripts, script)
		}
	}
	own := ownWays(sorted)
	for i, p := range s.Steer(ctx, scripts, Quick) {
		ways[i].value = ways[i].trial.offer(p, evaluate)
	}
	ways = append(own, ways...)
	slices.SortStableFunc(ways, func(a, b way) int { return cmp.Compare(b.value, a.value) })
	return ways
}
