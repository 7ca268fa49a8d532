package q3

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Player is everything that one frame hands to the next. It is a plain value:
// copy it to try two inputs from the same state.
type Player struct {
	Origin, Velocity physics.Vec3
	// Timer runs after a hard landing, a teleport or a jump out of water, in milliseconds. Meanwhile walls cost no speed.
	Timer uint16
	// JumpTimer runs after a jump in CPM. Meanwhile another is a double jump.
	JumpTimer uint16
	OnGround  bool
	Ducked    bool
	// JumpHeld is set by a jump and cleared by letting go of the key.
	JumpHeld bool
	// Slipping makes all ground slick, and Leaping is a jump out of water. Both end with the Timer.
	Slipping, Leaping bool
	// Doubled says that the latest jump was a double one.
	Doubled bool
	// Water is how deep the player is: 0 dry, then feet, waist and eyes.
	Water uint8
}

// Body is the player's shape. A crouch moves only its top.
var Body = world.Body{Standing: standing.box(), Ducked: crouched.box(), Clearance: clearance}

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
	// StepHeight is the highest ledge that a walk gets onto.
	StepHeight = 18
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

func (p *Player) hull() *hull {
	if p.Ducked {
		return &crouched
	}
	return &standing
}

func (h *hull) box() physics.Box {
	return physics.Box{Min: h.centre(h.half.Scale(-1)), Max: h.centre(h.half)}
}

func (h *hull) centre(origin physics.Vec3) physics.Vec3 {
	origin.Z += h.lift
	return origin
}

// reach returns how far the box extends along a normal.
func (h *hull) reach(n physics.Vec3) float32 {
	return h.half.Dot(magnitudes(n))
}
