package search

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/platform"
)

// highJumpGap is level, over a pit far too deep to spare it edge friction.
var highJumpGap = platform.Gap{Across: flat.Direction{X: 1}, Pit: 512}

// TakeOff is a high jump with that many frames of edge friction.
type TakeOff struct {
	EdgeFrictionFrames int     `json:"edge_friction_frames"`
	Edge               float64 `json:"edge"`
	Prestrafe          float64 `json:"prestrafe"`
	Distance           float64 `json:"distance"`
	Block              float64 `json:"block"`
}

func (r Rules) highJumpOntoBlock(solver *flat.Solver) *gapSearch {
	return GapOptions{}.newSearch(r, objectives.HighJump, solver)
}

// takeOffs finds the widest block for each number of frames of edge friction.
// As a rule the longest high jump has none: it leaves early, and wastes the overhang.
func (r Rules) takeOffs(ctx context.Context, solver *flat.Solver) []TakeOff {
	s := r.highJumpOntoBlock(solver)
	s.everyWay = true
	tries, _ := s.search(ctx, solver, s.recipes(ctx), s.judge)
	if len(tries) == 0 {
		return nil
	}
	perfect(ctx, solver, tries, s.judge)
	var list []TakeOff
	for _, t := range tries {
		stats := measureLast(t.trace)
		row := TakeOff{Edge: s.platforms.Cross(t.script, t.steered).Edge(), Prestrafe: stats.Prestrafe, Distance: stats.Distance, Block: t.value}
		for _, state := range t.trace.States {
			if state.Events.AtEdge {
				row.EdgeFrictionFrames++
			}
		}
		if !slices.ContainsFunc(list, func(other TakeOff) bool { return other.EdgeFrictionFrames == row.EdgeFrictionFrames }) {
			list = append(list, row)
		}
	}
	return list
}
