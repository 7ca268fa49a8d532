package world

import "github.com/hopsolve/hopsolve/physics"

// HasWater reports whether there is anywhere to swim.
func (w *World) HasWater() bool { return w.water }

// HasLadders reports whether there is anything to climb.
func (w *World) HasLadders() bool { return w.ladders }

// Contents returns what fills a point of the map (PM_PointContents). Solid
// entities and boxes do not count.
func (w *World) Contents(p physics.Vec3) Contents {
	if w.level == nil || w.air[Point].holds(p) {
		return Empty
	}
	s, contents := w.sceneAt(Point, p), Empty
	if s.medium != nil {
		if contents = s.medium.contents(p); contents == Solid {
			return Solid
		}
	}
	for i := range s.volumes {
		if s.volumes[i].contents(p) != Empty {
			return w.level.Features[s.volumes[i].owner].skin
		}
	}
	if contents <= firstCurrent && contents >= lastCurrent {
		return Water
	}
	return contents
}

// Ladder returns the first ladder that a player's hull at p touches, or nil.
func (w *World) Ladder(hull Hull, p physics.Vec3) *Feature { return w.volume(hull, p, true) }

// Trigger returns the first teleport or hazard that a player's hull at p
// touches, or nil.
func (w *World) Trigger(hull Hull, p physics.Vec3) *Feature { return w.volume(hull, p, false) }

func (w *World) volume(hull Hull, p physics.Vec3, ladder bool) *Feature {
	if w.level == nil || w.air[hull].holds(p) {
		return nil
	}
	volumes := w.grids[hull].at(p).volumes
	for i := range volumes {
		if volumes[i].contents(p) == Empty {
			continue
		}
		if f := &w.level.Features[volumes[i].owner]; (f.Role == Ladder) == ladder {
			return f
		}
	}
	return nil
}

// Face returns the normal of a ladder as seen from p. Without one, as from
// within the ladder's brush, the game's behaviour is undefined.
func (f *Feature) Face(p physics.Vec3) (normal physics.Vec3, ok bool) {
	var hit Hit
	ok = f.hulls[Point].sweep(p, f.centre, 1, &hit) && !hit.StartSolid
	return hit.Normal, ok
}

// Support returns what the hull at p stands on: the index of a feature of the
// map, or else of a box. The other is −1, and both are on the map's own floor.
// The world must come from Indexed.
func (w *World) Support(hull Hull, p physics.Vec3) (feature, box int) {
	var hit Hit
	t := w.grids[hull].sweep(p, p.Sub(physics.Vec3{Z: 2}), &hit)
	if t == nil {
		return -1, -1
	}
	return max(int(t.owner), -1), max(worldOwner-1-int(t.owner), -1)
}

// NearEdge reports whether a move from a to b, or the ground test after it,
// might go differently if it were shifted sideways by the margin. It errs
// toward true. The world must come from Indexed.
func (w *World) NearEdge(hull Hull, a, b physics.Vec3, margin float32) bool {
	const groundTest = 2 + Clearance
	r := regionOf(a, b)
	r.centre.Z -= groundTest / 2
	r.half = physics.Vec3{X: abs(r.half.X) + margin, Y: abs(r.half.Y) + margin, Z: abs(r.half.Z) + groundTest/2}
	low, high := r.centre.Sub(r.half), r.centre.Add(r.half)
	if w.air[hull].holds(low) && w.air[hull].holds(high) {
		return false
	}
	s := w.grids[hull].around(low, high)
	for _, trees := range [...][]tree{s.solids, s.volumes} {
		for i := range trees {
			if local := trees[i].localRegion(r); trees[i].edgeWithin(trees[i].root, &local, false) {
				return true
			}
		}
	}
	return false
}
