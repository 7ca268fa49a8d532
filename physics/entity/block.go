package entity

import "cmp"

// EnginePadding is how much larger than in the file the engine takes a brush model to be, on each axis.
const EnginePadding = 2

// IsBlockDoor is the mpbhop plugin's rule: a quick, silent, harmless door that does not
// rise and is not shaped like a door. The padding is added to its size.
func (e *Entity) IsBlockDoor(padding float32) bool {
	const defaultSpeed, leastSpeed, thin, wide, level = 100, 80, 24, 50, 1e-6
	size := e.Size()
	narrow, long := min(size.X, size.Y)+padding, max(size.X, size.Y)+padding
	return e.Class == "func_door" && e.Damage == 0 && !e.HasSound && cmp.Or(e.Speed, defaultSpeed) >= leastSpeed &&
		e.Direction(AxesOf).Z < level && (narrow >= thin || long <= wide)
}
