package world

import "github.com/hopsolve/hopsolve/physics"

// Most frames of a flight touch nothing. So a goroutine's own view of a world
// remembers a box of open air around the player, and answers from that alone.

// Local returns a view of the world that is faster, and serves one goroutine at
// a time. A view's Local is itself.
func (w *World) Local() *World {
	if w.grids == nil || w.local {
		return w
	}
	view := *w
	view.local = true
	return &view
}

// airBox holds low < x < high, so that the zero value holds nothing.
type airBox struct{ low, high physics.Vec3 }

func (o *airBox) holds(p physics.Vec3) bool {
	return p.Z > o.low.Z && p.Z < o.high.Z && p.X > o.low.X && p.X < o.high.X && p.Y > o.low.Y && p.Y < o.high.Y
}

// Open reports whether a small box of the hull's origins is known to hold no solid, trigger or
// ladder, wherever those may move. It errs toward false, and always does unless the view is Local.
func (w *World) Open(hull Hull, low, high physics.Vec3) bool {
	air := &w.air[hull]
	if air.holds(low) && air.holds(high) {
		return true
	}
	if w.grids != nil {
		w.sceneAt(hull, low)
	}
	return air.holds(low) && air.holds(high)
}

// sceneAt returns the scene around a point, and notes the open air there.
func (w *World) sceneAt(hull Hull, p physics.Vec3) *scene {
	g := &w.grids[hull]
	x, y, z, ok := g.cellOf(p)
	if !ok {
		return &g.whole
	}
	s := g.cell(x, y, z)
	if w.local && s.outlined {
		low := g.lowCorner(x, y, z)
		if air := (airBox{low, low.Add(cellReach)}); air.avoid(s.outlines, p) {
			w.air[hull] = air
		}
	}
	return s
}

// avoid shrinks the box until it meets none of the others, and reports false
// if p is in one.
func (o *airBox) avoid(others []physics.Box, p physics.Vec3) bool {
	for i := range others {
		switch b := &others[i]; {
		case p.Z > b.Max.Z:
			o.low.Z = max(o.low.Z, b.Max.Z)
		case p.X > b.Max.X:
			o.low.X = max(o.low.X, b.Max.X)
		case p.X < b.Min.X:
			o.high.X = min(o.high.X, b.Min.X)
		case p.Y > b.Max.Y:
			o.low.Y = max(o.low.Y, b.Max.Y)
		case p.Y < b.Min.Y:
			o.high.Y = min(o.high.Y, b.Min.Y)
		case p.Z < b.Min.Z:
			o.high.Z = min(o.high.Z, b.Min.Z)
		default:
			return false
		}
	}
	return true
}

// mostOutlines is where avoiding a cell's outlines gets dearer than its trees.
const mostOutlines = 8

// outline finds boxes that hold all that is not empty in a cell's scene.
func (s *scene) outline(cell physics.Box) {
	farthest := func(box physics.Box) float32 { return max(box.Min.Length(), box.Max.Length()) }
	for _, trees := range [...][]tree{s.solids, s.volumes} {
		for i := range trees {
			t, first := &trees[i], len(s.outlines)
			if t.turns() {
				s.outlines = append(s.outlines, *t.part.Sweep)
				continue
			}
			if t.axes != nil {
				s.outlines = nil
				return
			}
			origins := t.origins()
			// A piece of a sweep can stray into a leaf from Clearance outside it.
			guard := 2*Clearance + 1e-5*(farthest(cell)+farthest(origins))
			around := physics.Vec3{X: guard, Y: guard, Z: guard}
			local := physics.Box{Min: cell.Min.Sub(origins.Max), Max: cell.Max.Sub(origins.Min)}
			s.outlines = t.outline(t.root, local.Widen(around), s.outlines)
			for j, box := range s.outlines[first:] {
				s.outlines[first+j] = physics.Box{Min: box.Min.Add(origins.Min), Max: box.Max.Add(origins.Max)}.Widen(around)
			}
		}
	}
	if s.outlined = len(s.outlines) <= mostOutlines; !s.outlined {
		s.outlines = nil
	}
}

// outline appends the part of a box that each leaf below a link can fill, if
// the leaf is not empty. Only axial planes narrow it.
func (t *tree) outline(at link, box physics.Box, boxes []physics.Box) []physics.Box {
	for at >= 0 && len(boxes) <= mostOutlines {
		n, front := &t.nodes[at], box
		switch n.axis {
		case physics.Vec3{X: 1}:
			front.Min.X, box.Max.X = max(box.Min.X, n.offset), min(box.Max.X, n.offset)
		case physics.Vec3{Y: 1}:
			front.Min.Y, box.Max.Y = max(box.Min.Y, n.offset), min(box.Max.Y, n.offset)
		case physics.Vec3{Z: 1}:
			front.Min.Z, box.Max.Z = max(box.Min.Z, n.offset), min(box.Max.Z, n.offset)
		}
		boxes, at = t.outline(n.children[0], front, boxes), n.children[1]
	}
	if Contents(at) == Empty {
		return boxes
	}
	return append(boxes, box)
}
