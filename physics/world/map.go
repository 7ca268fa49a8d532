package world

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// Map is a compiled GoldSrc map, with every entity where it spawns. It does
// not change once it is parsed. That of a Quake 3 level has only its exported fields.
type Map struct {
	// Bounds holds the map's own geometry.
	Bounds physics.Box
	// Spawns are where players appear. They often hang in the air.
	Spawns []physics.Vec3
	// Features are the entities that matter to movement, in file order.
	Features []Feature
	// Weapons are those that lie about.
	Weapons []Weapon
	// Beams cover the lasers and beams that hurt.
	Beams []physics.Box
	// Shapes are what a map from Build is made of. They are nil in a map from a file.
	Shapes []Shape

	entities
	// scenes hold the still world: no trains, lifts or pushes.
	scenes [hullCount]scene
	// wetLeaves says that the map's own geometry holds something to swim in, and
	// currents that some of it flows.
	wetLeaves, currents bool
}

// entities are for package server.
type entities = entity.Holder

// Role says what a feature is to a moving player.
type Role string

// The roles. Walls, blocks and buttons are solid.
const (
	Wall Role = "wall"
	// Block is a bhop block, as the mpbhop plugin tells them. On a plain server it
	// sinks when touched.
	Block       Role = "block"
	StartButton Role = "start button"
	StopButton  Role = "stop button"
	Ladder      Role = "ladder"
	Liquid      Role = "liquid"
	Teleport    Role = "teleport"
	// Hazard is a trigger that kills.
	Hazard Role = "hazard"
	// Mover is a train or a lift, and Trigger any other volume that acts when it is
	// touched. Only a live world has them.
	Mover   Role = "mover"
	Trigger Role = "trigger"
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
	// Throw is the velocity with which a Quake 3 pad or teleporter sends the player off.
	Throw *physics.Vec3 `json:"throw,omitempty"`
	// Acts says what it does in a live world.
	Acts string `json:"acts,omitempty"`
	// Unsimulated says what it does in the game and not even in a live world.
	Unsimulated string `json:"unsimulated,omitempty"`
	// Timer is set for a button or a zone of the map's timer. OwnClock says that only the map's
	// own clock knows it: plugins go by the target of a button.
	Timer    TimerEnd `json:"timer,omitempty"`
	OwnClock bool     `json:"own_clock,omitempty"`
	// Shot says that it is a button that the game lets only a shot press.
	Shot bool `json:"shot,omitempty"`

	skin      Contents
	startsOff bool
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

func (f *Feature) isTrigger() bool { return f.Role == Trigger || f.endsWalk() }

// endsWalk reports whether a player who touches it does not simply walk on.
func (f *Feature) endsWalk() bool { return f.Role == Teleport || f.Role == Hazard }

// add appends a feature, and puts it into the still world if it belongs there.
func (m *Map) add(f Feature) {
	for hull := range hullCount {
		f.hulls[hull].owner = SolidID(len(m.Features))
		if f.Role != Mover && f.Role != Trigger && !f.startsOff {
			m.scenes[hull].add(f.hulls[hull], f.Role, hull)
		}
	}
	m.Features = append(m.Features, f)
}

// add puts a feature's tree into a hull's scene, if that hull can meet it.
func (s *scene) add(t tree, role Role, hull Hull) {
	switch role {
	case Wall, Block, StartButton, StopButton, Mover:
		s.solids = append(s.solids, t)
	case Ladder, Teleport, Hazard, Trigger, Liquid:
		if (role == Liquid) == (hull == Point) {
			s.volumes = append(s.volumes, t)
		}
	}
}
