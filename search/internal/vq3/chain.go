package vq3

import (
	"context"

	"github.com/hopsolve/hopsolve/search/internal/crew"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// Chain is a run of jumps on a flat floor, from the origin along +X.
type Chain struct {
	Setup
	Speed float32
	// One of Hops and Frames gives the length.
	Hops, Frames int
	// MaxFOG limits each stay on the ground, the jump included. With Frames it
	// may be 0, for no limit.
	MaxFOG int
	// FOGs, if set, fixes the length of each hop's stay.
	FOGs []int
}

// Validate reports a chain that cannot be played, or has more than mostFrames.
func (c Chain) Validate(mostFrames int) error {
	if err := c.Setup.Validate(); err != nil {
		return err
	}
	return c.validateCourse(c.course(), mostFrames)
}

// longestStay returns the most FOG before a hop, which counts from 0.
func (c Chain) longestStay(hop int) int {
	if c.FOGs != nil {
		return c.FOGs[hop]
	}
	return c.MaxFOG
}

func (c Chain) course() course {
	frames := c.Frames + c.Hops*c.hop(0).frames
	for hop := range c.Hops {
		frames += c.longestStay(hop) - 1
	}
	return course{float64(c.Speed), frames}
}

// Search finds the best chain. A stay on the ground is strafed too, which is
// all that a circle jump is.
func (c Chain) Search(ctx context.Context, team crew.Crew) Found {
	length, boxes := c.course().frames, []physics.Box{c.floor(c.course())}
	start := plan.Start{Origin: physics.Vec3{Z: q3.RestHeight}, Velocity: physics.Vec3{X: c.Speed}}
	run := c.newRun(team, boxes, length)
	run.Start(runner{Player: q3.Player{Origin: start.Origin, Velocity: start.Velocity, OnGround: true}})
	team.Meter.Expect(length)

	alive, rest := true, remainder{objective: c.Objective}
	for rest.frames = c.Frames - 1; alive && rest.frames >= 0; rest.frames-- {
		alive = run.play(ctx, framePolicy{walk: true, jump: true, maxFOG: int32(c.MaxFOG), rest: rest})
	}
	rest.frames = c.hop(0).frames
	for hop, later := range c.laterDistances() {
		rest.later = later
		for fog := 1; alive && fog < c.longestStay(hop); fog++ {
			alive = run.play(ctx, framePolicy{walk: true, wait: c.FOGs == nil, rest: rest})
		}
		alive = alive && run.hop(ctx, rest, nil)
	}
	found := Found{Simulated: run.simulated()}
	if alive {
		inputs, _ := run.inputs(run.Best())
		found.Plan = c.plan(boxes, start, inputs)
	}
	return found
}
