package testkit

import (
	"bytes"
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// The lumps of a GoldSrc map that only a picture reads.
const (
	TextureLump  = 2
	VertexLump   = 3
	MappingLump  = 6
	FaceLump     = 7
	LightLump    = 8
	EdgeLump     = 12
	FaceEdgeLump = 13
)

// PaintedMap is GoldSrcMap with a face on top of each box. Each has the texture "Tile", of 16 by 16
// pixels in the colour 10 20 30 and one to a unit, and a light map whose bytes are all 200.
func PaintedMap(floor physics.Box, entities ...Entity) []byte {
	c := compiler{paints: true}
	const header, side = 40, 16
	c.put(TextureLump, int32(1), int32(8), [16]byte{'T', 'i', 'l', 'e'}, [...]int32{side, side, header, header + 256, header + 320, header + 336},
		[340]byte{}, int16(256), [768]byte{10, 20, 30}, int16(0))
	c.put(MappingLump, [8]float32{0: 1, 5: 1}, [2]int32{})
	// Edge 0 has no direction, so no face uses it.
	c.put(EdgeLump, int32(0))
	return c.compile(floor, entities)
}

// paintTop returns the first of a box's faces, and their number.
func (c *compiler) paintTop(box physics.Box) [2]int32 {
	if !c.paints {
		return [2]int32{}
	}
	face := int32(len(c.lumps[FaceLump]) / 20)
	c.put(FaceLump, int32(0), 4*face, int16(4), int16(0), [4]byte{0, 255, 255, 255}, int32(len(c.lumps[LightLump])))
	luxels := func(low, high float32) int { return int(math.Ceil(float64(high)/16)-math.Floor(float64(low)/16)) + 1 }
	c.put(LightLump, bytes.Repeat([]byte{200}, 3*luxels(box.Min.X, box.Max.X)*luxels(box.Min.Y, box.Max.Y)))
	for i, at := range [...][2]float32{{box.Min.X, box.Min.Y}, {box.Min.X, box.Max.Y}, {box.Max.X, box.Max.Y}, {box.Max.X, box.Min.Y}} {
		corner := 4*face + int32(i)
		c.put(VertexLump, at, box.Max.Z)
		// Each edge is stored backward, as half of them are in a real map.
		c.put(EdgeLump, uint16(4*face+(corner+1)%4), uint16(corner))
		c.put(FaceEdgeLump, -1-corner)
	}
	return [2]int32{face, 1}
}
