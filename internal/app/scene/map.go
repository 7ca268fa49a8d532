package scene

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

// undrawn are the textures of the sky, and those that only a compiler reads.
var undrawn = []string{"sky", "aaatrigger", "null", "clip", "origin", "hint", "skip", "bevel"}

func isCutOut(texture string) bool { return strings.HasPrefix(texture, "{") }

func isWater(texture string) bool {
	return strings.HasPrefix(texture, "!") || strings.HasPrefix(texture, "*") || strings.HasPrefix(texture, "water")
}

// addMap reads the file again, since collision keeps nothing of its looks.
func (m *mesh) addMap(of *plan.Map) error {
	if textfile.IsStream(of.Path) {
		return fault.BadInput("it came through a pipe")
	}
	data, err := textfile.ReadBytes(of.Path, bsp.MaxBytes)
	if err != nil {
		return err
	}
	seen, err := look.Parse(bsp.WithEntities(data, of.Entities))
	if err != nil {
		return err
	}
	features := map[int]world.Feature{}
	for _, f := range of.CS16.Features {
		features[f.Model] = f
	}
	p := painter{m, seen.Textures, map[int]int{}}
	for _, model := range seen.Models {
		switch f, acts := features[model.Number]; {
		case acts && model.Faces == nil:
			m.add(volumeOf(f.Role), facesOf(search.Block{Box: f.Bounds})...)
		case acts && (model.Opacity == 0 || f.Role == world.Ladder):
			m.add(volumeOf(f.Role), model.Faces...)
		}
		for _, face := range model.Faces {
			if of, drawn := p.materialOf(face, model, features[model.Number].Role); drawn {
				m.add(of, face)
			}
		}
	}
	return nil
}

// painter gives a map's faces their materials.
type painter struct {
	*mesh
	all []look.Texture
	// used leads from the map's number of a texture to the mesh's.
	used map[int]int
}

func (p painter) materialOf(face look.Face, model look.Model, role world.Role) (of material, drawn bool) {
	const mostOpaqueWater = 0.6
	of = material{solids, look.NoTexture, stone, model.Opacity, model.Additive}
	var texture look.Texture
	if face.Texture != look.NoTexture {
		texture = p.all[face.Texture]
		of.Colour = standIn(texture.Name)
	}
	if model.Opacity == 0 || slices.Contains(undrawn, texture.Name) {
		return of, false
	}
	switch {
	case role == world.Block:
		of.Layer = blocks
	case role == world.Liquid || isWater(texture.Name):
		of.Layer, of.Colour, of.Opacity = water, waterBlue, min(of.Opacity, mostOpaqueWater)
	case isCutOut(texture.Name) && texture.Pixels == nil:
		// Without its holes a fence would hide what is behind it.
		of.Opacity /= 2
	}
	if texture.Pixels != nil {
		if _, known := p.used[face.Texture]; !known {
			p.used[face.Texture] = len(p.textures)
			p.textures = append(p.textures, texture)
		}
		of.Texture = p.used[face.Texture]
	}
	return of, true
}
