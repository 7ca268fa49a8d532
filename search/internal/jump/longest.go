package jump

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump/platform"
)

// New returns a technique that lands on a level floor. drop is the height of its
// ledge, if it has one.
func New(rules flat.Conditions, name objectives.Technique, drop float32, maxTaps int) *Technique {
	t := &Technique{Conditions: rules, name: name, maxTaps: maxTaps, overPit: name == objectives.HighJump}
	// Edge friction is worth seeking only where it is less than ordinary friction.
	t.deep = t.overPit && rules.Settings.EdgeFriction < 1
	if name.Drops() {
		t.drop = drop
	}
	return t
}

// Longest returns the best jump of each way tried, the one to show first. The meter,
// which may be nil, hears of a first plan before the slower work begins.
func (t *Technique) Longest(ctx context.Context, solver *steer.Solver, meter *crew.Meter) []*steer.Trial {
	if t.name == objectives.LadderJump {
		return t.longestOffLadder(ctx, solver)
	}
	trials, _ := t.search(ctx, solver, t.recipes(ctx), t.evaluate)
	if len(trials) > 0 {
		meter.Offer(trials[0].Trace, trials[0].Value)
		solver.RefineJump(ctx, trials, t.evaluate)
	}
	return trials
}

// Bound returns a distance that no jump of the technique passes, and false if the
// technique cannot be done at all.
func (t *Technique) Bound(ctx context.Context) (bound float64, exists bool) {
	if t.name == objectives.LadderJump {
		return t.ladderBound()
	}
	reach, exists := t.reach(ctx)
	if bound = reach + objectives.HullWidth; t.overPit {
		// Onto the very edge of a block, a flight lasts a little longer than onto a floor.
		ontoBlock, _ := Gap{}.Search(t.Conditions, t.name).WidthBound(ctx)
		bound = max(bound, ontoBlock)
	}
	return bound, exists
}

// MeasureLast returns the figures of the jump that a trace ends with.
func MeasureLast(trace *plan.Trace) objectives.JumpStats {
	if stats, ok := measureOffLadder(trace); ok {
		return stats
	}
	flights := objectives.Flights(trace)
	return flights[len(flights)-1].Measure(trace)
}

// evaluate values a jump by its distance.
func (t *Technique) evaluate(script *flat.Script, p plan.Plan) (*plan.Trace, float64) {
	var trace *plan.Trace
	var err error
	switch {
	case t.overPit:
		trace, _ = widestCrossing(highJumpGap, script, p)
	case t.drop > 0:
		p.Boxes = platform.Ledge(script.Path(&p), script.TakeOffs[0], script.Hops[0].Kind == flat.WalkOff, t.drop)
		trace, err = p.Replay()
	default:
		trace, err = flat.OnFloor(&p)
	}
	if err != nil || trace == nil || !followsScript(trace, script) || !restsAt(trace.End(), 0) {
		return nil, 0
	}
	stats := MeasureLast(trace)
	if limit := script.Profile.Strafes; limit > 0 && stats.Strafes > limit {
		return nil, 0
	}
	return trace, stats.Distance
}

// followsScript reports that a replay took off when its script said, and ends
// with its last landing.
func followsScript(trace *plan.Trace, script *flat.Script) bool {
	flights := objectives.Flights(trace)
	return slices.EqualFunc(flights, script.TakeOffs, func(f objectives.Flight, takeOff int) bool { return f.TakeOff == takeOff }) &&
		flights[len(flights)-1].Landing == len(trace.States)-1
}

// restsAt reports that the player is on a floor of that height.
func restsAt(state plan.State, height float32) bool {
	above := state.Origin.Z - state.Hull().HalfSize().Z - height
	return state.OnGround && above >= 0 && above < 1
}
