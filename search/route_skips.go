package search

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Skip is what a route leaves out, at the jump that comes nearest to it.
type Skip struct {
	// Jump indexes the result's Jumps.
	Jump int `json:"jump"`
	// Blocks are the middles of the tops of bhop blocks that it never stands on.
	Blocks []physics.Vec3 `json:"blocks,omitempty"`
	// Stages are the places that teleports send a player to, and that it never comes near.
	Stages []physics.Vec3 `json:"stages,omitempty"`
}

// blockReach is the farthest that the middle of a block lies from the one before, or from a way that could use it.
const blockReach = 300

// skips returns those that matter, in the order of the jumps that land from a frame on.
func (c *Course) skips(trace *plan.Trace, jumps []objectives.RouteJump, firstFrame int) []Skip {
	// Every fast run leaves out a block here and there. One alone matters only among few.
	const fewBlocks = 8
	var at []Skip
	for i, jump := range jumps {
		if jump.LandingFrame >= firstFrame {
			at = append(at, Skip{Jump: i})
		}
	}
	if at == nil {
		return nil
	}
	nearest := func(p physics.Vec3) (best *Skip, least float32) {
		least = math.MaxFloat32
		for i := range at {
			jump := &jumps[at[i].Jump]
			if distance := jump.From.Add(jump.To).Scale(0.5).Sub(p).Length(); distance < least {
				best, least = &at[i], distance
			}
		}
		return best, least
	}
	blocks := objectives.BhopBlocksOf(trace.Plan)
	var far []physics.Vec3
	for _, top := range untouched(trace, blocks) {
		if skip, distance := nearest(top); distance < blockReach {
			skip.Blocks = append(skip.Blocks, top)
		} else {
			far = append(far, top)
		}
	}
	// A route that is only a part of its map skips only what lies close to it.
	if c.timed() || c.Map == nil {
		followRows(at, far)
	}
	if c.timed() {
		for _, stage := range c.skippedStages(trace) {
			skip, _ := nearest(stage)
			skip.Stages = append(skip.Stages, stage)
		}
	}
	return slices.DeleteFunc(at, func(s Skip) bool {
		return s.Stages == nil && (s.Blocks == nil || len(s.Blocks) == 1 && len(blocks) > fewBlocks)
	})
}

// untouched returns the middles of the tops of the blocks that the player never stands on.
func untouched(trace *plan.Trace, blocks []physics.Box) (tops []physics.Vec3) {
	for _, block := range blocks {
		if !slices.ContainsFunc(trace.States, func(s plan.State) bool { return objectives.StandsOn(&s, block) }) {
			top := block.Centre()
			top.Z = block.Max.Z
			tops = append(tops, top)
		}
	}
	return tops
}

// followRows adds to each skip the far blocks that its own lead on to. The rest are no part of this way.
func followRows(skips []Skip, far []physics.Vec3) {
	for i := range skips {
		s := &skips[i]
		for k := 0; k < len(s.Blocks); k++ {
			var left []physics.Vec3
			for _, top := range far {
				if top.Sub(s.Blocks[k]).Length() < blockReach {
					s.Blocks = append(s.Blocks, top)
				} else {
					left = append(left, top)
				}
			}
			far = left
		}
	}
}

// skippedStages returns, once each, the teleports' destinations that neither the run nor a spawn is near.
// One with no teleport near it is left out: a room that cannot be failed or left is a prize or a jail.
func (c *Course) skippedStages(trace *plan.Trace) (stages []physics.Vec3) {
	const near, stageSize = 512, 1024
	teleports := c.features(world.Teleport)
	for _, f := range teleports {
		if f.Destination == nil || slices.Contains(stages, *f.Destination) {
			continue
		}
		to := *f.Destination
		seen := slices.ContainsFunc(c.level().Spawns, func(spawn physics.Vec3) bool { return spawn.Sub(to).Length() < near }) ||
			slices.ContainsFunc(trace.States, func(s plan.State) bool { return s.Origin.Sub(to).Length() < near })
		if !seen && slices.ContainsFunc(teleports, func(t *world.Feature) bool { return t.Bounds.Nearest(to).Sub(to).Length() < stageSize }) {
			stages = append(stages, to)
		}
	}
	return stages
}
