package world

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Shape is a part of a world that a solid box cannot be: a slope or a ladder.
type Shape struct {
	physics.Box
	// Rises makes it a wedge, whose top climbs that way from the box's bottom to its top.
	// Without it the box is a ladder.
	Rises Side
}

// Side is a level direction along an axis.
type Side string

// Sides lists every Side.
func Sides() []Side { return []Side{"+x", "-x", "+y", "-y"} }

// Validate reports a shape that has no room inside, or rises toward no side.
func (s Shape) Validate() error {
	if s.Rises != "" && !slices.Contains(Sides(), s.Rises) {
		return fault.Unknown("direction", string(s.Rises), Sides())
	}
	if size := s.Max.Sub(s.Min); !(min(size.X, size.Y, size.Z) >= 1) {
		return fault.BadInput("a slope or a ladder must be at least 1 unit in size each way, not %v by %v by %v", size.X, size.Y, size.Z)
	}
	return nil
}

// MaxShapes limits those of a built map.
const MaxShapes = 1024

// Build returns a map that holds nothing but some valid shapes. They are its features, in order.
func Build(shapes []Shape) *Map {
	m, all := &Map{Shapes: shapes}, make([]entity.Entity, len(shapes))
	for hull := range hullCount {
		m.scenes[hull].solids = []tree{{root: link(Empty), owner: OwnGeometry}}
	}
	m.scenes[Point].medium = &m.scenes[Point].solids[0]
	for i, s := range shapes {
		f := Feature{Role: Wall, Class: "slope", Model: i + 1, Bounds: s.Box, centre: s.Centre()}
		if s.Rises == "" {
			f.Role, f.Class = Ladder, "ladder"
		}
		for hull := range hullCount {
			f.hulls[hull] = s.tree(hull)
		}
		if i == 0 {
			m.Bounds = s.Box
		}
		m.Bounds = m.Bounds.Include(s.Min).Include(s.Max)
		all[i] = entity.Entity{Class: f.Class, Model: f.Model, IsBrush: true, Bounds: s.Box, Feature: i}
		m.add(f)
	}
	m.entities = entity.Hold(entity.List{All: all})
	return m
}

// tree inflates the shape by a hull, as a map compiler does.
func (s Shape) tree(hull Hull) tree {
	t := boxTree(s.Box, 0, hull)
	if s.Rises == "" {
		return t
	}
	side := slices.Index(Sides(), s.Rises)
	size, half := s.Max.Sub(s.Min), hull.HalfSize()
	normal := axisNormal(side/2, side%2 == 1).Scale(size.Z)
	normal.Z = size.Axis(side / 2)
	normal = normal.Unit()
	reach := physics.Vec3{X: abs(normal.X), Y: abs(normal.Y), Z: normal.Z}.Dot(half)
	t.nodes[boxPlanes-1].children[0] = boxPlanes
	t.nodes = append(t.nodes, node{axis: normal, normal: normal, offset: s.Centre().Dot(normal) + reach, children: [2]link{link(Empty), link(Solid)}})
	return t
}
