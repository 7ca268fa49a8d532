package testkit

import (
	"encoding/binary"
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Q3Map describes a tiny IBSP 46 map: boxes of one shader, in a tree of one node.
type Q3Map struct {
	Boxes []physics.Box
	// Surface and Contents are the shader's flags.
	Surface, Contents int32
	// Patches is the number of curved surfaces, which have no shape.
	Patches int
}

// NewQ3Map returns a map of solid boxes.
func NewQ3Map(boxes ...physics.Box) Q3Map { return Q3Map{Boxes: boxes, Contents: 1} }

// Q3Lumps are the 32-bit fields of each lump of a map, for a test to damage.
type Q3Lumps [17][]int32

// Lumps lays the map out.
func (m Q3Map) Lumps() Q3Lumps {
	const shaders, planes, nodes, leaves, leafBrushes, models, brushes, sides, surfaces = 1, 2, 3, 4, 6, 7, 8, 9, 13
	var l Q3Lumps
	count := int32(len(m.Boxes))
	l[shaders] = append(make([]int32, 16), m.Surface, m.Contents)
	for i, box := range m.Boxes {
		l[leafBrushes], l[brushes] = append(l[leafBrushes], int32(i)), append(l[brushes], int32(6*i), 6, 0)
		for side := range 6 {
			var plane [4]float32
			if plane[side/2], plane[3] = 1, box.Max.Axis(side/2); side%2 == 0 {
				plane[side/2], plane[3] = -1, -box.Min.Axis(side/2)
			}
			for _, value := range plane {
				l[planes] = append(l[planes], int32(math.Float32bits(value)))
			}
			l[sides] = append(l[sides], int32(6*i+side), 0)
		}
	}
	l[nodes] = append([]int32{1, -1, -2}, make([]int32, 6)...)
	for range 2 {
		l[leaves] = append(append(l[leaves], make([]int32, 11)...), count)
	}
	l[models] = append(make([]int32, 9), count)
	for range m.Patches {
		l[surfaces] = append(append(l[surfaces], 0, 0, 2), make([]int32, 23)...)
	}
	return l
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
