package q3

import "github.com/hopsolve/hopsolve/physics"

// node divides space by a plane. A negative child c is leaf −1 − c.
type node struct {
	plane
	front, back int32
	// axis is 0, 1 or 2 for a normal along that positive axis, or oblique.
	axis int
}

const oblique = 3

// obliqueReach is what the game takes as the hull's reach along any oblique
// normal. It decides the order in which brushes are met, and so it decides ties.
const obliqueReach = 2048

func (n *node) height(p physics.Vec3) float32 {
	if n.axis == oblique {
		return p.Dot(n.normal) - n.distance
	}
	return p.Axis(n.axis) - n.distance
}

type leaf struct {
	first, count int32
	// sealed says that the leaf is in a wall or outside the map.
	sealed bool
}

func (w *World) brushesOf(child int32) []int32 {
	l := w.leaves[-1-child]
	return w.leafBrushes[l.first : l.first+l.count]
}

// piece is the part of a path from a to b, which covers the fractions start to
// end of the whole.
type piece struct {
	a, b       physics.Vec3
	start, end float32
}

func (p piece) at(t float32) (physics.Vec3, float32) {
	t = min(max(t, 0), 1)
	return p.a.AddScaled(t, p.b.Sub(p.a)), p.start + float32((p.end-p.start)*t)
}

// descend takes a piece of the path down the tree, nearer side first
// (CM_TraceThroughTree).
func (w *World) descend(at int32, part piece, p *path, hit *Hit) {
	for hit.Fraction > part.start {
		if at < 0 {
			w.sweepLeaf(at, p, hit)
			return
		}
		n, reach := &w.nodes[at], float32(obliqueReach)
		if n.axis != oblique {
			reach = p.hull.half.Axis(n.axis)
		}
		from, to := n.height(part.a), n.height(part.b)
		if from >= reach+1 && to >= reach+1 {
			at = n.front
			continue
		}
		if from < -reach-1 && to < -reach-1 {
			at = n.back
			continue
		}
		near, far, leave, enter := n.front, n.back, float32(1), float32(0)
		if from != to {
			scale := float64(float32(1 / float64(from-to)))
			ahead, behind := float64(from+reach), float64(from-reach)
			leave, enter = float32((ahead+clearance)*scale), float32((behind-clearance)*scale)
			if from < to {
				near, far, leave, enter = far, near, float32((behind+clearance)*scale), leave
			}
		}
		cut, fraction := part.at(leave)
		w.descend(near, piece{part.a, cut, part.start, fraction}, p, hit)
		part.a, part.start = part.at(enter)
		at = far
	}
}

func (w *World) sweepLeaf(at int32, p *path, hit *Hit) {
	for _, i := range w.brushesOf(at) {
		if i < 0 || apart(&p.swept, &w.brushes[i].near) {
			continue
		}
		if w.brushes[i].obstruct(p, hit); hit.Fraction == 0 {
			return
		}
	}
}

// insideUnder tests the brushes of every leaf within a unit of the hull
// (CM_PositionTest).
func (w *World) insideUnder(at int32, p *path) bool {
	for at >= 0 {
		n := &w.nodes[at]
		height, reach := n.height(p.a), p.hull.reach(n.normal)+2
		if height > -reach && height < reach && w.insideUnder(n.front, p) {
			return true
		}
		if at = n.back; height >= reach {
			at = n.front
		}
	}
	for _, i := range w.brushesOf(at) {
		if i >= 0 && w.brushes[i].holds(p) {
			return true
		}
	}
	return false
}
