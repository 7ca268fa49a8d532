package q3

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// tree is a map's own, or what is left of it in one cell. It decides the order in which shapes are met, and so it decides ties.
type tree struct {
	// root and each child index the nodes. A negative one, c, is leaf −1 − c.
	root   int32
	nodes  []node
	leaves []leaf
}

// shapeSet has a bit for each shape of a cell. All that come after those share the last, as do all of a whole tree.
type shapeSet uint64

const otherShapes shapeSet = 1 << 63

// node divides space by a plane.
type node struct {
	plane
	front, back int32
	// axis is 0, 1 or 2 for a normal along that positive axis, or oblique.
	axis  int
	below shapeSet
}

const oblique = 3

// obliqueReach is what the game takes as the hull's reach along any oblique normal.
const obliqueReach = 2048

func height[F precision](n *node, p physics.Vec3) F {
	if n.axis == oblique {
		return dot[F](p, n.normal) - F(n.distance)
	}
	return F(p.Axis(n.axis) - n.distance)
}

type leaf struct {
	// members are its brushes and then its patches.
	members []member
	// sealed says that the leaf is in a wall or outside the map.
	sealed bool
}

// member is a shape in a leaf. One that does not block has no bit.
type member struct {
	*shape
	bit shapeSet
}

func (t *tree) leafAt(p physics.Vec3) *leaf {
	at := t.root
	for at >= 0 {
		n := &t.nodes[at]
		if at = n.front; height[float32](n, p) < 0 {
			at = n.back
		}
	}
	return &t.leaves[-1-at]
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

func (t *tree) obstruct(p *path, hit *Hit) {
	if whole := (piece{p.a, p.b, 0, 1}); p.engine == oDFe {
		descend[float64](t, t.root, whole, p, hit)
	} else {
		descend[float32](t, t.root, whole, p, hit)
	}
}

// descend takes a piece of the path down the tree, nearer side first
// (CM_TraceThroughTree).
func descend[F precision](t *tree, at int32, part piece, p *path, hit *Hit) {
	for hit.Fraction > part.start {
		if at < 0 {
			t.leaves[-1-at].obstruct(p, hit)
			return
		}
		n, reach := &t.nodes[at], F(obliqueReach)
		if n.below&p.untested == 0 {
			return
		}
		if n.axis != oblique {
			reach = F(p.hull.half.Axis(n.axis))
		}
		from, to := height[F](n, part.a), height[F](n, part.b)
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
		descend[F](t, near, piece{part.a, cut, part.start, fraction}, p, hit)
		part.a, part.start = part.at(enter)
		at = far
	}
}

func (l *leaf) obstruct(p *path, hit *Hit) {
	for _, m := range l.members {
		if m.bit&p.untested == 0 || apart(&p.swept, &m.near[p.engine]) {
			continue
		}
		p.untested &^= m.bit &^ otherShapes
		if m.obstruct(p, hit); hit.Fraction == 0 {
			return
		}
	}
}

// reaches visits each leaf within a unit of a box, and reports whether a visit returned true (CM_BoxLeafnums).
func (t *tree) reaches(at int32, centre, half physics.Vec3, visit func(*leaf) bool) bool {
	for at >= 0 {
		n := &t.nodes[at]
		above, reach := height[float32](n, centre), half.Add(physics.Vec3{X: 1, Y: 1, Z: 1}).Dot(magnitudes(n.normal))
		if above >= -reach && above < reach && t.reaches(n.front, centre, half, visit) {
			return true
		}
		if at = n.back; above >= reach {
			at = n.front
		}
	}
	return visit(&t.leaves[-1-at])
}

// holds is CM_PositionTest.
func (t *tree) holds(p *path) bool {
	return t.reaches(t.root, p.a, p.hull.half, func(l *leaf) bool {
		return slices.ContainsFunc(l.members, func(m member) bool { return m.bit&p.untested != 0 && m.holds(p) })
	})
}

// within returns the shapes that may meet a box, each once.
func (t *tree) within(box physics.Box) (found shapes) {
	seen := map[*shape]bool{}
	t.reaches(t.root, box.Centre(), box.Max.Sub(box.Centre()), func(l *leaf) bool {
		for _, m := range l.members {
			if !apart(&box, &m.bounds) && !seen[m.shape] {
				found, seen[m.shape] = append(found, m.shape), true
			}
		}
		return false
	})
	return found
}
