package cs16

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Player is everything that one frame hands to the next. It is a plain value:
// copy it to try two inputs from the same state.
type Player struct {
	// Origin is the centre of the hull.
	Origin, Velocity physics.Vec3
	// Stamina is the timer that a jump starts (fuser2), in milliseconds. While
	// it runs, walking drags and jumps are lower.
	Stamina float32
	// DuckTime counts down from 1000 after a press of duck.
	DuckTime float32
	OnGround bool
	// Ducked says that the small hull is in use, and InDuck that a duck has
	// begun but is not complete.
	Ducked, InDuck bool
	// JumpHeld and DuckHeld are the buttons of the frame before.
	JumpHeld, DuckHeld bool
	// Climbing says that the frame was spent on a ladder.
	Climbing bool
	// Water is how deep the player is: 0 dry, then feet, waist and eyes.
	Water uint8
	// WaterJump is the timer of a jump out of water, in milliseconds.
	WaterJump float32

	// pushX and pushY are the level velocity of that jump.
	pushX, pushY float32
	// eyeTime is the DuckTime at which an incomplete duck was last held.
	eyeTime float32
}

// Hull returns the player's present shape.
func (p *Player) Hull() world.Hull {
	if p.Ducked {
		return world.Ducked
	}
	return world.Standing
}

// RestHeight is the origin of a standing player above the floor.
const RestHeight = 36 + world.Clearance

// DuckDrop is how much lower a ducked player's origin is above the feet.
const DuckDrop = 18

// Events says what a frame did, beyond the Player that it left.
type Events struct {
	// Stuck says that the player began inside a solid, so nothing moved.
	Stuck bool
	// Undefined says that the player was within a ladder's brush, where the game
	// reads uninitialised memory.
	Undefined bool
	// Teleported says that a trigger moved the player after the frame.
	Teleported bool
	// Slowed says that ducking scaled the move values.
	Slowed bool
	// Jumped says that the player jumped, and Capped that the speed cap cut in.
	Jumped, Capped bool
	// Walked says that the frame had ground friction and acceleration, and
	// AtEdge that the friction was edge friction.
	Walked, AtEdge bool
	// Collided says that the move met a surface.
	Collided bool
	// Fraction is the part of the move made before the first collision.
	Fraction float32
	// Drag is the factor that stamina put on a walking player's speed.
	Drag float32
	// CapVZ is the vertical speed that counted toward the speed cap, and JumpVZ
	// the one that the jump gave.
	CapVZ, JumpVZ float32
}

// Held reports whether a ladder or water holds the player.
func (p *Player) Held() bool { return p.Climbing || p.Water >= WaistDeep && p.WaterJump == 0 }
