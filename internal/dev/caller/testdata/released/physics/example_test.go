package physics_test

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
)

func ExampleAngleFromDegrees() {
	yaw := physics.AngleFromDegrees(-30)
	fmt.Printf("%d counts, %.4f°, %.4f°\n", yaw, yaw.Degrees(), yaw.Signed())
	// Output: 60075 counts, 330.0018°, -29.9982°
}
