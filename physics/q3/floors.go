package q3

import (
	"github.com/hopsolve/hopsolve/physics"
)

// Face is a level polygon, with its corners anticlockwise as seen from above.
type Face []physics.Vec3

// LevelFaces returns the level top of every solid brush that has one, and each level facet of a patch.
// Other shapes may cover it.
func (l *Level) LevelFaces() (faces []Face) {
	add := func(all shapes, origin physics.Vec3) {
		for _, s := range all {
			for _, face := range s.levelFaces() {
				for i := range face {
					face[i] = face[i].Add(origin)
				}
				faces = append(faces, face)
			}
		}
	}
	add(l.whole.within(grown(physics.Box{}, maxPlaneDistance)).with(blocking), physics.Vec3{})
	for _, s := range l.whole.statics {
		add(s.blockers, s.origin)
	}
	return faces
}

func (s *shape) levelFaces() (faces []Face) {
	add := func(box physics.Box, top float32, sides []side) {
		low, high := box.Min, box.Max
		face := Face{{X: low.X, Y: low.Y, Z: top}, {X: high.X, Y: low.Y, Z: top}, {X: high.X, Y: high.Y, Z: top}, {X: low.X, Y: high.Y, Z: top}}
		for _, side := range sides {
			face = face.behind(side.plane)
		}
		if len(face) >= 3 {
			faces = append(faces, face)
		}
	}
	if s.sides != nil {
		add(s.bounds, s.bounds.Max.Z, s.sides[boxSides:])
	}
	for _, f := range s.facets {
		if f.sides[0].normal.Z == 1 {
			add(f.around, f.sides[0].distance, f.sides[1:])
		}
	}
	return faces
}

// behind returns the part of the face that is behind a plane. Of a slope's
// bounds that leaves only the upper edge, which is no face.
func (f Face) behind(p plane) Face {
	const rounding = 0.01
	var kept Face
	for i, a := range f {
		b := f[(i+1)%len(f)]
		from, to := a.Dot(p.normal)-p.distance, b.Dot(p.normal)-p.distance
		if from <= rounding {
			kept = append(kept, a)
		}
		if min(from, to) < -rounding && max(from, to) > rounding {
			kept = append(kept, a.AddScaled(from/(from-to), b.Sub(a)))
		}
	}
	return kept
}

// Playable reports whether a standing player's origin is inside the map and
// out of water, slime and lava.
func (l *Level) Playable(origin physics.Vec3) bool {
	// The game feels for liquid a unit above the feet.
	return !l.whole.leafAt(origin).sealed && l.contents(raised(origin, 1-feetDepth))&liquids == 0
}
