package steer

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

func TestTheInnerLoopAllocatesNothing(t *testing.T) {
	for _, name := range objectives.ProfileNames() {
		course := &flat.Course{Conditions: flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}, Speed: 310, Stages: []flat.Stage{{Kinds: []flat.Kind{flat.Jump}}}}
		script := course.Script([]flat.Hop{{FOG: 2}, {FOG: 2}}, flat.Goal{Distance: 1})
		solver := &Solver{Crew: crew.Crew{Workers: 1, Effort: 1}}
		solver.Steer(t.Context(), []*flat.Script{script}, Quick)
		s, q := solver.steppers[0], solver.quality(script, Quick, 0)
		allocations := testing.AllocsPerRun(2, func() {
			if s.start(q); !beam.Run(t.Context(), s, len(script.Frames), q.width, nil) {
				t.Fatal("the beam died")
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations in a warm beam", name, allocations)
		}
	}
}

func TestATrialKeepsItsHandsAndRefiningNeverLoses(t *testing.T) {
	rules := flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(objectives.Human)}
	rules.Profile.Strafes = 3
	course := &flat.Course{Conditions: rules, Speed: 250, Stages: []flat.Stage{{Kinds: []flat.Kind{flat.Jump}}}}
	evaluate := func(_ *flat.Script, p plan.Plan) (*plan.Trace, float64) {
		trace := testkit.Must(flat.OnFloor(&p))(t)
		return trace, objectives.Distance.Value(trace)
	}
	solver := &Solver{Crew: crew.Crew{Workers: 1, Effort: 1}}
	trials := solver.Try(t.Context(), []*flat.Script{course.Script([]flat.Hop{{FOG: 1}}, flat.DistanceGoal)}, evaluate)
	quick := trials[0].Value
	solver.Refine(t.Context(), trials, evaluate)
	if err := rules.Profile.Check(trials[0].Trace); err != nil || trials[0].Value < quick || quick < 180 {
		t.Errorf("%v, then %v: %v", quick, trials[0].Value, err)
	}
}
