package world

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
)

// Map is a compiled GoldSrc map, with every entity where it spawns. It does
// not change once it is parsed.
type Map struct {
	// Bounds holds the map's own geometry.
	Bounds physics.Box
	// Spawns are where players appear. They often hang in the air.
	Spawns []physics.Vec3
	// Features are the entities that matter to movement, in file order.
	Features []Feature

	scenes [hullCount]scene
	// wetLeaves says that the map's own geometry holds something to swim in.
	wetLeaves bool
}

// Role says what a feature is to a moving player.
type Role string

// The roles. Walls, blocks and buttons are solid.
const (
	Wall Role = "wall"
	// Block is a bhop block, which sinks when touched. Here it holds still.
	Block       Role = "block"
	StartButton Role = "start button"
	StopButton  Role = "stop button"
	Ladder      Role = "ladder"
	Liquid      Role = "liquid"
	Teleport    Role = "teleport"
	// Hazard is a trigger that kills.
	Hazard Role = "hazard"
	// Absent is something that acts on a player in the game, and not here.
	Absent Role = "absent"
)

// Feature is a brush entity.
type Feature struct {
	Role  Role   `json:"role"`
	Class string `json:"class"`
	// Model is the number of its brush model, and Name its targetname, if any.
	Model int    `json:"model"`
	Name  string `json:"name,omitempty"`
	// Bounds holds it. For a train it holds the whole track.
	Bounds physics.Box `json:"bounds"`
	// Destination is where a teleport puts the player's feet, if anywhere.
	Destination *physics.Vec3 `json:"destination,omitempty"`
	// Unsimulated says what it does in the game that it does not do here.
	Unsimulated string `json:"unsimulated,omitempty"`

	skin Contents
	// centre is that of its model's bounds, and hulls are its own trees.
	centre physics.Vec3
	hulls  [hullCount]tree
}

// String names the feature as a map editor would find it.
func (f *Feature) String() string {
	if f.Name == "" {
		return fmt.Sprintf("%s *%d", f.Class, f.Model)
	}
	return fmt.Sprintf("%s *%d %q", f.Class, f.Model, f.Name)
}

// With returns the features that have a role.
func (m *Map) With(role Role) []*Feature {
	var found []*Feature
	for i := range m.Features {
		if m.Features[i].Role == role {
			found = append(found, &m.Features[i])
		}
	}
	return found
}

// Touches reports whether the hull at p is in the feature, or stands on or
// against it. What moves is touched anywhere within its bounds.
func (f *Feature) Touches(hull Hull, p physics.Vec3) bool {
	const contact = 1
	if !f.Bounds.Widen(hull.HalfSize().Add(physics.Vec3{X: contact, Y: contact, Z: contact})).Contains(p) {
		return false
	}
	return !f.isTrigger() || f.hulls[hull].contents(p) != Empty
}

// add puts a feature into the scenes of the hulls that can meet it.
func (m *Map) add(f Feature) {
	for hull := range hullCount {
		s, t := &m.scenes[hull], &f.hulls[hull]
		t.owner = int32(len(m.Features))
		switch f.Role {
		case Wall, Block, StartButton, StopButton:
			s.solids = append(s.solids, *t)
		case Ladder, Teleport, Hazard, Liquid:
			if (f.Role == Liquid) == (hull == Point) {
				s.volumes = append(s.volumes, *t)
			}
		}
	}
	m.Features = append(m.Features, f)
}
