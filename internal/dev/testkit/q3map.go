package testkit

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// Q3Map describes a tiny IBSP 46 map: boxes of one shader, in a tree of one node.
type Q3Map struct {
	Boxes []physics.Box
	// Surface and Contents are the shader's flags.
	Surface, Contents int32
	// Patches is the number of curved surfaces, which have no shape.
	Patches int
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
	const entities, shaders, planes, nodes, leaves, leafBrushes, models, brushes, sides, surfaces = 0, 1, 2, 3, 4, 6, 7, 8, 9, 13
	var l Q3Lumps
	boxes := slices.Concat(m.Boxes, m.Flagged)
	count, text := int32(len(boxes)), `{ "classname" "worldspawn" `+m.Worldspawn+" }\n"
	l[models] = append(make([]int32, 9), count)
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
		l[leaves] = append(append(l[leaves], make([]int32, 11)...), count)
	}
	for range m.Patches {
		l[surfaces] = append(append(l[surfaces], 0, 0, 2), make([]int32, 23)...)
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
