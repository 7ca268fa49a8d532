package vq3

import (
	"context"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// Chain is a run of jumps on a flat floor, from the origin along +X.
type Chain struct {
	Rules
	Speed float32
	// One of Hops and Frames gives the length.
	Hops, Frames int
	// MaxFOG limits each stay on the ground, the jump included. With Frames it
	// may be 0, for no limit.
	MaxFOG int
}

// Length returns about how many frames the longest such chain has.
func (c Chain) Length() int {
	if c.Hops == 0 {
		return c.Frames
	}
	return c.Hops * (c.MaxFOG - 1 + c.hop(0).frames)
}

// Search finds the best chain. A stay on the ground is strafed too, which is
// all that a circle jump is.
func (c Chain) Search(ctx context.Context, budget Budget) Found {
	length := c.Length()
	boxes := []physics.Box{c.floor(float64(c.Speed), length)}
	start := plan.Start{Origin: physics.Vec3{Z: q3.RestHeight}, Velocity: physics.Vec3{X: c.Speed}}
	run := c.newRun(budget, boxes, length)
	run.Start(runner{Player: q3.Player{Origin: start.Origin, Velocity: start.Velocity, OnGround: true}})
	budget.Meter.Expect(length)

	alive, view := true, outlook{objective: c.Objective}
	for view.frames = c.Frames - 1; alive && view.frames >= 0; view.frames-- {
		alive = run.play(ctx, turn{walk: true, jump: true, maxFOG: int32(c.MaxFOG), view: view})
	}
	for hops, flight := c.Hops, c.hop(0).frames; alive && hops > 0; hops-- {
		view.frames = hops * flight
		for fog := 1; alive && fog < c.MaxFOG; fog++ {
			alive = run.play(ctx, turn{walk: true, wait: true, view: view})
		}
		alive = alive && run.hop(ctx, view, nil)
	}
	found := Found{Simulated: run.simulated()}
	if alive {
		inputs, _ := run.inputs(run.Best())
		found.Plan = c.plan(boxes, start, inputs)
	}
	return found
}
