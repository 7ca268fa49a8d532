package cs16_test

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// A jump above the speed cap loses a fifth of it.
func ExampleSim_Step() {
	sim := cs16.NewSim(cs16.Defaults(), world.New([]physics.Box{plan.Floor(0)}))
	player := cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: 310}}
	sim.Step(&player, physics.Input{Msec: 10, Jump: true})
	fmt.Printf("%.2f units/s, capped: %v\n", player.Velocity.X, sim.Events.Capped)
	// Output: 239.98 units/s, capped: true
}
