package scene

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

// undrawn are the textures of the sky, and those that only a compiler reads.
var undrawn = []string{"sky", "aaatrigger", "null", "clip", "origin", "hint", "skip", "bevel"}

// lookOf reads the file again, since collision keeps nothing of its looks.
func lookOf(of *plan.Map) (*look.Look, error) {
	if of.Entry != "" {
		return lookInArchive(of)
	}
	if textfile.IsStream(of.Path) {
		return nil, fault.BadInput("it came through a pipe")
	}
	data, err := textfile.ReadBytes(of.Path, bsp.MaxBytes)
	if err != nil {
		return nil, err
	}
	if of.Game() == plan.Q3 {
		return look.ParseQ3(data)
	}
	return look.Parse(bsp.WithEntities(data, of.Entities))
}

func lookInArchive(of *plan.Map) (*look.Look, error) {
	archive, err := results.OpenArchive(of.Path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	data, err := archive.Read(results.MapEntry(of.Entry), bsp.MaxBytes)
	if err != nil {
		return nil, err
	}
	seen, err := look.ParseQ3(data)
	pictures := look.Pictures{Read: archive.Read}
	for i := 0; err == nil && i < len(seen.Textures); i++ {
		pictures.Paint(&seen.Textures[i])
	}
	return seen, err
}

func (m *mesh) addMap(of *plan.Map, layout *world.Map) error {
	seen, err := lookOf(of)
	if err != nil {
		return err
	}
	features := map[int]world.Feature{}
	for _, f := range layout.Features {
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
			if of, drawn := p.materialOf(face, model, features[model.Number]); drawn {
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

func (p painter) materialOf(face look.Face, model look.Model, f world.Feature) (of material, drawn bool) {
	const mostOpaqueWater = 0.6
	of = material{Layer: solids, Texture: look.NoTexture, Colour: stone, Opacity: model.Opacity, Additive: model.Additive}
	if f.Acts != "" || f.Role == world.Block {
		of.Colour, of.Model, of.Spawn = moverGreen, model.Number, poseOf(world.Pose{Origin: model.Origin, Axes: &model.Axes})
	}
	var texture look.Texture
	if face.Texture != look.NoTexture {
		texture = p.all[face.Texture]
		of.Colour = standIn(texture.Name[strings.LastIndex(texture.Name, "/")+1:])
	}
	if model.Opacity == 0 || slices.Contains(undrawn, texture.Name) {
		return of, false
	}
	switch {
	case f.Role == world.Block:
		of.Layer = blocks
	case f.Role == world.Liquid || texture.Liquid:
		of.Layer, of.Colour, of.Opacity = water, waterBlue, min(of.Opacity, mostOpaqueWater)
	case texture.Sheer, texture.CutOut && !texture.HasPicture():
		// Without its holes a fence would hide what is behind it.
		of.Opacity /= 2
	}
	if texture.HasPicture() {
		if _, known := p.used[face.Texture]; !known {
			p.used[face.Texture] = len(p.textures)
			p.textures = append(p.textures, texture)
		}
		of.Texture = p.used[face.Texture]
	}
	return of, true
}
