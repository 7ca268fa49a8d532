package plan_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// One second of holding forward, from rest.
func ExamplePlan_Replay() {
	run := plan.Plan{
		Settings: plan.Defaults(plan.CS16),
		Boxes:    []physics.Box{plan.Floor(0)},
		Start:    plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}},
		Inputs:   slices.Repeat([]physics.Input{{Msec: 10, Forward: 250}}, 100),
	}
	trace, err := run.Replay()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f units/s\n", trace.End().Velocity.X)
	// Output: 250 units/s
}
