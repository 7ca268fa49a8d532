package q3

import (
	"bytes"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/fault"
)

const (
	bspMagic   = "IBSP"
	bspVersion = 46
	lumpCount  = 17
	headerSize = 8 + 8*lumpCount
)

// Lump is a table of an IBSP 46 file, and the size of its records.
type Lump struct {
	name         string
	number, size int
}

// The lumps that are read, for collision or for drawing.
var (
	EntityLump      = Lump{"entity", 0, 1}
	ShaderLump      = Lump{"shader", 1, 72}
	PlaneLump       = Lump{"plane", 2, 16}
	nodeLump        = Lump{"node", 3, 36}
	leafLump        = Lump{"leaf", 4, 48}
	leafSurfaceLump = Lump{"leaf surface", 5, 4}
	leafBrushLump   = Lump{"leaf brush", 6, 4}
	ModelLump       = Lump{"model", 7, 40}
	BrushLump       = Lump{"brush", 8, 12}
	SideLump        = Lump{"brush side", 9, 8}
	VertexLump      = Lump{"vertex", 10, 44}
	IndexLump       = Lump{"index", 11, 4}
	SurfaceLump     = Lump{"surface", 13, 104}
	LightLump       = Lump{"light map", 14, 3 * LightSize * LightSize}
)

// LightSize is the side of a light map, in pixels.
const LightSize = 128

// PatchSurface is the type of a surface that is curved.
const PatchSurface = 2

// File reads the records of a map. It keeps the first error, and hands out zeros after it.
type File struct {
	data []byte
	Err  error
}

// Open checks the header.
func Open(data []byte) (*File, error) {
	switch version := func() int { return Record(data).Int(1) }; {
	case len(data) >= 4 && Record(data).Int(0) == 30:
		return nil, fault.BadInput("this is a GoldSrc map (BSP 30), for cs16: q3 needs IBSP %d", bspVersion)
	case !bytes.HasPrefix(data, []byte(bspMagic)):
		return nil, fault.BadInput("not a Quake 3 map: it does not begin with %s", bspMagic)
	case len(data) < headerSize:
		return nil, fault.BadInput("the map is cut short: %d bytes, and its header alone has %d", len(data), headerSize)
	case version() != bspVersion:
		return nil, fault.BadInput("IBSP version %d is another game's: Quake 3 maps have version %d", version(), bspVersion)
	}
	return &File{data: data}, nil
}

// Record is one entry of a lump: a row of 32-bit fields.
type Record []byte

// Int reads a field.
func (r Record) Int(field int) int { return bsp.Record(r).Int32(4 * field) }

// Float reads a field.
func (r Record) Float(field int) float32 { return bsp.Record(r).Float(4 * field) }

// Vec reads three.
func (r Record) Vec(field int) physics.Vec3 { return bsp.Record(r).Vec(4 * field) }

// Fail notes that the map is damaged.
func (f *File) Fail(format string, args ...any) {
	if f.Err == nil {
		f.Err = fault.BadInput("the map is damaged: "+format, args...)
	}
}

// Bytes returns all of a lump.
func (f *File) Bytes(l Lump) []byte {
	offset, length := Record(f.data).Int(2+2*l.number), Record(f.data).Int(3+2*l.number)
	switch {
	case offset < 0 || length < 0 || length > 0 && length > len(f.data)-offset:
		f.Fail("its %s lump (%d bytes at %d) is not within the file's %d bytes", l.name, length, offset, len(f.data))
	case length%l.size != 0:
		f.Fail("its %s lump of %d bytes is no whole number of %d-byte entries", l.name, length, l.size)
	case length > 0:
		return f.data[offset : offset+length]
	}
	return nil
}

// Count returns the number of a lump's records.
func (f *File) Count(l Lump) int { return len(f.Bytes(l)) / l.size }

// Has checks that a lump holds a run of records.
func (f *File) Has(l Lump, first, count int) bool {
	if first < 0 || count < 0 || count > f.Count(l)-first {
		f.Fail("it refers to %s %d, and has %d", l.name, int64(first)+int64(count)-1, f.Count(l))
	}
	return f.Err == nil
}

var blank [3 * LightSize * LightSize]byte

// Record returns one of a lump.
func (f *File) Record(l Lump, index int) Record {
	if !f.Has(l, index, 1) {
		return blank[:l.size]
	}
	return f.Bytes(l)[index*l.size:][:l.size]
}

// Point reads three fields that must be a place in a map.
func (f *File) Point(r Record, field int) physics.Vec3 {
	p := r.Vec(field)
	if !bsp.Within(p, bsp.MaxCoordinate) {
		f.Fail("it has a point at %v", p)
		return physics.Vec3{}
	}
	return p
}

// ControlPoints returns the width and the height of a patch's, and the index of the first among the vertices.
func (f *File) ControlPoints(surface Record) (first, width, height int) {
	first, width, height = surface.Int(3), surface.Int(24), surface.Int(25)
	if min(width, height) < 3 || max(width, height) > mostLines || width&height&1 == 0 {
		f.Fail("it has a patch of %d by %d points", width, height)
	}
	if !f.Has(VertexLump, first, width*height) {
		return 0, 0, 0
	}
	return first, width, height
}
