// Package objectives says what a plan is worth and what it may do: the
// quantities to maximise, the figures that kreedz servers print for a jump, and
// the limits of a human or a machine at the controls.
package objectives

import (
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// Objective names what a search maximises.
type Objective string

// The objectives.
const (
	// Distance is the final X.
	Distance Objective = "distance"
	// Speed is the final horizontal speed.
	Speed Objective = "speed"
	// Height is how far a Quake 3 player ends above resting on a floor at z = 0.
	Height Objective = "height"
)

// Value returns what a replayed plan is worth.
func (o Objective) Value(trace *plan.Trace) float64 {
	switch end := trace.End(); o {
	case Speed:
		return end.Velocity.Horizontal()
	case Height:
		return float64(end.Origin.Z) - q3.RestHeight
	default:
		return float64(end.Origin.X)
	}
}

// Margins that make a CS 1.6 plan work on every build of the game. They are
// about nine times the largest drift between builds over ten hops.
const (
	// CapMargin is how far a take-off stays from the speed cap, in units/s.
	CapMargin = 0.01
	// EdgeMargin is how far a plan stays inside an edge that it relies on.
	EdgeMargin = 0.01
)
