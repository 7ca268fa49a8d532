package objectives

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// The rows of a card that are no jump.
const drop, ladder, surf, swim, push, teleport = "drop", "ladder", "surf", "swim", "push", "teleport"

// surfs reports whether the row is a ramp's.
func (j RouteJump) surfs() bool { return strings.HasPrefix(j.Technique, surf) }

// split cuts a flight at each jumpbug and edgebug, and where it gets onto each ramp that it
// surfs. Each part begins in the frame after the one before ends.
func (f Flight) split(trace *plan.Trace, w *world.World) []Flight {
	// A surf touches its ramp for leastMsec in all. After apartMsec off it, the next is another.
	const leastMsec, apartMsec = 100, 300
	parts := []Flight{f}
	first, on, off := 0, 0, 0
	cut := func(frame int) {
		last := &parts[len(parts)-1]
		if frame > last.TakeOff {
			last.Landing, last.Landed = frame-1, false
			parts = append(parts, Flight{TakeOff: frame, Landing: f.Landing, Landed: f.Landed})
		}
	}
	for frame := f.TakeOff + 1; frame < f.Landing; frame++ {
		s, msec := trace.States[frame], int(trace.Inputs[frame].Msec)
		if BugOf(trace.States[frame-1], s) != "" {
			cut(frame)
		}
		if !s.Events.Collided || s.Climbing || !w.OnRamp(s.Hull(), s.Origin) {
			if off += msec; off >= apartMsec {
				on = 0
			}
			continue
		}
		if on == 0 {
			first = frame
		}
		if on < leastMsec && on+msec >= leastMsec {
			cut(first)
		}
		on, off = on+msec, 0
	}
	return parts
}

// aid names what carried the player, if it was no mere flight.
func (f Flight) aid(trace *plan.Trace) string {
	states := trace.States[f.TakeOff : f.Landing+1]
	pushed := func(live plan.LiveState) bool { return live.Base != physics.Vec3{} }
	switch {
	case slices.ContainsFunc(states, func(s plan.State) bool { return s.Events.Teleported }):
		return teleport
	case slices.ContainsFunc(states, func(s plan.State) bool { return s.Climbing }):
		return ladder
	case slices.ContainsFunc(states, func(s plan.State) bool { return s.Water >= cs16.WaistDeep }):
		return swim
	case trace.LiveStates != nil && slices.ContainsFunc(trace.LiveStates[f.TakeOff:f.Landing], pushed):
		return push
	case trace.LiveStates != nil && slices.ContainsFunc(trace.LiveStates[max(f.TakeOff-1, 0):f.Landing], func(live plan.LiveState) bool { return live.Events.Pad != nil }):
		return pad
	default:
		return ""
	}
}
