package q3

import (
	"slices"
	"sync/atomic"

	"github.com/hopsolve/hopsolve/physics"
)

// A short sweep meets few of a map's shapes. So each cell of a grid keeps those, with the part of the tree that leads to
// them. What it leaves out would have had no effect, so no bit of a result changes.

// cell holds all that a player can meet on a sweep of up to cellReach from a point in it.
type cell struct {
	tree
	// blockers are in the order of their bits.
	blockers []blocker
	statics  []*static
	triggers []*actor
	wet      bool
}

// blocker is a shape of a cell, with a box that holds what of it is there.
type blocker struct {
	around physics.Box
	member
}

// A grid's cells are leastCell wide, or as much wider as keeps them to mostCells.
const cellReach, leastCell, mostCells = 24, 64, 1 << 20

// grid makes each cell when it is first asked for. It is safe for concurrent use.
type grid struct {
	corner  physics.Vec3
	perUnit float32
	size    [3]uint32
	cells   []atomic.Pointer[cell]
}

func newGrid(bounds physics.Box) grid {
	g, extent := grid{corner: bounds.Min}, bounds.Max.Sub(bounds.Min)
	for g.perUnit = 1.0 / leastCell; ; g.perUnit /= 2 {
		count := 1.0
		for axis := range g.size {
			g.size[axis] = uint32(extent.Axis(axis)*g.perUnit) + 1
			count *= float64(g.size[axis])
		}
		if count <= mostCells {
			g.cells = make([]atomic.Pointer[cell], int(count))
			return g
		}
	}
}

// near returns the cell of a point, or off the grid the whole world as one.
func (w *World) near(p physics.Vec3) *cell {
	g := &w.grid
	at := p.Sub(g.corner).Scale(g.perUnit)
	x, y, z := uint32(int64(at.X+1)-1), uint32(int64(at.Y+1)-1), uint32(int64(at.Z+1)-1)
	if x >= g.size[0] || y >= g.size[1] || z >= g.size[2] {
		return &w.whole
	}
	slot := &g.cells[(z*g.size[1]+y)*g.size[0]+x]
	c := slot.Load()
	if c == nil {
		low := g.corner.AddScaled(1/g.perUnit, physics.Vec3{X: float32(x), Y: float32(y), Z: float32(z)})
		c = w.whole.part(physics.Box{Min: low, Max: low.AddScaled(1/g.perUnit, physics.Vec3{X: 1, Y: 1, Z: 1})})
		slot.Store(c)
	}
	return c
}

// openCell stands for all that hold nothing.
var openCell cell

// part returns the cell of a box.
func (c *cell) part(box physics.Box) *cell {
	// rounding is more than a sweep's margins, and the error of any sum.
	const rounding = 4
	p := pruner{whole: &c.tree, region: grown(box, cellReach+rounding).Widen(standing.half), cell: &cell{tree: tree{leaves: make([]leaf, 1)}}}
	p.root, _ = p.prune(c.root)
	p.statics = slices.DeleteFunc(slices.Clone(c.statics), func(s *static) bool { return apart(&p.region, &s.box) })
	p.triggers = slices.DeleteFunc(slices.Clone(c.triggers), func(a *actor) bool { return apart(&p.region, &a.solid.box) })
	p.wet = p.wet || slices.ContainsFunc(p.statics, func(s *static) bool { return s.wet })
	if len(p.blockers)+len(p.statics)+len(p.triggers) == 0 && !p.wet {
		return &openCell
	}
	return p.cell
}

// pruner makes the cell for a region, which holds the whole hull.
type pruner struct {
	*cell
	whole  *tree
	region physics.Box
	// sources are the shapes that the blockers were made from.
	sources shapes
}

// emptyLeaf is a cell's first.
const emptyLeaf = -1

// prune returns what is left of a child, and the shapes below that.
func (p *pruner) prune(at int32) (int32, shapeSet) {
	if at < 0 {
		return p.pruneLeaf(&p.whole.leaves[-1-at])
	}
	n := p.whole.nodes[at]
	if n.axis != oblique && p.region.Min.Axis(n.axis) > n.distance {
		return p.prune(n.front)
	}
	if n.axis != oblique && p.region.Max.Axis(n.axis) < n.distance {
		return p.prune(n.back)
	}
	var behind shapeSet
	n.front, n.below = p.prune(n.front)
	n.back, behind = p.prune(n.back)
	if n.below |= behind; n.below == 0 {
		return emptyLeaf, 0
	}
	p.nodes = append(p.nodes, n)
	return int32(len(p.nodes) - 1), n.below
}

func (p *pruner) pruneLeaf(l *leaf) (at int32, below shapeSet) {
	var kept leaf
	for _, m := range l.members {
		if apart(&p.region, &m.bounds) {
			continue
		}
		if p.wet = p.wet || m.contents&liquids != 0; m.bit == 0 {
			continue
		}
		if own, found := p.member(m.shape); found {
			kept.members, below = append(kept.members, own), below|own.bit
		}
	}
	if below == 0 {
		return emptyLeaf, 0
	}
	p.leaves = append(p.leaves, kept)
	return int32(-len(p.leaves)), below
}

// member returns a shape as the cell has it, or false for a patch with no facet there.
func (p *pruner) member(s *shape) (member, bool) {
	if at := slices.Index(p.sources, s); at >= 0 {
		return p.blockers[at].member, true
	}
	b := blocker{s.near[oDFe], member{s, otherShapes >> max(63-len(p.blockers), 0)}}
	if s.sides == nil {
		b.shape = new(*s)
		b.facets = nil
		for _, f := range s.facets {
			if !apart(&p.region, &f.around) {
				b.facets = append(b.facets, f)
			}
		}
		if b.facets == nil {
			return member{}, false
		}
		b.around = b.facets[0].around
		for _, f := range b.facets {
			b.around = joined(b.around, f.around)
		}
	}
	p.sources, p.blockers = append(p.sources, s), append(p.blockers, b)
	return b.member, true
}

// around returns the cell for a path, and notes which of its shapes that comes near.
func (w *World) around(p *path) *cell {
	c := &w.whole
	if way := magnitudes(p.b.Sub(p.a)); way.X <= cellReach && way.Y <= cellReach && way.Z <= cellReach {
		c = w.near(p.a)
	}
	if c == &w.whole {
		p.untested = otherShapes
	}
	for i := range c.blockers {
		if b := &c.blockers[i]; !apart(&p.swept, &b.around) {
			p.untested |= b.bit
		}
	}
	return c
}
