package plan

import "github.com/hopsolve/hopsolve/physics/world"

// Map is a compiled map. Only the field of the plan's game is set.
type Map struct {
	// Path is the absolute path of the file that it was read from.
	Path string
	CS16 *world.Map
}
