package chain

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
)

func rules(name objectives.ProfileName) flat.Conditions {
	return flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

func solver() *steer.Solver { return &steer.Solver{Crew: crew.Crew{Workers: 2, Effort: 1}} }

func twoHops() Options {
	return Options{Conditions: rules(objectives.TAS), Hops: 2, MaxFOG: 3, Speed: 310, Stamina: 655, Objective: objectives.Distance, Moves: []objectives.Move{objectives.Bhop}}
}

func TestEveryObjectiveIsMeasuredAndBounded(t *testing.T) {
	for _, objective := range Objectives() {
		task := twoHops()
		task.Objective = objective
		s := testkit.Must(New(t.Context(), task, solver()))(t)
		best := testkit.Must(s.Best(t.Context()))(t)[0].Trace
		value, end := testkit.Must(objective.Measure(best))(t), best.End()
		if worth := goals[objective].worth.Value(float64(end.Origin.X), end.Velocity.Horizontal()); math.Abs(worth-value) > 1e-6 || value > s.Bound() {
			t.Errorf("%s measures %v, its row says %v, and the bound is %v", objective, value, worth, s.Bound())
		}
	}
}

func TestNoHopKnowsTheNextFOG(t *testing.T) {
	task := twoHops()
	task.Odds = []float64{0.3, 0.7}
	spread := testkit.Must(testkit.Must(New(t.Context(), task, solver()))(t).ByLuck(t.Context()))(t)
	if spread.Sequences != 4 || spread.Sampled || spread.Mean <= spread.Worst || spread.Mean >= spread.Best {
		t.Errorf("got %+v", spread)
	}
	for frame, state := range spread.Trace.States {
		if state.Events.Walked && objectives.KeysOf(spread.Trace.Inputs[frame]) != 0 {
			t.Errorf("frame %d holds keys on the ground, where any frame may be the jump", frame)
		}
	}
}
