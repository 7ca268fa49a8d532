package look

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/fault"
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
		texel := [2]float32{roundedOnce(at, mapping), roundedOnce(at, mapping[16:])}
		if !ok || !bsp.Within(physics.Vec3{X: texel[0], Y: texel[1]}, math.MaxInt32/2) {
			return Face{}, bsp.Corrupt("face %d has a corner that does not exist, or is nowhere", number)
		}
		face.Corners[i] = Corner{At: at, Texel: texel}
	}
	face.Light = r.lightOf(face.Corners, record, mapping)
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
