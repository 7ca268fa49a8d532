package search

import (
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

// skips returns them in the order of the jumps. A route that is only a part of its map
// skips only what lies close to it.
func (c *Course) skips(trace *plan.Trace, jumps []objectives.RouteJump) []Skip {
	const stageRadius, closeBy = 256, 200
	at := make([]Skip, len(jumps))
	nearest := func(p physics.Vec3) (*Skip, bool) {
		distance := func(j objectives.RouteJump) float32 { return j.From.Add(j.To).Scale(0.5).Sub(p).Length() }
		best := 0
		for i := range jumps {
			if distance(jumps[i]) < distance(jumps[best]) {
				best = i
			}
		}
		return &at[best], c.timed() || c.Map == nil || distance(jumps[best]) < closeBy
	}
	if len(jumps) == 0 {
		return nil
	}
	for _, block := range c.bhopBlocks() {
		top, on := block.Centre(), block.Widen(world.Standing.HalfSize().Add(physics.Vec3{Z: 1}))
		if top.Z = block.Max.Z; slices.ContainsFunc(trace.States, func(s plan.State) bool { return s.OnGround && on.Contains(s.Origin) }) {
			continue
		}
		if skip, counts := nearest(top); counts {
			skip.Blocks = append(skip.Blocks, top)
		}
	}
	for _, stage := range c.stages() {
		if c.timed() && !slices.ContainsFunc(trace.States, func(s plan.State) bool { return s.Origin.Sub(stage).Length() < stageRadius }) {
			skip, _ := nearest(stage)
			skip.Stages = append(skip.Stages, stage)
		}
	}
	for i := range at {
		at[i].Jump = i
	}
	return slices.DeleteFunc(at, func(s Skip) bool { return s.Blocks == nil && s.Stages == nil })
}

func (c *Course) bhopBlocks() []physics.Box {
	blocks := c.boxes(BhopBlock)
	for _, f := range c.features(world.Block) {
		blocks = append(blocks, f.Bounds)
	}
	return blocks
}

// stages returns each teleport's destination once, apart from those by a spawn.
func (c *Course) stages() (stages []physics.Vec3) {
	const bySpawn = 512
	for _, f := range c.features(world.Teleport) {
		if to := f.Destination; to != nil && !slices.Contains(stages, *to) &&
			!slices.ContainsFunc(c.level().Spawns, func(spawn physics.Vec3) bool { return spawn.Sub(*to).Length() < bySpawn }) {
			stages = append(stages, *to)
		}
	}
	return stages
}
