package review

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// mostUncounted limits each list of flights without a distance. It is more than a
// day of play makes.
const mostUncounted = 200_000

func swimming(state plan.State) bool { return state.Water >= cs16.WaistDeep }

// inFlight reports that nothing holds the player up.
func inFlight(state plan.State) bool { return !state.OnGround && !state.Climbing && !swimming(state) }

// listDeparture lists a flight that begins in the latest step, unless it is a jump
// that the scanner measures. A flight that goes on after a teleport or a slope is
// still the same flight.
func (s *scanner) listDeparture(frame plan.Frame, before plan.State, st step) {
	list := func(reason recorded.Break, jump bool) {
		s.run.addUncounted(recorded.Uncounted{TakeOffFrame: frame.Number, Seconds: s.run.secondsBefore(frame), Reason: reason}, jump)
	}
	wasAloft, atStart := s.aloft, s.now() == 1 && inFlight(before)
	s.aloft = inFlight(st.State) && !frame.Absent
	jumped := st.Events.Jumped && !before.Climbing && !swimming(before)
	switch {
	case frame.Absent:
	case s.flight != nil && s.flight.takeOff == s.now() && s.flight.kind == objectives.Jumped:
	case st.broke == recorded.Jumpbug && !s.source.Exact(), jumped && !before.OnGround && before.Ducked:
		list(recorded.FromJumpbug, true)
	case st.broke == recorded.Edgebug && (s.flight == nil || s.flight.kind != objectives.Jumped):
		list(recorded.Edgebug, true)
	case jumped && !before.OnGround:
		list(recorded.FromLanding, true)
	case jumped:
		list(cmp.Or(st.broke, recorded.Stunted), true)
	case wasAloft || !s.aloft:
	case atStart:
		list(recorded.Underway, before.Stamina > 0 || before.Velocity.Z > 0)
	case before.Climbing && s.ladderLeft(before, frame.Input) != nil:
		// It is listed when it ends, if it was no ladder jump.
	case before.Climbing:
		list(recorded.FromLadder, true)
	case swimming(before):
		list(recorded.FromWater, false)
	case st.broke != "":
		list(st.broke, false)
	case objectives.DepartureOf(before, st.State) == objectives.Tapped:
		list(recorded.DuckTap, false)
	default:
		list(recorded.Fall, false)
	}
}

func (t *tally) addUncounted(flight recorded.Uncounted, jump bool) {
	count, list := &t.OtherFlights, &t.Others
	if jump {
		count, list = &t.UncountedJumps, &t.Uncounted
	}
	if *count++; len(*list) < mostUncounted {
		*list = append(*list, flight)
	}
}

// inOrder sorts by take-off, since a broken jump is listed only when it ends. It
// never returns nil.
func inOrder(flights []recorded.Uncounted) []recorded.Uncounted {
	slices.SortStableFunc(flights, func(a, b recorded.Uncounted) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return append([]recorded.Uncounted{}, flights...)
}

// ladderLeft returns the ladder that a player has climbed off the top of without a jump, or nil.
func (s *scanner) ladderLeft(before plan.State, in physics.Input) *world.Feature {
	if s.scene.World == nil || !before.Climbing || in.Jump || before.Velocity.Z <= 0 {
		return nil
	}
	return s.scene.Ladder(before.Hull(), before.Origin.AddScaled(-float32(in.Msec)/1000, before.Velocity))
}
