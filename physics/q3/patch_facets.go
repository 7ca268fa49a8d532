package q3

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// facet is a flat piece of a patch. Its sides are its surface, its borders, its bevels and its back.
type facet struct {
	// around holds it with room to spare. It is no part of the game's rules.
	around physics.Box
	sides  []side
}

// faceter makes the facets of a patch.
type faceter struct {
	*patch
	planeTable
	// triangles holds the two planes of each cell.
	triangles [][][2]planeID
	facets    []facet
}

// addCell makes one facet if the cell is flat, and otherwise two.
func (f *faceter) addCell(i, j int) {
	c, own := f.corners(i, j), f.triangles[i][j]
	// wall stands on an edge of one of the triangles.
	wall := func(triangle, from, to int) planeID {
		under := own[triangle]
		if under == noPlane {
			under = own[1-triangle]
		}
		if under == noPlane {
			return noPlane
		}
		return f.through(c[from], c[to], c[from].AddScaled(4, f.planes[under].normal))
	}
	border := func(triangle, from, acrossI, acrossJ int) planeID {
		if beyond := f.neighbour(i+acrossI, j+acrossJ, 1-triangle); beyond != noPlane && beyond != own[triangle] {
			return beyond
		}
		return wall(triangle, from, (from+1)%len(c))
	}
	ab, ce, ea, bc := border(0, 0, 0, -1), border(1, 2, 0, 1), border(1, 3, -1, 0), border(0, 1, 1, 0)
	if own[0] == own[1] {
		f.addFacet(c[:], own[0], ab, bc, ce, ea)
		return
	}
	diagonal := func(triangle int, otherwise planeID) planeID {
		switch {
		case own[1-triangle] != noPlane:
			return own[1-triangle]
		case otherwise != noPlane:
			return otherwise
		default:
			return wall(triangle, 2-2*triangle, 2*triangle)
		}
	}
	f.addFacet(c[:3], own[0], ab, bc, diagonal(0, ce))
	f.addFacet([]physics.Vec3{c[2], c[3], c[0]}, own[1], ce, ea, diagonal(1, ab))
}

func (f *faceter) neighbour(i, j, triangle int) planeID {
	at := [2]int{i, j}
	for index, count := range [2]int{len(f.triangles), len(f.triangles[0])} {
		if wrapped := (at[index] + count) % count; wrapped == at[index] || f.closed[index] {
			at[index] = wrapped
		} else {
			return noPlane
		}
	}
	return f.triangles[at[0]][at[1]][triangle]
}

// mostFacetSides is the engine's limit.
const mostFacetSides = 27

// addFacet leaves out one that has no area.
func (f *faceter) addFacet(corners []physics.Vec3, top planeID, borders ...planeID) {
	// room is more than merging moves a bevel by.
	const room = 2
	if top == noPlane || slices.Contains(borders, noPlane) {
		return
	}
	planes, outline := []plane{f.planes[top]}, f.square(f.planes[top])
	for _, id := range borders {
		border := f.planes[id]
		if !slices.ContainsFunc(corners, func(x physics.Vec3) bool { return f.above(border, x) < -onPlane }) {
			if !f.isInFront(corners, border) {
				return
			}
			border = border.reverse()
		}
		planes, outline = append(planes, border), f.cut(outline, border)
	}
	if outline == nil {
		return
	}
	bounds := boundsOf(outline)
	for axis := range 3 {
		if low, high := bounds.Min.Axis(axis), bounds.Max.Axis(axis); high-low > hugeSquare || low >= hugeSquare || high <= -hugeSquare {
			return
		}
	}
	if planes = f.withBevels(planes, outline); len(planes) < mostFacetSides {
		planes = append(planes, planes[0].reverse())
	}
	made := facet{around: grown(bounds, room)}
	for _, p := range planes {
		made.sides = append(made.sides, side{p, f.surface})
	}
	f.facets = append(f.facets, made)
}

func (f *faceter) isInFront(points []physics.Vec3, p plane) bool {
	return slices.ContainsFunc(points, func(x physics.Vec3) bool { return f.above(p, x) > onPlane })
}

// withBevels adds the planes that keep a box from being stopped short of an outline's edges.
func (f *faceter) withBevels(planes []plane, outline []physics.Vec3) []plane {
	const shortest = 0.5
	isFresh := func(p plane) bool {
		return len(planes) < mostFacetSides && !slices.ContainsFunc(planes, func(old plane) bool { return old.equals(p) || old.equals(p.reverse()) })
	}
	for _, p := range boxPlanes(boundsOf(outline)) {
		if isFresh(p) {
			planes = append(planes, f.adopt(p))
		}
	}
	for i, x := range outline {
		edge, length := f.unit(x.Sub(outline[(i+1)%len(outline)]))
		along := magnitudes(edge)
		if length < shortest || float64(abs(max(along.X, along.Y, along.Z)-1)) < sameNormal {
			continue
		}
		for _, axis := range boxNormals {
			normal, size := f.unit(f.cross(edge, axis))
			bevel := plane{normal, float32(f.dot(x, normal))}
			if size < shortest || f.isInFront(outline, bevel) || !isFresh(bevel) {
				continue
			}
			if bevel = f.adopt(bevel); f.cut(outline, bevel) != nil {
				planes = append(planes, bevel)
			}
		}
	}
	return planes
}
