package splits

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// grid finds the frames of a track that begin near a point.
type grid map[cell][]int

type cell [3]int32

// reach is how far from a point a grid looks on each axis.
const reach = 96

func cellOf(p physics.Vec3) (c cell) {
	for axis := range c {
		c[axis] = int32(math.Floor(float64(p.Axis(axis)) / (2 * reach)))
	}
	return c
}

func (t *track) index(holds func(frame int) bool) grid {
	g := grid{}
	for frame := range t.frames() {
		if c := cellOf(t.at[frame]); holds(frame) {
			g[c] = append(g[c], frame)
		}
	}
	return g
}

// near visits them. Where a run has been very often it keeps to the passes nearest to some frame, so that the work has a limit.
func (g grid) near(p physics.Vec3, about int, visit func(frame int)) {
	const most = 400
	corner := cellOf(p.Sub(physics.Vec3{X: reach, Y: reach, Z: reach}))
	for n := range int32(8) {
		frames := g[cell{corner[0] + n&1, corner[1] + n>>1&1, corner[2] + n>>2}]
		middle, _ := slices.BinarySearch(frames, about)
		for _, frame := range frames[max(middle-most, 0):min(middle+most, len(frames))] {
			visit(frame)
		}
	}
}

// leastFall is deeper than a jump can climb back.
const leastFall = 66

// markFalls finds each teleport or drop after which the run comes back to where it left the ground. All from there to there is lost.
func (t *track) markFalls() {
	moving := t.index(func(frame int) bool { return t.length[frame+1] > t.length[frame] })
	left := 0
	for frame := 0; frame < t.frames(); frame++ {
		s := t.state(frame)
		lands := s.OnGround || isHeld(s)
		if s.Events.Teleported || lands && t.at[frame+1].Z < t.at[left].Z-leastFall {
			if back := t.returnTo(moving, left, frame+1); back > 0 {
				for frame = left; frame < back; frame++ {
					t.paces[frame].fallen = true
				}
				frame, lands = back-1, true
			}
		}
		if lands || s.Events.Teleported {
			left = frame + 1
		}
	}
}

// returnTo returns the first moment, from some moment on, at which the run passes the place of an earlier one. It
// returns 0 if there is none, or if a button is pressed on the way, which makes that an errand.
func (t *track) returnTo(moving grid, earlier, from int) (back int) {
	const below, above = 24, 64
	distance := func(moment int) float32 { return geom.Level(t.at[moment].Sub(t.at[earlier])).Length() }
	moving.near(t.at[earlier], from, func(frame int) {
		if rise := t.at[frame].Z - t.at[earlier].Z; frame >= from && (back == 0 || frame < back) && distance(frame) < reach && rise > -below && rise < above {
			back = frame
		}
	})
	for back > 0 && back < t.frames() && !t.state(back).Events.Teleported && distance(back+1) <= distance(back) {
		back++
	}
	for frame := earlier; frame < back && t.LiveStates != nil; frame++ {
		if events := &t.LiveStates[t.Start+1+frame].Events; events.Used != nil && events.Timer == nil {
			return 0
		}
	}
	return back
}
