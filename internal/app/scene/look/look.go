// Package look reads how a map looks: its faces, with their textures and light maps.
// Nothing here has a part in collision.
package look

import (
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// Limits of what is drawn. Records may share their data, so the size of a file does not bound these.
const (
	maxCorners = 1 << 20
	maxLuxels  = 1 << 23
	maxTexels  = 1 << 26
)

// Look is what there is to see. It shares the bytes of its file.
type Look struct {
	// Models begins with the map's own geometry. The others are where their entities spawn.
	Models   []Model
	Textures []Texture
}

// Model is a brush model.
type Model struct {
	// Number is that of a world.Feature's Model.
	Number int
	// Opacity is 0 for what the game does not draw. Additive says that it adds to what is behind it.
	Opacity  float32
	Additive bool
	Faces    []Face
	// Origin and Axes are where the faces have been put.
	Origin physics.Vec3
	Axes   [3]physics.Vec3
}

// Face is a convex polygon, or else some triangles. Both are clockwise as seen from the front.
type Face struct {
	Corners []Corner
	// Triangles has three indices of Corners for each, and is nil for a polygon.
	Triangles []uint32
	// Texture is an index, or NoTexture.
	Texture int
	Light   LightMap
}

// NoTexture is that of a face which was made from collision data.
const NoTexture = -1

// Corner is a point, and where it lies in the texture and in the light map, in their pixels.
type Corner struct {
	At           physics.Vec3
	Texel, Luxel [2]float32
}

// LightMap is rows of RGB. It is empty for a face that is not lit, and faces may share one.
type LightMap struct {
	Width, Height int
	Pixels        []byte
}

// reader counts what it has read toward the limits.
type reader struct {
	file           bsp.File
	textures       []Texture
	lightEnds      map[int]bool
	luxels, splits int
	tally
}

// Parse reads a GoldSrc map. One without faces gets those of its solid leaves.
func Parse(data []byte) (*Look, error) {
	file, err := bsp.Open(data, bsp.Entities, bsp.Planes, bsp.Textures, bsp.Vertices, bsp.Nodes, bsp.Mappings, bsp.Faces, bsp.Lighting,
		bsp.Leaves, bsp.Edges, bsp.FaceEdges, bsp.Models)
	if err != nil {
		return nil, err
	}
	r := reader{file: file, lightEnds: lightEnds(file)}
	list, err := entity.Parse(file[bsp.Entities].Data)
	if err != nil {
		return nil, err
	}
	if r.textures, err = readTextures(file[bsp.Textures]); err != nil {
		return nil, err
	}
	faces, _, err := r.model(0)
	look := &Look{Models: []Model{{Opacity: 1, Faces: faces}}, Textures: r.textures}
	for i := 0; i < len(list.All) && err == nil; i++ {
		if e := &list.All[i]; e.IsBrush && e.Model > 0 && file[bsp.Models].Has(e.Model, 1) && !e.Flags.Has(entity.NotInMultiplayer) {
			faces, e.Bounds, err = r.model(e.Model)
			look.Models = append(look.Models, spawn(e, faces, &list))
		}
	}
	if err != nil {
		return nil, err
	}
	return look, nil
}

func (r *reader) model(number int) (faces []Face, bounds physics.Box, err error) {
	if !r.file[bsp.Models].Has(number, 1) {
		return nil, bounds, bsp.Corrupt("it has no model %d", number)
	}
	record := r.file[bsp.Models].Record(number)
	if bounds = (physics.Box{Min: record.Vec(0), Max: record.Vec(12)}); !bsp.Within(bounds.Min, bsp.MaxCoordinate) || !bsp.Within(bounds.Max, bsp.MaxCoordinate) {
		return nil, bounds, bsp.Corrupt("model %d has no sensible bounds", number)
	}
	if r.file[bsp.Faces].Count() == 0 {
		faces, err = r.facesOfTree(record.Int32(36), bounds)
		return faces, bounds, err
	}
	first, count := record.Int32(56), record.Int32(60)
	if !r.file[bsp.Faces].Has(first, count) {
		return nil, bounds, bsp.Corrupt("model %d has faces that do not exist", number)
	}
	for i := range count {
		face, err := r.face(first + i)
		if err != nil {
			return nil, bounds, err
		}
		faces = append(faces, face)
	}
	return faces, bounds, nil
}

// tally counts corners toward their limit.
type tally struct{ corners int }

// count adds the corners of one more face. An empty one counts too, since it takes time.
func (t *tally) count(corners int) error {
	if t.corners += max(corners, 1); t.corners > maxCorners {
		return fault.BadInput("the map's faces have more corners than the limit of %d", maxCorners)
	}
	return nil
}

// The render modes that need telling apart.
const (
	opaque   = 0
	cutOut   = 4
	additive = 5
)

// spawn moves an entity's faces to where it is at first.
func spawn(e *entity.Entity, faces []Face, list *entity.List) Model {
	m := Model{Number: e.Model, Opacity: 1, Additive: e.RenderMode == additive, Faces: faces}
	switch {
	case strings.HasPrefix(e.Class, "trigger_") || isUnseen[e.Class] || e.RenderMode != opaque && !(e.RenderAmount > 0):
		m.Opacity = 0
	case e.RenderMode != opaque && e.RenderMode != cutOut:
		m.Opacity = min(e.RenderAmount/255, 1)
	}
	origin, axes := e.SpawnOrigin(entity.AxesOf), entity.AxesOf(e.SpawnAngles())
	if corner := list.First(e.Target); corner != nil && (e.Class == "func_train" || corner.Class == "path_track") {
		origin = corner.Origin.Sub(e.Bounds.Centre())
	}
	if !bsp.Within(origin, bsp.MaxCoordinate) || !bsp.Within(axes[0].Add(axes[1]), 2) {
		m.Faces = nil
	}
	m.Origin, m.Axes = origin, axes
	for _, face := range m.Faces {
		for i, c := range face.Corners {
			face.Corners[i].At = origin.AddScaled(c.At.X, axes[0]).AddScaled(c.At.Y, axes[1]).AddScaled(c.At.Z, axes[2])
		}
	}
	return m
}

var isUnseen = map[string]bool{
	"func_ladder": true, "func_buyzone": true, "func_bomb_target": true, "func_hostage_rescue": true, "func_vip_safetyzone": true,
	"func_escapezone": true, "func_friction": true, "func_monsterclip": true, "func_mortar_field": true, "env_bubbles": true, "game_zone_player": true,
}
