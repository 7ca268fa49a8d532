package q3_test

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// A fall of 260 units ends within a quarter unit of the floor, and overbounces.
func Example() {
	floor := physics.Box{Min: physics.Vec3{X: -64, Y: -64, Z: -16}, Max: physics.Vec3{X: 64, Y: 64}}
	sim := q3.NewSim(q3.Defaults(), q3.NewWorld([]physics.Box{floor}))
	player := q3.Player{Origin: physics.Vec3{Z: 260 + q3.RestHeight}}
	for !player.OnGround {
		sim.Step(&player, physics.Input{Msec: 8})
	}
	fmt.Println("lands at", player.Velocity.Z)
	sim.Step(&player, physics.Input{Msec: 8})
	fmt.Println("leaves at", player.Velocity.Z)
	// Output:
	// lands at -624
	// leaves at 624
}
