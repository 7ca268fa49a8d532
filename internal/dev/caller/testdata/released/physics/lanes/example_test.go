package lanes_test

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
)

// Two players strafe left for one air frame, the second more gently.
func ExampleStepper_Steer() {
	var batch lanes.Batch
	for i, along := range []float32{5, 20} {
		batch.VX[i], batch.Side[i], batch.KeyYaw[i] = 300, -250, 16384
		batch.Along[i], batch.TowardY[i] = along, lanes.TurnLeft
	}
	stepper := lanes.NewStepper(cs16.Defaults(), 10)
	stepper.Steer(&batch, 2, []cs16.Events{{}})
	stepper.Measure(&batch, 2)
	fmt.Printf("%.2f %.2f\n", batch.Speed[0], batch.Speed[1])
	// Output: 301.45 300.83
}
