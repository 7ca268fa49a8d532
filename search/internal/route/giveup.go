package route

import (
	"cmp"
	"context"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// note keeps a try, and sees whether it is the best or has been anywhere new.
func (f *finder) note(end *node) {
	const regionSize = 256
	f.archive.keep(end)
	work := f.s.log.work
	for _, n := range end.chain() {
		f.farthest = f.farther(&f.unpenalized, f.farthest, n)
		if region := evaluate.Hash(n.At.Scale(1.0/regionSize), float32(n.Leg)); !f.visited[region] {
			f.visited[region], f.newsAt = true, (f.newsAt+work)/2
		}
	}
	rating, _ := f.unpenalized.Rate(&f.farthest.stop)
	if rating.Left < f.least-tuned.Breakthrough {
		f.newsAt = work
	}
	// Where speed lasts, the graph cannot tell what is beyond a player.
	step := f.unpenalized.Obstacle(&f.farthest.stop)
	f.least, f.hopeless = rating.Left, step.Damage >= f.farthest.Health
	if f.unsure = step.Risk >= f.s.surveyor.pace.LimitRisk/2 || step.Kind > terrain.Leap; step.Kind >= terrain.Bridge {
		f.hopeless = rating.Risk > tuned.UnaidedRisk && !f.s.surveyor.pace.KeepsSpeed()
	}
}

// allowance returns the work that may be done without news. It follows what success would cost.
func (f *finder) allowance() int64 {
	g := f.s.graph
	seconds := g.ahead.Time - g.ahead.Risk
	switch least := int64(tuned.LeastTrying + tuned.TryingPerSecond*seconds); {
	case f.s.task.MostWork > 0:
		return f.s.task.MostWork
	case f.s.task.Chance != nil && f.s.task.Chance.Rated:
		return least / 2
	case f.hopeless || f.s.task.Daring || f.s.task.Chance != nil && f.unsure:
		return least
	case f.s.task.Chance != nil:
		return tuned.LuckTrying * least
	}
	work := tuned.LeastTrying + tuned.TryingPerSpot*float32(g.field.Footholds()) + tuned.TryingPerSecond*seconds*max(seconds/tuned.LongWay, 1)
	if g.site.Aids != nil {
		work += tuned.TryingWithAids
	}
	return int64(min(work, tuned.MostTrying))
}

// isSpent reports whether it is time to give up. Greater effort only puts that off, so it never loses a route.
func (f *finder) isSpent() bool {
	task, work := f.s.task, f.s.log.work
	patience := int64(task.Effort)
	if !task.Quick && (f.hopeless || task.Chance != nil) {
		patience *= tuned.LastResort
	}
	return work-f.newsAt > patience*f.allowance() || work > int64(task.Effort)*cmp.Or(task.MostWork, tuned.AllTrying)
}

// giveUp makes a last try along the way with the fewest unsure steps, and returns it with the step that is missing.
// The guide's own way may be a row of them, which would still be no route with the first one made.
func (f *finder) giveUp(ctx context.Context) way {
	s := f.s
	if ctx.Err() != nil {
		return way{end: f.farthest}
	}
	if step := f.unpenalized.Obstacle(&f.farthest.stop); s.task.Chance != nil && s.graph.field.CanRise(step) {
		// Many leaps are unsure for a real player, and a way round them all would be no way at all. But a
		// step that is higher than a jump is the guide's wish, and not what has stopped them.
		return way{end: f.farthest, blocker: s.graph.field.FirstGap(step)}
	}
	s.evaluator.Guides = s.graph.field.Guides(ctx, s.graph.goals(), terrain.Wary)
	from := f.farthest
	for _, e := range f.archive.queue {
		from = f.farther(s.evaluator, from, e.node)
	}
	end := f.advance(ctx, s.resume(from))
	if end.arrived {
		return way{end: end}
	}
	for _, n := range end.chain() {
		from = f.farther(s.evaluator, from, n)
	}
	return way{end: from, blocker: s.evaluator.Missing(&from.stop)}
}

// farther returns the better of two tries by some guides. One that is about to slide off has not really got there.
func (f *finder) farther(by *evaluate.Evaluator, best, n *node) *node {
	if best == nil {
		return n
	}
	if n.Leg < best.Leg || n.Footing == pilot.Air || n.Footing == pilot.Ramp && !by.Pace.KeepsSpeed() {
		return best
	}
	old, _ := by.Rate(&best.stop)
	if rating, known := by.Rate(&n.stop); known && (n.Leg > best.Leg || rating.Left < old.Left) {
		return n
	}
	return best
}
