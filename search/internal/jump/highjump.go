package jump

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/jump/platform"
)

// highJumpGap is level, over a pit far too deep to spare it edge friction.
var highJumpGap = platform.Gap{Across: flat.Direction{X: 1}, Pit: 512}

// TakeOff is a high jump onto a block, whose width is the trial's value.
type TakeOff struct {
	*steer.Trial
	EdgeFrictionFrames int
	// Edge is how far the hull's back is from the edge at the take-off.
	Edge float64
}

// TakeOffs finds the widest block for each number of frames of edge friction.
// As a rule the longest high jump has none: it leaves early, and wastes the overhang.
func TakeOffs(ctx context.Context, rules flat.Conditions, solver *steer.Solver) (list []TakeOff) {
	s := Gap{}.Search(rules, objectives.HighJump)
	s.everyWay = true
	trials, _ := s.search(ctx, solver, s.recipes(ctx), s.evaluate)
	if len(trials) == 0 {
		return nil
	}
	solver.RefineJump(ctx, trials, s.evaluate)
	for _, t := range trials {
		way := TakeOff{Trial: t, Edge: s.platforms.Cross(t.Script, t.Steered).Edge()}
		for _, state := range t.Trace.States {
			if state.Events.AtEdge {
				way.EdgeFrictionFrames++
			}
		}
		if !slices.ContainsFunc(list, func(other TakeOff) bool { return other.EdgeFrictionFrames == way.EdgeFrictionFrames }) {
			list = append(list, way)
		}
	}
	return list
}
