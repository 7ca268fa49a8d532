package q3

import "github.com/hopsolve/hopsolve/physics"

// plane bounds the half-space x·normal ≤ distance.
type plane struct {
	normal   physics.Vec3
	distance float32
}

type side struct {
	plane
	surface surface
}

// surface holds the flags of a side's shader.
type surface int32

const (
	slickSurface surface = 0x2
	// noOverbounceSurface is DeFRaG's. The game itself ignores it, and so does the step.
	noOverbounceSurface surface = 0x80000
)

// boxSides is the number of sides that every brush begins with: those of its
// bounds, in the order of boxNormals.
const boxSides = 6

var boxNormals = [boxSides]physics.Vec3{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {Z: -1}, {Z: 1}}

// brush is a convex solid.
type brush struct {
	// near holds the bounds grown by clearance, rounded inward so that float32
	// compares as the game's float64 does.
	near   physics.Box
	bounds physics.Box
	sides  []side
}

func newBrush(sides []side) brush {
	b := brush{sides: sides}
	b.bounds.Min = physics.Vec3{X: -sides[0].distance, Y: -sides[2].distance, Z: -sides[4].distance}
	b.bounds.Max = physics.Vec3{X: sides[1].distance, Y: sides[3].distance, Z: sides[5].distance}
	grown := func(side int) float32 { return roundDown(float64(sides[side].distance) + clearance) }
	b.near.Min = physics.Vec3{X: -grown(0), Y: -grown(2), Z: -grown(4)}
	b.near.Max = physics.Vec3{X: grown(1), Y: grown(3), Z: grown(5)}
	return b
}

func boxBrush(box physics.Box) brush {
	sides := make([]side, boxSides)
	for i, distance := range [boxSides]float32{-box.Min.X, box.Max.X, -box.Min.Y, box.Max.Y, -box.Min.Z, box.Max.Z} {
		sides[i].plane = plane{boxNormals[i], distance}
	}
	return newBrush(sides)
}

func apart(a, b *physics.Box) bool {
	return a.Min.Z > b.Max.Z || a.Max.Z < b.Min.Z || a.Min.X > b.Max.X || a.Max.X < b.Min.X || a.Min.Y > b.Max.Y || a.Max.Y < b.Min.Y
}

// path is a sweep of the hull's centre from a to b.
type path struct {
	hull  *hull
	a, b  physics.Vec3
	swept physics.Box
}

// crossing gathers when a path enters and leaves a brush, side by side.
type crossing struct {
	entry, exit         float32
	entered             int
	startsOut, leavesIt bool
}

// cross takes in a side that at least one end of the path is in front of, and
// reports false if that proves a miss.
func (c *crossing) cross(side int, from, to float32) bool {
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

// obstruct shortens the hit if the brush is in the way (CM_TraceThroughBrush).
func (b *brush) obstruct(p *path, hit *Hit) {
	c := crossing{entry: -1, exit: 1}
	// The axial sides need no products. A move along a floor is the commonest
	// miss, so the top is tried first.
	half, low, high := &p.hull.half, &b.bounds.Min, &b.bounds.Max
	top := high.Z + half.Z
	if from, to := p.a.Z-top, p.b.Z-top; from > 0 && (to >= clearance || to >= from) {
		return
	}
	through := func(side int, from, to, distance float32) bool {
		return from <= distance && to <= distance || c.cross(side, from-distance, to-distance)
	}
	if !through(0, -p.a.X, -p.b.X, half.X-low.X) || !through(1, p.a.X, p.b.X, high.X+half.X) ||
		!through(2, -p.a.Y, -p.b.Y, half.Y-low.Y) || !through(3, p.a.Y, p.b.Y, high.Y+half.Y) ||
		!through(4, -p.a.Z, -p.b.Z, half.Z-low.Z) || !through(5, p.a.Z, p.b.Z, top) {
		return
	}
	for i := boxSides; i < len(b.sides); i++ {
		n := b.sides[i].normal
		if !through(i, p.a.Dot(n), p.b.Dot(n), b.sides[i].distance+p.hull.reach(n)) {
			return
		}
	}
	switch {
	case !c.startsOut && !c.leavesIt:
		hit.Fraction, hit.Trapped = 0, true
	case c.startsOut && c.entry > -1 && c.entry < c.exit && c.entry < hit.Fraction:
		hit.Fraction, hit.Normal, hit.surface = c.entry, b.sides[c.entered].normal, b.sides[c.entered].surface
	}
}

// holds reports whether the hull at the start of the path overlaps the brush
// (CM_TestBoxInBrush).
func (b *brush) holds(p *path) bool {
	if apart(&p.swept, &b.bounds) {
		return false
	}
	for _, side := range b.sides[boxSides:] {
		if p.a.Dot(side.normal) > side.distance+p.hull.reach(side.normal) {
			return false
		}
	}
	return true
}
