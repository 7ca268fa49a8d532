package look

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// A generated map may hold only collision data. Its faces are the parts of each node's plane that
// have a solid leaf on just one side.

const (
	// maxSplits and maxDepth limit the work, and end a tree that leads back into itself.
	maxSplits = 1 << 21
	maxDepth  = 2000
	solid     = -2
)

type plane struct {
	normal physics.Vec3
	offset float32
}

func (p plane) flipped() plane { return plane{p.normal.Scale(-1), -p.offset} }

type polygon []physics.Vec3

// cover returns a square on the plane, clockwise from the front, that reaches past a box.
func (p plane) cover(box physics.Box) polygon {
	across := physics.Vec3{Z: 1}
	if max(p.normal.Z, -p.normal.Z) > 0.5 {
		across = physics.Vec3{X: 1}
	}
	reach, centre := box.Max.Sub(box.Min).Length(), box.Centre()
	u := p.normal.Cross(across).Unit().Scale(reach)
	v := u.Cross(p.normal)
	centre = centre.AddScaled(p.offset-centre.Dot(p.normal), p.normal)
	return polygon{centre.Add(u), centre.Add(v), centre.Sub(u), centre.Sub(v)}
}

// before returns the part in front of a plane. One that lies in the plane counts if it leans to the front.
func (poly polygon) before(p plane, lean physics.Vec3) (part polygon) {
	const thickness = 0.05
	height := func(at physics.Vec3) float32 { return at.Dot(p.normal) - p.offset }
	if !slices.ContainsFunc(poly, func(at physics.Vec3) bool { return height(at) > thickness }) {
		if lean.Dot(p.normal) > 0 && !slices.ContainsFunc(poly, func(at physics.Vec3) bool { return height(at) < -thickness }) {
			return poly
		}
		return nil
	}
	for i, a := range poly {
		b := poly[(i+1)%len(poly)]
		if height(a) >= 0 {
			part = append(part, a)
		}
		if height(a) >= 0 != (height(b) >= 0) {
			part = append(part, a.AddScaled(height(a)/(height(a)-height(b)), b.Sub(a)))
		}
	}
	return part
}

// treeWalk stops at its first error.
type treeWalk struct {
	*reader
	bounds physics.Box
	faces  []Face
	err    error
}

func (r *reader) facesOfTree(root int, bounds physics.Box) ([]Face, error) {
	const margin = 1
	w := treeWalk{reader: r, bounds: bounds.Widen(physics.Vec3{X: margin, Y: margin, Z: margin})}
	var cell []plane
	for _, axis := range [...]physics.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		cell = append(cell, plane{axis, axis.Dot(w.bounds.Min)}, plane{axis, axis.Dot(w.bounds.Max)}.flipped())
	}
	w.visit(root, cell)
	return w.faces, w.err
}

// node returns each side of a node as a plane that faces it, and the child there. It reports false for a leaf.
func (w *treeWalk) node(number, depth int) (sides [2]plane, children [2]int, ok bool) {
	nodes, planes := w.file[bsp.Nodes], w.file[bsp.Planes]
	switch w.splits++; {
	case number < 0 || w.err != nil:
	case w.splits > maxSplits || depth > maxDepth:
		w.err = fault.BadInput("the map has no faces, and too many nodes to make them from")
	case !nodes.Has(number, 1) || !planes.Has(nodes.Record(number).Int32(0), 1):
		w.err = bsp.Corrupt("node %d or its plane does not exist", number)
	default:
		node := nodes.Record(number)
		front := plane{planes.Record(node.Int32(0)).Vec(0), planes.Record(node.Int32(0)).Float(12)}
		return [2]plane{front, front.flipped()}, [2]int{node.Int16(4), node.Int16(6)}, true
	}
	return sides, children, false
}

// visit adds the faces below a node, whose space lies before all planes of a cell.
func (w *treeWalk) visit(number int, cell []plane) {
	sides, children, ok := w.node(number, len(cell))
	for side := 0; ok && side < 2; side++ {
		normal, poly := sides[side].normal, sides[side].cover(w.bounds)
		for _, p := range cell {
			poly = poly.before(p, physics.Vec3{})
		}
		w.splits += len(cell)
		for _, open := range w.parts(poly, children[side], normal, false, 0) {
			for _, part := range w.parts(open, children[1-side], normal.Scale(-1), true, 0) {
				w.add(part)
			}
		}
		w.visit(children[side], append(cell, sides[side]))
	}
}

// parts returns those of a polygon that touch solid leaves below a node, or else the others.
func (w *treeWalk) parts(poly polygon, number int, lean physics.Vec3, wantSolid bool, depth int) []polygon {
	if len(poly) < 3 {
		return nil
	}
	if sides, children, ok := w.node(number, depth); ok {
		return append(w.parts(poly.before(sides[0], lean), children[0], lean, wantSolid, depth+1),
			w.parts(poly.before(sides[1], lean), children[1], lean, wantSolid, depth+1)...)
	}
	if leaves := w.file[bsp.Leaves]; leaves.Has(-1-number, 1) && wantSolid == (leaves.Record(-1-number).Int32(0) == solid) {
		return []polygon{poly}
	}
	return nil
}

func (w *treeWalk) add(poly polygon) {
	if face, sound := poly.face(); sound {
		w.faces, w.err = append(w.faces, face), fault.First(w.err, w.count(len(poly)))
	}
}

// face reports false if a corner is nowhere.
func (poly polygon) face() (Face, bool) {
	face := Face{Texture: NoTexture}
	for _, at := range poly {
		if !bsp.Within(at, 2*bsp.MaxCoordinate) {
			return face, false
		}
		face.Corners = append(face.Corners, Corner{At: at})
	}
	return face, true
}
