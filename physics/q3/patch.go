package q3

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// net is a curved patch as lines of points: at first its control points, and then the coarse grid that blocks.
type net [][]physics.Vec3

// patch is the grid of a net. closed says whether it wraps round, along each index.
type patch struct {
	grid     net
	closed   [2]bool
	surface  surface
	contents contents
}

// mostLines is the engine's limit on a grid, each way.
const mostLines = 129

// newPatch takes the columns of control points. It reports false past the limit.
func newPatch(columns net) (p patch, ok bool) {
	columns, p.closed[1] = columns.refined()
	if len(columns) > mostLines {
		return p, false
	}
	p.grid, p.closed[0] = columns.transposed().refined()
	return p, len(p.grid) <= mostLines
}

func (p *patch) cells() int { return (len(p.grid) - 1) * (len(p.grid[0]) - 1) }

// refined divides each span until it is nearly straight, and keeps only its ends.
func (n net) refined() (lines net, closed bool) {
	lines = net{n[0]}
	for i := 0; i+2 < len(n); i += 2 {
		lines = lines.withSpan(n[i], n[i+1], n[i+2])
	}
	return slices.Clip(lines.distinct()), areClose(n[0], n[len(n)-1])
}

func (n net) withSpan(a, b, c []physics.Vec3) net {
	const coarseness = 16
	ab, bc := halfway(a, b), halfway(b, c)
	middle, chord := halfway(ab, bc), halfway(a, c)
	for i := 0; i < len(a) && len(n) <= mostLines; i++ {
		if middle[i].Sub(chord[i]).Length() >= coarseness {
			return n.withSpan(a, ab, middle).withSpan(middle, bc, c)
		}
	}
	return append(n, c)
}

// distinct drops each line that is close to the last one kept.
func (n net) distinct() net {
	kept := n[:1]
	for _, line := range n[1:] {
		if !areClose(line, kept[len(kept)-1]) {
			kept = append(kept, line)
		}
	}
	return kept
}

func halfway(a, b []physics.Vec3) []physics.Vec3 {
	line := make([]physics.Vec3, len(a))
	for i := range line {
		line[i] = a[i].Add(b[i]).Scale(0.5)
	}
	return line
}

// onPlane is how far off a point may be, and still count as in a place or on a plane.
const onPlane = 0.1

func areClose(a, b []physics.Vec3) bool {
	return slices.EqualFunc(a, b, func(p, q physics.Vec3) bool {
		off := magnitudes(p.Sub(q))
		return float64(max(off.X, off.Y, off.Z)) <= onPlane
	})
}

func (n net) transposed() net {
	lines := make(net, len(n[0]))
	for i := range lines {
		for _, line := range n {
			lines[i] = append(lines[i], line[i])
		}
	}
	return lines
}

func boundsOf(points []physics.Vec3) physics.Box {
	box := physics.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = box.Include(p)
	}
	return box
}

// shape returns the patch's facets, as an engine makes them.
func (p *patch) shape(on engine) *shape {
	s := newShape(grown(boundsOf(slices.Concat(p.grid...)), 1), p.contents)
	b := faceter{patch: p, planeTable: planeTable{engine: on}}
	if p.cells() == 0 {
		return s
	}
	b.triangles = make([][][2]planeID, len(p.grid)-1)
	for i := range b.triangles {
		for j := range len(p.grid[0]) - 1 {
			c := p.corners(i, j)
			first := b.through(c[0], c[1], c[2])
			b.triangles[i] = append(b.triangles[i], [2]planeID{first, b.through(c[2], c[3], c[0])})
		}
	}
	for i := range b.triangles {
		for j := range b.triangles[i] {
			b.addCell(i, j)
		}
	}
	s.facets = b.facets
	return s
}

// corners go round a cell. Its first triangle is the first three, and its second the last two and the first.
func (p *patch) corners(i, j int) [4]physics.Vec3 {
	return [4]physics.Vec3{p.grid[i][j], p.grid[i+1][j], p.grid[i+1][j+1], p.grid[i][j+1]}
}
