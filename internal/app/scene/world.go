package scene

import (
	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// layer is what one switch of the view shows.
type layer string

// Blocks are always drawn, and their switch marks them.
const (
	solids   layer = "solids"
	blocks   layer = "blocks"
	water    layer = "water"
	ladders  layer = "ladders"
	triggers layer = "triggers"
)

// material is how some faces are drawn.
type material struct {
	Layer layer `json:"layer"`
	// Texture is an index, or look.NoTexture for faces of one Colour.
	Texture  int     `json:"texture"`
	Colour   colour  `json:"colour"`
	Opacity  float32 `json:"opacity"`
	Additive bool    `json:"additive"`
	// Model is that of something that may move, or 0, and Spawn is the pose that its faces have.
	Model int  `json:"model"`
	Spawn pose `json:"spawn,omitzero"`
}

type packedWorld struct {
	// Vertices are float32: x, y, z, the place in the texture, and that in Light or -1.
	Vertices span `json:"vertices"`
	// Indices are uint32, three for each clockwise triangle.
	Indices  span            `json:"indices"`
	Batches  []batch         `json:"batches"`
	Textures []packedTexture `json:"textures"`
	Light    packedLight     `json:"light"`
	Body     body            `json:"body"`
	// Trouble says why a map is not drawn.
	Trouble string `json:"trouble"`
}

// body is the player's shape, from the origin.
type body struct {
	Side     float32 `json:"side"`
	Standing stance  `json:"standing"`
	Ducked   stance  `json:"ducked"`
}

type stance struct {
	Feet float32 `json:"feet"`
	Head float32 `json:"head"`
	Eyes float32 `json:"eyes"`
}

func bodyOf(settings plan.Settings) body {
	const duckedEyes = 12
	own, eyes := settings.Player().Body, float32(17)
	if settings.Game == plan.Q3 {
		eyes = 26
	}
	return body{own.Width() / 2, stance{own.Standing.Min.Z, own.Standing.Max.Z, eyes}, stance{own.Ducked.Min.Z, own.Ducked.Max.Z, duckedEyes}}
}

// batch is the indices of one material.
type batch struct {
	material
	First int `json:"first"`
	Count int `json:"count"`
}

type packedTexture struct {
	Width   int  `json:"width"`
	Height  int  `json:"height"`
	Pixels  span `json:"pixels"`
	Palette span `json:"palette"`
	// JPEG, if it has any bytes, stands for all of those.
	JPEG span `json:"jpeg"`
	// CutOut says that the last colour is a hole.
	CutOut bool `json:"cutOut"`
}

// mesh collects faces by their material.
type mesh struct {
	materials []material
	faces     map[material][]look.Face
	// textures are those that a material uses.
	textures []look.Texture
}

func (m *mesh) add(of material, faces ...look.Face) {
	if _, known := m.faces[of]; !known {
		m.materials = append(m.materials, of)
	}
	m.faces[of] = append(m.faces[of], faces...)
}

func (s *Scene) packWorld(data *arrays) *packedWorld {
	m, w := mesh{faces: map[material][]look.Face{}}, &packedWorld{Body: bodyOf(s.Settings), Batches: []batch{}, Textures: []packedTexture{}}
	if s.Map != nil && s.Map.Path != "" {
		if err := m.addMap(s.Map, s.Map.Layout(s.Settings)); err != nil {
			w.Trouble = "The map cannot be drawn: " + err.Error()
		}
	}
	m.addBlocks(s.Blocks)
	var vertices []float32
	var indices []uint32
	light := newAtlas(&m)
	for _, of := range m.materials {
		first, size := len(indices), [2]float32{1, 1}
		if of.Texture != look.NoTexture {
			size = [2]float32{float32(m.textures[of.Texture].Width), float32(m.textures[of.Texture].Height)}
		}
		for i := range m.faces[of] {
			const vertexSize = 7
			face, base := &m.faces[of][i], uint32(len(vertices)/vertexSize)
			for _, corner := range face.Triangles {
				indices = append(indices, base+corner)
			}
			for n, c := range face.Corners {
				u, v := light.locate(face, c)
				if vertices = append(vertices, c.At.X, c.At.Y, c.At.Z, c.Texel[0]/size[0], c.Texel[1]/size[1], u, v); n >= 2 && face.Triangles == nil {
					indices = append(indices, base, base+uint32(n-1), base+uint32(n))
				}
			}
		}
		w.Batches = append(w.Batches, batch{of, first, len(indices) - first})
	}
	for _, t := range m.textures {
		w.Textures = append(w.Textures, packedTexture{t.Width, t.Height, add(data, t.Pixels), add(data, t.Palette), add(data, t.JPEG), t.CutOut})
	}
	w.Vertices, w.Indices, w.Light = add(data, vertices), add(data, indices), light.pack(data)
	return w
}
