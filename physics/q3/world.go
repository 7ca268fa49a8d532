package q3

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// World is what a player collides with. It is safe for concurrent use.
type World struct {
	brushes []brush
	// top is the height of the highest brush.
	top float32
	// A map finds its brushes through a tree. Boxes have none.
	nodes  []node
	leaves []leaf
	// leafBrushes holds the leaves' indices into brushes. A brush that does not
	// block is −1.
	leafBrushes []int32
	// solids are a map's entities, whose brushes are not in the tree.
	solids []solid
}

// NewWorld returns a world of solid boxes. Of two equal hits the earlier box wins.
func NewWorld(boxes []physics.Box) *World {
	w := &World{brushes: make([]brush, len(boxes)), top: -math.MaxFloat32}
	for i, box := range boxes {
		w.brushes[i] = boxBrush(box)
		w.top = max(w.top, box.Max.Z)
	}
	return w
}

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

// Sweep moves a standing player's origin from a to b.
func (w *World) Sweep(a, b physics.Vec3) Hit {
	var hit Hit
	w.sweep(&standing, a, b, &hit)
	return hit
}

// above reports that the hull at an origin of this height is clear of every
// brush by the margin. No sweep between two such origins hits anything.
func (w *World) above(h *hull, z float32) bool { return (z+h.lift)-(w.top+h.half.Z) >= clearance }

// onlyFloor reports that the world is one box and the origin is over it, so
// that a sweep straight down depends on the height alone.
func (w *World) onlyFloor(origin physics.Vec3) bool {
	if len(w.brushes) != 1 || w.nodes != nil {
		return false
	}
	floor := &w.brushes[0].bounds
	return origin.X > floor.Min.X && origin.X < floor.Max.X && origin.Y > floor.Min.Y && origin.Y < floor.Max.Y
}

// sweep moves the hull from a to b (CM_BoxTrace).
func (w *World) sweep(h *hull, a, b physics.Vec3, hit *Hit) {
	hit.Fraction, hit.End, hit.Normal, hit.Trapped, hit.surface = 1, b, physics.Vec3{}, false, 0
	if a == b {
		if w.inside(h, a) {
			hit.Fraction, hit.Trapped = 0, true
		}
		return
	}
	var p path
	p.set(h, a, b)
	if w.nodes != nil {
		w.descend(0, piece{p.a, p.b, 0, 1}, &p, hit)
		w.sweepSolids(&p, hit)
	} else {
		sweepBrushes(w.brushes, &p, hit)
	}
	if hit.Fraction < 1 {
		hit.End = a.AddScaled(hit.Fraction, b.Sub(a))
	}
}

func sweepBrushes(brushes []brush, p *path, hit *Hit) {
	for i := 0; i < len(brushes) && hit.Fraction > 0; i++ {
		if brush := &brushes[i]; !apart(&p.swept, &brush.near) {
			brush.obstruct(p, hit)
		}
	}
}

func (p *path) set(h *hull, a, b physics.Vec3) {
	a, b = h.centre(a), h.centre(b)
	p.hull, p.a, p.b = h, a, b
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

// inside reports whether the hull at an origin overlaps or touches a brush.
func (w *World) inside(h *hull, origin physics.Vec3) bool {
	var p path
	p.set(h, origin, origin)
	if w.nodes != nil {
		return w.insideUnder(0, &p) || w.insideSolids(&p)
	}
	return insideBrushes(w.brushes, &p)
}

func insideBrushes(brushes []brush, p *path) bool {
	for i := range brushes {
		if brushes[i].holds(p) {
			return true
		}
	}
	return false
}

// roundDown returns the largest float32 that is not above x.
func roundDown(x float64) float32 {
	rounded := float32(x)
	if float64(rounded) > x {
		return math.Nextafter32(rounded, -math.MaxFloat32)
	}
	return rounded
}
