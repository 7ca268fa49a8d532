package look

import (
	"bytes"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
)

const (
	// A light map has a pixel for each texelsPerLuxel of the texture, and at most mostLuxelsAcross.
	texelsPerLuxel   = 16
	mostLuxelsAcross = 256
	// unlit is a mapping's flag for sky and liquids, and noStyle fills those of a face's four light styles that it lacks.
	unlit   = 1
	noStyle = 255
)

// projection gives a point's place along one axis of a texture. The file does not hold a light map's size,
// which depends on the last bit of that, and map compilers round in two ways.
type projection func(p physics.Vec3, axis bsp.Record) float32

func roundedOnce(p physics.Vec3, axis bsp.Record) float32 {
	sum := float64(axis.Float(12))
	for i := range 3 {
		sum += float64(p.Axis(i)) * float64(axis.Float(4*i))
	}
	return float32(sum)
}

func roundedEachStep(p physics.Vec3, axis bsp.Record) float32 {
	return p.Dot(axis.Vec(0)) + axis.Float(12)
}

// extent is the luxels that a face covers, along each axis of its texture.
type extent struct{ first, size [2]int }

func extentOf(corners []Corner, mapping bsp.Record, project projection) (e extent) {
	for axis := range e.size {
		low, high := math.Inf(1), math.Inf(-1)
		for _, c := range corners {
			luxel := float64(project(c.At, mapping[16*axis:])) / texelsPerLuxel
			low, high = min(low, luxel), max(high, luxel)
		}
		e.first[axis] = int(math.Floor(low))
		e.size[axis] = int(math.Ceil(high)) - e.first[axis] + 1
	}
	return e
}

func (e extent) bytes() int { return 3 * e.size[0] * e.size[1] }

// lightEnds returns the offsets at which a face's light maps can end: where another's begin, or the lump ends.
func lightEnds(file bsp.File) map[int]bool {
	ends := map[int]bool{len(file[bsp.Lighting].Data): true}
	for i := range min(file[bsp.Faces].Count(), maxCorners) {
		ends[file[bsp.Faces].Record(i).Int32(16)] = true
	}
	return ends
}

// lightOf returns the first of a face's light maps, which is the steady light, and sets each corner's Luxel.
func (r *reader) lightOf(corners []Corner, face, mapping bsp.Record) LightMap {
	lighting, offset := r.file[bsp.Lighting], face.Int32(16)
	styles, _, _ := bytes.Cut(face[12:16], []byte{noStyle})
	if len(corners) == 0 || len(styles) == 0 || mapping.Int32(36)&unlit != 0 {
		return LightMap{}
	}
	fits := func(e extent) bool { return r.lightEnds[offset+len(styles)*e.bytes()] }
	e := extentOf(corners, mapping, roundedOnce)
	if !fits(e) {
		if other := extentOf(corners, mapping, roundedEachStep); fits(other) {
			e = other
		}
	}
	if min(e.size[0], e.size[1]) < 1 || max(e.size[0], e.size[1]) > mostLuxelsAcross || !lighting.Has(offset, e.bytes()) {
		return LightMap{}
	}
	for i, c := range corners {
		for axis, first := range e.first {
			corners[i].Luxel[axis] = c.Texel[axis]/texelsPerLuxel - float32(first)
		}
	}
	return LightMap{e.size[0], e.size[1], lighting.Data[offset:][:e.bytes()]}
}
