package world

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/hopsolve/hopsolve/physics"
)

// scene is what one hull can meet in some part of the world.
type scene struct {
	solids []tree
	// volumes are the ladders and triggers of a player's hull. For the point
	// hull they are the liquids.
	volumes []tree
	// medium is the map's own hull 0, kept only for the point hull and only
	// where it is not all empty.
	medium *tree
	// outlines hold all of that, if outlined is set. Only cells have them.
	outlines []physics.Box
	outlined bool
}

// openAir is the scene of every cell that holds nothing.
var openAir = &scene{outlined: true}

// within returns the scene pruned to a region, and how many nodes that took.
func (s *scene) within(r region) (*scene, int) {
	size := 0
	prune := func(trees []tree) (kept []tree) {
		for i := range trees {
			if small := trees[i].pruned(r); Contents(small.root) != Empty {
				kept, size = append(kept, small), size+2
				if !small.turns() {
					size += cap(small.nodes)
				}
			}
		}
		return kept
	}
	small := scene{solids: prune(s.solids), volumes: prune(s.volumes)}
	if size == 0 {
		return openAir, 0
	}
	if s.medium != nil && len(small.solids) > 0 && small.solids[0].owner == OwnGeometry {
		small.medium = &small.solids[0]
	}
	return &small, size
}

const (
	// A cell serves the segments whose lowest corner lies in it, and that are no
	// longer than a frame's move across or the edge probe down.
	cellSize, cellAcross, cellUp = 32, 8, 36
	// A brick is a cube of cells. It serves the longer segments, up to brickSpan.
	brickShift = 3
	brickCells = 1 << brickShift
	brickSize  = brickCells * cellSize
	brickSpan  = 128
	// maxBricks is the most bricks in all, and maxRow along an axis. Beyond them nothing is cached.
	maxBricks, maxRow = 96 * 96 * 96, 256
	// maxCached limits a hull's cache to about 600 MB, counted in nodes.
	maxCached = 16 << 20
)

// cellReach is the size of the region that a cell's scene holds for.
var cellReach = physics.Vec3{X: cellSize + cellAcross, Y: cellSize + cellAcross, Z: cellSize + cellUp}

// grid caches a pruned scene for each cell that has been visited. Goroutines
// share it without a lock: two may prune the same cell, with the same result.
type grid struct {
	whole  scene
	corner physics.Vec3
	// cells is the size along each axis.
	cells  [3]uint32
	bricks []atomic.Pointer[brick]
	cached atomic.Int64
}

type brick struct {
	scene *scene
	cells [brickCells * brickCells * brickCells]atomic.Pointer[scene]
}

// cover lays the grid over a box, or over its middle if it is too large.
func (g *grid) cover(bounds physics.Box) {
	var rows [3]int
	for axis := range rows {
		rows[axis] = int(min(math.Ceil(float64(bounds.Max.Axis(axis)-bounds.Min.Axis(axis))/brickSize)+3, maxRow))
	}
	for rows[0]*rows[1]*rows[2] > maxBricks {
		rows[slices.Index(rows[:], slices.Max(rows[:]))]--
	}
	var corner [3]float32
	for axis, bricks := range rows {
		low, high := float64(bounds.Min.Axis(axis)), float64(bounds.Max.Axis(axis))
		corner[axis] = float32(math.Floor(((low+high)/brickSize-float64(bricks))/2) * brickSize)
		g.cells[axis] = uint32(bricks) * brickCells
	}
	g.corner = physics.Vec3{X: corner[0], Y: corner[1], Z: corner[2]}
	g.bricks = make([]atomic.Pointer[brick], rows[0]*rows[1]*rows[2])
}

// around returns a scene that holds all that the segment can meet.
func (g *grid) around(a, b physics.Vec3) *scene {
	dx, dy, dz := abs(a.X-b.X), abs(a.Y-b.Y), abs(a.Z-b.Z)
	// The lowest corner, without the branches of min.
	low := physics.Vec3{X: (a.X + b.X - dx) * 0.5, Y: (a.Y + b.Y - dy) * 0.5, Z: (a.Z + b.Z - dz) * 0.5}
	if dx <= cellAcross && dy <= cellAcross && dz <= cellUp {
		return g.at(low)
	}
	x, y, z, ok := g.cellOf(low)
	if ok && dx <= brickSpan && dy <= brickSpan && dz <= brickSpan {
		return g.brick(x, y, z).scene
	}
	return &g.whole
}

func (g *grid) cellOf(p physics.Vec3) (x, y, z uint32, ok bool) {
	// Adding a cell first keeps truncation from rounding a negative index up to 0.
	p = p.Sub(g.corner)
	x, y, z = uint32(int32(p.X*(1.0/cellSize)+1))-1, uint32(int32(p.Y*(1.0/cellSize)+1))-1, uint32(int32(p.Z*(1.0/cellSize)+1))-1
	return x, y, z, x < g.cells[0] && y < g.cells[1] && z < g.cells[2]
}

// at returns the scene of the cell that holds a point.
func (g *grid) at(p physics.Vec3) *scene {
	x, y, z, ok := g.cellOf(p)
	if !ok {
		return &g.whole
	}
	return g.cell(x, y, z)
}

func (g *grid) cell(x, y, z uint32) *scene {
	if b := g.slot(x, y, z).Load(); b != nil {
		if s := b.cell(x, y, z).Load(); s != nil {
			return s
		}
	}
	return g.fill(x, y, z)
}

func (g *grid) slot(x, y, z uint32) *atomic.Pointer[brick] {
	return &g.bricks[(z>>brickShift*(g.cells[1]>>brickShift)+y>>brickShift)*(g.cells[0]>>brickShift)+x>>brickShift]
}

func (b *brick) cell(x, y, z uint32) *atomic.Pointer[scene] {
	return &b.cells[(z%brickCells*brickCells+y%brickCells)*brickCells+x%brickCells]
}

func (g *grid) lowCorner(x, y, z uint32) physics.Vec3 {
	return g.corner.AddScaled(cellSize, physics.Vec3{X: float32(x), Y: float32(y), Z: float32(z)})
}

func (g *grid) brick(x, y, z uint32) *brick {
	slot := g.slot(x, y, z)
	if b := slot.Load(); b != nil {
		return b
	}
	const span = brickSize + brickSpan
	low := g.lowCorner(x&^(brickCells-1), y&^(brickCells-1), z&^(brickCells-1))
	slot.CompareAndSwap(nil, &brick{scene: g.prune(&g.whole, low, physics.Vec3{X: span, Y: span, Z: span})})
	return slot.Load()
}

func (g *grid) fill(x, y, z uint32) *scene {
	b := g.brick(x, y, z)
	low := g.lowCorner(x, y, z)
	s := g.prune(b.scene, low, cellReach)
	if s != b.scene && s != openAir {
		s.outline(physics.Box{Min: low, Max: low.Add(cellReach)})
	}
	b.cell(x, y, z).Store(s)
	return s
}

func (g *grid) prune(s *scene, low, size physics.Vec3) *scene {
	if s == openAir || g.cached.Load() > maxCached {
		return s
	}
	small, nodes := s.within(regionOf(low, low.Add(size)))
	g.cached.Add(int64(nodes))
	return small
}

// Forget empties the cache of cells, which changes no answer. It is for a caller that has
// looked everywhere once, and is safe while others use the world.
func (w *World) Forget() {
	for hull := 0; w.grids != nil && hull < len(w.grids); hull++ {
		g := &w.grids[hull]
		for i := range g.bricks {
			g.bricks[i].Store(nil)
		}
		g.cached.Store(0)
	}
}

func (w *World) sweepGrid(hull Hull, a, b physics.Vec3, hit *Hit) bool {
	nearest := float32(1)
	solids := w.grids[hull].around(a, b).solids
	for i := range solids {
		if t := w.placed(&solids[i]); t != nil && t.sweep(a, b, nearest, hit) {
			nearest, hit.Solid = hit.Fraction, t.owner
		}
	}
	if nearest == 1 {
		return false
	}
	hit.End = a.AddScaled(nearest, b.Sub(a))
	return true
}

func (w *World) insideGrid(hull Hull, p physics.Vec3) bool {
	solids := w.sceneAt(hull, p).solids
	for i := range solids {
		if t := w.placed(&solids[i]); t != nil && t.contents(p) == Solid {
			return true
		}
	}
	return false
}
