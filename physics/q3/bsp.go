package q3

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Map is the part of an IBSP 46 file that movement meets: the brushes of the
// world. [Map.WithEntities] adds those of its solid entities.
type Map struct {
	World
	// SolidPatches counts the curved surfaces that block a player in the game.
	// They are not simulated.
	SolidPatches int
	Entities     Entities

	liquids []brush
	// allBrushes are the world's, and then those of restingSolids.
	allBrushes    []brush
	restingSolids []solid
}

// Limits of a map, several times those of the game's own compiler. They bound
// the work of one sweep.
const (
	maxDepth      = 1024
	maxBrushSides = 1024
	maxLeafSides  = 1 << 25
	// maxPlaneDistance keeps every sum in a sweep finite.
	maxPlaneDistance = 1 << 24
)

const (
	bspMagic   = "IBSP"
	bspVersion = 46
	lumpCount  = 17
	headerSize = 8 + 8*lumpCount

	blocksPlayer = 0x1 | 0x10000 | 0x2000000
	isLiquid     = 0x8 | 0x10 | 0x20
	patchSurface = 2
)

// isMap reports whether a file begins like a map of a Quake 3 engine.
func isMap(data []byte) bool { return bytes.HasPrefix(data, []byte(bspMagic)) }

// ParseMap reads an IBSP 46 file. It takes memory in step with the file's size.
func ParseMap(data []byte) (*Map, error) {
	if err := checkHeader(data); err != nil {
		return nil, err
	}
	r := &mapReader{data: data}
	r.shaders, r.planes = r.lump(1, "shader", 72), r.lump(2, "plane", 16)
	m := &Map{World: World{top: maxPlaneDistance}}
	r.readLeaves(m, r.readBrushes(m))
	r.readNodes(m)
	r.countPatches(m)
	if r.err == nil {
		r.checkTree(m)
	}
	if r.err != nil {
		return nil, r.err
	}
	r.readEntities(m)
	return m, nil
}

func checkHeader(data []byte) error {
	switch {
	case len(data) >= 4 && record(data).int(0) == 30:
		return fault.BadInput("this is a GoldSrc map (BSP 30), for cs16: q3 needs IBSP %d", bspVersion)
	case bytes.HasPrefix(data, []byte("PK")):
		return fault.BadInput("this is an archive: unzip the .pk3 and give the .bsp from its maps folder")
	case !isMap(data):
		return fault.BadInput("not a Quake 3 map: it does not begin with %s", bspMagic)
	case len(data) < headerSize:
		return fault.BadInput("the map is cut short: %d bytes, and its header alone has %d", len(data), headerSize)
	case record(data).int(1) != bspVersion:
		return fault.BadInput("IBSP version %d is another game's: Quake 3 maps have version %d", record(data).int(1), bspVersion)
	}
	return nil
}

// record is one entry of a lump: a row of 32-bit fields.
type record []byte

func (r record) int(field int) int32     { return int32(binary.LittleEndian.Uint32(r[4*field:])) }
func (r record) float(field int) float32 { return math.Float32frombits(uint32(r.int(field))) }

func (r record) vec(field int) physics.Vec3 {
	return physics.Vec3{X: r.float(field), Y: r.float(field + 1), Z: r.float(field + 2)}
}

type lump struct {
	name        string
	data        []byte
	size, count int
}

// mapReader keeps the first error, and hands out zeros after it.
type mapReader struct {
	data                                       []byte
	shaders, planes, models, brushes, sideLump lump
	sides                                      []side
	// entityParts counts toward maxEntityParts.
	entityParts int
	err         error
}

func (r *mapReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fault.BadInput("the map is damaged: "+format, args...)
	}
}

func (r *mapReader) lump(number int, name string, size int) lump {
	offset, length := int(record(r.data).int(2+2*number)), int(record(r.data).int(3+2*number))
	switch {
	case offset < 0 || length < 0 || length > 0 && length > len(r.data)-offset:
		r.fail("its %s lump (%d bytes at %d) is not within the file's %d bytes", name, length, offset, len(r.data))
	case length%size != 0:
		r.fail("its %s lump of %d bytes is no whole number of %d-byte entries", name, length, size)
	case length > 0:
		return lump{name, r.data[offset : offset+length], size, length / size}
	}
	return lump{name: name, size: size}
}

// has checks that a lump holds a run of entries.
func (r *mapReader) has(l lump, first, count int32) bool {
	if first < 0 || count < 0 || int64(first)+int64(count) > int64(l.count) {
		r.fail("it refers to %s %d, and has %d", l.name, int64(first)+int64(count)-1, l.count)
	}
	return r.err == nil
}

var blank [104]byte

func (r *mapReader) entry(l lump, index int32) record {
	if !r.has(l, index, 1) {
		return blank[:]
	}
	return l.data[int(index)*l.size:]
}

func (r *mapReader) shader(index int32) (surface, contents int32) {
	entry := r.entry(r.shaders, index)
	return entry.int(16), entry.int(17)
}

func (r *mapReader) plane(index int32) plane {
	entry := r.entry(r.planes, index)
	p := plane{entry.vec(0), entry.float(3)}
	if sound := abs(p.normal.Dot(p.normal)-1) < 0.01 && abs(p.distance) <= maxPlaneDistance; !sound && r.err == nil {
		r.fail("plane %d has normal %v and distance %v", index, p.normal, p.distance)
	}
	return p
}

// readBrushes keeps the world's brushes that block or are liquid. It returns
// where each brush of the file is in m.brushes, or −1.
func (r *mapReader) readBrushes(m *Map) []int32 {
	r.sideLump, r.brushes = r.lump(9, "brush side", 8), r.lump(8, "brush", 12)
	r.sides = make([]side, r.sideLump.count)
	for i := range r.sides {
		entry := r.entry(r.sideLump, int32(i))
		flags, _ := r.shader(entry.int(1))
		r.sides[i] = side{r.plane(entry.int(0)), surface(flags)}
	}
	r.models = r.lump(7, "model", 40)
	places := slices.Repeat([]int32{-1}, r.brushes.count)
	r.eachBrush(r.entry(r.models, 0), func(index int32, sides []side, contents int32) {
		if contents&blocksPlayer != 0 {
			places[index], m.brushes = int32(len(m.brushes)), append(m.brushes, newBrush(sides))
		} else {
			m.liquids = append(m.liquids, newBrush(sides))
		}
	})
	return places
}

// eachBrush visits a model's brushes that block or are liquid.
func (r *mapReader) eachBrush(model record, visit func(index int32, sides []side, contents int32)) {
	r.has(r.brushes, model.int(8), model.int(9))
	for i := model.int(8); r.err == nil && i < model.int(8)+model.int(9); i++ {
		entry := r.entry(r.brushes, i)
		first, count := entry.int(0), entry.int(1)
		_, contents := r.shader(entry.int(2))
		if contents&(blocksPlayer|isLiquid) == 0 || count == 0 || !r.has(r.sideLump, first, count) {
			continue
		}
		switch own := r.sides[first : first+count]; {
		case count > maxBrushSides:
			r.fail("brush %d has %d sides, and the limit is %d", i, count, maxBrushSides)
		case !beginsWithBox(own):
			r.fail("brush %d does not begin with the six sides of its bounds", i)
		default:
			visit(i, own, contents)
		}
	}
}

func beginsWithBox(sides []side) bool {
	return len(sides) >= boxSides &&
		slices.EqualFunc(sides[:boxSides], boxNormals[:], func(s side, n physics.Vec3) bool { return s.normal.Dot(n) > 0.9999 })
}

func (r *mapReader) readLeaves(m *Map, places []int32) {
	listLump, leafLump := r.lump(6, "leaf brush", 4), r.lump(4, "leaf", 48)
	m.leafBrushes = make([]int32, listLump.count)
	for i := range m.leafBrushes {
		if index := r.entry(listLump, int32(i)).int(0); r.has(lump{name: "brush", count: len(places)}, index, 1) {
			m.leafBrushes[i] = places[index]
		}
	}
	m.leaves = make([]leaf, leafLump.count)
	for i := range m.leaves {
		entry := r.entry(leafLump, int32(i))
		if first, count := entry.int(10), entry.int(11); r.has(listLump, first, count) {
			m.leaves[i] = leaf{first, count, entry.int(0) < 0}
		}
	}
}

func (r *mapReader) readNodes(m *Map) {
	nodeLump := r.lump(3, "node", 36)
	r.has(nodeLump, 0, 1)
	m.nodes = make([]node, nodeLump.count)
	for i := range m.nodes {
		entry := r.entry(nodeLump, int32(i))
		n := node{r.plane(entry.int(0)), entry.int(1), entry.int(2), 0}
		for n.axis < oblique && n.normal.Axis(n.axis) != 1 {
			n.axis++
		}
		for _, child := range [...]int32{n.front, n.back} {
			if child >= 0 {
				r.has(nodeLump, child, 1)
			} else {
				r.has(lump{name: "leaf", count: len(m.leaves)}, -1-child, 1)
			}
		}
		m.nodes[i] = n
	}
}

func (r *mapReader) countPatches(m *Map) {
	surfaces := r.lump(13, "surface", 104)
	for i := range int32(surfaces.count) {
		if entry := r.entry(surfaces, i); entry.int(2) == patchSurface {
			if _, contents := r.shader(entry.int(0)); contents&blocksPlayer != 0 {
				m.SolidPatches++
			}
		}
	}
}

// checkTree refuses a tree on which a sweep would never end, or take an age.
func (r *mapReader) checkTree(m *Map) {
	seen, sides := make([]bool, len(m.nodes)), 0
	var visit func(at int32, depth int)
	visit = func(at int32, depth int) {
		switch {
		case r.err != nil:
		case at < 0:
			for _, i := range m.brushesOf(at) {
				if sides++; i >= 0 {
					sides += len(m.brushes[i].sides)
				}
			}
			if sides > maxLeafSides {
				r.fail("its leaves list more brush sides than the limit of %d", maxLeafSides)
			}
		case seen[at]:
			r.fail("its tree reaches node %d twice", at)
		case depth > maxDepth:
			r.fail("its tree is deeper than the limit of %d", maxDepth)
		default:
			seen[at] = true
			visit(m.nodes[at].front, depth+1)
			visit(m.nodes[at].back, depth+1)
		}
	}
	visit(0, 0)
}
