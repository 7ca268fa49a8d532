package review

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// How the plugins look for the blocks of a jump, in units.
const (
	halfHull = objectives.HullWidth / 2
	// probeDepth is how far under the floor their lines run, and probeSpacing how far apart.
	probeDepth   = 0.1
	probeSpacing = 18
	// edgeReach is the largest edge that they show, and widestBlock
	// the gap that they stop at.
	edgeReach   = 100
	widestBlock = 290
)

// scenery is a recording's world as it stands before the first frame.
type scenery struct {
	*world.World
	// acting are the map's features, if they may move or break.
	acting []world.Feature
}

func sceneryOf(scene *plan.Plan) scenery {
	s := scenery{World: scene.World()}
	if scene.Live != nil && scene.Map != nil && scene.Map.CS16 != nil {
		s.acting = scene.Map.CS16.Features
	}
	return s
}

// staysPut is true of a bhop block too, which sinks only once it is touched.
func (s scenery) staysPut(solid world.SolidID) bool {
	if solid < 0 || int(solid) >= len(s.acting) {
		return true
	}
	f := &s.acting[solid]
	return f.Role == world.Block || f.Role != world.Mover && f.Acts == ""
}

// probe is a level line just under the floor, along the main axis of a jump. Places on
// it are measured from the player's origin at the take-off.
type probe struct {
	scene       scenery
	from, along physics.Vec3
}

func (p probe) at(place float32) physics.Vec3 { return p.from.AddScaled(place, p.along) }

// face returns where the line stops between two places, which is world.Clearance
// short of a solid. One that may have moved since does not count.
func (p probe) face(from, to float32) (float32, bool) {
	var hit world.Hit
	if !p.scene.Sweep(world.Point, p.at(from), p.at(to), &hit) || hit.StartSolid || !p.scene.staysPut(hit.Solid) {
		return 0, false
	}
	return from + hit.Fraction*(to-from), true
}

// nearEdge looks back toward the player for the end of the block that was left.
func (p probe) nearEdge() (float32, bool) {
	// The far side of a narrow gap is within reach too, and is stepped out of.
	const stride = 4
	for place := float32(edgeReach - halfHull); place > -halfHull; place -= stride {
		if !p.scene.Inside(world.Point, p.at(place)) {
			return p.face(place, -halfHull-probeDepth)
		}
	}
	return 0, false
}

// block returns the plugins' figure for the gap that begins at an edge, or 0 if no
// floor of the same height ends it within reach.
func (p probe) block(edge, reach float32) int {
	far, found := p.face(edge, edge+reach)
	above := p.at(far + 1)
	if above.Z += objectives.LevelTolerance; !found || p.scene.Inside(world.Point, above) {
		return 0
	}
	return int(math.Floor(float64(far-edge))) + 1
}

// edgeAndBlock returns the plugins' figures of those names, or nil and 0 for a jump
// that passes no edge. Like them it measures along X or Y only, on three lines.
func (c Clip) edgeAndBlock(scene scenery) (edge *float64, block int) {
	from := c.trace.Before(c.flight.TakeOff)
	way := c.end().Origin.Sub(from.Origin)
	along := physics.Vec3{X: way.X}.Unit()
	if max(way.Y, -way.Y) > max(way.X, -way.X) {
		along = physics.Vec3{Y: way.Y}.Unit()
	}
	covered, under := way.Dot(along), from.Origin
	under.Z = feet(from) - probeDepth
	for _, aside := range [...]float32{0, -probeSpacing, probeSpacing} {
		line := probe{scene, under.AddScaled(aside, physics.Vec3{X: along.Y, Y: along.X}), along}
		end, found := line.nearEdge()
		if !found || covered-halfHull <= end {
			// A pit beside the way is not what was jumped.
			if aside == 0 && scene.Inside(world.Point, under) {
				return nil, 0
			}
			continue
		}
		if edge == nil {
			edge = new(max(float64(end+halfHull-world.Clearance), 0))
		}
		if width := line.block(end, max(widestBlock, covered+objectives.HullWidth)); width > 0 && (block == 0 || width < block) {
			block = width
		}
	}
	return edge, block
}
