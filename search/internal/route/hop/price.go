package hop

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Flight is a time off the ground, between two points of rest.
type Flight struct {
	From, To physics.Vec3
	// Jumped says that it began with a jump, and not with a duck tap or a fall.
	Jumped bool
}

// Price returns the seconds that a flight costs besides its time, or Barred. The graph's edges and
// the flights that are played pay the same, so the guide leads where the search may follow.
type Price func(Flight) float32

// Barred is the price of a flight that must not be made.
const Barred = math.MaxFloat32
