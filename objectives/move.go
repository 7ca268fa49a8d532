package objectives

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
)

// Moves lists every Move.
func Moves() []Move { return []Move{Bhop, Standup, DuckTap} }
