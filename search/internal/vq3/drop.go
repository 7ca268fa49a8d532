package vq3

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/search/internal/crew"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// Drop is a fall that overbounces, from a ledge that ends at x = 0 to a floor
// at z = 0.
type Drop struct {
	Setup
	Height float32
	// Rest is the height of the player's origin on the ledge.
	Rest float32
	// Jump says that the ledge is left by a jump, and not by walking off.
	Jump bool
	// Hops is the number of strafe jumps on the ledge, after the run-up.
	Hops int
	// Frames is the length of the fall, and Impact the speed that it ends at.
	Frames int
	Impact float64
}

const (
	// brink is the last X at which a player stands on the ledge, less a margin
	// for rounding.
	brink = q3.HalfWidth - 2*objectives.EdgeMargin
	// runUpMsec is enough for a circle on the ground to reach its top speed.
	runUpMsec   = 600
	leastRunUp  = 12
	ledgeLength = 1024
)

func (d Drop) runUp() int { return max(runUpMsec/int(d.Msec), leastRunUp) }

// lastFlight returns how many frames of the jump after the bounce are played.
func (d Drop) lastFlight() int {
	if d.Objective == objectives.Distance {
		return d.hop(0).frames
	}
	return 1
}

func (d Drop) course() course {
	return course{d.Impact, d.runUp() + d.Hops*d.hop(0).frames + d.Frames + d.lastFlight() + 2}
}

// Validate reports a drop whose plan would be too large. Its rules must be valid.
func (d Drop) Validate(mostFrames int) error { return d.validateCourse(d.course(), mostFrames) }

// Search finds the best input from rest on the ledge. A plan for speed ends
// with the jump after the bounce, one for distance with that jump's landing,
// and one for height at the top of the bounce.
func (d Drop) Search(ctx context.Context, team crew.Crew) Found {
	if d.Objective == objectives.Height {
		return d.climb()
	}
	length, floor := d.course().frames, d.floor(d.course())
	team.Meter.Expect(length)

	// The run-up is searched on open ground, and then moved to end at the brink.
	approach := d.newRun(team, []physics.Box{floor}, length)
	approach.Start(runner{Player: q3.Player{Origin: physics.Vec3{Z: q3.RestHeight}, OnGround: true}})
	forward, alive := func(r runner) bool { return r.Velocity.X >= 0 }, true
	fastest := framePolicy{walk: true, keep: forward, rest: remainder{objective: objectives.Speed}}
	for range d.runUp() {
		alive = alive && approach.play(ctx, fastest)
	}
	for range d.Hops {
		alive = alive && approach.hop(ctx, fastest.rest, forward)
	}
	if !alive {
		return Found{Simulated: approach.simulated()}
	}
	var starts []runner
	longest := float32(0)
	for _, c := range approach.Candidates() {
		longest = max(longest, float32(c.State.Origin.Horizontal()))
		c.State.Origin = physics.Vec3{X: brink, Z: d.Rest}
		starts = append(starts, c.State)
	}
	boxes := d.world(floor, longest)
	fall := d.newRun(team, boxes, length)
	fall.Start(starts...)
	alive = d.bounce(ctx, fall)
	found := Found{Simulated: approach.simulated() + fall.simulated()}
	if alive {
		last, start := fall.inputs(fall.Best())
		first, _ := approach.inputs(&approach.Candidates()[start])
		found.Plan = d.plan(boxes, d.startOf(boxes, first, approach.Candidates()[start].State.Origin), append(first, last...))
	}
	return found
}

// world returns the floor and a ledge with room for a run-up.
func (d Drop) world(floor physics.Box, runUp float32) []physics.Box {
	if d.Height == 0 {
		return []physics.Box{floor}
	}
	length := ledgeLength * float32(math.Ceil(float64(runUp)/ledgeLength+0.25))
	return []physics.Box{floor, {Min: physics.Vec3{X: -length, Y: -length}, Max: physics.Vec3{Y: length, Z: d.Height}}}
}

// bounce plays from the brink to the end of the plan.
func (d Drop) bounce(ctx context.Context, run *run) bool {
	flight := d.lastFlight()
	flying := func(r runner) bool { return !r.OnGround }
	inWindow := func(r runner) bool { return r.OnGround && r.Velocity.Z < 0 && r.Origin.Z < q3.RestHeight+1 }
	rest := remainder{objective: d.Objective, frames: d.Frames, later: d.newLaterDistance(d.course(), func(speed float64) float64 {
		way, _ := d.cruise(math.Hypot(speed, d.Impact), flight)
		return way
	})}
	if !d.Jump && !run.play(ctx, framePolicy{walk: true, walkOff: true, keep: flying, rest: rest}) {
		return false
	}
	for frame := 1; frame <= d.Frames; frame++ {
		t := framePolicy{jump: true, keep: flying, rest: rest.after(frame)}
		if frame == d.Frames {
			t.keep = inWindow
		}
		if !run.play(ctx, t) {
			return false
		}
	}
	rest = remainder{objective: d.Objective, frames: flight}
	// The residue of the bounce can lift the player out of the window for a moment.
	level := func(r runner) bool { return float64(r.Velocity.Z) <= r.Velocity.Horizontal() }
	if !run.play(ctx, framePolicy{walk: true, walkOff: true, keep: level, rest: rest}) || !run.land(ctx, rest, nil) {
		return false
	}
	if d.Objective == objectives.Speed {
		return run.play(ctx, framePolicy{jump: true, rest: rest})
	}
	return run.hop(ctx, rest, nil)
}

// startOf returns the start from which a run-up that moves the player by about
// this much ends at the brink. Rounding depends on where it is played.
func (d Drop) startOf(boxes []physics.Box, runUp []physics.Input, moved physics.Vec3) plan.Start {
	origin := physics.Vec3{X: brink - moved.X, Z: d.Rest}
	sim, p := q3.NewSim(d.Settings, q3.NewWorld(boxes)), q3.Player{Origin: origin}
	for _, in := range runUp {
		sim.Step(&p, in)
	}
	origin.X += brink - p.Origin.X
	return plan.Start{Origin: origin}
}
