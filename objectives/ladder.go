package objectives

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// How the plugins measure a ladder jump: from ladderLevel above the ladder's top, to a landing within ladderTolerance of that.
const ladderLevel, ladderTolerance = 35 + world.Clearance, 4

// LadderAllowance is what the plugins add to a ladder jump, in place of HullWidth.
func LadderAllowance(ladder physics.Box) float64 {
	const thickest, usual = 10, 4
	size := ladder.Max.Sub(ladder.Min)
	if allowance := float64(min(size.X, size.Y)) + world.Clearance; allowance <= thickest {
		return allowance
	}
	return usual
}

// LandsLevelWith reports whether a landing is at the height at which a jump from a ladder counts.
func LandsLevelWith(ladder physics.Box, landing plan.State) bool {
	return landing.OnGround && math.Abs(float64(world.CS16Body.Raise(landing.Hull(), landing.Origin).Z)-float64(ladder.Max.Z+ladderLevel)) <= ladderTolerance
}

// MeasureFromLadder is Measure for a flight whose TakeOff is the first frame off a ladder.
func (f Flight) MeasureFromLadder(trace *plan.Trace, ladder physics.Box) JumpStats {
	level := *trace
	level.States = slices.Clone(trace.States)
	if f.FOG = 0; f.TakeOff > 0 {
		from := &level.States[f.TakeOff-1]
		from.Origin.Z, from.Ducked = ladder.Max.Z+ladderLevel, false
	}
	stats := f.Measure(&level)
	stats.Distance += LadderAllowance(ladder) - HullWidth
	return stats
}
