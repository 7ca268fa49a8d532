// Package platform builds boxes around a plan that was steered on a flat floor:
// the ledge that it drops from, or the two sides of the gap that it crosses.
// Moving the world and not the plan keeps every bit of the plan as it is.
package platform

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

const (
	// halfHull is how far the origin can be past an edge that still supports it.
	halfHull = 16
	// margin is a little over the edge margin, for the rounding of a box.
	margin    = objectives.EdgeMargin * 1.05
	thickness = 64
)

// extent returns half the size of a floor that holds the whole path.
func extent(path []flat.Footstep) float32 {
	reach := 0.0
	for _, step := range path {
		reach = max(reach, math.Abs(step.End.X), math.Abs(step.End.Y))
	}
	return plan.Floor(2 * reach).Max.X
}

// Ledge returns a floor, and on it a ledge of that height that ends where the
// plan leaves it along +X, in frame takeOff.
func Ledge(path []flat.Footstep, takeOff int, walksOff bool, height float32) []physics.Box {
	// The origin is supported while its X is below a line between low and high.
	low, high := 0.0, math.Inf(1)
	if takeOff > 0 {
		low = path[takeOff-1].End.X
	}
	if walksOff {
		low, high = path[takeOff].LastPiece.X, path[takeOff].End.X
	}
	if flat.HasEdgeFriction(height) {
		from, to := low, high
		for _, step := range path[:takeOff+1] {
			for _, probe := range step.Probes {
				if step.AtEdge {
					to = min(to, probe.X)
				} else {
					from = max(from, probe.X)
				}
			}
		}
		if to-from > 2*margin {
			low, high = from, to
		}
	}
	half := extent(path)
	line := min((low+high)/2, low+1)
	return []physics.Box{
		plan.Floor(float64(half) / 2),
		{Min: physics.Vec3{X: -half, Y: -half}, Max: physics.Vec3{X: float32(line - halfHull), Y: half, Z: height}},
	}
}

// Gap is two platforms with a pit between them. The near one's top is at z = 0.
type Gap struct {
	// Across points from the near platform to the far one, from 0° to 45°.
	Across flat.Direction
	// Height is the far platform's top, and Pit the depth below the lower top.
	Height, Pit float32
	// Length, if above 0, is how far the near platform reaches back.
	Length float64
	// Ledge, if above 0, is the height of one on the near platform, where the plan starts. It needs a gap along X.
	Ledge float32
}

// Overhang returns how far past an edge the origin is still supported. The
// hull does not turn, so toward a corner it reaches farther.
func (g Gap) Overhang() float64 { return halfHull * g.slant() }

func (g Gap) slant() float64 { return g.Across.X + g.Across.Y }

func (g Gap) floor() float32 { return min(g.Height, 0) - g.Pit }

// Deep reports whether the near edge has edge friction.
func (g Gap) Deep() bool { return flat.HasEdgeFriction(-g.floor()) }

// Crossing is a path over a gap. Its lines are where the origin's support ends
// and begins again, as distances along Across.
type Crossing struct {
	Gap
	path []flat.Footstep
	// supported are the points that need the near platform, and touch is where
	// the flight comes down.
	supported []flat.Point
	touch     flat.Point
	takeOff   int
	ledge     physics.Box
	// Near is as far back as the plan allows.
	Near float64
}

// Cross lays the gap under a plan that was steered through the script.
func (g Gap) Cross(script *flat.Script, p *plan.Plan) *Crossing {
	c := &Crossing{Gap: g, path: script.Path(p), takeOff: script.JumpFrame(), supported: []flat.Point{{}}}
	if c.touch = script.TouchDown(c.path); g.Ledge > 0 {
		c.ledge = Ledge(c.path, script.TakeOffs[0], script.Hops[0].Kind == flat.WalkOff, g.Ledge)[1]
	}
	for i, step := range c.path[:c.takeOff] {
		if step.Grounded || c.path[i+1].Grounded {
			c.supported = append(c.supported, step.End)
		}
		if g.Deep() && !step.AtEdge {
			c.supported = append(c.supported, step.Probes...)
		}
	}
	for _, point := range c.supported {
		c.Near = max(c.Near, g.Across.Along(point))
	}
	c.Near += c.Margin()
	return c
}

// Margin returns how far inside a line the origin must be, to be the edge
// margin inside a box on both axes.
func (c *Crossing) Margin() float64 { return margin * c.slant() }

// RunUp returns how far behind the near edge the origin goes.
func (c *Crossing) RunUp(near float64) float64 {
	back := 0.0
	for _, step := range c.path[:c.takeOff] {
		back = min(back, c.Across.Along(step.End))
	}
	return near - c.Overhang() - back
}

// Edge returns how far the hull's back is from the near edge at the take-off.
func (c *Crossing) Edge() float64 {
	if c.takeOff == 0 {
		return c.Near
	}
	return c.Near - c.Across.Along(c.path[c.takeOff-1].End)
}

// Reaches returns the frame of the flight that gets to a line, or else its last.
func (c *Crossing) Reaches(line float64) int {
	frame := c.takeOff
	for frame+1 < len(c.path) && c.Across.Along(c.path[frame].End) < line {
		frame++
	}
	return frame
}

// LastFrames returns where the last two frames begin and end.
func (c *Crossing) LastFrames() (from, to float64) {
	n := len(c.path)
	return c.Across.Along(c.path[max(n-3, 0)].End), c.Across.Along(c.path[n-1].End)
}

// Width returns the gap between the platforms that have these lines.
func (c *Crossing) Width(near, far float64) float64 { return far - near + 2*c.Overhang() }

// Boxes returns the near platform, the far one and the pit's floor. Boxes cannot
// turn, so a turned platform is the few whose corners touch its edge where the
// path needs them: they lie inside the real one.
func (c *Crossing) Boxes(near, far float64) []physics.Box {
	half, bottom := extent(c.path), c.floor()-thickness
	var boxes []physics.Box
	for _, corner := range c.corners(c.supported, near, 1) {
		box := physics.Box{
			Min: physics.Vec3{X: -half, Y: -half, Z: bottom},
			Max: physics.Vec3{X: float32(corner.X - halfHull), Y: min(float32(corner.Y-halfHull), half)},
		}
		if c.Length > 0 && c.Across.Y == 0 {
			box.Min.X = box.Max.X - float32(c.Length)
		}
		boxes = append(boxes, box)
	}
	if ledge := c.ledge; c.Ledge > 0 {
		ledge.Min.X = boxes[0].Min.X
		boxes = append(boxes, ledge)
	}
	reached := []flat.Point{}
	for _, step := range c.path[c.takeOff:] {
		if c.Across.Along(step.End) >= far {
			reached = append(reached, step.End)
		}
	}
	for _, corner := range c.corners(append(reached, c.touch), far, -1) {
		boxes = append(boxes, physics.Box{
			Min: physics.Vec3{X: float32(corner.X + halfHull), Y: max(float32(corner.Y+halfHull), -half), Z: bottom},
			Max: physics.Vec3{X: max(half, float32(corner.X)+half/2), Y: half, Z: c.Height},
		})
	}
	return append(boxes, physics.Box{Min: physics.Vec3{X: -half, Y: -half, Z: bottom}, Max: physics.Vec3{X: half, Y: half, Z: c.floor()}})
}

// corners returns points on a line whose quadrants together hold the points,
// last first. With side 1 the quadrants open backward, and with −1 forward.
func (c *Crossing) corners(points []flat.Point, line, side float64) []flat.Point {
	if c.Across.Y == 0 {
		return []flat.Point{{X: line, Y: math.Inf(int(side))}}
	}
	var corners []flat.Point
	for _, p := range slices.Backward(points) {
		holds := func(corner flat.Point) bool { return side*(corner.X-p.X) >= margin && side*(corner.Y-p.Y) >= margin }
		if !slices.ContainsFunc(corners, holds) {
			way := (line - c.Across.Along(p)) / c.slant()
			corners = append(corners, flat.Point{X: p.X + way, Y: p.Y + way})
		}
	}
	return corners
}
