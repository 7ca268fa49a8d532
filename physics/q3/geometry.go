package q3

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// geometry makes a level a world.Geometry.
type geometry struct{ level *Level }

func hullOf(h world.Hull) *hull {
	return [...]*hull{world.Standing: &standing, world.Ducked: &crouched, world.Point: &point}[h]
}

var point hull

func (g geometry) Sweep(h world.Hull, a, b physics.Vec3) (world.Hit, bool) {
	var hit Hit
	on := g.level.rules.engine()
	g.level.sweep(on, hullOf(h), a, b, &hit)
	inside := hit.Trapped || hit.Fraction < 1 && g.level.inside(on, hullOf(h), a)
	return world.Hit{Fraction: hit.Fraction, End: hit.End, Normal: hit.Normal, StartSolid: inside, AllSolid: hit.Trapped, Solid: world.OwnGeometry}, hit.Fraction < 1
}

// Contents has lava as slime, which hurts too, and all outside the map as solid.
func (g geometry) Contents(p physics.Vec3) world.Contents {
	if !g.level.isMap() {
		return world.Empty
	}
	if g.level.whole.leafAt(p).sealed {
		return world.Solid
	}
	switch found := g.level.contents(p); {
	case found&(lava|slime) != 0:
		return world.Slime
	case found&liquids != 0:
		return world.Water
	default:
		return world.Empty
	}
}

func (g geometry) Trigger(h world.Hull, origin physics.Vec3) *world.Feature {
	for _, a := range g.level.near(origin).triggers {
		if f := a.feature; f != nil && f.Role != world.Trigger && f.Role != world.Absent && a.meets(g.level.rules.engine(), hullOf(h), origin) {
			return f
		}
	}
	return nil
}

// convex is a brush or a facet, in a survey.
type convex struct {
	around  physics.Box
	sides   []side
	origin  physics.Vec3
	trigger *world.Feature
}

// Stretches has as triggers the pads too, since no walk goes on over one.
func (g geometry) Stretches(of world.Hull, area physics.Box) func(x, y float32) []world.Stretch {
	h, l := hullOf(of), g.level
	area = area.Widen(h.half)
	var all []convex
	add := func(found shapes, origin physics.Vec3, trigger *world.Feature) {
		for _, s := range found {
			parts := s.facets
			if s.sides != nil {
				parts = []facet{{s.bounds, s.sides}}
			}
			for _, part := range parts {
				if box := moved(part.around, origin); !apart(&area, &box) {
					all = append(all, convex{box.Widen(h.half), part.sides, origin, trigger})
				}
			}
		}
	}
	if add(l.boxes, physics.Vec3{}, nil); l.isMap() {
		add(l.whole.within(area).with(blocking), physics.Vec3{}, nil)
	}
	for _, s := range l.whole.statics {
		if !apart(&area, &s.box) {
			add(s.blockers, s.origin, nil)
		}
	}
	for _, a := range l.whole.triggers {
		if f := a.feature; f != nil && (f.Role == world.Hazard || f.Throw != nil) {
			add(a.solid.all, a.solid.origin, f)
		}
	}
	var found []world.Stretch
	return func(x, y float32) []world.Stretch {
		found = found[:0]
		for i := range all {
			if c := &all[i]; x >= c.around.Min.X && x <= c.around.Max.X && y >= c.around.Min.Y && y <= c.around.Max.Y {
				found = c.pierce(h, x, y, found)
			}
		}
		return found
	}
}

// pierce appends the origins over a point at which a hull is in it.
func (c *convex) pierce(h *hull, x, y float32, found []world.Stretch) []world.Stretch {
	s, base := world.Stretch{Low: c.around.Min.Z - h.lift - 1, High: c.around.Max.Z - h.lift + 1, Trigger: c.trigger}, physics.Vec3{X: x, Y: y, Z: h.lift}.Sub(c.origin)
	for i := range c.sides {
		n := c.sides[i].normal
		switch room := c.sides[i].distance + h.reach(n) - base.Dot(n); {
		case n.Z > 0 && room/n.Z < s.High:
			s.High, s.Level = room/n.Z, n.Z
		case n.Z < 0:
			s.Low = max(s.Low, room/n.Z)
		case n.Z == 0 && room < 0:
			return found
		}
	}
	if s.Low >= s.High {
		return found
	}
	return append(found, s)
}
