package plan

import (
	"fmt"
	"path/filepath"
	"strings"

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
	// Entry is the name of the map within a .pk3 archive at Path, or "".
	Entry string
	CS16  *world.Map
	Q3    *q3.Map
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
	case m.Q3 != nil && m.Q3.Entities.Unreadable != "":
		return []string{"the map's entities are left out, because " + m.Q3.Entities.Unreadable}
	default:
		return nil
	}
}

// Game returns the one that it is for. A nil Map is for CS 1.6.
func (m *Map) Game() Game {
	if m != nil && m.Q3 != nil {
		return Q3
	}
	return CS16
}

// Layout returns its entities as a live world has them under some settings. A nil Map has none.
func (m *Map) Layout(s Settings) *world.Map {
	switch {
	case m == nil:
		return nil
	case m.Q3 != nil:
		return m.Q3.Level(s.Q3, q3.Scope{Entities: q3.LiveEntities}).Layout
	default:
		return m.CS16
	}
}

// Settings returns those that it is played under unless one says otherwise.
func (m *Map) Settings() Settings {
	s := Defaults(m.Game())
	if s.Game == Q3 {
		s.Q3 = s.Q3.Under(m.Q3.OwnRules())
	}
	return m.Adjust(s)
}

// Adjust returns the settings as loading the map leaves them: a Quake 3 map may have its
// own gravity, of which DeFRaG takes no heed. A nil Map changes nothing.
func (m *Map) Adjust(s Settings) Settings {
	if m != nil && m.Q3 != nil && m.Q3.Entities.HasGravity && !s.Q3.Rules.IsDefrag() {
		s.Q3.Gravity = s.Nearest("g_gravity", m.Q3.Entities.Gravity)
	}
	return s
}

// Name returns that of its file, and of its entry if the archive is not called the same.
func (m *Map) Name() string {
	name := filepath.Base(m.Path)
	if m.Entry == "" || strings.EqualFold(name, m.Entry+".pk3") {
		return name
	}
	return name + ":" + m.Entry
}
