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
	var launches []*node
	// Each start has a beam to itself, unless the search is quick.
	roots, together := []*node{start}, 1
	if !s.Fixed {
		roots = append(s.runUpStarts(), start)
	}
	if s.Quick {
		together = len(roots)
	}
	for roots := range slices.Chunk(roots, together) {
		launches = append(launches, s.runUp(ctx, roots)...)
		if fast := s.lap(ctx, roots); fast != nil {
			launches = append(launches, s.runUp(ctx, fast)...)
		}
	}
	s.enter(race)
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

func (s *searcher) enter(p phase) {
	for _, w := range s.workers {
		w.phase = p
	}
}

// lap returns some fast stops that a machine can get to by hopping about near the
// button, or nil if hops gather no speed.
func (s *searcher) lap(ctx context.Context, roots []*node) []*node {
	const kept, lastPart = 24, 0.8
	pace, r := s.surveyor.pace, s.chart.rules
	if r.Keyed || s.Known != nil || !pace.Taps && (!pace.Uncapped || !pace.Jumps) {
		return nil
	}
	s.enter(laps)
	late := roots[0].Frame + int32(r.Frames(lastPart*tuned.LapTime))
	return s.gather(ctx, roots, tuned.LapWidth, tuned.LapTime, kept, func(stop *rated) (float64, bool) { return stop.Score, stop.Frame > late })
}

// runUp returns the best stops just after the timer's start that a narrow beam finds from some seeds.
func (s *searcher) runUp(ctx context.Context, seeds []*node) []*node {
	const kept, longest = 6, 4
	s.enter(runUp)
	return s.gather(ctx, seeds, tuned.RunUpWidth, longest, kept, func(stop *rated) (float64, bool) { return s.worth(*stop), stop.Started > 0 })
}

// gather runs a beam for some seconds, and returns the best few of the stops that are worth anything.
func (s *searcher) gather(ctx context.Context, seeds []*node, width int, seconds float32, kept int, worth func(*rated) (float64, bool)) (best []*node) {
	type way struct {
		worth float64
		seed  int
		moves []pilot.Move
	}
	var found []way
	seeds, width = s.begin(seeds), width*s.Effort
	last := roundOf(s.chart.rules, seeds[0].Frame+int32(s.chart.rules.Frames(seconds)))
	for ctx.Err() == nil && s.agenda.Round() < last && s.agenda.Advance(width, tuned.Crowding/float64(width)) {
		survivors := s.agenda.Candidates()
		for i := range survivors {
			if value, ok := worth(&survivors[i].State.State); ok {
				moves, seed := s.agenda.Moves(&survivors[i])
				found = append(found, way{value, seed, moves})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b way) int { return cmp.Compare(b.worth, a.worth) })
	for _, w := range found[:min(len(found), kept)] {
		best = append(best, s.workers[0].extend(seeds[w.seed], w.moves...))
	}
	return best
}
