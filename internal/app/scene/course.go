package scene

import (
	"github.com/hopsolve/hopsolve/internal/app/scene/look"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

// addBlocks adds those of a course.
func (m *mesh) addBlocks(all []search.Block) {
	light := newDaylight(all)
	for _, block := range all {
		faces, of := facesOf(block), material{Layer: solids, Texture: look.NoTexture, Colour: stone, Opacity: 1}
		switch block.Kind {
		case search.FailBlock:
			of = volumeOf(world.Hazard)
		case search.LadderBlock:
			of = volumeOf(world.Ladder)
		case search.BhopBlock:
			of.Layer = blocks
		case search.SlopeBlock:
			of.Colour = 0x8fb8e0
		}
		for i := 0; i < len(faces) && of.Opacity == 1 && light != nil; i++ {
			light.shine(&faces[i])
		}
		m.add(of, faces...)
	}
}

// boxFaces lists the corners of each side. A corner's bits say whether it is high in x, y and z.
var boxFaces = [6][4]int{{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}}

// facesOf returns those of a box. For a wedge, two of its top corners are on the bottom.
func facesOf(block search.Block) (faces []look.Face) {
	ends := [2]physics.Vec3{block.Min, block.Max}
	for _, side := range boxFaces {
		var face look.Face
		for _, corner := range side {
			x, y, z := corner&1, corner>>1&1, corner>>2
			if block.Rises == "+x" && x == 0 || block.Rises == "-x" && x == 1 || block.Rises == "+y" && y == 0 || block.Rises == "-y" && y == 1 {
				z = 0
			}
			face.Corners = append(face.Corners, look.Corner{At: physics.Vec3{X: ends[x].X, Y: ends[y].Y, Z: ends[z].Z}})
		}
		if normalOf(face).Length() > 0 {
			faces = append(faces, face)
		}
	}
	return faces
}

// normalOf takes a face of four corners. Its length is twice the area.
func normalOf(face look.Face) physics.Vec3 {
	c := face.Corners
	return c[3].At.Sub(c[1].At).Cross(c[2].At.Sub(c[0].At))
}
