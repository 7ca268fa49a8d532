package review

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// flightKind says how a flight left the ground.
type flightKind int

const (
	fell flightKind = iota
	jumped
	tapped
	// unseenJump has no take-off to measure from: it is a jumpbug, or began before
	// the recording.
	unseenJump
)

// The heights by which uq_jumpstats tells the techniques apart.
const (
	weirdDrop, bhopDrop, tapDrop = 1, 2, 4
	highJumpDepth                = 69
)

// approach is what the flights before a take-off add up to.
type approach struct {
	// linked says that there were any, and from is the step that they began at.
	linked bool
	from   int
	last   flightKind
	taps   int
	// hasJump says that the flight before the taps was a jump.
	hasJump bool
	// drop is how far the flight before the taps came down.
	drop float64
	// These describe the last flight.
	leftDucked, landedDucked, climbing bool
}

// landing returns the approach that this flight makes for the next.
func (f flight) landing(at plan.State) approach {
	a := approach{
		linked: true, from: f.from, last: f.kind, drop: math.Round(float64(f.floor-feet(at))*100) / 100,
		leftDucked: f.ducked, landedDucked: at.Ducked, climbing: f.climbing, hasJump: f.kind == jumped,
	}
	switch {
	case f.kind == tapped && a.drop > tapDrop:
		a.last = fell
	case f.kind == tapped:
		a.taps, a.drop, a.hasJump = f.approach.taps+1, f.approach.drop, f.approach.hasJump
		if f.approach.taps > 0 || a.drop > bhopDrop {
			a.from = f.approach.from
		}
	case f.kind == fell && a.drop <= weirdDrop && !f.climbing:
		return approach{}
	}
	return a
}

// technique names a jump by its approach.
func (f flight) technique(deep bool) (technique objectives.Technique, form string) {
	a := f.approach
	switch {
	case !a.linked && deep:
		return objectives.HighJump, ""
	case !a.linked:
		return objectives.LongJump, ""
	case a.taps > 0:
		return a.countJump()
	case a.climbing:
		return objectives.WeirdJump, "ladder bhop"
	case a.last == fell:
		return objectives.WeirdJump, ""
	case a.drop > bhopDrop:
		return objectives.DropBhopJump, ""
	case a.landedDucked && f.ducked && a.leftDucked:
		return objectives.BhopJump, "duck bhop"
	case a.landedDucked && f.ducked:
		return objectives.BhopJump, "bhop in duck"
	case a.landedDucked:
		return objectives.StandupBhopJump, ""
	default:
		return objectives.BhopJump, ""
	}
}

func (a approach) countJump() (technique objectives.Technique, form string) {
	count := min(a.taps, 3) - 1
	form = [...]string{"", "double", "multi"}[count]
	switch {
	case a.drop > bhopDrop:
		return objectives.DropCountJump, form
	case a.landedDucked:
		return objectives.StandupCountJump, form
	default:
		return [...]objectives.Technique{objectives.CountJump, objectives.DoubleCountJump, objectives.MultiCountJump}[count], ""
	}
}

// overDeepDrop looks for a floor under the flight. Without a world, a drop shows
// only by its edge friction, or when the player falls into it.
func (s *scanner) overDeepDrop(f *flight, states []plan.State) bool {
	bottom := f.floor - highJumpDepth
	if s.scene == nil {
		return f.edgeFriction || feet(states[len(states)-1]) < bottom
	}
	return slices.ContainsFunc(states, func(state plan.State) bool {
		below := state.Origin
		below.Z += bottom - feet(state)
		return !s.scene.Sweep(state.Hull(), state.Origin, below, new(world.Hit))
	})
}
