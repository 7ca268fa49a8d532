package q3

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// path is a sweep of the hull's centre from a to b.
type path struct {
	hull   hull
	engine engine
	a, b   physics.Vec3
	swept  physics.Box
	// untested has the bits of the shapes that may yet be in the way.
	untested shapeSet
}

func (p *path) set(on engine, h *hull, a, b physics.Vec3) {
	p.hull, p.engine, p.a, p.b = *h, on, a, b
	if a.X > b.X {
		a.X, b.X = b.X, a.X
	}
	if a.Y > b.Y {
		a.Y, b.Y = b.Y, a.Y
	}
	if a.Z > b.Z {
		a.Z, b.Z = b.Z, a.Z
	}
	p.swept.Min, p.swept.Max = a.Sub(h.half), b.Add(h.half)
}

// precision is what an engine works distances in.
type precision interface{ float32 | float64 }

func dot[F precision](a, b physics.Vec3) F {
	return F(F(a.X)*F(b.X)) + F(F(a.Y)*F(b.Y)) + F(F(a.Z)*F(b.Z)) //nolint:unconvert // The conversions forbid a fused multiply-add.
}

// crossing gathers when a path enters and leaves a convex solid, side by side.
type crossing[F precision] struct {
	entry, exit         float32
	entered             int
	startsOut, leavesIt bool
}

// through takes in a side, given how far along its normal the path's ends are and the side is. It reports false if that proves a miss.
func (c *crossing[F]) through(side int, from, to, distance F) bool {
	return from <= distance && to <= distance || c.cross(side, from-distance, to-distance)
}

func (c *crossing[F]) cross(side int, from, to F) bool {
	if from > 0 && (to >= clearance || to >= from) {
		return false
	}
	c.startsOut, c.leavesIt = c.startsOut || from > 0, c.leavesIt || to > 0
	if span := float64(from - to); from > to {
		if t := max(float32((float64(from)-clearance)/span), 0); t > c.entry {
			c.entry, c.entered = t, side
		}
	} else if t := float32((float64(from) + clearance) / span); t < c.exit {
		c.exit = t
	}
	return true
}

// throughAll takes in the sides from one on.
func (c *crossing[F]) throughAll(sides []side, first int, p *path) bool {
	for i := first; i < len(sides); i++ {
		n := sides[i].normal
		if !c.through(i, dot[F](p.a, n), dot[F](p.b, n), F(sides[i].distance)+dot[F](p.hull.half, magnitudes(n))) {
			return false
		}
	}
	return true
}

func magnitudes(n physics.Vec3) physics.Vec3 {
	return physics.Vec3{X: abs(n.X), Y: abs(n.Y), Z: abs(n.Z)}
}

func (c *crossing[F]) shorten(hit *Hit, sides []side) {
	if c.entry > -1 && c.entry < c.exit && c.entry < hit.Fraction {
		hit.Fraction, hit.Normal, hit.surface = c.entry, sides[c.entered].normal, sides[c.entered].surface
	}
}

// obstruct shortens the hit if the shape is in the way.
func (s *shape) obstruct(p *path, hit *Hit) {
	switch {
	case s.sides == nil:
		s.obstructFacets(p, hit)
	case p.engine == oDFe:
		obstructBrush[float64](s, p, hit)
	default:
		obstructBrush[float32](s, p, hit)
	}
}

// obstructBrush is CM_TraceThroughBrush.
func obstructBrush[F precision](b *shape, p *path, hit *Hit) {
	c := crossing[F]{entry: -1, exit: 1}
	// The axial sides need no products. A move along a floor is the commonest
	// miss, so the top is tried first.
	half, low, high := &p.hull.half, &b.bounds.Min, &b.bounds.Max
	top := F(high.Z) + F(half.Z)
	if from, to := F(p.a.Z)-top, F(p.b.Z)-top; from > 0 && (to >= clearance || to >= from) {
		return
	}
	if !c.through(0, -F(p.a.X), -F(p.b.X), F(half.X)-F(low.X)) || !c.through(1, F(p.a.X), F(p.b.X), F(high.X)+F(half.X)) ||
		!c.through(2, -F(p.a.Y), -F(p.b.Y), F(half.Y)-F(low.Y)) || !c.through(3, F(p.a.Y), F(p.b.Y), F(high.Y)+F(half.Y)) ||
		!c.through(4, -F(p.a.Z), -F(p.b.Z), F(half.Z)-F(low.Z)) || !c.through(5, F(p.a.Z), F(p.b.Z), top) ||
		len(b.sides) > boxSides && !c.throughAll(b.sides, boxSides, p) {
		return
	}
	if c.startsOut {
		c.shorten(hit, b.sides)
	} else if !c.leavesIt {
		hit.Fraction, hit.Trapped = 0, true
	}
}

// obstructFacets is CM_TraceThroughPatchCollide. A facet never traps, and lets a player through from behind.
func (s *shape) obstructFacets(p *path, hit *Hit) {
	for i := range s.facets {
		f, c := &s.facets[i], crossing[float32]{entry: -1, exit: 1}
		if !apart(&p.swept, &f.around) && c.throughAll(f.sides, 0, p) && c.entered != len(f.sides)-1 {
			c.shorten(hit, f.sides)
		}
	}
}

// holds reports whether the hull at the start of the path overlaps the shape
// (CM_TestBoxInBrush, CM_PositionTestInPatchCollide).
func (s *shape) holds(p *path) bool {
	for i := range s.facets {
		if f := &s.facets[i]; !apart(&p.swept, &f.around) && isBehind[float32](f.sides, p) {
			return true
		}
	}
	switch {
	case s.sides == nil || apart(&p.swept, &s.bounds):
		return false
	case p.engine == oDFe:
		return isBehind[float64](s.sides[boxSides:], p)
	default:
		return isBehind[float32](s.sides[boxSides:], p)
	}
}

func isBehind[F precision](sides []side, p *path) bool {
	for i := range sides {
		if side := &sides[i]; dot[F](p.a, side.normal) > F(side.distance+p.hull.reach(side.normal)) {
			return false
		}
	}
	return true
}

// shapes are tested in order, as those of one leaf are.
type shapes []*shape

func (all shapes) obstruct(p *path, hit *Hit) {
	for i := 0; i < len(all) && hit.Fraction > 0; i++ {
		if !apart(&p.swept, &all[i].near[p.engine]) {
			all[i].obstruct(p, hit)
		}
	}
}

func (all shapes) hold(p *path) bool {
	for _, s := range all {
		if s.holds(p) {
			return true
		}
	}
	return false
}

// with returns those that have some of the contents.
func (all shapes) with(wanted contents) shapes {
	return slices.DeleteFunc(slices.Clone(all), func(s *shape) bool { return s.contents&wanted == 0 })
}
