package world

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Geometry is another game's collision, for all that plans or describes a run. It must be safe for concurrent use.
type Geometry interface {
	// Sweep reports whether something is in the way. One of no length tests the position.
	Sweep(hull Hull, a, b physics.Vec3) (Hit, bool)
	// Stretches returns a function that lists what fills the line over a point of an area, in any order.
	Stretches(hull Hull, area physics.Box) func(x, y float32) []Stretch
	Contents(physics.Vec3) Contents
	// Trigger returns a teleport or a hazard that the hull touches, or nil.
	Trigger(Hull, physics.Vec3) *Feature
}

// Of returns a world that asks another game's geometry. It has no ladders, currents or poses, and nothing is known to be open.
func Of(g Geometry, body *Body, bounds physics.Box, water bool) *World {
	return &World{other: g, body: body, bounds: bounds, water: water, sky: [hullCount]float32{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}}
}

// Body returns the shape of its player.
func (w *World) Body() *Body {
	if w.body == nil {
		return &CS16Body
	}
	return w.body
}

func (w *World) sweepOther(hull Hull, a, b physics.Vec3, hit *Hit) bool {
	found, blocked := w.other.Sweep(hull, a, b)
	if blocked {
		*hit = found
	}
	return blocked
}
