package results

import (
	"iter"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// When a client's prediction misses, as on a sinking block or after a teleport, the origin that it records glides to the true one
// over easeMsec, and the velocity stays true. Another miss in that time makes it last longer.
const easeMsec, longestEaseMsec = 100, 300

// rounding is more than a file's digits make of a frame's way.
const rounding = 0.06

// uneased puts eased origins back where the velocity says that the player was.
func uneased(frames iter.Seq2[plan.Frame, error]) iter.Seq2[plan.Frame, error] {
	return func(yield func(plan.Frame, error) bool) {
		// held begins with the frame that was yielded last. Those after it may be eased.
		var held []plan.Frame
		release := func(ended bool) bool {
			for len(held) > 1 {
				if !followsVelocity(&held[0], &held[1]) {
					end, known := easeEnd(held)
					if !known && !ended {
						break
					}
					if known {
						mend(held[:end+1], fromBothEnds(held[:end+1]))
					} else {
						mend(held, fromFirst(held))
					}
				}
				if held = slices.Delete(held, 0, 1); !yield(held[0], nil) {
					return false
				}
			}
			return true
		}
		for frame, err := range frames {
			if err != nil {
				yield(frame, err)
				return
			}
			if held = append(held, frame); len(held) == 1 && !yield(frame, nil) || !release(false) {
				return
			}
		}
		release(true)
	}
}

// travel returns how far a frame moves the player, by the velocity that it ends with.
func travel(before, frame *plan.Frame) physics.Vec3 {
	seconds, from, to := float32(frame.Input.Msec)/1000, &before.State, &frame.State
	way, halfFall := to.Velocity.Scale(seconds), frame.Settings.Gravity*seconds*seconds/2
	switch {
	case !to.OnGround:
		way.Z += halfFall
	case !from.OnGround:
		way.Z = from.Velocity.Z*seconds - halfFall
	}
	if from.OnGround && before.Input.Duck && !frame.Input.Duck {
		way.Z += cs16.DuckDrop
	}
	return way
}

// followsVelocity allows for rounding. On the ground it leaves out the height, which steps and slopes change.
func followsVelocity(before, frame *plan.Frame) bool {
	miss := frame.State.Origin.Sub(before.State.Origin).Sub(travel(before, frame))
	if frame.State.OnGround {
		miss.Z = 0
	}
	return miss.Dot(miss) < rounding*rounding
}

// easeEnd returns the frame in which an ease after the first would be over, or 0 if there is none. It returns false if later frames must tell.
func easeEnd(frames []plan.Frame) (end int, known bool) {
	msec := 0
	for i := 1; i+1 < len(frames); i++ {
		switch msec += int(frames[i].Input.Msec); {
		case msec > longestEaseMsec || frames[i].Absent:
			return 0, true
		case msec >= easeMsec && followsVelocity(&frames[i], &frames[i+1]):
			return i, true
		}
	}
	return 0, false
}

// fromBothEnds returns where the player was in some frames, by their velocities. What those do not account for is a
// teleport in the first frame, or else a wall where the velocity changes most.
func fromBothEnds(frames []plan.Frame) []physics.Vec3 {
	const longestFrame = 32
	origins, last := fromFirst(frames), len(frames)-1
	miss, at := frames[last].State.Origin.Sub(origins[last]), 1
	change := func(i int) float64 { return frames[i].State.Velocity.Sub(frames[i-1].State.Velocity).Horizontal() }
	for i := 2; i <= last && miss.Length() < longestFrame; i++ {
		if change(i) > change(at) {
			at = i
		}
	}
	for i, stands := 1, true; i <= last; i++ {
		if miss.Length() < rounding {
			origins[i] = origins[i].AddScaled(float32(i)/float32(last), miss)
			continue
		}
		if i >= at {
			origins[i].X, origins[i].Y = origins[i].X+miss.X, origins[i].Y+miss.Y
		}
		// The floor holds a player level until they leave it, or try to stand up.
		if stands = stands && frames[i].State.OnGround && origins[i].Z == origins[0].Z && miss.Length() < longestFrame; !stands {
			origins[i].Z += miss.Z
		}
	}
	return origins
}

// fromFirst goes by the first origin, for an ease that the recording's end cuts off.
func fromFirst(frames []plan.Frame) []physics.Vec3 {
	origins := []physics.Vec3{frames[0].State.Origin}
	for i := 1; i < len(frames); i++ {
		origins = append(origins, origins[i-1].Add(travel(&frames[i-1], &frames[i])))
	}
	return origins
}

// mend gives the frames after the first some origins, if their own are an ease toward those.
func mend(frames []plan.Frame, origins []physics.Vec3) {
	// An ease makes less than half of its way in the first frame, and has made most of it by the middle. A ride or a wall does not.
	const leastLag, mostLateLag, sameEnd = 0.5, 0.6, 1.5
	last := len(frames) - 1
	if last < 1 {
		return
	}
	// lag is the share of the way from the origin before to the true one that a frame has left.
	lag := func(i int) float32 {
		way, left := origins[i].Sub(frames[i-1].State.Origin), origins[i].Sub(frames[i].State.Origin)
		if way.Horizontal() > sameEnd/4 || frames[i].State.OnGround {
			way.Z, left.Z = 0, 0
		}
		return left.Dot(way) / max(way.Dot(way), 0.01)
	}
	joins := fromFirst(frames)[last].Sub(origins[last]).Horizontal() < sameEnd
	if first := lag(1); first > leastLag && first < 1 && (joins || lag((last+1)/2) < mostLateLag) {
		for i := 1; i <= last; i++ {
			frames[i].State.Origin = origins[i]
		}
	}
}
