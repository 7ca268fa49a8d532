package q3

import "github.com/hopsolve/hopsolve/physics"

// Player is everything that one frame hands to the next. It is a plain value:
// copy it to try two inputs from the same state.
type Player struct {
	Origin, Velocity physics.Vec3
	// LandingTimer runs for 250 ms after a hard landing. Meanwhile walls cost
	// no speed.
	LandingTimer uint16
	OnGround     bool
	Ducked       bool
	// JumpHeld is set by a jump and cleared by letting go of the key.
	JumpHeld bool
}

// The player's measures.
const (
	// HalfWidth is the distance from the origin to the sides of the hull, and
	// feetDepth that to its bottom.
	HalfWidth = 15
	feetDepth = 24
	// clearance is how far short of a surface a sweep stops.
	clearance = 0.125
	// RestHeight is the origin of a player at rest above the floor.
	RestHeight = feetDepth + clearance
	// GroundReach is how far below the player a floor still counts.
	GroundReach = 0.25
	// JumpSpeed is the vertical speed that a jump sets.
	JumpSpeed = 270
	// JumpKey is the least Up that jumps.
	JumpKey = 10
)

// hull is the player's box: how far its centre is above the origin, and its
// half size.
type hull struct {
	lift float32
	half physics.Vec3
}

var (
	standing = hull{4, physics.Vec3{X: HalfWidth, Y: HalfWidth, Z: 28}}
	crouched = hull{-4, physics.Vec3{X: HalfWidth, Y: HalfWidth, Z: 20}}
)

func (h *hull) centre(origin physics.Vec3) physics.Vec3 {
	origin.Z += h.lift
	return origin
}

// reach returns how far the box extends along a normal.
func (h *hull) reach(n physics.Vec3) float32 {
	return h.half.Dot(physics.Vec3{X: abs(n.X), Y: abs(n.Y), Z: abs(n.Z)})
}
