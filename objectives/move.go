package objectives

import (
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Move is a way to leave the ground. Each counts as a hop.
type Move string

// The moves.
const (
	// Bhop is one frame of jump, and no duck.
	Bhop Move = "bhop"
	// Standup is a hop that ducks late in the flight, lands ducked, and lets go
	// of duck on the ground.
	Standup Move = "standup"
	// DuckTap is one ground frame of duck and then none, which lifts the player
	// 18 units without touching stamina or the speed cap.
	DuckTap Move = "ducktap"
	// Jumpbug ends a fall by standing up and jumping in one frame, and Edgebug by
	// sliding off the rim that it meets. Neither takes fall damage.
	Jumpbug Move = "jumpbug"
	Edgebug Move = "edgebug"
)

// Moves lists the hops.
func Moves() []Move { return []Move{Bhop, Standup, DuckTap} }

// RouteMoves lists all that a route can be allowed. It has the hops unless it is told otherwise.
func RouteMoves() []Move { return append(Moves(), Jumpbug, Edgebug) }

// BugOf returns Jumpbug or Edgebug if a frame between two states was one, and else "".
func BugOf(before, after plan.State) Move {
	// A ramp that takes so much of a fall turns more of it sideways than a frame of strafing can.
	const leastFall, mostLeft, mostPush = 100, 0.25, 2 * cs16.AirWishLimit
	switch fall := -before.Velocity.Z; {
	case before.OnGround || after.OnGround || after.Climbing || after.Events.Teleported:
	case after.Events.Jumped && before.Ducked:
		return Jumpbug
	case after.Events.Collided && fall > leastFall && after.Velocity.Z <= 0 && -after.Velocity.Z < mostLeft*fall &&
		after.Velocity.Sub(before.Velocity).Horizontal() <= mostPush:
		return Edgebug
	}
	return ""
}
