package objectives_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// A jump at running speed with no keys held, as a server's plugin measures it.
func ExampleFlight_Measure() {
	jump := plan.Plan{
		Settings: plan.Defaults(plan.CS16),
		Boxes:    []physics.Box{plan.Floor(0)},
		Start:    plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: 250}},
		Inputs:   slices.Repeat([]physics.Input{{Msec: 10, Jump: true}}, 80),
	}
	trace, err := jump.Replay()
	if err != nil {
		log.Fatal(err)
	}
	stats := objectives.Flights(trace)[0].Measure(trace)
	fmt.Printf("%.1f units, %.0f high, %d air frames\n", stats.Distance, stats.Height, stats.AirFrames)
	// Output: 199.5 units, 45 high, 66 air frames
}

func ExampleKeys_Move() {
	both := objectives.Forward | objectives.Left
	fmt.Println(both.Move(objectives.Forward, 250))
	fmt.Println(both.Move(both, 250))
	// Output:
	// 223 -111
	// 176 -176
}
