package q3

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// plane bounds the half-space x·normal ≤ distance.
type plane struct {
	normal   physics.Vec3
	distance float32
}

func (p plane) reverse() plane { return plane{p.normal.Scale(-1), -p.distance} }

type side struct {
	plane
	surface surface
}

// surface holds the flags of a side's shader.
type surface int32

// A fall onto a soft one does no damage. Only DeFRaG heeds noOverbounceSurface.
const (
	softSurface         surface = 0x1
	slickSurface        surface = 0x2
	noOverbounceSurface surface = 0x80000
)

// contents holds the flags of what fills a shape.
type contents int32

const (
	solid    contents = 0x1
	lava     contents = 0x8
	slime    contents = 0x10
	liquids           = lava | slime | 0x20
	blocking          = solid | 0x10000 | 0x2000000
	anything contents = -1
)

// boxSides is the number of sides that every brush begins with: those of its
// bounds, in the order of boxNormals.
const boxSides = 6

var boxNormals = [boxSides]physics.Vec3{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {Z: -1}, {Z: 1}}

// shape is a brush, which is convex and has sides, or else a patch of facets.
type shape struct {
	// near holds the bounds grown by each engine's margin. A sweep that misses it ignores the shape.
	near     [engines]physics.Box
	bounds   physics.Box
	sides    []side
	facets   []facet
	contents contents
}

func newShape(bounds physics.Box, filling contents) *shape {
	// ioquake3 compares in float64, so its box is rounded inward.
	grow := func(v physics.Vec3) physics.Vec3 {
		return physics.Vec3{X: roundDown(float64(v.X) + clearance), Y: roundDown(float64(v.Y) + clearance), Z: roundDown(float64(v.Z) + clearance)}
	}
	near := physics.Box{Min: grow(bounds.Min.Scale(-1)).Scale(-1), Max: grow(bounds.Max)}
	return &shape{near: [engines]physics.Box{near, grown(bounds, 2*clearance)}, bounds: bounds, contents: filling}
}

// roundDown returns the largest float32 that is not above x.
func roundDown(x float64) float32 {
	rounded := float32(x)
	if float64(rounded) > x {
		return math.Nextafter32(rounded, -math.MaxFloat32)
	}
	return rounded
}

func newBrush(sides []side, filling contents) *shape {
	b := newShape(physics.Box{
		Min: physics.Vec3{X: -sides[0].distance, Y: -sides[2].distance, Z: -sides[4].distance},
		Max: physics.Vec3{X: sides[1].distance, Y: sides[3].distance, Z: sides[5].distance},
	}, filling)
	b.sides = sides
	return b
}

func boxPlanes(box physics.Box) (planes [boxSides]plane) {
	for i, distance := range [boxSides]float32{-box.Min.X, box.Max.X, -box.Min.Y, box.Max.Y, -box.Min.Z, box.Max.Z} {
		planes[i] = plane{boxNormals[i], distance}
	}
	return planes
}

func boxBrush(box physics.Box) *shape {
	sides := make([]side, boxSides)
	for i, p := range boxPlanes(box) {
		sides[i].plane = p
	}
	return newBrush(sides, solid)
}

func grown(box physics.Box, by float32) physics.Box {
	return box.Widen(physics.Vec3{X: by, Y: by, Z: by})
}

func moved(box physics.Box, by physics.Vec3) physics.Box {
	return physics.Box{Min: box.Min.Add(by), Max: box.Max.Add(by)}
}

func joined(a, b physics.Box) physics.Box { return a.Include(b.Min).Include(b.Max) }

func apart(a, b *physics.Box) bool {
	return a.Min.Z > b.Max.Z || a.Max.Z < b.Min.Z || a.Min.X > b.Max.X || a.Max.X < b.Min.X || a.Min.Y > b.Max.Y || a.Max.Y < b.Min.Y
}

// fills reports whether a brush holds a point.
func (s *shape) fills(p physics.Vec3) bool {
	return s.sides != nil && s.bounds.Contains(p) && !slices.ContainsFunc(s.sides[boxSides:], func(side side) bool { return p.Dot(side.normal) > side.distance })
}
