// Package vq3 searches Quake 3 input on the shared beam: circle jumps and
// strafe-jump chains, and the ways into an overbounce.
//
// Snapping makes a frame's gain a step function of the wish direction, so a
// candidate has one child for each whole velocity worth reaching. The beam
// keeps the best candidate of every heading, because the heading decides which
// steps come next.
package vq3

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/crew"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/snap"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Setup is the game that is played and what is asked of it.
type Setup struct {
	Settings q3.Settings
	Msec     uint16
	// Strafes limits the strafes of each flight. Zero means no limit.
	Strafes   int
	Objective objectives.Objective
}

// Found is a search's best plan, which is nil if it found none.
type Found struct {
	Plan      *plan.Plan
	Simulated int64
}

// maxOverclip keeps what a landing leaves below the speed that lifts off again.
const maxOverclip = 1.01

// Validate reports rules under which a player cannot hop.
func (r Setup) Validate() error {
	err := r.ValidateJump()
	if err == nil && r.Settings.Rules == q3.DefragCPM && r.hop(0).frames*int(r.Msec) < q3.DoubleJumpMsec {
		return fault.BadInput("at g_gravity %v every jump of CPM after the first is a double jump, which only route plans", r.Settings.Gravity)
	}
	return err
}

// ValidateJump is Validate for a search whose jumps may differ in height.
func (r Setup) ValidateJump() error {
	switch {
	case r.Msec > q3.MaxPiece:
		return fault.BadInput("msec must be at most %d for a q3 search, not %d: the game cuts a longer frame into pieces", q3.MaxPiece, r.Msec)
	case r.Settings.Overclip > maxOverclip:
		return fault.BadInput("overclip must be at most %v for a search, not %v: above that every landing bounces", maxOverclip, r.Settings.Overclip)
	}
	switch frames := r.hop(0).frames; {
	case frames > maxHopFrames:
		return fault.BadInput("at g_gravity %v and %d ms a jump does not land within %d frames", r.Settings.Gravity, r.Msec, maxHopFrames)
	case frames < 2:
		return fault.BadInput("at g_gravity %v and %d ms a jump does not leave the ground", r.Settings.Gravity, r.Msec)
	}
	return nil
}

const maxHopFrames = 20_000

// hop is a jump on a level floor. Steering has no part in it.
type hop struct {
	// frames counts from the jump to the landing, both included.
	frames int
	// impact is the most that the landing frame falls at, and left is the
	// vertical velocity after it.
	impact, left float32
}

// hop plays a jump from this far above the resting height.
func (r Setup) hop(offset float32) hop { return r.hopRising(offset, 0) }

// hopRising is hop for a player who is rising already, which CPM adds to the jump.
func (r Setup) hopRising(offset, rising float32) hop {
	sim := q3.NewSim(r.Settings, q3.NewWorld([]physics.Box{plan.Floor(0)}))
	p := q3.Player{Origin: physics.Vec3{Z: q3.RestHeight + offset}, Velocity: physics.Vec3{Z: r.Settings.Rise(rising, false)}}
	var h hop
	for !p.OnGround && h.frames <= maxHopFrames {
		h.impact = r.Settings.Gravity*r.Settings.Seconds(r.Msec) + 1 - p.Velocity.Z
		sim.Step(&p, physics.Input{Msec: r.Msec})
		h.frames++
	}
	h.left = p.Velocity.Z
	return h
}

// HopsEndAtRest reports whether a jump on a level floor lands as usual, and not
// in the window of an overbounce.
func (r Setup) HopsEndAtRest() bool { return r.hop(0).left >= 0 }

func (r Setup) seconds() float64 { return float64(r.Settings.Seconds(r.Msec)) }

// course is the extent of a plan: its first speed and about how many frames.
type course struct {
	speed  float64
	frames int
}

// floor returns a floor that no plan on the course can leave.
func (r Setup) floor(c course) physics.Box {
	impact, way := float64(r.hop(q3.GroundReach).impact), 0.0
	for range c.frames {
		c.speed = max(r.afterFlight(c.speed, 1), r.afterWalk(c.speed, impact))
		way += c.speed * r.seconds()
	}
	return plan.Floor(way)
}

// validateCourse reports a plan that would be too long, or too large for a tape.
func (r Setup) validateCourse(c course, mostFrames int) error {
	switch {
	case c.frames > mostFrames:
		return fault.BadInput("the plan would have up to %d frames, and the limit is %d: use fewer hops, or raise msec or g_gravity", c.frames, mostFrames)
	case r.floor(c).Max.X > plan.MaxCoordinate:
		return fault.BadInput("the plan could run past the largest coordinate, %d: make it shorter or slower", plan.MaxCoordinate)
	}
	return nil
}

func (r Setup) plan(boxes []physics.Box, start plan.Start, inputs []physics.Input) *plan.Plan {
	settings := plan.Defaults(plan.Q3)
	settings.Q3 = r.Settings
	return &plan.Plan{Settings: settings, Boxes: boxes, Start: start, Inputs: inputs}
}

// run is one beam, and the turn that its steppers play next.
type run struct {
	*beam.Beam[runner]
	policy   framePolicy
	steppers []*stepper
	width    int
	meter    *crew.Meter
}

// Limits of the work at effort 1, which takes about a second.
const (
	candidateFrames = 600_000
	leastWidth      = 128
	mostWidth       = 3000
)

// Of the cells that a width allows for, keptShare survive, as the rest are too far behind to
// matter. A beam of up to keptWhole has too few headings to spare any.
const (
	keptShare = 0.55
	keptWhole = 512
)

// newRun shares the work over a plan of about this many frames.
func (r Setup) newRun(team crew.Crew, boxes []physics.Box, frames int) *run {
	run := &run{width: max(min(candidateFrames/frames, mostWidth), leastWidth) * team.Effort, meter: team.Meter}
	hands := objectives.Profile{Name: objectives.TAS, Strafes: r.Strafes}.Hands(r.Settings.Speed)
	world, thrusts, band := q3.NewWorld(boxes), snap.NewThrusts(r.Settings, r.Msec), r.band(run.width, frames)
	run.width = max(int(float64(run.width)*keptShare), min(run.width, keptWhole))
	// A frame falls by its speed, and by less than its gravity more.
	top := slices.MaxFunc(boxes, func(a, b physics.Box) int { return cmp.Compare(a.Max.Z, b.Max.Z) }).Max.Z
	seconds := r.Settings.Seconds(r.Msec)
	sky := top + q3.RestHeight + q3.GroundReach + 1 + r.Settings.Gravity*seconds*seconds
	steppers := make([]beam.Stepper[runner], team.Workers)
	for i := range steppers {
		s := &stepper{Setup: r, sim: q3.NewSim(r.Settings, world), hands: hands, thrusts: thrusts, policy: &run.policy, band: band, sky: sky, seconds: seconds}
		steppers[i], run.steppers = s, append(run.steppers, s)
	}
	run.Beam = beam.New(steppers...)
	return run
}

// play advances by a frame, and reports false if no candidate can.
func (r *run) play(ctx context.Context, t framePolicy) bool {
	r.policy = t
	width := r.width
	if t.walk && t.wait {
		// Those who walk on and those who have stopped each need every heading.
		width *= 2
	}
	if ctx.Err() != nil && t.keep == nil {
		// Any candidate can finish the plan, and a long one must end promptly.
		width = 2
	}
	return beam.Run(ctx, r, r.Frame()+1, width, r.meter)
}

// Advance also settles the survivors.
func (r *run) Advance(width int) bool {
	alive, survivors := r.Beam.Advance(width), r.Candidates()
	shares := min(len(r.steppers), 1+len(survivors)/leastToSettle)
	pool.Run(shares, shares, func(_, i int) { r.steppers[i].settle(survivors[i*len(survivors)/shares : (i+1)*len(survivors)/shares]) })
	return alive
}

// leastToSettle is the fewest survivors worth waking a worker for.
const leastToSettle = 1024

// hop jumps and lands. The view is that from before the jump.
func (r *run) hop(ctx context.Context, rest remainder, keep func(runner) bool) bool {
	return r.play(ctx, framePolicy{jump: true, keep: keep, rest: rest.after(1)}) && r.land(ctx, rest.after(1), keep)
}

// land flies until every candidate is on the ground.
func (r *run) land(ctx context.Context, rest remainder, keep func(runner) bool) bool {
	flying := func(c beam.Candidate[runner]) bool { return !c.State.OnGround }
	for frame := 1; slices.ContainsFunc(r.Candidates(), flying); frame++ {
		if !r.play(ctx, framePolicy{wait: true, keep: keep, rest: rest.after(frame)}) {
			return false
		}
	}
	return true
}

// inputs returns the frames that a candidate played, and its start.
func (r *run) inputs(c *beam.Candidate[runner]) (inputs []physics.Input, start int) {
	inputs, start = r.Inputs(c)
	return slices.DeleteFunc(inputs, func(in physics.Input) bool { return in.Msec == 0 }), start
}

func (r *run) simulated() (frames int64) {
	for _, s := range r.steppers {
		frames += s.simulated
	}
	return frames
}
