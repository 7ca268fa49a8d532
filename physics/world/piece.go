package world

import "github.com/hopsolve/hopsolve/physics"

// piece is the part of a sweep from a to b, which covers the fractions start
// to end of the whole.
type piece struct {
	a, b       physics.Vec3
	start, end float32
}

// cutShort returns where to cut a piece whose ends have these heights over a
// plane: Clearance before the plane, on the side where it starts.
func cutShort(from, to float32) float32 {
	short := from - Clearance
	if from < 0 {
		short = from + Clearance
	}
	t := short / (from - to)
	if t < 0 {
		return 0
	}
	if t > 1 {
		return 1
	}
	return t
}

// at returns the point at t along the piece, and its fraction of the sweep.
func (p piece) at(t float32) (physics.Vec3, float32) {
	return p.a.AddScaled(t, p.b.Sub(p.a)), float32((p.end-p.start)*t) + p.start
}

// backOff returns the fraction of an impact at t, retreating while the impact
// point is itself solid.
func (p piece) backOff(t float32, solid func(physics.Vec3) bool) float32 {
	point, fraction := p.at(t)
	for solid(point) {
		if t = float32(float64(t) - 0.05); t < 0 {
			break
		}
		point, fraction = p.at(t)
	}
	return fraction
}

// arrive notes that a piece ended in a leaf.
func (h *Hit) arrive(solid bool) {
	if solid {
		h.StartSolid = true
	} else {
		h.AllSolid = false
	}
}

// finished applies the rules that hold once one solid has been swept.
func (h *Hit) finished() Hit {
	if h.AllSolid || h.StartSolid {
		h.StartSolid, h.Fraction = true, 0
	}
	return *h
}
