package world

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Limits of a map. All are well above what the engine itself loads.
const (
	maxDepth = 2000
	// maxPlanesInUse limits the hulls of all entities together, counting a node
	// once for each way to it: compilers share equal branches.
	maxPlanesInUse = 1 << 21
)

// mapFile is a file being read.
type mapFile struct {
	tables bsp.File
	// points is hull 0 and clips the player hulls.
	points, clips forest
	// inUse counts toward maxPlanesInUse.
	inUse int
}

// ParseMap reads a GoldSrc map, BSP version 30. It keeps no part of data.
func ParseMap(data []byte) (*Map, error) {
	tables, err := bsp.Open(data, bsp.Entities, bsp.Planes, bsp.Nodes, bsp.Clipnodes, bsp.Leaves, bsp.Models)
	file := mapFile{tables: tables}
	if err == nil {
		file.points, err = file.readForest(file.tables[bsp.Nodes])
	}
	if err == nil {
		file.clips, err = file.readForest(file.tables[bsp.Clipnodes])
	}
	if err != nil {
		return nil, err
	}
	own, err := file.model(0)
	if err != nil {
		return nil, err
	}
	list, err := entity.Parse(file.tables[bsp.Entities].Data)
	if err != nil {
		return nil, err
	}
	m := &Map{Bounds: own.bounds, entities: entity.Hold(list), wetLeaves: file.points.wet, currents: file.points.currents}
	for hull, t := range own.hulls {
		t.owner = OwnGeometry
		m.scenes[hull].solids = []tree{t}
	}
	m.scenes[Point].medium = &m.scenes[Point].solids[0]
	if err := m.populate(&file); err != nil {
		return nil, err
	}
	return m, nil
}

// forest is the nodes of one lump, which hold the trees of all models.
type forest struct {
	name  string
	nodes []node
	// shapes holds the measure of the tree below each node, once it is known.
	shapes []shape
	// wet and currents say that some leaf has such contents.
	wet, currents bool
}

// shape is the size of a tree. A negative depth marks one being measured.
type shape struct{ depth, size int32 }

func (f *mapFile) readForest(t bsp.Table) (forest, error) {
	planes, leaves := f.tables[bsp.Planes], f.tables[bsp.Leaves]
	trees := forest{name: t.Name, nodes: make([]node, t.Count()), shapes: make([]shape, t.Count())}
	for i := range trees.nodes {
		r, n := t.Record(i), &trees.nodes[i]
		if r.Int32(0) < 0 || r.Int32(0) >= planes.Count() {
			return trees, bsp.Corrupt("%s: number %d uses plane %d of %d", t.Name, i, r.Int32(0), planes.Count())
		}
		plane := planes.Record(r.Int32(0))
		n.normal, n.axis, n.offset = plane.Vec(0), plane.Vec(0), plane.Float(12)
		if !bsp.Within(n.normal, 2) || !bsp.Within(physics.Vec3{X: n.offset}, 4*bsp.MaxCoordinate) {
			return trees, bsp.Corrupt("plane %d is not a plane", r.Int32(0))
		}
		if kind := plane.Int32(16); kind >= 0 && kind < 3 {
			n.axis = axisNormal(kind, true)
		}
		for side := range n.children {
			child := r.Int16(4 + 2*side)
			if child >= t.Count() || t.Lump == bsp.Nodes && -1-child >= leaves.Count() {
				return trees, bsp.Corrupt("%s: number %d has a child that does not exist", t.Name, i)
			}
			if child < 0 && t.Lump == bsp.Nodes {
				leaf := -1 - child
				if child = leaves.Record(leaf).Int32(0); child >= 0 {
					return trees, bsp.Corrupt("leaf %d has contents %d", leaf, child)
				}
				trees.wet = trees.wet || Contents(child).Wet()
				trees.currents = trees.currents || Contents(child).isCurrent()
			}
			n.children[side] = link(child)
		}
	}
	return trees, nil
}

// measure refuses a tree that leads back into itself or is too deep to walk.
func (f *forest) measure(at link, depth int32) (shape, error) {
	if at < 0 {
		return shape{}, nil
	}
	known := &f.shapes[at]
	switch {
	case known.depth < 0:
		return shape{}, bsp.Corrupt("its %s form a cycle through number %d", f.name, at)
	case depth+known.depth > maxDepth:
		return shape{}, bsp.Corrupt("its %s are nested deeper than the limit of %d", f.name, maxDepth)
	case known.depth > 0:
		return *known, nil
	}
	known.depth = -1
	whole := shape{1, 1}
	for _, child := range f.nodes[at].children {
		below, err := f.measure(child, depth+1)
		if err != nil {
			return shape{}, err
		}
		whole = shape{max(whole.depth, below.depth+1), min(whole.size+below.size, maxPlanesInUse+1)}
	}
	*known = whole
	return whole, nil
}

// model is a brush model before an entity has placed it.
type model struct {
	bounds physics.Box
	hulls  [hullCount]tree
}

func (f *mapFile) modelBounds(index int) (physics.Box, error) {
	models := f.tables[bsp.Models]
	if index < 0 || index >= models.Count() {
		return physics.Box{}, bsp.Corrupt("it uses model %d of %d", index, models.Count())
	}
	low, high := models.Record(index).Vec(0), models.Record(index).Vec(12)
	if !bsp.Within(low, bsp.MaxCoordinate) || !bsp.Within(high, bsp.MaxCoordinate) {
		return physics.Box{}, bsp.Corrupt("model %d has no sensible bounds", index)
	}
	return physics.Box{Min: low, Max: low}.Include(high), nil
}

func (f *mapFile) model(index int) (model, error) {
	bounds, err := f.modelBounds(index)
	if err != nil {
		return model{}, err
	}
	m, r := model{bounds: bounds}, f.tables[bsp.Models].Record(index)
	for hull, number := range [hullCount]int{Standing: 1, Ducked: 3, Point: 0} {
		trees, root := &f.clips, r.Int32(36+4*number)
		if number == 0 {
			trees = &f.points
		}
		// The engine takes a hull that begins at the last node for empty.
		if root >= len(trees.nodes)-1 || root < 0 && Contents(root) != Solid {
			root = int(Empty)
		}
		measured, err := trees.measure(link(root), 0)
		if err != nil {
			return model{}, err
		}
		if f.inUse += int(measured.size) + boxPlanes; f.inUse > maxPlanesInUse {
			return model{}, fault.BadInput("the map's hulls have more planes than the limit of %d", maxPlanesInUse)
		}
		m.hulls[hull] = tree{nodes: trees.nodes, root: link(root)}
	}
	return m, nil
}
