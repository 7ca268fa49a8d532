package steer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// Trial is a script and the best plan found for it so far, replayed.
type Trial struct {
	Script *flat.Script
	// Steered is the plan as the beam left it, and Trace its replay in a world.
	Steered *plan.Plan
	Trace   *plan.Trace
	Value   float64
	// order is the script's place among those that were tried together.
	order int
}

// Evaluator replays a script's plan in a world made for it. It returns a nil trace
// if the plan does not do what the script meant.
type Evaluator func(script *flat.Script, p plan.Plan) (trace *plan.Trace, value float64)

// offer keeps a plan if it is valid, within the profile's limits, and the best so far. It
// returns what the plan is worth.
func (t *Trial) offer(p *plan.Plan, evaluate Evaluator) float64 {
	if p == nil {
		return math.Inf(-1)
	}
	trace, value := evaluate(t.Script, *p)
	if trace == nil || t.Script.Profile.Check(trace) != nil {
		return math.Inf(-1)
	}
	if t.Trace == nil || value > t.Value {
		t.Steered, t.Trace, t.Value = p, trace, value
	}
	return value
}

// Try steers each script quickly, and returns those that gave a plan, in order.
func (s *Solver) Try(ctx context.Context, scripts []*flat.Script, evaluate Evaluator) []*Trial {
	var trials []*Trial
	for i, p := range s.Steer(ctx, scripts, Quick) {
		t := &Trial{Script: scripts[i], order: i}
		if t.offer(p, evaluate); t.Trace != nil {
			trials = append(trials, t)
		}
	}
	return trials
}

// way is a script by which to steer a trial, and what a quick beam made of it.
type way struct {
	trial  *Trial
	script *flat.Script
	value  float64
}

func ownWays(trials []*Trial) (ways []way) {
	for _, t := range trials {
		ways = append(ways, way{t, t.Script, t.Value})
	}
	return ways
}

// Refine steers the first of some sorted trials again, thoroughly, and with it
// those that are close behind.
func (s *Solver) Refine(ctx context.Context, sorted []*Trial, evaluate Evaluator) {
	rules, ways := sorted[0].Script.Conditions, ownWays(sorted)
	if !usualHands(rules) && ctx.Err() == nil {
		ways = s.tryStricter(ctx, sorted, evaluate)
	}
	best, tuned, near := ways[0].value, tuningFor(rules), 1
	for near < len(ways) && best-ways[near].value < tuned.contenderGap*max(best, 1) {
		near++
	}
	scripts := make([]*flat.Script, int(math.Round(tuned.thoroughBeams*s.growth())))
	for i := range scripts {
		scripts[i] = ways[i%near].script
	}
	for i, p := range s.Steer(ctx, scripts, Thorough) {
		ways[i%near].trial.offer(p, evaluate)
	}
}

// RefineJump is Refine for a measured jump. A human's winner is then polished, which would gain a machine next to nothing.
func (s *Solver) RefineJump(ctx context.Context, sorted []*Trial, evaluate Evaluator) {
	s.Refine(ctx, sorted, evaluate)
	PreferSimple(sorted)
	if best := sorted[0]; ctx.Err() == nil && best.Script.Keyed() {
		best.offer(polish(ctx, best.Script, best.Steered), evaluate)
	}
}

// SortTrials puts the best first.
func SortTrials(trials []*Trial) {
	slices.SortStableFunc(trials, func(a, b *Trial) int { return cmp.Compare(b.Value, a.Value) })
}

// PreferSimple is SortTrials, except that a script that was listed earlier comes first
// if it is as good to a player's eye.
func PreferSimple(trials []*Trial) {
	if len(trials) == 0 {
		return
	}
	SortTrials(trials)
	least := trials[0].Value - tuningFor(trials[0].Script.Conditions).noticeable
	for i, t := range trials {
		if t.Value > least && t.order < trials[0].order {
			trials[0], trials[i] = t, trials[0]
		}
	}
	SortTrials(trials[1:])
}
