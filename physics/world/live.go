package world

import "github.com/hopsolve/hopsolve/physics"

// A grid never changes, so a part that moves is filed under every cell that it
// can get to. A query that meets it there asks the view where it is now.

// Pose is where a feature stands.
type Pose struct {
	Origin physics.Vec3
	// Axes are its forward, left and up, or nil if it is not turned.
	Axes *[3]physics.Vec3
	// Gone says that it is not there at all.
	Gone bool
}

// Part is a feature of a live world.
type Part struct {
	// Feature indexes the map's Features.
	Feature int
	// Pose is the one that it starts in.
	Pose Pose
	// Range holds its origin, wherever it goes. It is nil if the pose never changes.
	Range *physics.Box
	// Sweep holds every origin of a player whom it can touch. It is needed only
	// if its axes change, and is otherwise nil.
	Sweep *physics.Box
}

// Live returns a world of a map's own geometry, some of its features in file
// order, and then some boxes. Its parts stay as they start, except in a view
// from Posed.
func Live(level *Map, parts []Part, boxes []physics.Box) *World {
	if level == nil {
		return Indexed(nil, boxes)
	}
	live := *level
	for hull := range live.scenes {
		s := &live.scenes[hull]
		s.solids, s.volumes = s.solids[:1:1], nil
	}
	for i := range parts {
		part := &parts[i]
		if part.Pose.Gone && part.Range == nil {
			continue
		}
		f := &level.Features[part.Feature]
		for hull := range hullCount {
			t := f.hulls[hull]
			t.origin, t.axes = part.Pose.Origin, part.Pose.Axes
			if part.Range != nil {
				t.part = part
			}
			live.scenes[hull].add(t, f.Role, hull)
		}
	}
	return Indexed(&live, boxes)
}

// Posed returns a view, like Local, whose parts stand wherever pose says at the
// time of each query.
func (w *World) Posed(pose func(feature int) Pose) *World {
	if w.grids == nil {
		return w
	}
	view := *w
	view.local, view.pose = true, pose
	return &view
}

// placed returns a tree where it stands now, or nil if it is gone. The result
// holds until the next call.
func (w *World) placed(t *tree) *tree {
	if t.part == nil {
		return t
	}
	return w.placedPart(t)
}

func (w *World) placedPart(t *tree) *tree {
	pose := t.part.Pose
	if w.pose != nil {
		pose = w.pose(int(t.owner))
	}
	switch {
	case pose.Gone:
		return nil
	case pose.Origin == t.origin && pose.Axes == t.axes:
		return t
	default:
		w.moved = *t
		w.moved.origin, w.moved.axes = pose.Origin, pose.Axes
		return &w.moved
	}
}

// Holds reports whether the hull at p is inside the feature, in some pose.
func (f *Feature) Holds(pose Pose, hull Hull, p physics.Vec3) bool {
	t := f.hulls[hull]
	t.origin, t.axes = pose.Origin, pose.Axes
	return !pose.Gone && t.contents(p) == Solid
}

// origins returns the box that holds the tree's origin.
func (t *tree) origins() physics.Box {
	if t.part != nil {
		return *t.part.Range
	}
	return physics.Box{Min: t.origin, Max: t.origin}
}

// turns reports whether the tree's axes can change.
func (t *tree) turns() bool { return t.part != nil && t.part.Sweep != nil }

// Poses yields where each feature that can move stands now, by its index.
func (w *World) Poses(yield func(int, Pose) bool) {
	if w.pose == nil {
		return
	}
	solids := w.level.scenes[Standing].solids
	for i := range solids {
		if t := &solids[i]; t.part != nil && !yield(int(t.owner), w.pose(int(t.owner))) {
			return
		}
	}
}
