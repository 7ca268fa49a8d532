// Package bsp cuts a GoldSrc map, BSP version 30, into the records of its lumps.
package bsp

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
)

const (
	bspVersion = 30
	lumpCount  = 15
	headerSize = 4 + lumpCount*8
)

// Limits of a map. All are well above what the engine itself loads.
const (
	maxRecords = 1 << 20
	// MaxBytes is the size of the largest file.
	MaxBytes = 256 << 20
	// MaxCoordinate is the farthest that geometry may be from the origin.
	MaxCoordinate = 1 << 20
)

// Lump describes one table of the file.
type Lump struct {
	Name               string
	index, size, limit int
}

// The lumps that are read. Those with no records of a fixed size are tables of bytes.
var (
	Entities  = Lump{"entities", 0, 1, 16 << 20}
	Planes    = Lump{"planes", 1, 20, maxRecords}
	Textures  = Lump{"textures", 2, 1, math.MaxInt32}
	Vertices  = Lump{"vertices", 3, 12, maxRecords}
	Nodes     = Lump{"nodes", 5, 24, maxRecords}
	Mappings  = Lump{"texture mappings", 6, 40, maxRecords}
	Faces     = Lump{"faces", 7, 20, maxRecords}
	Lighting  = Lump{"light maps", 8, 1, math.MaxInt32}
	Clipnodes = Lump{"clipnodes", 9, 8, maxRecords}
	Leaves    = Lump{"leaves", 10, 28, maxRecords}
	Edges     = Lump{"edges", 12, 4, maxRecords}
	FaceEdges = Lump{"edges of faces", 13, 4, maxRecords}
	Models    = Lump{"models", 14, 64, maxRecords}
)

// Table is the bytes of a lump.
type Table struct {
	Lump
	Data Record
}

// Count returns the number of records.
func (t Table) Count() int { return len(t.Data) / t.size }

// Has reports whether so many records exist, from the first on.
func (t Table) Has(first, count int) bool {
	return first >= 0 && count >= 0 && count <= t.Count()-first
}

// Record returns one that exists.
func (t Table) Record(i int) Record { return t.Data[i*t.size:][:t.size] }

// Record is little-endian data. Its methods take the offset of a value in bytes.
type Record []byte

// Int32 reads four bytes.
func (r Record) Int32(at int) int { return int(int32(binary.LittleEndian.Uint32(r[at:]))) }

// Int16 reads two bytes.
func (r Record) Int16(at int) int { return int(int16(r.Uint16(at))) }

// Uint16 reads two bytes that have no sign.
func (r Record) Uint16(at int) int { return int(binary.LittleEndian.Uint16(r[at:])) }

// Float reads a float32.
func (r Record) Float(at int) float32 { return math.Float32frombits(uint32(r.Int32(at))) }

// Vec reads three of them.
func (r Record) Vec(at int) physics.Vec3 {
	return physics.Vec3{X: r.Float(at), Y: r.Float(at + 4), Z: r.Float(at + 8)}
}

// Within reports whether no component is larger than a limit. It is false for NaN.
func Within(v physics.Vec3, limit float32) bool {
	return max(v.X, -v.X, v.Y, -v.Y, v.Z, -v.Z) <= limit
}

// File holds the tables that were asked for. They share the file's bytes.
type File map[Lump]Table

// Open checks a file's header, and that it holds some lumps whole.
func Open(data []byte, lumps ...Lump) (File, error) {
	if len(data) >= 4 {
		if err := checkVersion(data); err != nil {
			return nil, err
		}
	}
	if len(data) < headerSize {
		return nil, fault.BadInput("the map is cut off: %d bytes do not hold even its header", len(data))
	}
	if beginsWithBrace(data, Planes) && !beginsWithBrace(data, Entities) {
		return nil, fault.BadInput("this is a Half-Life: Blue Shift map, whose entities and planes have changed places: CS 1.6 cannot load it")
	}
	file := File{}
	for _, l := range lumps {
		start, length := Record(data).Int32(4+8*l.index), Record(data).Int32(8+8*l.index)
		switch {
		case start < 0 || length < 0 || length%l.size != 0:
			return nil, Corrupt("its %s are said to be %d bytes at %d", l.Name, length, start)
		case length > len(data)-start:
			return nil, fault.BadInput("the map is cut off: its %s end at byte %d, and the file at %d", l.Name, int64(start)+int64(length), len(data))
		case length/l.size > l.limit:
			return nil, fault.BadInput("the map's %s are more than the limit of %d", l.Name, l.limit)
		}
		file[l] = Table{l, data[start:][:length]}
	}
	return file, nil
}

// beginsWithBrace reports whether a lump looks like the text of entities.
func beginsWithBrace(data []byte, l Lump) bool {
	start := Record(data).Int32(4 + 8*l.index)
	if start < 0 || start > len(data) {
		return false
	}
	rest, opened := bytes.CutPrefix(bytes.TrimSpace(data[start:]), []byte("{"))
	return opened && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`))
}

func checkVersion(data []byte) error {
	const need = "cs16 needs a GoldSrc map, BSP version 30"
	switch version := Record(data).Int32(0); {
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

// Corrupt words an error in a map's data.
func Corrupt(format string, args ...any) error {
	return fault.BadInput("the map is corrupt: "+format, args...)
}

// WithEntities returns a file with another text of its entities, or without any text the file itself.
func WithEntities(data []byte, text string) []byte {
	if text == "" || len(data) < headerSize {
		return data
	}
	file := append(bytes.Clone(data), text...)
	binary.LittleEndian.PutUint32(file[4+8*Entities.index:], uint32(len(data)))
	binary.LittleEndian.PutUint32(file[8+8*Entities.index:], uint32(len(text)))
	return file
}
