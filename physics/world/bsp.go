package world

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/internal/entity"
)

const (
	bspVersion = 30
	headerSize = 4 + 15*8
)

// Limits of a map. All are well above what the engine itself loads.
const (
	maxRecords     = 1 << 20
	maxEntityBytes = 16 << 20
	maxDepth       = 2000
	// maxPlanesInUse limits the hulls of all entities together, counting a node
	// once for each way to it: compilers share equal branches.
	maxPlanesInUse = 1 << 21
	maxCoordinate  = 1 << 20
)

// lump describes one table of the file.
type lump struct {
	name        string
	index, size int
}

var (
	entityLump   = lump{"entities", 0, 1}
	planeLump    = lump{"planes", 1, 20}
	nodeLump     = lump{"nodes", 5, 24}
	clipnodeLump = lump{"clipnodes", 9, 8}
	leafLump     = lump{"leaves", 10, 28}
	modelLump    = lump{"models", 14, 64}
)

// table is the bytes of a lump.
type table struct {
	lump
	data []byte
}

func (t table) count() int          { return len(t.data) / t.size }
func (t table) record(i int) record { return t.data[i*t.size:][:t.size] }

type record []byte

func (r record) int32(at int) int     { return int(int32(binary.LittleEndian.Uint32(r[at:]))) }
func (r record) int16(at int) int     { return int(int16(binary.LittleEndian.Uint16(r[at:]))) }
func (r record) float(at int) float32 { return math.Float32frombits(uint32(r.int32(at))) }
func (r record) vec(at int) physics.Vec3 {
	return physics.Vec3{X: r.float(at), Y: r.float(at + 4), Z: r.float(at + 8)}
}

// within is false for NaN too.
func within(v physics.Vec3, limit float32) bool {
	return abs(v.X) <= limit && abs(v.Y) <= limit && abs(v.Z) <= limit
}

// bsp is a file being read.
type bsp struct {
	tables map[lump]table
	// points is hull 0 and clips the player hulls.
	points, clips forest
	// inUse counts toward maxPlanesInUse.
	inUse int
}

// ParseMap reads a GoldSrc map, BSP version 30. It keeps no part of data.
func ParseMap(data []byte) (*Map, error) {
	var file bsp
	err := file.readHeader(data)
	if err == nil {
		file.points, err = file.readForest(file.tables[nodeLump])
	}
	if err == nil {
		file.clips, err = file.readForest(file.tables[clipnodeLump])
	}
	if err != nil {
		return nil, err
	}
	own, err := file.model(0)
	if err != nil {
		return nil, err
	}
	list, err := entity.Parse(file.tables[entityLump].data)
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

func (f *bsp) readHeader(data []byte) error {
	if len(data) >= 4 {
		if err := checkVersion(data); err != nil {
			return err
		}
	}
	if len(data) < headerSize {
		return fault.BadInput("the map is cut off: %d bytes do not hold even its header", len(data))
	}
	if beginsWithBrace(data, planeLump) && !beginsWithBrace(data, entityLump) {
		return fault.BadInput("this is a Half-Life: Blue Shift map, whose entities and planes have changed places: CS 1.6 cannot load it")
	}
	f.tables = map[lump]table{}
	for _, l := range []lump{entityLump, planeLump, nodeLump, clipnodeLump, leafLump, modelLump} {
		start, length := record(data).int32(4+8*l.index), record(data).int32(8+8*l.index)
		limit := maxRecords
		if l == entityLump {
			limit = maxEntityBytes
		}
		switch {
		case start < 0 || length < 0 || length%l.size != 0:
			return corrupt("its %s are said to be %d bytes at %d", l.name, length, start)
		case length > len(data)-start:
			return fault.BadInput("the map is cut off: its %s end at byte %d, and the file at %d", l.name, int64(start)+int64(length), len(data))
		case length/l.size > limit:
			return fault.BadInput("the map's %s are more than the limit of %d", l.name, limit)
		}
		f.tables[l] = table{l, data[start:][:length]}
	}
	return nil
}

// beginsWithBrace reports whether a lump looks like the text of entities.
func beginsWithBrace(data []byte, l lump) bool {
	start := record(data).int32(4 + 8*l.index)
	if start < 0 || start > len(data) {
		return false
	}
	rest, opened := bytes.CutPrefix(bytes.TrimSpace(data[start:]), []byte("{"))
	return opened && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`))
}

func checkVersion(data []byte) error {
	const need = "cs16 needs a GoldSrc map, BSP version 30"
	switch version := record(data).int32(0); {
	case version == bspVersion:
		return nil
	case string(data[:4]) == "IBSP":
		return fault.BadInput("this is a Quake 2 or Quake 3 map (IBSP): %s", need)
	case string(data[:4]) == "VBSP":
		return fault.BadInput("this is a Source map (VBSP): %s", need)
	case version > 0 && version < 256:
		return fault.BadInput("this is BSP version %d: %s", version, need)
	default:
		return fault.BadInput("this is not a map: %s", need)
	}
}

func corrupt(format string, args ...any) error {
	return fault.BadInput("the map is corrupt: "+format, args...)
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

func (f *bsp) readForest(t table) (forest, error) {
	planes, leaves := f.tables[planeLump], f.tables[leafLump]
	trees := forest{name: t.name, nodes: make([]node, t.count()), shapes: make([]shape, t.count())}
	for i := range trees.nodes {
		r, n := t.record(i), &trees.nodes[i]
		if r.int32(0) < 0 || r.int32(0) >= planes.count() {
			return trees, corrupt("%s: number %d uses plane %d of %d", t.name, i, r.int32(0), planes.count())
		}
		plane := planes.record(r.int32(0))
		n.normal, n.axis, n.offset = plane.vec(0), plane.vec(0), plane.float(12)
		if !within(n.normal, 2) || !within(physics.Vec3{X: n.offset}, 4*maxCoordinate) {
			return trees, corrupt("plane %d is not a plane", r.int32(0))
		}
		if kind := plane.int32(16); kind >= 0 && kind < 3 {
			n.axis = axisNormal(kind, true)
		}
		for side := range n.children {
			child := r.int16(4 + 2*side)
			if child >= t.count() || t.lump == nodeLump && -1-child >= leaves.count() {
				return trees, corrupt("%s: number %d has a child that does not exist", t.name, i)
			}
			if child < 0 && t.lump == nodeLump {
				leaf := -1 - child
				if child = leaves.record(leaf).int32(0); child >= 0 {
					return trees, corrupt("leaf %d has contents %d", leaf, child)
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
		return shape{}, corrupt("its %s form a cycle through number %d", f.name, at)
	case depth+known.depth > maxDepth:
		return shape{}, corrupt("its %s are nested deeper than the limit of %d", f.name, maxDepth)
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

func (f *bsp) modelBounds(index int) (physics.Box, error) {
	models := f.tables[modelLump]
	if index < 0 || index >= models.count() {
		return physics.Box{}, corrupt("it uses model %d of %d", index, models.count())
	}
	low, high := models.record(index).vec(0), models.record(index).vec(12)
	if !within(low, maxCoordinate) || !within(high, maxCoordinate) {
		return physics.Box{}, corrupt("model %d has no sensible bounds", index)
	}
	return physics.Box{Min: low, Max: low}.Include(high), nil
}

func (f *bsp) model(index int) (model, error) {
	bounds, err := f.modelBounds(index)
	if err != nil {
		return model{}, err
	}
	m, r := model{bounds: bounds}, f.tables[modelLump].record(index)
	for hull, number := range [hullCount]int{Standing: 1, Ducked: 3, Point: 0} {
		trees, root := &f.clips, r.int32(36+4*number)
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
