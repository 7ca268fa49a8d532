// Package objectives says what a plan is worth and what it may do: the
// quantities to maximise, the figures that kreedz servers print for a jump, and
// the limits of a human or a machine at the controls.
package objectives

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/fault"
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

// measures has a row for each objective: what a plan that ends so is worth.
var measures = map[Objective]func(end plan.State) float64{
	Distance: func(end plan.State) float64 { return float64(end.Origin.X) },
	Speed:    func(end plan.State) float64 { return end.Velocity.Horizontal() },
	Height:   func(end plan.State) float64 { return float64(end.Origin.Z) - q3.RestHeight },
}

// Measure returns what a replayed plan is worth, or an error if the objective is
// unknown. The empty objective is Distance.
func (o Objective) Measure(trace *plan.Trace) (float64, error) {
	measure, known := measures[cmp.Or(o, Distance)]
	if !known {
		return math.NaN(), fault.Unknown("objective", string(o), slices.Sorted(maps.Keys(measures)))
	}
	return measure(trace.End()), nil
}

// Value is Measure for an objective that is known to be valid. Any other gives NaN.
func (o Objective) Value(trace *plan.Trace) float64 {
	value, _ := o.Measure(trace)
	return value
}

// Margins that make a CS 1.6 plan work on every build of the game. They are
// about nine times the largest drift between builds over ten hops.
const (
	// CapMargin is how far a take-off stays from the speed cap, in units/s.
	CapMargin = 0.01
	// EdgeMargin is how far a plan stays inside an edge that it relies on.
	EdgeMargin = 0.01
)
