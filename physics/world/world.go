// Package world answers the collision questions of the CS 1.6 step: where a
// moving player is stopped, and whether a position is free.
//
// Like the engine, it never moves a box through geometry. It moves a point
// through a copy of the geometry that has been inflated by the box.
package world

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// Hull names the shape that is moved.
type Hull uint8

// The shapes that movement uses.
const (
	Standing Hull = iota
	Ducked
	Point
	hullCount
)

// HalfSize returns the distance from the shape's centre to its faces.
func (h Hull) HalfSize() physics.Vec3 {
	switch h {
	case Standing:
		return physics.Vec3{X: 16, Y: 16, Z: 36}
	case Ducked:
		return physics.Vec3{X: 16, Y: 16, Z: 18}
	default:
		return physics.Vec3{}
	}
}

// Clearance is how far short of a surface a sweep stops, and so how far above
// a floor a player rests.
const Clearance = 1.0 / 32

// SolidID names a solid of a world. From 0 up it indexes the map's Features.
type SolidID int32

// OwnGeometry is the map itself, apart from its features.
const OwnGeometry SolidID = -1

// BoxID names one of a world's boxes.
func BoxID(index int) SolidID { return OwnGeometry - 1 - SolidID(index) }

// Hit is what stopped a sweep.
type Hit struct {
	// Fraction is the part of the way that was free. It is 0 when the sweep
	// started in a solid.
	Fraction float32
	End      physics.Vec3
	Normal   physics.Vec3
	// StartSolid says that the sweep began in a solid, and AllSolid that it
	// never left it.
	StartSolid, AllSolid bool
	// Solid is what was met.
	Solid SolidID
}

// World is an ordered list of solids. It is safe for concurrent use.
type World struct {
	// A few boxes are tested one by one. Anything more is found through grids.
	boxes [hullCount][]boxHull
	grids *[hullCount]grid
	// sky is a height above which nothing is solid. Testing it needs no call.
	sky [hullCount]float32

	level          *Map
	bounds         physics.Box
	water, ladders bool

	// air is kept only by a local view.
	air   [hullCount]airBox
	local bool
	// pose is set in a view from Posed, and moved is its scratch space.
	pose  func(feature int) Pose
	moved tree

	// other and body are set in a world from Of.
	other Geometry
	body  *Body
}

// fewBoxes is the most boxes for which a grid would cost more than it saves.
const fewBoxes = 24

// New returns a world of solid boxes. Of two equal hits the earlier box wins.
func New(boxes []physics.Box) *World {
	if len(boxes) > fewBoxes {
		return Indexed(nil, boxes)
	}
	w := new(World)
	for hull := range hullCount {
		w.sky[hull] = -math.MaxFloat32
		for _, box := range boxes {
			inflated := inflate(box, hull)
			w.boxes[hull], w.sky[hull] = append(w.boxes[hull], inflated), max(w.sky[hull], inflated.outerHigh.Z)
		}
	}
	return w
}

// Indexed returns the world of a map, which may be nil, and then some boxes.
// It remembers which planes matter in each place that is visited, so it
// allocates until it is warm.
func Indexed(level *Map, boxes []physics.Box) *World {
	w := &World{grids: new([hullCount]grid), level: level}
	if level != nil {
		w.bounds = level.Bounds
		w.water, w.ladders = level.wetLeaves || level.With(Liquid) != nil, level.With(Ladder) != nil
	} else if len(boxes) > 0 {
		w.bounds = boxes[0]
	}
	for _, box := range boxes {
		w.bounds = w.bounds.Include(box.Min).Include(box.Max)
	}
	for hull := range hullCount {
		g := &w.grids[hull]
		w.sky[hull] = math.MaxFloat32
		if level != nil {
			g.whole = level.scenes[hull]
			g.whole.solids = slices.Clone(g.whole.solids)
		}
		for i, box := range boxes {
			g.whole.solids = append(g.whole.solids, boxTree(box, i, hull))
		}
		g.cover(w.bounds)
	}
	return w
}

// Sweep moves the hull from a to b (PM_PlayerTrace). If something is in the
// way it fills hit and returns true; otherwise hit is left alone.
func (w *World) Sweep(hull Hull, a, b physics.Vec3, hit *Hit) bool {
	return (a.Z <= w.sky[hull] || b.Z <= w.sky[hull]) && w.sweep(hull, a, b, hit)
}

func (w *World) sweep(hull Hull, a, b physics.Vec3, hit *Hit) bool {
	if w.grids != nil {
		air := &w.air[hull]
		return (!air.holds(b) || !air.holds(a)) && w.sweepGrid(hull, a, b, hit)
	}
	if w.other != nil {
		return w.sweepOther(hull, a, b, hit)
	}
	nearest := float32(1)
	boxes := w.boxes[hull]
	for i := range boxes {
		if boxes[i].clearOf(a, b) {
			continue
		}
		if found := boxes[i].sweep(a, b); found.Fraction < nearest {
			nearest, *hit = found.Fraction, found
			hit.Solid = BoxID(i)
		}
	}
	if nearest == 1 {
		return false
	}
	hit.End = a.AddScaled(nearest, b.Sub(a))
	return true
}

// Inside reports whether the hull at p overlaps a solid (PM_TestPlayerPosition).
func (w *World) Inside(hull Hull, p physics.Vec3) bool {
	return p.Z <= w.sky[hull] && w.inside(hull, p)
}

func (w *World) inside(hull Hull, p physics.Vec3) bool {
	if w.grids != nil {
		return !w.air[hull].holds(p) && w.insideGrid(hull, p)
	}
	if w.other != nil {
		return w.sweepOther(hull, p, p, new(Hit))
	}
	boxes := w.boxes[hull]
	for i := range boxes {
		if boxes[i].contains(p) {
			return true
		}
	}
	return false
}
