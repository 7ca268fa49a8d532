package route

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// launch returns the nodes from which the clock runs. With a timer they are the best
// ways through its start, since time before that is free.
func (s *searcher) launch(ctx context.Context) []*node {
	start := s.root(s.chart.start)
	if !s.timed() {
		return []*node{start}
	}
	for _, w := range s.workers {
		w.runUp = true
	}
	var launches []*node
	for _, root := range append(s.runUpStarts(), start) {
		launches = append(launches, s.runUp(ctx, root)...)
	}
	for _, w := range s.workers {
		w.runUp = false
	}
	if launches == nil {
		return []*node{start}
	}
	slices.SortStableFunc(launches, func(a, b *node) int { return cmp.Compare(s.worth(s.rate(b)), s.worth(s.rate(a))) })
	return launches[:min(len(launches), tuned.FirstWidth)]
}

// worth is a launch's score, less a little for the length of its run-up.
func (s *searcher) worth(launch rated) float64 {
	return launch.Score - tuned.RunUpCost*float64(float32(launch.Started)*s.chart.rules.Tau)
}

// runUpStarts returns some nodes from which it is a plain walk to the start button:
// in each direction the farthest, and one about half as far.
func (s *searcher) runUpStarts() (roots []*node) {
	const directions = tuned.RunUps / 2
	guide, centre := s.chart.guides[0], s.Checkpoints[0].Place.Centre()
	var chosen [2 * directions]struct {
		at       physics.Vec3
		distance float32
	}
	for _, at := range s.chart.field.Floors(centre, tuned.RunUpReach) {
		away := geom.Level(at.Sub(centre))
		slot := 2 * (int(away.Angle()) * directions / physics.FullTurn)
		if away.Length() > tuned.RunUpReach/2 {
			slot++
		}
		if away.Length() > chosen[slot].distance && isWalk(guide, at) {
			chosen[slot].at, chosen[slot].distance = at, away.Length()
		}
	}
	for _, c := range chosen {
		origin := c.at.Add(physics.Vec3{Z: cs16.DuckDrop + world.Clearance})
		if c.distance == 0 || s.chart.rules.Game.Level.World().Inside(world.Standing, origin) {
			continue
		}
		if root := s.root(plan.Start{Origin: origin}); root != nil && root.OnGround {
			roots = append(roots, root)
		}
	}
	return roots
}

// isWalk reports whether a guide's way from a point is short, and stays on about one level.
func isWalk(guide *terrain.Guide, from physics.Vec3) bool {
	const mostRise = 64
	ahead, known := guide.Look(from)
	if !known {
		return false
	}
	length := float32(0)
	for step := range guide.Steps(ahead) {
		length += step.To.Sub(step.From).Length()
		if step.Kind != terrain.Walk || geom.Abs(step.To.Z-from.Z) > mostRise || length > 2*tuned.RunUpReach {
			return false
		}
	}
	return true
}

// runUp returns the best stops just after the timer's start that a narrow beam finds from a root.
func (s *searcher) runUp(ctx context.Context, root *node) (launches []*node) {
	const kept, longest = 6, 3
	type launch struct {
		score float64
		moves []pilot.Move
	}
	var found []launch
	s.begin([]*node{root})
	for width := tuned.RunUpWidth * s.Effort; ctx.Err() == nil && s.agenda.Round() < roundOf(s.chart.rules, int32(s.chart.rules.Frames(longest))); {
		if !s.agenda.Advance(width, tuned.Crowding/float64(width)) {
			break
		}
		for i, c := range s.agenda.Candidates() {
			if c.State.State.Started > 0 {
				moves, _ := s.agenda.Moves(&s.agenda.Candidates()[i])
				found = append(found, launch{s.worth(c.State.State), moves})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b launch) int { return cmp.Compare(b.score, a.score) })
	for _, l := range found[:min(len(found), kept)] {
		launches = append(launches, s.workers[0].extend(root, l.moves...))
	}
	return launches
}
