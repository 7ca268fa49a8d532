package plan

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Map is a compiled map. Only the field of the plan's game is set.
type Map struct {
	// Path is the absolute path of the file that it was read from.
	Path string
	// Digest is the SHA-256 of that file in hexadecimal, or "" if it was a pipe.
	Digest string
	CS16   *world.Map
	Q3     *q3.Map
}

// Warnings names what the map holds that the game collides with and the step
// does not. A nil Map has none.
func (m *Map) Warnings() []string {
	if m == nil || m.Q3 == nil || m.Q3.SolidPatches == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the map has solid curved patches (%d), which are not simulated: the player passes through them", m.Q3.SolidPatches)}
}
