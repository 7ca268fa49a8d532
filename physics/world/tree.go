package world

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Contents is what fills a part of a map.
type Contents int32

// The contents that movement tells apart.
const (
	Empty Contents = -1
	Solid Contents = -2
	Water Contents = -3
	Slime Contents = -4
	Sky   Contents = -6

	lava         Contents = -5
	firstCurrent Contents = -9
	lastCurrent  Contents = -14
	ladderSkin   Contents = -16
)

// Wet reports whether a player can swim in it.
func (c Contents) Wet() bool { return c <= Water && c >= lastCurrent }

// Hurts reports whether it is lava or slime.
func (c Contents) Hurts() bool { return c == Slime || c == lava }

func (c Contents) isCurrent() bool { return c <= firstCurrent && c >= lastCurrent }

// link leads to the node of that index, or is a leaf's Contents if negative.
type link int32

// node is one plane of a hull.
type node struct {
	// axis is what heights are measured along, and normal what an impact
	// reports. They differ only in a plane that is marked axial and is not.
	axis   physics.Vec3
	offset float32
	// children holds the front, then the back.
	children [2]link
	normal   physics.Vec3
}

func (n *node) height(p physics.Vec3) float32 { return p.Dot(n.axis) - n.offset }

func side(height float32) int {
	if height >= 0 {
		return 0
	}
	return 1
}

// tree is one hull of one brush model, where the model stands in the world.
type tree struct {
	nodes  []node
	root   link
	origin physics.Vec3
	owner  SolidID
	// axes are the forward, left and up of a turned model, and otherwise nil.
	axes *[3]physics.Vec3
	// part is set if it can move or vanish.
	part *Part
}

// local returns a point of the world as the model sees it.
func (t *tree) local(p physics.Vec3) physics.Vec3 {
	p = p.Sub(t.origin)
	if t.axes != nil {
		return t.turn(p)
	}
	return p
}

func (t *tree) turn(p physics.Vec3) physics.Vec3 {
	return physics.Vec3{X: p.Dot(t.axes[0]), Y: p.Dot(t.axes[1]), Z: p.Dot(t.axes[2])}
}

// under returns the contents of a local point below a link.
func (t *tree) under(at link, p physics.Vec3) Contents {
	for at >= 0 {
		n := &t.nodes[at]
		at = n.children[side(n.height(p))]
	}
	return Contents(at)
}

func (t *tree) contents(p physics.Vec3) Contents { return t.under(t.root, t.local(p)) }

// sweep fills hit and returns true if the segment is stopped before the
// fraction nearest.
func (t *tree) sweep(a, b physics.Vec3, nearest float32, hit *Hit) bool {
	a, b = t.local(a), t.local(b)
	at := t.root
	for at >= 0 {
		n := &t.nodes[at]
		from := side(n.height(a))
		if from != side(n.height(b)) {
			break
		}
		at = n.children[from]
	}
	if at < 0 && Contents(at) != Solid {
		return false
	}
	found := Hit{Fraction: 1, AllSolid: true}
	t.follow(at, piece{a, b, 0, 1}, &found)
	if found = found.finished(); found.Fraction >= nearest {
		return false
	}
	if n := found.Normal; t.axes != nil {
		found.Normal = t.axes[0].Scale(n.X).AddScaled(n.Y, t.axes[1]).AddScaled(n.Z, t.axes[2])
	}
	*hit = found
	return true
}

// follow takes a piece through the tree from a link on (PM_RecursiveHullCheck).
// It returns false once the sweep has stopped.
func (t *tree) follow(at link, p piece, hit *Hit) bool {
	for at >= 0 {
		n := &t.nodes[at]
		from, to := n.height(p.a), n.height(p.b)
		near := side(from)
		if near == side(to) {
			at = n.children[near]
			continue
		}
		share := cutShort(from, to)
		cut, fraction := p.at(share)
		if first := n.children[near]; first < 0 {
			hit.arrive(Contents(first) == Solid)
		} else if !t.follow(first, piece{p.a, cut, p.start, fraction}, hit) {
			return false
		}
		if far := n.children[1-near]; t.under(far, cut) != Solid {
			at, p.a, p.start = far, cut, fraction
			continue
		}
		if !hit.AllSolid {
			hit.Normal = n.normal.Scale(float32(1 - 2*near))
			hit.Fraction = p.backOff(share, func(p physics.Vec3) bool { return t.under(t.root, p) == Solid })
		}
		return false
	}
	hit.arrive(Contents(at) == Solid)
	return true
}

// region is a box as its centre and half size.
type region struct{ centre, half physics.Vec3 }

func regionOf(low, high physics.Vec3) region {
	return region{low.Add(high).Scale(0.5), high.Sub(low).Scale(0.5)}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// reach returns how far the region extends from its centre along a direction.
func (r region) reach(along physics.Vec3) float32 {
	return r.half.Dot(physics.Vec3{X: abs(along.X), Y: abs(along.Y), Z: abs(along.Z)})
}

func (r region) meets(box physics.Box) bool { return box.Widen(r.half).Contains(r.centre) }

// localRegion returns a region of the model that holds one of the world.
func (t *tree) localRegion(r region) region {
	local := region{t.local(r.centre), r.half}
	if t.axes != nil {
		local.half = physics.Vec3{X: r.reach(t.axes[0]), Y: r.reach(t.axes[1]), Z: r.reach(t.axes[2])}
	}
	return local
}

// pruned returns the tree without the planes that no segment within the region
// can cross. Such a segment meets the same planes in the same order as before,
// so it gives the same bits.
func (t *tree) pruned(r region) tree {
	small := *t
	if t.turns() {
		if !r.meets(*t.part.Sweep) {
			small.root = link(Empty)
		}
		return small
	}
	if t.part != nil {
		// A model that moves past a region is a still one, passed by a larger region.
		travel := regionOf(t.part.Range.Min, t.part.Range.Max)
		r = region{r.centre.Add(t.origin).Sub(travel.centre), r.half.Add(travel.half)}
	}
	r = t.localRegion(r)
	// The guard is far more than the rounding of any height or cut point.
	size := region{half: physics.Vec3{X: 1, Y: 1, Z: 1}}
	guard := Clearance + 1e-5*(size.reach(r.centre)+size.reach(t.origin))
	r.half = r.half.Add(size.half.Scale(guard))
	small.nodes = nil
	small.root = t.copyWithin(t.root, r, &small.nodes)
	return small
}

func (t *tree) copyWithin(at link, r region, kept *[]node) link {
	for at >= 0 {
		n := t.nodes[at]
		if height := n.height(r.centre); abs(height) > r.reach(n.axis) {
			at = n.children[side(height)]
			continue
		}
		front, back := t.copyWithin(n.children[0], r, kept), t.copyWithin(n.children[1], r, kept)
		// A plane between two solid leaves stays: it can end a sweep.
		if front == back && Contents(front) != Solid {
			return front
		}
		n.children = [2]link{front, back}
		*kept = append(*kept, n)
		return link(len(*kept) - 1)
	}
	return at
}

// edgeWithin reports whether a local region reaches a solid leaf
// across a plane too steep to stand on. steep says that it has crossed one.
func (t *tree) edgeWithin(at link, r *region, steep bool) bool {
	for at >= 0 {
		n := &t.nodes[at]
		height := n.height(r.centre)
		if abs(height) > r.reach(n.axis) {
			at = n.children[side(height)]
			continue
		}
		if steep = steep || abs(n.axis.Z) < standableLevel || t.axes != nil; t.edgeWithin(n.children[0], r, steep) {
			return true
		}
		at = n.children[1]
	}
	return steep && Contents(at) == Solid
}

// boxTree returns a box's chain of planes as a tree.
func boxTree(box physics.Box, index int, hull Hull) tree {
	h := inflate(box, hull)
	t := tree{nodes: make([]node, boxPlanes), owner: BoxID(index)}
	for plane := range t.nodes {
		n := &t.nodes[plane]
		n.axis = axisNormal(plane/2, true)
		n.normal, n.offset = n.axis, -h.height(plane, physics.Vec3{})
		n.children[plane%2], n.children[1-plane%2] = link(Empty), link(plane+1)
	}
	t.nodes[boxPlanes-1].children[0] = link(Solid)
	return t
}
