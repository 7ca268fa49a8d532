package q3

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// Face is a level polygon, with its corners anticlockwise as seen from above.
type Face []physics.Vec3

// LevelFaces returns the level top of every solid brush that has one. Other
// brushes may cover it.
func (w *World) LevelFaces() []Face {
	var faces []Face
	for i := range w.brushes {
		low, high := w.brushes[i].bounds.Min, w.brushes[i].bounds.Max
		face := Face{{X: low.X, Y: low.Y, Z: high.Z}, {X: high.X, Y: low.Y, Z: high.Z}, high, {X: low.X, Y: high.Y, Z: high.Z}}
		for _, side := range w.brushes[i].sides[boxSides:] {
			face = face.behind(side.plane)
		}
		if len(face) >= 3 {
			faces = append(faces, face)
		}
	}
	return faces
}

// behind returns the part of the face that is behind a plane. Of a slope's
// bounds that leaves only the upper edge, which is no face.
func (f Face) behind(p plane) Face {
	const onPlane = 0.01
	var kept Face
	for i, a := range f {
		b := f[(i+1)%len(f)]
		from, to := a.Dot(p.normal)-p.distance, b.Dot(p.normal)-p.distance
		if from <= onPlane {
			kept = append(kept, a)
		}
		if min(from, to) < -onPlane && max(from, to) > onPlane {
			kept = append(kept, a.AddScaled(from/(from-to), b.Sub(a)))
		}
	}
	return kept
}

// Playable reports whether a standing player's origin is inside the map and
// out of water, slime and lava.
func (m *Map) Playable(origin physics.Vec3) bool {
	at := int32(0)
	for at >= 0 {
		n := &m.nodes[at]
		if at = n.front; n.height(origin) < 0 {
			at = n.back
		}
	}
	// The game feels for liquid a unit above the feet.
	var feet path
	feet.set(&hull{lift: 1 - feetDepth}, origin, origin)
	return !m.leaves[-1-at].sealed && !slices.ContainsFunc(m.liquids, func(b brush) bool { return b.holds(&feet) })
}
