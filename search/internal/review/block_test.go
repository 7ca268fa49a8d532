package review

import (
	"math"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

func TestEdgeAndBlock(t *testing.T) {
	box, none := testkit.Box, math.NaN()
	near, pit := box(-500, -200, -40, 0, 200, 0), box(-900, -900, -64, 900, 900, -40)
	far := func(from, top float32) physics.Box { return box(from, -200, -40, 800, 200, top) }
	for name, c := range map[string]struct {
		// The player jumps from x at 290 units/s, which covers 194 units.
		x     float32
		boxes []physics.Box
		edge  float64
		block int
	}{
		"cleared":             {10, []physics.Box{near, far(210, 0)}, 6, 210},
		"failed":              {-20, []physics.Box{near, far(250, 0)}, 36, 250},
		"rounded up":          {15.5, []physics.Box{near, far(200.5, 0)}, 0.5, 201},
		"narrow":              {0, []physics.Box{near, far(64, 0)}, 16, 64},
		"nearer on one side":  {0, []physics.Box{near, far(220, 0), box(205, 17, -40, 220, 200, 0)}, 16, 205},
		"overhanging a side":  {0, []physics.Box{box(-500, 5, -40, 0, 200, 0), far(200, 0)}, 16, 200},
		"nothing beyond":      {0, []physics.Box{near}, 16, 0},
		"a wall beyond":       {0, []physics.Box{near, far(260, 100)}, 16, 0},
		"a lower floor":       {0, []physics.Box{near, far(180, -10)}, 16, 0},
		"far from the edge":   {-85, []physics.Box{near, far(64, 0)}, none, 0},
		"a plain floor":       {0, []physics.Box{near, far(0, 0)}, none, 0},
		"a pit beside a path": {0, []physics.Box{near, far(200, 0), box(0, -10, -40, 200, 10, 0)}, none, 0},
	} {
		// Each case is played in all four directions.
		for quarters := range 4 {
			turn := func(v physics.Vec3) physics.Vec3 {
				for range quarters {
					v.X, v.Y = -v.Y, v.X
				}
				return v
			}
			p := &plan.Plan{
				Settings: plan.Defaults(plan.CS16), Inputs: slices.Repeat([]physics.Input{{Msec: 10, Jump: true}}, 100),
				Start: plan.Start{Origin: turn(physics.Vec3{X: c.x, Z: cs16.RestHeight}), Velocity: turn(physics.Vec3{X: 290})},
			}
			for _, b := range append(c.boxes, pit) {
				p.Boxes = append(p.Boxes, physics.Box{Min: turn(b.Min), Max: turn(b.Min)}.Include(turn(b.Max)))
			}
			jumps, _, _ := scan(t, p)
			edge := none
			if jumps[0].Edge != nil {
				edge = *jumps[0].Edge
			}
			if jumps[0].Block != c.block || math.IsNaN(edge) != math.IsNaN(c.edge) || math.Abs(edge-c.edge) > 0.001 {
				t.Errorf("%s, turned %d times: edge %v and block %d, want %v and %d", name, quarters, edge, jumps[0].Block, c.edge, c.block)
			}
		}
	}
}
