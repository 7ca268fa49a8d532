// Package way says what of a run makes its way, so that another can go by the same: where
// it is timed, where it ends or falls, and where it turns back.
package way

import (
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// EndSize is the side of the box that counts as a run's end.
const EndSize = 24

// End returns the place that counts as the end of a run, and whether that is on the ground. On
// each axis that the run was moving along, the place begins at its last origin. So it lies
// inside any goal that the run had just entered.
func End(body *world.Body, states []plan.State) (place objectives.Place, lands bool) {
	// The direction is that of the last frames. A jump's height covers any phase of a hop.
	const lastFrames, leastShare, leastSpeed, jumpHeight = 30, 0.15, 50, 48
	last := states[len(states)-1]
	along := geom.Level(last.Origin.Sub(states[max(len(states)-lastFrames, 0)].Origin)).Unit()
	if last.Velocity.Horizontal() < leastSpeed {
		along = geom.XY{}
	}
	span := func(at, share float32) (low, high float32) {
		switch {
		case share > leastShare:
			return at, at + EndSize
		case share < -leastShare:
			return at - EndSize, at
		default:
			return at - EndSize/2, at + EndSize/2
		}
	}
	place.Min.X, place.Max.X = span(last.Origin.X, along.X)
	place.Min.Y, place.Max.Y = span(last.Origin.Y, along.Y)
	if place.Min.Z, place.Max.Z = last.Origin.Z-jumpHeight, last.Origin.Z+jumpHeight; last.OnGround {
		feet := last.Origin.Z - body.Feet(last.Hull())
		place.Min.Z, place.Max.Z = feet+body.Feet(world.Ducked)-EndSize/2, feet+body.Feet(world.Standing)+body.Clearance+EndSize/2
	}
	return place, last.OnGround
}

// LastFall returns the frame in which a run leaves the ground for a fall that it does not recover from: into
// nothing, or by a teleport back to where it has been, and from there no farther than before.
func LastFall(states []plan.State, w *world.World) (frame int, falls bool) {
	const deepest, harmless = 1 << 16, 128
	last := states[len(states)-1]
	if frame = TakeOff(states); !last.OnGround && states[min(frame, len(states)-1)].Origin.Z-last.Origin.Z > harmless &&
		!w.Sweep(last.Hull(), last.Origin, last.Origin.Sub(physics.Vec3{Z: deepest}), new(world.Hit)) {
		return frame, true
	}
	// Only a run that ends where it has been before can have been sent back for good.
	first := slices.IndexFunc(states, func(s plan.State) bool { return s.Origin.Sub(last.Origin).Length() < harmless })
	for i := first + 1; i < len(states); i++ {
		if states[i].Events.Teleported && states[i-1].Origin.Sub(last.Origin).Length() > harmless {
			return TakeOff(states[:i]), true
		}
	}
	return 0, false
}

// FirstFall is LastFall for a run that cannot react: any teleport back to where it has been ends it, in that frame.
func FirstFall(states []plan.State, w *world.World) (frame int, falls bool) {
	been, from := geom.NewCorridor(), 0
	for i := 1; i < len(states); i++ {
		if !states[i].Events.Teleported {
			continue
		}
		for ; from < i; from++ {
			been.Add(states[from].Origin)
		}
		if been.Contains(states[i].Origin) {
			return i, true
		}
	}
	return LastFall(states, w)
}

// TakeOff returns the first frame of the flight that some states end in.
func TakeOff(states []plan.State) int {
	frame := len(states)
	for frame > 0 && !states[frame-1].OnGround {
		frame--
	}
	return frame
}

// Around returns the place that counts as passing a point where a run turns back.
func Around(point physics.Vec3) objectives.Place {
	const radius = 64
	return objectives.Place{Box: physics.Box{Min: point, Max: point}, Radius: radius}
}

// mostTurns limits Turns, since each costs a search a guide of its own.
const mostTurns = 16

// Turns returns the frames in which a run is farthest out on a detour: one that leads
// well away and back into sight. A fall or a teleport back is a mistake, and no detour.
func Turns(states []plan.State, w *world.World) (frames []int) {
	const stride, near, far, sameFloor, fall = 10, 2 * geom.CorridorReach, 1.5, 72, 128
	// longest keeps the work in proportion to the run. It is a minute of usual frames.
	const longest = 6000
	var origins []physics.Vec3
	var leapt []bool
	for j := 0; j < len(states); j += stride {
		origins, leapt = append(origins, states[j].Origin), append(leapt, leaps(states[max(j-stride, 0):j+1]))
	}
	for i := 0; i < len(states) && len(frames) < mostTurns; i += stride {
		from, out, reach, top := states[i].Origin, i, float32(0), states[i].Origin.Z
		for j := i + stride; j < min(len(states), i+longest); j += stride {
			at := origins[j/stride]
			if top = max(top, at.Z); at.Z < top-fall || leapt[j/stride] {
				break
			}
			distance := at.Sub(from).Length()
			if distance > reach {
				out, reach = j, distance
			}
			if distance < near && reach > far*distance+geom.CorridorReach && geom.Abs(at.Z-from.Z) < sameFloor && !w.Sweep(world.Point, from, at, new(world.Hit)) {
				frames, i = append(frames, out), out
				break
			}
		}
	}
	return frames
}

// leaps reports whether a teleport lies among some states. A recording shows it only by the distance.
func leaps(states []plan.State) bool {
	const longestFrame = 128
	for i := 1; i < len(states); i++ {
		if states[i].Events.Teleported || states[i].Origin.Sub(states[i-1].Origin).Length() > longestFrame {
			return true
		}
	}
	return false
}
