package objectives

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Departure is how a flight left the ground.
type Departure uint8

// The departures.
const (
	Fell Departure = iota
	Jumped
	Tapped
	// Unseen is a jump with no take-off to measure from: a jumpbug, or one that began
	// before the recording.
	Unseen
)

// DepartureOf tells it from the states around the first frame that ends in the air.
func DepartureOf(before, after plan.State) Departure {
	// A tap lifts the player by 18, of which a long frame's fall takes much back.
	const leastLift = cs16.DuckDrop / 4.0
	switch {
	case after.Events.Jumped:
		return Jumped
	case before.InDuck && after.Origin.Z > before.Origin.Z+leastLift:
		return Tapped
	default:
		return Fell
	}
}

// The heights by which uq_jumpstats tells the techniques apart.
const (
	weirdDrop, bhopDrop, tapDrop = 1, 2, 4
	highJumpDepth                = 69
)

// Hop is a flight that has landed, as far as it bears on the next jump's technique.
type Hop struct {
	Departure Departure
	// Drop is how much lower the landing is than the take-off.
	Drop                     float64
	LeftDucked, LandedDucked bool
	FromLadder               bool
}

// Approach is what the flights before a take-off add up to, and so what names the
// jump. The zero value is a run-up, and so is any stay past MaxTechniqueFOG.
type Approach struct {
	// Hops counts the flights that belong to it, and Taps the duck taps that end it.
	Hops, Taps int
	// Drop is how far the flight before the taps came down, and AfterJump says that
	// it was a jump.
	Drop      float64
	AfterJump bool

	last Hop
}

// Then returns the approach that a hop, made from this one, leaves for the next.
func (a Approach) Then(hop Hop) Approach {
	next := Approach{Hops: 1, Drop: math.Round(hop.Drop*100) / 100, AfterJump: hop.Departure == Jumped, last: hop}
	switch {
	case hop.Departure == Tapped && next.Drop > tapDrop:
		next.last.Departure = Fell
	case hop.Departure == Tapped && next.Drop < -tapDrop:
		// A tap up a step takes back any drop before it.
		next.Taps, next.Drop = 1, 0
	case hop.Departure == Tapped:
		next.Taps, next.Drop, next.AfterJump = a.Taps+1, a.Drop, a.AfterJump
		if a.Taps > 0 || a.Drop > bhopDrop {
			next.Hops += a.Hops
		}
	case hop.Departure == Fell && next.Drop <= weirdDrop && !hop.FromLadder:
		return Approach{}
	}
	return next
}

// The forms that have tiers of their own.
const (
	duckBhop   = "duck bhop"
	bhopInDuck = "bhop in duck"
)

// titleOf names in words what [Approach.Technique] returns.
func titleOf(technique Technique, form string) string {
	switch {
	case form == "":
		return technique.Title()
	case technique == DropCountJump || technique == StandupCountJump:
		return form + " " + technique.Title()
	default:
		return form
	}
}

// isPrestrafe reports whether running alone can give a speed. uq_jumpstats draws the
// line at 1.112 times maxspeed, and a flawless prestrafe passes that by a little.
func isPrestrafe(speed float64, maxSpeed float32) bool { return speed < 1.116*float64(maxSpeed) }

// Technique names a jump from the approach, given whether it takes off ducked and
// whether it is OverDeepDrop. form names a variety without a technique of its own,
// such as "duck bhop".
func (a Approach) Technique(ducked, deep bool) (technique Technique, form string) {
	switch last := a.last; {
	case a.Hops == 0 && deep:
		return HighJump, ""
	case a.Hops == 0:
		return LongJump, ""
	case a.Taps > 0:
		return a.countJump()
	case last.FromLadder:
		return WeirdJump, "ladder bhop"
	case last.Departure == Fell:
		return WeirdJump, ""
	case a.Drop > bhopDrop:
		return DropBhopJump, ""
	case last.LandedDucked && ducked && last.LeftDucked:
		return BhopJump, duckBhop
	case last.LandedDucked && ducked:
		return BhopJump, bhopInDuck
	case last.LandedDucked:
		return StandupBhopJump, ""
	default:
		return BhopJump, ""
	}
}

func (a Approach) countJump() (technique Technique, form string) {
	count := min(a.Taps, 3) - 1
	form = [...]string{"", "double", "multi"}[count]
	switch {
	case a.Drop > bhopDrop:
		return DropCountJump, form
	case a.last.LandedDucked:
		return StandupCountJump, form
	default:
		return [...]Technique{CountJump, DoubleCountJump, MultiCountJump}[count], ""
	}
}

// OverDeepDrop reports whether a flight, from a floor of some height, passes over a
// drop that makes it a high jump. Without a world, only falling into one shows it.
func OverDeepDrop(w *world.World, floor float32, flight []plan.State) bool {
	above := func(s plan.State) float32 { return s.Origin.Z - s.Hull().HalfSize().Z - (floor - highJumpDepth) }
	if w == nil {
		return above(flight[len(flight)-1]) < 0
	}
	return slices.ContainsFunc(flight, func(s plan.State) bool {
		below := s.Origin
		below.Z -= above(s)
		return !w.Sweep(s.Hull(), s.Origin, below, new(world.Hit))
	})
}
