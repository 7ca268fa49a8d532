package q3

import (
	"slices"
	"sync"

	"github.com/hopsolve/hopsolve/physics"
)

// Map is the part of an IBSP 46 file that movement meets. [Map.Level] makes it ready to play. It is safe for concurrent use.
type Map struct {
	Entities Entities

	// brushes and patches are by their index in the file, and nil where there is nothing to meet.
	brushes []*shape
	patches []*patch
	models  []model
	nodes   []node
	leaves  []leafLists
	spawned []spawned

	lock   sync.Mutex
	levels map[levelKey]*Level
	curves [engines][]*shape
}

// model is the world, or the shapes of one entity.
type model struct {
	bounds            physics.Box
	brushes, surfaces span
}

type span struct{ first, end int }

// leafLists index what a leaf holds.
type leafLists struct {
	brushes, surfaces []int32
	sealed            bool
}

// Limits of a map, several times those of the game's own compiler. They bound
// the work of one sweep, and of loading.
const (
	maxDepth      = 1024
	maxBrushSides = 1024
	maxLeafSides  = 1 << 25
	// maxPlaneDistance keeps every sum in a sweep finite.
	maxPlaneDistance = 1 << 24
	// Making a patch takes work in the square of its cells.
	maxPatchCells, maxPatchWork = 1 << 18, 1 << 25
)

// ParseMap reads an IBSP 46 file. It takes memory in step with the file's size.
func ParseMap(data []byte) (*Map, error) {
	file, err := Open(data)
	if err != nil {
		return nil, err
	}
	r := mapReader{file, new(Map)}
	r.readBrushes()
	r.readPatches()
	r.readModels()
	r.readLeaves()
	if r.readNodes(); r.Err == nil {
		r.checkTree()
	}
	text := r.Bytes(EntityLump)
	if r.Err != nil {
		return nil, r.Err
	}
	r.readEntities(text)
	return r.Map, nil
}

type mapReader struct {
	*File
	*Map
}

func (r mapReader) shader(index int) (surface, contents) {
	entry := r.Record(ShaderLump, index)
	return surface(entry.Int(16)), contents(entry.Int(17))
}

func (r mapReader) plane(index int) plane {
	entry := r.Record(PlaneLump, index)
	p := plane{entry.Vec(0), entry.Float(3)}
	if sound := abs(p.normal.Dot(p.normal)-1) < 0.01 && abs(p.distance) <= maxPlaneDistance; !sound {
		r.Fail("plane %d has normal %v and distance %v", index, p.normal, p.distance)
	}
	return p
}

func (r mapReader) readBrushes() {
	sides := make([]side, r.Count(SideLump))
	for i := range sides {
		entry := r.Record(SideLump, i)
		flags, _ := r.shader(entry.Int(1))
		sides[i] = side{r.plane(entry.Int(0)), flags}
	}
	r.brushes = make([]*shape, r.Count(BrushLump))
	for i := range r.brushes {
		entry := r.Record(BrushLump, i)
		first, count := entry.Int(0), entry.Int(1)
		_, filling := r.shader(entry.Int(2))
		if count == 0 || !r.Has(SideLump, first, count) {
			continue
		}
		switch own := sides[first : first+count]; {
		case count > maxBrushSides:
			r.Fail("brush %d has %d sides, and the limit is %d", i, count, maxBrushSides)
		case beginsWithBox(own):
			r.brushes[i] = newBrush(own, filling)
		case filling&(blocking|liquids) != 0:
			r.Fail("brush %d does not begin with the six sides of its bounds", i)
		}
	}
}

func beginsWithBox(sides []side) bool {
	return len(sides) >= boxSides &&
		slices.EqualFunc(sides[:boxSides], boxNormals[:], func(s side, n physics.Vec3) bool { return s.normal.Dot(n) > 0.9999 })
}

func (r mapReader) readPatches() {
	r.patches = make([]*patch, r.Count(SurfaceLump))
	cells, work := 0, 0
	for i := 0; i < len(r.patches) && r.Err == nil; i++ {
		entry := r.Record(SurfaceLump, i)
		if entry.Int(2) != PatchSurface {
			continue
		}
		flags, filling := r.shader(entry.Int(0))
		first, width, height := r.ControlPoints(entry)
		columns := make(net, width)
		for n := range width * height {
			columns[n%width] = append(columns[n%width], r.Point(r.Record(VertexLump, first+n), 0))
		}
		if r.Err != nil {
			return
		}
		p, fits := newPatch(columns)
		if !fits {
			r.Fail("patch %d has more lines than the limit of %d", i, mostLines)
			return
		}
		p.surface, p.contents, r.patches[i] = flags, filling, &p
		if cells, work = cells+p.cells()+width*height/4, work+p.cells()*p.cells(); cells > maxPatchCells || work > maxPatchWork {
			r.Fail("its patches pass the limit of %d cells, or of %d for the sum of their squares", maxPatchCells, maxPatchWork)
		}
	}
}

func (r mapReader) readModels() {
	r.Has(ModelLump, 0, 1)
	r.models = make([]model, r.Count(ModelLump))
	for i := range r.models {
		entry := r.Record(ModelLump, i)
		r.models[i] = model{brushes: r.span(BrushLump, entry, 8), surfaces: r.span(SurfaceLump, entry, 6)}
		// A model with nothing in it has bounds that are inside out.
		if low, high := entry.Vec(0), entry.Vec(3); low.X <= high.X && low.Y <= high.Y && low.Z <= high.Z {
			r.models[i].bounds = grown(physics.Box{Min: r.Point(entry, 0), Max: r.Point(entry, 3)}, 1)
		}
	}
}

// span reads the first of some records and their count.
func (r mapReader) span(of Lump, entry Record, field int) span {
	if first, count := entry.Int(field), entry.Int(field+1); count != 0 && r.Has(of, first, count) {
		return span{first, first + count}
	}
	return span{}
}

func (r mapReader) indices(list, of Lump) []int32 {
	all := make([]int32, r.Count(list))
	for i := range all {
		all[i] = int32(r.Record(list, i).Int(0))
		r.Has(of, int(all[i]), 1)
	}
	return all
}

func (r mapReader) readLeaves() {
	brushes, surfaces := r.indices(leafBrushLump, BrushLump), r.indices(leafSurfaceLump, SurfaceLump)
	r.leaves = make([]leafLists, r.Count(leafLump))
	for i := range r.leaves {
		entry := r.Record(leafLump, i)
		b, s := r.span(leafBrushLump, entry, 10), r.span(leafSurfaceLump, entry, 8)
		r.leaves[i] = leafLists{brushes[b.first:b.end], surfaces[s.first:s.end], entry.Int(0) < 0}
	}
}

func (r mapReader) readNodes() {
	r.Has(nodeLump, 0, 1)
	r.nodes = make([]node, r.Count(nodeLump))
	for i := range r.nodes {
		entry := r.Record(nodeLump, i)
		n := node{r.plane(entry.Int(0)), int32(entry.Int(1)), int32(entry.Int(2)), 0, otherShapes}
		for n.axis < oblique && n.normal.Axis(n.axis) != 1 {
			n.axis++
		}
		for _, child := range [...]int{entry.Int(1), entry.Int(2)} {
			if child >= 0 {
				r.Has(nodeLump, child, 1)
			} else {
				r.Has(leafLump, -1-child, 1)
			}
		}
		r.nodes[i] = n
	}
}

// checkTree refuses a tree on which a sweep would never end, or take an age. It empties the leaves that are not in it.
func (r mapReader) checkTree() {
	seen, listed, sides := make([]bool, len(r.nodes)), make([]leafLists, len(r.leaves)), 0
	var visit func(at int32, depth int)
	visit = func(at int32, depth int) {
		switch {
		case r.Err != nil:
		case at < 0:
			listed[-1-at] = r.leaves[-1-at]
			if sides += r.sidesOf(listed[-1-at]); sides > maxLeafSides {
				r.Fail("its leaves list more brush sides than the limit of %d", maxLeafSides)
			}
		case seen[at]:
			r.Fail("its tree reaches node %d twice", at)
		case depth > maxDepth:
			r.Fail("its tree is deeper than the limit of %d", maxDepth)
		default:
			seen[at] = true
			visit(r.nodes[at].front, depth+1)
			visit(r.nodes[at].back, depth+1)
		}
	}
	visit(0, 0)
	r.leaves = listed
}

func (m *Map) sidesOf(l leafLists) int {
	sides := len(l.brushes) + len(l.surfaces)
	for _, i := range l.brushes {
		if m.brushes[i] != nil {
			sides += len(m.brushes[i].sides)
		}
	}
	return sides
}
