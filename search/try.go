package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// try is a script and the best plan found for it so far, replayed.
type try struct {
	script *flat.Script
	// order is the script's place among those that were glanced at together.
	order int
	// steered is the plan as the beam left it, and trace its replay in a world.
	steered *plan.Plan
	trace   *plan.Trace
	value   float64
}

// judge replays a script's plan in a world made for it. It returns a nil trace
// if the plan does not do what the script meant.
type judge func(script *flat.Script, p plan.Plan) (trace *plan.Trace, value float64)

// offer keeps a plan if it is valid and the best so far.
func (t *try) offer(p *plan.Plan, judge judge) {
	if p == nil {
		return
	}
	trace, value := judge(t.script, *p)
	if trace != nil && (t.trace == nil || value > t.value) && t.script.Profile.Check(trace) == nil {
		t.steered, t.trace, t.value = p, trace, value
	}
}

// glance steers each script once, and returns those that gave a plan, in order.
func glance(ctx context.Context, solver *flat.Solver, scripts []*flat.Script, judge judge) []*try {
	var tries []*try
	for i, p := range solver.Steer(ctx, scripts, flat.Glance) {
		t := &try{script: scripts[i], order: i}
		if t.offer(p, judge); t.trace != nil {
			tries = append(tries, t)
		}
	}
	return tries
}

// refine steers the tries again, thoroughly. One that is listed twice is
// searched in two ways.
func refine(ctx context.Context, solver *flat.Solver, tries []*try, judge judge) {
	scripts := make([]*flat.Script, len(tries))
	for i, t := range tries {
		scripts[i] = t.script
	}
	for i, p := range solver.Steer(ctx, scripts, flat.Thorough) {
		tries[i].offer(p, judge)
	}
}

// contenders returns the tries to refine: the best, and those within reach of
// it. The list is sorted. A machine gains as much from several narrow beams as
// from one wide one, and they share out better among workers.
func contenders(sorted []*try, growth float64) []*try {
	// About twice what refining gains, as a share of the value.
	reach, each := 1e-4, 4.0
	if profile := sorted[0].script.Profile; profile.Name == objectives.Human {
		reach, each = 2e-3, 2
	} else if profile.Strafes > 0 {
		reach = 4e-4
	}
	near := 1
	for near < len(sorted) && sorted[0].value-sorted[near].value < reach*max(sorted[0].value, 1) {
		near++
	}
	picked := make([]*try, int(math.Round(each*growth)))
	for i := range picked {
		picked[i] = sorted[i%near]
	}
	return picked
}

func sortTries(tries []*try) {
	slices.SortStableFunc(tries, func(a, b *try) int { return cmp.Compare(b.value, a.value) })
}
