package look

import (
	"math"

	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/internal/mapfile/bsp"
	"github.com/hopsolve/hopsolve/physics"
)

const (
	// A light map has a pixel for each texelsPerLuxel of the texture, and at most mostLuxelsAcross.
	texelsPerLuxel   = 16
	mostLuxelsAcross = 256
	// unlit is a mapping's flag for sky and liquids, and noStyle a face's first light style if it has no light.
	unlit   = 1
	noStyle = 255
)

func (r *reader) face(number int) (Face, error) {
	record, mappings := r.file[bsp.Faces].Record(number), r.file[bsp.Mappings]
	firstEdge, edges, mappingNumber := record.Int32(4), record.Uint16(8), record.Uint16(10)
	if !r.file[bsp.FaceEdges].Has(firstEdge, edges) || !mappings.Has(mappingNumber, 1) {
		return Face{}, bsp.Corrupt("face %d has edges or a texture mapping that do not exist", number)
	}
	if err := r.count(edges); err != nil {
		return Face{}, err
	}
	mapping := mappings.Record(mappingNumber)
	face := Face{Corners: make([]Corner, edges), Texture: mapping.Int32(32)}
	if face.Texture < 0 || face.Texture >= len(r.textures) {
		face.Texture = NoTexture
	}
	for i := range face.Corners {
		at, ok := r.startOfEdge(r.file[bsp.FaceEdges].Record(firstEdge + i).Int32(0))
		texel := [2]float32{project(at, mapping), project(at, mapping[16:])}
		if !ok || !bsp.Within(physics.Vec3{X: texel[0], Y: texel[1]}, math.MaxInt32/2) {
			return Face{}, bsp.Corrupt("face %d has a corner that does not exist, or is nowhere", number)
		}
		face.Corners[i] = Corner{At: at, Texel: texel}
	}
	if edges > 0 && mapping.Int32(36)&unlit == 0 && record[12] != noStyle {
		face.light(r.file[bsp.Lighting], record.Int32(16))
	}
	if r.luxels += face.Light.Width * face.Light.Height; r.luxels > maxLuxels {
		return Face{}, fault.BadInput("the map's light maps have more pixels than the limit of %d", maxLuxels)
	}
	return face, nil
}

// startOfEdge takes a negative number for that edge backward.
func (r *reader) startOfEdge(number int) (physics.Vec3, bool) {
	edges, vertices, end := r.file[bsp.Edges], r.file[bsp.Vertices], 0
	if number < 0 {
		number, end = -number, 2
	}
	if !edges.Has(number, 1) || !vertices.Has(edges.Record(number).Uint16(end), 1) {
		return physics.Vec3{}, false
	}
	at := vertices.Record(edges.Record(number).Uint16(end)).Vec(0)
	return at, bsp.Within(at, bsp.MaxCoordinate)
}

// project rounds once, as the compilers do: a light map's size depends on the last bit.
func project(p physics.Vec3, axis bsp.Record) float32 {
	sum := float64(axis.Float(12))
	for i := range 3 {
		sum += float64(p.Axis(i)) * float64(axis.Float(4*i))
	}
	return float32(sum)
}

// light gives a face the first of its light maps, which is the steady light, if the file holds it.
func (f *Face) light(lighting bsp.Table, offset int) {
	var size [2]int
	for axis := range size {
		low, high := math.Inf(1), math.Inf(-1)
		for _, c := range f.Corners {
			low, high = min(low, float64(c.Texel[axis])), max(high, float64(c.Texel[axis]))
		}
		first := math.Floor(low / texelsPerLuxel)
		size[axis] = int(math.Ceil(high/texelsPerLuxel)-first) + 1
		for i, c := range f.Corners {
			f.Corners[i].Luxel[axis] = c.Texel[axis]/texelsPerLuxel - float32(first)
		}
	}
	if max(size[0], size[1]) <= mostLuxelsAcross && lighting.Has(offset, 3*size[0]*size[1]) {
		f.Light = LightMap{size[0], size[1], lighting.Data[offset:][:3*size[0]*size[1]]}
	}
}
