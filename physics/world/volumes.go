package world

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// HasWater reports whether there is anywhere to swim.
func (w *World) HasWater() bool { return w.water }

// HasCurrents reports whether any of that water flows.
func (w *World) HasCurrents() bool { return w.level != nil && w.level.currents }

// HasLadders reports whether there is anything to climb.
func (w *World) HasLadders() bool { return w.ladders }

// Contents returns what fills a point of the map (PM_PointContents). Solid
// entities and boxes do not count.
func (w *World) Contents(p physics.Vec3) Contents {
	if w.other != nil {
		return w.other.Contents(p)
	}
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
		if t := w.placed(&s.volumes[i]); t != nil && t.contents(p) != Empty {
			return w.level.Features[t.owner].skin
		}
	}
	if contents.isCurrent() {
		return Water
	}
	return contents
}

// Current returns the direction in which the map's own water flows at a point, or zero.
func (w *World) Current(p physics.Vec3) physics.Vec3 {
	if !w.HasCurrents() {
		return physics.Vec3{}
	}
	contents := w.level.scenes[Point].medium.contents(p)
	if !contents.isCurrent() {
		return physics.Vec3{}
	}
	return [...]physics.Vec3{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {Z: 1}, {Z: -1}}[firstCurrent-contents]
}

// Ladder returns the first ladder that a player's hull at p touches, or nil.
func (w *World) Ladder(hull Hull, p physics.Vec3) *Feature {
	return w.firstVolume(hull, p, func(f *Feature) bool { return f.Role == Ladder })
}

// Trigger returns the first teleport or hazard that a player's hull at p
// touches, or nil.
func (w *World) Trigger(hull Hull, p physics.Vec3) *Feature {
	if w.other != nil {
		return w.other.Trigger(hull, p)
	}
	return w.firstVolume(hull, p, (*Feature).endsWalk)
}

func (w *World) firstVolume(hull Hull, p physics.Vec3, wanted func(*Feature) bool) *Feature {
	for i := w.Volume(hull, p, 0); i >= 0; i = w.Volume(hull, p, i+1) {
		if f := &w.level.Features[i]; wanted(f) {
			return f
		}
	}
	return nil
}

// Volume returns the first ladder or trigger that a player's hull at p touches,
// among the map's Features from some index on, or −1.
func (w *World) Volume(hull Hull, p physics.Vec3, from int) int {
	if w.level == nil || w.air[hull].holds(p) {
		return -1
	}
	volumes := w.grids[hull].at(p).volumes
	for i := range volumes {
		if int(volumes[i].owner) < from {
			continue
		}
		if t := w.placed(&volumes[i]); t != nil && t.contents(p) != Empty {
			return int(t.owner)
		}
	}
	return -1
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
	if !w.sweepGrid(hull, p, p.Sub(physics.Vec3{Z: 2}), &hit) {
		return -1, -1
	}
	return max(int(hit.Solid), -1), max(int(BoxID(0)-hit.Solid), -1)
}

// NearEdge reports whether a move from a to b, or the ground test after it,
// might go differently if it were shifted sideways by the margin. It errs
// toward true.
func (w *World) NearEdge(hull Hull, a, b physics.Vec3, margin float32) bool {
	const groundTest = 2 + Clearance
	r := regionOf(a, b)
	r.centre.Z -= groundTest / 2
	r.half = physics.Vec3{X: abs(r.half.X) + margin, Y: abs(r.half.Y) + margin, Z: abs(r.half.Z) + groundTest/2}
	low, high := r.centre.Sub(r.half), r.centre.Add(r.half)
	if w.grids == nil {
		return slices.ContainsFunc(w.boxes[hull], func(h boxHull) bool {
			wellInside := low.X > h.low.X && low.Y > h.low.Y && high.X < h.high.X && high.Y < h.high.Y
			return !wellInside && !h.clearOf(low, high)
		})
	}
	if w.air[hull].holds(low) && w.air[hull].holds(high) {
		return false
	}
	s := w.grids[hull].around(low, high)
	for _, trees := range [...][]tree{s.solids, s.volumes} {
		for i := range trees {
			t := w.placed(&trees[i])
			if t == nil {
				continue
			}
			if local := t.localRegion(r); t.edgeWithin(t.root, &local, false) {
				return true
			}
		}
	}
	return false
}
