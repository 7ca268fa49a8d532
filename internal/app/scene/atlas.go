package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
)

// atlasWidth is the largest texture that every WebGL 2 has.
const atlasWidth = 2048

// atlas holds all light maps in one picture, on shelves.
type atlas struct {
	height int
	// places are by a light map's key.
	places map[lightKey]placed
}

// lightKey is the same for faces that share a light map.
type lightKey struct {
	first         *byte
	width, height int
}

func keyOf(light look.LightMap) lightKey {
	return lightKey{&light.Pixels[0], light.Width, light.Height}
}

type placed struct {
	image.Point
	look.LightMap
}

type packedLight struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Pixels are RGB.
	Pixels span `json:"pixels"`
}

func newAtlas(m *mesh) atlas {
	var lit []*look.Face
	for _, of := range m.materials {
		for i := range m.faces[of] {
			if face := &m.faces[of][i]; face.Light.Pixels != nil {
				lit = append(lit, face)
			}
		}
	}
	slices.SortStableFunc(lit, func(a, b *look.Face) int { return cmp.Compare(b.Light.Height, a.Light.Height) })
	a, next := atlas{1, map[lightKey]placed{}}, image.Point{}
	for _, face := range lit {
		if _, known := a.places[keyOf(face.Light)]; known {
			continue
		}
		if next.X+face.Light.Width > atlasWidth {
			next = image.Pt(0, a.height)
		}
		a.places[keyOf(face.Light)], a.height = placed{next, face.Light}, max(a.height, next.Y+face.Light.Height)
		next.X += face.Light.Width
	}
	return a
}

// locate returns where a corner is in the atlas, from 0 to 1, or -1 on a face without light.
func (a atlas) locate(face *look.Face, c look.Corner) (u, v float32) {
	if face.Light.Pixels == nil {
		return -1, -1
	}
	at := a.places[keyOf(face.Light)]
	return (float32(at.X) + c.Luxel[0] + 0.5) / atlasWidth, (float32(at.Y) + c.Luxel[1] + 0.5) / float32(a.height)
}

func (a atlas) pack(data *arrays) packedLight {
	pixels := make([]byte, 3*atlasWidth*a.height)
	for _, at := range a.places {
		for row := range slices.Chunk(at.Pixels, 3*at.Width) {
			copy(pixels[3*(at.Y*atlasWidth+at.X):], row)
			at.Y++
		}
	}
	return packedLight{atlasWidth, a.height, add(data, pixels)}
}
