package q3

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// planeTable holds the planes of one patch. Near-equal ones are merged with the earliest, so the order of all look-ups matters.
type planeTable struct {
	engine engine
	planes []plane
}

type planeID int

const noPlane planeID = -1

// through returns the plane of a triangle.
func (t *planeTable) through(p, q, r physics.Vec3) planeID {
	normal, size := t.unit(t.cross(r.Sub(p), q.Sub(p)))
	if size == 0 {
		return noPlane
	}
	for id, known := range t.planes {
		holds := func(x physics.Vec3) bool { return float64(abs(x.Dot(known.normal)-known.distance)) <= onPlane }
		if normal.Dot(known.normal) >= 0 && holds(p) && holds(q) && holds(r) {
			return planeID(id)
		}
	}
	t.planes = append(t.planes, plane{normal, float32(t.dot(p, normal))})
	return planeID(len(t.planes) - 1)
}

// adopt returns the first plane that is like one, facing the same way.
func (t *planeTable) adopt(p plane) plane {
	for _, known := range t.planes {
		if known.equals(p) {
			return known
		}
		if known.equals(p.reverse()) {
			return known.reverse()
		}
	}
	t.planes = append(t.planes, p)
	return p
}

// sameNormal is how far the components of two may differ.
const sameNormal = 0.0001

func (p plane) equals(other plane) bool {
	const sameDistance = 0.02
	off := magnitudes(p.normal.Sub(other.normal))
	return float64(abs(p.distance-other.distance)) < sameDistance && float64(max(off.X, off.Y, off.Z)) < sameNormal
}

// The rest is each engine's arithmetic for making a patch.

func (t *planeTable) dot(a, b physics.Vec3) float64 {
	if t.engine == oDFe {
		return dot[float64](a, b)
	}
	return float64(a.Dot(b))
}

// above returns how far a point is in front of a plane.
func (t *planeTable) above(p plane, x physics.Vec3) float64 {
	if t.engine == oDFe {
		return dot[float64](x, p.normal) - float64(p.distance)
	}
	return float64(x.Dot(p.normal) - p.distance)
}

func (t *planeTable) cross(a, b physics.Vec3) physics.Vec3 {
	if t.engine == ioquake3 {
		return a.Cross(b)
	}
	minor := func(p, q, r, s float32) float32 { return float32(float64(p)*float64(q) - float64(r)*float64(s)) }
	return physics.Vec3{X: minor(a.Y, b.Z, a.Z, b.Y), Y: minor(a.Z, b.X, a.X, b.Z), Z: minor(a.X, b.Y, a.Y, b.X)}
}

func (t *planeTable) unit(v physics.Vec3) (physics.Vec3, float32) {
	square := dot[float64](v, v)
	if t.engine == ioquake3 || square == 0 {
		return normalize(v, ioquake3)
	}
	reciprocal := 1 / math.Sqrt(square)
	return byAxis(func(axis int) float64 { return float64(v.Axis(axis)) * reciprocal }), float32(square * reciprocal)
}

func byAxis(component func(axis int) float64) physics.Vec3 {
	return physics.Vec3{X: float32(component(0)), Y: float32(component(1)), Z: float32(component(2))}
}

// hugeSquare is half the side of the square that an outline is cut from.
const hugeSquare = 65535

// square returns the corners of that square in a plane.
func (t *planeTable) square(p plane) []physics.Vec3 {
	n, up := p.normal, physics.Vec3{Z: 1}
	if abs(n.Z) > max(abs(n.X), abs(n.Y)) {
		up = physics.Vec3{X: 1}
	}
	along := up.AddScaled(-up.Dot(n), n)
	if t.engine == oDFe {
		along = byAxis(func(axis int) float64 { return float64(up.Axis(axis)) - float64(up.Dot(n))*float64(n.Axis(axis)) })
	}
	along, _ = t.unit(along)
	u, r, centre := along.Scale(hugeSquare), t.cross(along, n).Scale(hugeSquare), n.Scale(p.distance)
	return []physics.Vec3{centre.Sub(r).Add(u), centre.Add(r).Add(u), centre.Add(r).Sub(u), centre.Sub(r).Sub(u)}
}

// cut returns the part of a polygon that lies behind a plane, or nil.
func (t *planeTable) cut(polygon []physics.Vec3, by plane) []physics.Vec3 {
	const margin = float64(float32(onPlane))
	inward, depths := by.reverse(), make([]float64, len(polygon))
	for i, x := range polygon {
		depths[i] = t.above(inward, x)
	}
	if len(polygon) == 0 || slices.Max(depths) <= margin {
		return nil
	}
	var kept []physics.Vec3
	for i, x := range polygon {
		next := (i + 1) % len(polygon)
		if depths[i] >= -margin {
			kept = append(kept, x)
		}
		if min(depths[i], depths[next]) < -margin && max(depths[i], depths[next]) > margin {
			kept = append(kept, t.between(x, polygon[next], float32(depths[i]), float32(depths[next]), inward))
		}
	}
	return kept
}

// between returns where an edge meets a plane, given the depths of its ends.
func (t *planeTable) between(x, next physics.Vec3, from, to float32, p plane) physics.Vec3 {
	narrow, share := x.AddScaled(from/(from-to), next.Sub(x)), float64(from)/(float64(from)-float64(to))
	return byAxis(func(axis int) float64 {
		switch n, start := p.normal.Axis(axis), float64(x.Axis(axis)); {
		case abs(n) == 1:
			return float64(n * p.distance)
		case t.engine == oDFe:
			return start + float64(share*(float64(next.Axis(axis))-start))
		default:
			return float64(narrow.Axis(axis))
		}
	})
}
