package plan

import (
	"fmt"
	"path/filepath"

	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Map is a compiled map. Only the field of the plan's game is set.
type Map struct {
	// Path is the absolute path of the file that it was read from.
	Path string
	// Digest is the SHA-256 of that file in hexadecimal, or "" if it was a pipe.
	Digest string
	// EntityFile is the path of a .ent file that lies beside it, or "".
	EntityFile string
	// Entities, if not empty, is the text that replaces the map's own entities: that of
	// the .ent file, or what a tape has kept of one.
	Entities string
	// StaleEntityFile says that the .ent file is not what is used.
	StaleEntityFile bool
	CS16            *world.Map
	Q3              *q3.Map
}

// EntityFiles returns the .ent file beside it, if any, for a list of what was read. A nil Map has none.
func (m *Map) EntityFiles() []string {
	if m == nil || m.EntityFile == "" {
		return nil
	}
	return []string{m.EntityFile}
}

// Warnings says where the game may see another map than the step does. A nil Map
// has none.
func (m *Map) Warnings() []string {
	switch {
	case m == nil:
		return nil
	case m.StaleEntityFile:
		return []string{fmt.Sprintf("%q lies beside the map and is not read, since the tape was not made with it: "+
			"a server that loads .ent files takes its entities from there", filepath.Base(m.EntityFile))}
	case m.EntityFile != "":
		return []string{fmt.Sprintf("the entities are those of %q, as on a server that loads .ent files, and not the map's own", filepath.Base(m.EntityFile))}
	case m.Entities != "":
		return []string{"the entities are those of a .ent file that the tape holds, and not the map's own"}
	case m.Q3 != nil:
		return q3Warnings(m.Q3)
	default:
		return nil
	}
}

func q3Warnings(m *q3.Map) (warnings []string) {
	add := func(count int, format string) {
		if count > 0 {
			warnings = append(warnings, fmt.Sprintf(format, count))
		}
	}
	add(m.SolidPatches, "the map has solid curved patches (%d), which are not simulated: the player passes through them")
	add(m.Entities.Moving, "the map has solid entities that never rest (%d), such as trains and pendulums, which are not simulated: the player passes through them")
	add(m.Entities.Resting, "the map has doors, lifts or buttons (%d), whose movement is not simulated: in the game they leave their resting places")
	if m.Entities.Unreadable != "" {
		warnings = append(warnings, "the map's entities are left out, because "+m.Entities.Unreadable)
	}
	return warnings
}

// Adjust returns the settings as loading the map leaves them: a Quake 3 map may
// have its own gravity. A nil Map changes nothing.
func (m *Map) Adjust(s Settings) Settings {
	if m != nil && m.Q3 != nil && m.Q3.Entities.HasGravity {
		s.Q3.Gravity = s.Nearest("g_gravity", m.Q3.Entities.Gravity)
	}
	return s
}
