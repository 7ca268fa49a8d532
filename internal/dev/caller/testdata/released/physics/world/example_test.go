package world_test

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// A standing player stops half a hull and 1/32 of a unit from a wall.
func ExampleWorld_Sweep() {
	wall := physics.Box{Min: physics.Vec3{X: 100, Y: -64}, Max: physics.Vec3{X: 116, Y: 64, Z: 128}}
	var hit world.Hit
	if world.New([]physics.Box{wall}).Sweep(world.Standing, physics.Vec3{Z: 64}, physics.Vec3{X: 128, Z: 64}, &hit) {
		fmt.Println(hit.End, hit.Normal)
	}
	// Output: {83.96875 0 64} {-1 0 0}
}
