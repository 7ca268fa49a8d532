package testkit

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
)

// Q3Map describes a tiny IBSP 46 map: boxes of one shader, in a tree of one node.
type Q3Map struct {
	Boxes []physics.Box
	// Surface and Contents are the shader's flags.
	Surface, Contents int32
	// Patches are level, and each covers the top of a box.
	Patches []physics.Box
	// Flagged are further boxes of the world, whose sides have DeFRaG's no-overbounce flag.
	Flagged []physics.Box
	// Worldspawn holds that entity's keys besides its class.
	Worldspawn string
	Entities   []Q3Entity
}

// Q3Entity is an entity with a model of one box.
type Q3Entity struct {
	Keys string
	Box  physics.Box
}

// NewQ3Map returns a map of solid boxes.
func NewQ3Map(boxes ...physics.Box) Q3Map { return Q3Map{Boxes: boxes, Contents: 1} }

// Q3Lumps are the 32-bit fields of each lump of a map, for a test to damage.
type Q3Lumps [17][]int32

// Lumps lays the map out.
func (m Q3Map) Lumps() Q3Lumps {
	const entities, shaders, planes, nodes, leaves, leafBrushes, leafSurfaces, models, brushes, sides, vertices, surfaces = 0, 1, 2, 3, 4, 6, 5, 7, 8, 9, 10, 13
	var l Q3Lumps
	boxes := slices.Concat(m.Boxes, m.Flagged)
	count, text := int32(len(boxes)), `{ "classname" "worldspawn" `+m.Worldspawn+" }\n"
	all := boxes[0]
	for _, box := range slices.Concat(boxes, m.Patches) {
		all.Min = physics.Vec3{X: min(all.Min.X, box.Min.X), Y: min(all.Min.Y, box.Min.Y), Z: min(all.Min.Z, box.Min.Z)}
		all.Max = physics.Vec3{X: max(all.Max.X, box.Max.X), Y: max(all.Max.Y, box.Max.Y), Z: max(all.Max.Z, box.Max.Z)}
	}
	l[models] = append(appendFloats(nil, all.Min.X, all.Min.Y, all.Min.Z, all.Max.X, all.Max.Y, all.Max.Z), 0, int32(len(m.Patches)), 0, count)
	for i, e := range m.Entities {
		low, high := e.Box.Min, e.Box.Max
		l[models] = append(appendFloats(l[models], low.X, low.Y, low.Z, high.X, high.Y, high.Z), 0, 0, int32(len(boxes)), 1)
		boxes, text = append(boxes, e.Box), text+fmt.Sprintf("{ %s \"model\" \"*%d\" }\n", e.Keys, i+1)
	}
	for word := range slices.Chunk([]byte(text), 4) {
		l[entities] = append(l[entities], int32(binary.LittleEndian.Uint32(append(word, 0, 0, 0))))
	}
	l[shaders] = slices.Concat(make([]int32, 16), []int32{m.Surface, m.Contents}, make([]int32, 16), []int32{0x80000, m.Contents})
	for i, box := range boxes {
		shader := int32(0)
		if int32(i) < count {
			l[leafBrushes] = append(l[leafBrushes], int32(i))
			if i >= len(m.Boxes) {
				shader = 1
			}
		}
		l[brushes] = append(l[brushes], int32(6*i), 6, 0)
		for side := range 6 {
			var plane [4]float32
			if plane[side/2], plane[3] = 1, box.Max.Axis(side/2); side%2 == 0 {
				plane[side/2], plane[3] = -1, -box.Min.Axis(side/2)
			}
			l[planes], l[sides] = appendFloats(l[planes], plane[:]...), append(l[sides], int32(6*i+side), shader)
		}
	}
	l[nodes] = append([]int32{1, -1, -2}, make([]int32, 6)...)
	for range 2 {
		l[leaves] = append(append(l[leaves], make([]int32, 9)...), int32(len(m.Patches)), 0, count)
	}
	for i, box := range m.Patches {
		l[leafSurfaces] = append(l[leafSurfaces], int32(i))
		l[surfaces] = append(append(append(l[surfaces], 0, 0, 2, int32(9*i), 9), make([]int32, 19)...), 3, 3)
		for n := range 9 {
			size := box.Max.Sub(box.Min)
			l[vertices] = append(appendFloats(l[vertices], box.Min.X+size.X*float32(n%3)/2, box.Min.Y+size.Y*float32(n/3)/2, box.Max.Z), make([]int32, 8)...)
		}
	}
	return l
}

func appendFloats(fields []int32, values ...float32) []int32 {
	for _, value := range values {
		fields = append(fields, int32(math.Float32bits(value)))
	}
	return fields
}

// Bytes returns the map's file.
func (m Q3Map) Bytes() []byte { return m.Lumps().Bytes() }

// Bytes returns the file that holds the lumps.
func (l Q3Lumps) Bytes() []byte {
	fields := make([]int32, 1+2*len(l))
	fields[0] = 46
	for i, lump := range l {
		fields[1+2*i], fields[2+2*i] = int32(4+4*len(fields)), int32(4*len(lump))
		fields = append(fields, lump...)
	}
	data := []byte("IBSP")
	for _, field := range fields {
		data = binary.LittleEndian.AppendUint32(data, uint32(field))
	}
	return data
}

// Pk3 returns an archive of some files.
func Pk3(files Files) string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		// Writing to memory cannot fail.
		entry, _ := archive.Create(name)
		_, _ = io.WriteString(entry, files[name])
	}
	_ = archive.Close()
	return data.String()
}
