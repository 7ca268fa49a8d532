package objectives_test

import (
	"errors"
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

func TestAnUnknownObjectiveIsNotDistance(t *testing.T) {
	trace := &plan.Trace{Plan: &plan.Plan{Start: plan.Start{Origin: physics.Vec3{X: 5}}}}
	if _, err := objectives.Objective("time").Measure(trace); !errors.Is(err, fault.ErrBadInput) || !math.IsNaN(objectives.Objective("time").Value(trace)) {
		t.Errorf("got %v", err)
	}
	if got := objectives.Objective("").Value(trace); got != 5 {
		t.Errorf("the empty objective is worth %v", got)
	}
}

func TestAnApproachNamesTheJump(t *testing.T) {
	jump, tap, fall := objectives.Hop{Departure: objectives.Jumped}, objectives.Hop{Departure: objectives.Tapped}, objectives.Hop{Drop: 40}
	down, standup := objectives.Hop{Departure: objectives.Jumped, Drop: 3}, objectives.Hop{Departure: objectives.Jumped, LandedDucked: true}
	for want, hops := range map[objectives.Technique][]objectives.Hop{
		"lj": {{Drop: 1}}, "cj": {jump, tap}, "dcj": {tap, tap}, "mcj": {tap, tap, tap, tap}, "wj": {tap, fall},
		"bj": {tap, jump}, "sbj": {standup}, "drop-bj": {down}, "drop-cj": {fall, tap, tap},
		"scj": {fall, tap, {Departure: objectives.Tapped, Drop: -8, LandedDucked: true}},
	} {
		var approach objectives.Approach
		for _, hop := range hops {
			approach = approach.Then(hop)
		}
		if got, _ := approach.Technique(false, false); got != want {
			t.Errorf("%+v makes a %s, want %s", hops, got, want)
		}
	}
}
