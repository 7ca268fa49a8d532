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
	// EntityFile is the name of a .ent file that lies beside it, or "".
	EntityFile string
	CS16       *world.Map
	Q3         *q3.Map
}

// Warnings says where the game may see another map than the step does. A nil Map
// has none.
func (m *Map) Warnings() []string {
	switch {
	case m == nil:
		return nil
	case m.EntityFile != "":
		return []string{fmt.Sprintf("%q lies beside the map and is not read: a server that loads .ent files takes its entities from there", m.EntityFile)}
	case m.Q3 != nil && m.Q3.SolidPatches > 0:
		return []string{fmt.Sprintf("the map has solid curved patches (%d), which are not simulated: the player passes through them", m.Q3.SolidPatches)}
	default:
		return nil
	}
}
