package world

import "github.com/hopsolve/hopsolve/physics"

// boxPlanes is the length of a box's chain of planes: high then low, for X, Y
// and Z in turn.
const boxPlanes = 6

// boxHull is a box inflated by a hull. It is solid for low ≤ x < high.
type boxHull struct {
	low, high physics.Vec3
	// outerLow and outerHigh lie far enough out that no rounding of a cut point
	// brings a segment beyond them into the box.
	outerLow, outerHigh physics.Vec3
}

func inflate(box physics.Box, hull Hull) boxHull {
	low, high := box.Min.Sub(hull.HalfSize()), box.Max.Add(hull.HalfSize())
	return boxHull{low: low, high: high, outerLow: low.Sub(roundingGuard(low)), outerHigh: high.Add(roundingGuard(high))}
}

func roundingGuard(p physics.Vec3) physics.Vec3 {
	guard := func(x float32) float32 { return Clearance/2 + float32(max(x, -x)*1e-6) }
	return physics.Vec3{X: guard(p.X), Y: guard(p.Y), Z: guard(p.Z)}
}

func (h *boxHull) contains(p physics.Vec3) bool {
	return p.Z < h.high.Z && p.Z >= h.low.Z && p.X < h.high.X && p.X >= h.low.X && p.Y < h.high.Y && p.Y >= h.low.Y
}

// clearOf reports that the segment misses the box beyond doubt.
func (h *boxHull) clearOf(a, b physics.Vec3) bool {
	return a.Z > h.outerHigh.Z && b.Z > h.outerHigh.Z || a.Z < h.outerLow.Z && b.Z < h.outerLow.Z ||
		a.X > h.outerHigh.X && b.X > h.outerHigh.X || a.X < h.outerLow.X && b.X < h.outerLow.X ||
		a.Y > h.outerHigh.Y && b.Y > h.outerHigh.Y || a.Y < h.outerLow.Y && b.Y < h.outerLow.Y
}

// height returns how far p is in front of a plane, along the positive axis.
func (h *boxHull) height(plane int, p physics.Vec3) float32 {
	axis := plane / 2
	if plane%2 == 0 {
		return p.Axis(axis) - h.high.Axis(axis)
	}
	return p.Axis(axis) - h.low.Axis(axis)
}

// emptyBeyond stands for the empty leaf, as boxPlanes does for the solid one.
const emptyBeyond = -1

// boxChild returns what lies on one side of a plane of the chain.
func boxChild(plane int, front bool) int {
	if front == (plane%2 == 0) {
		return emptyBeyond
	}
	return plane + 1
}

func (h *boxHull) solidUnder(node int, p physics.Vec3) bool {
	for node != emptyBeyond && node != boxPlanes {
		node = boxChild(node, h.height(node, p) >= 0)
	}
	return node == boxPlanes
}

func (h *boxHull) sweep(a, b physics.Vec3) Hit {
	hit := Hit{Fraction: 1, AllSolid: true}
	h.follow(0, piece{a, b, 0, 1}, &hit)
	return hit.finished()
}

// follow takes a piece through the chain from node on (PM_RecursiveHullCheck).
// It returns false once the sweep has stopped.
func (h *boxHull) follow(node int, p piece, hit *Hit) bool {
	for node != emptyBeyond && node != boxPlanes {
		from, to := h.height(node, p.a), h.height(node, p.b)
		front := from >= 0
		if front == (to >= 0) {
			node = boxChild(node, front)
			continue
		}
		t := cutShort(from, to)
		cut, fraction := p.at(t)
		if !h.follow(boxChild(node, front), piece{p.a, cut, p.start, fraction}, hit) {
			return false
		}
		if far := boxChild(node, !front); !h.solidUnder(far, cut) {
			node, p.a, p.start = far, cut, fraction
			continue
		}
		if !hit.AllSolid {
			hit.Normal = axisNormal(node/2, front)
			hit.Fraction = p.backOff(t, h.contains)
		}
		return false
	}
	hit.arrive(node == boxPlanes)
	return true
}

func axisNormal(axis int, positive bool) physics.Vec3 {
	n := [3]float32{}
	n[axis] = -1
	if positive {
		n[axis] = 1
	}
	return physics.Vec3{X: n[0], Y: n[1], Z: n[2]}
}
