package q3

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// World is what a player collides with and swims in. It is safe for concurrent use.
type World struct {
	// boxes are those of a world without a map, and top is the height of the highest.
	boxes shapes
	top   float32
	// whole holds all of a map, and wet says that it has any liquid.
	whole cell
	grid  grid
	wet   bool
}

// static is an entity that blocks. A sweep looks at it only if it meets its box.
type static struct {
	box      physics.Box
	origin   physics.Vec3
	blockers shapes
	all      shapes
	wet      bool
}

// NewWorld returns a world of solid boxes. Of two equal hits the earlier box wins.
func NewWorld(boxes []physics.Box) *World {
	w := &World{top: -math.MaxFloat32}
	for _, box := range boxes {
		w.boxes, w.top = append(w.boxes, boxBrush(box)), max(w.top, box.Max.Z)
	}
	return w
}

func (w *World) isMap() bool { return w.whole.leaves != nil }

// Hit is how a sweep ended.
type Hit struct {
	// Fraction is the part of the way that was free, and End where that leads.
	Fraction    float32
	End, Normal physics.Vec3
	// Trapped says that the whole way lies inside one brush.
	Trapped bool
	surface surface
}

// NoOverbounce reports that the surface has the flag with which DeFRaG turns
// overbounces off.
func (h Hit) NoOverbounce() bool { return h.surface&noOverbounceSurface != 0 }

// above reports that the hull at an origin of this height is clear of every
// brush by the margin. No sweep between two such origins hits anything.
func (w *World) above(h *hull, z float32) bool { return (z+h.lift)-(w.top+h.half.Z) > clearance }

// onlyFloor reports that the world is one box and the origin is over it, so
// that a sweep straight down depends on the height alone.
func (w *World) onlyFloor(origin physics.Vec3) bool {
	if len(w.boxes) != 1 {
		return false
	}
	floor := &w.boxes[0].bounds
	return origin.X > floor.Min.X && origin.X < floor.Max.X && origin.Y > floor.Min.Y && origin.Y < floor.Max.Y
}

// sweep moves the hull from a to b (SV_Trace).
func (w *World) sweep(on engine, h *hull, a, b physics.Vec3, hit *Hit) {
	hit.Fraction, hit.End, hit.Normal, hit.Trapped, hit.surface = 1, b, physics.Vec3{}, false, 0
	if a == b {
		if w.inside(on, h, a) {
			hit.Fraction, hit.Trapped = 0, true
		}
		return
	}
	var p path
	if p.set(on, h, h.centre(a), h.centre(b)); w.isMap() {
		c := w.around(&p)
		if p.untested != 0 {
			c.obstruct(&p, hit)
		}
		for i := 0; i < len(c.statics) && hit.Fraction > 0; i++ {
			if local, meets := c.statics[i].localize(&p); meets {
				c.statics[i].blockers.obstruct(&local, hit)
			}
		}
	} else {
		w.boxes.obstruct(&p, hit)
	}
	if hit.Fraction < 1 {
		hit.End = a.AddScaled(hit.Fraction, b.Sub(a))
	}
}

// localize returns a path as the entity's own shapes see it, or false if it misses the entity's box.
func (s *static) localize(p *path) (local path, meets bool) {
	if swept := grown(p.swept, 1); apart(&swept, &s.box) {
		return local, false
	}
	local.set(p.engine, &p.hull, p.a.Sub(s.origin), p.b.Sub(s.origin))
	return local, true
}

// inside reports whether the hull at an origin overlaps or touches a shape.
func (w *World) inside(on engine, h *hull, origin physics.Vec3) bool {
	var p path
	if p.set(on, h, h.centre(origin), h.centre(origin)); !w.isMap() {
		return w.boxes.hold(&p)
	}
	c := w.around(&p)
	return p.untested != 0 && c.holds(&p) || slices.ContainsFunc(c.statics, func(s *static) bool {
		local, meets := s.localize(&p)
		return meets && s.blockers.hold(&local)
	})
}

// contents returns what fills a point of a map (SV_PointContents).
func (w *World) contents(p physics.Vec3) (found contents) {
	for _, m := range w.whole.leafAt(p).members {
		if m.fills(p) {
			found |= m.contents
		}
	}
	c := w.near(p)
	for _, s := range c.statics {
		found |= s.contents(p)
	}
	for _, a := range c.triggers {
		found |= a.solid.contents(p)
	}
	return found
}

func (s *static) contents(p physics.Vec3) (found contents) {
	for i := 0; i < len(s.all) && s.box.Contains(p); i++ {
		if s.all[i].fills(p.Sub(s.origin)) {
			found |= s.all[i].contents
		}
	}
	return found
}
