package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route"
)

// TimerCourse is a start of a map's timer, and the stop that the survey finds nearest to it.
type TimerCourse struct {
	Start *world.Feature `json:"start"`
	Stop  *world.Feature `json:"stop"`
}

// finding is what the searches for a route came to.
type finding struct {
	route.Result
	// ranked is nil unless there were several ends to choose from.
	ranked []rankedEnds
}

// rankedEnds are some ends, with the survey's estimate of the way between them.
type rankedEnds struct {
	timerEnds
	seconds float32
}

// leads reports whether a way to the goal was found, whatever luck then made of it.
func (f *finding) leads() bool { return f.Reached || f.Played != nil }

// otherCourses returns those that share no end with the one that was taken.
func (f *finding) otherCourses(taken timerEnds) (courses []TimerCourse) {
	seen := map[*world.Feature]bool{taken.start.Feature: true}
	for _, ends := range f.ranked {
		start, stop := ends.start.Feature, ends.stop.Feature
		if !seen[start] && stop != taken.stop.Feature {
			courses = append(courses, TimerCourse{start, stop})
		}
		seen[start] = true
	}
	return courses
}

// findRoute presses a button through a wall, or passes through a solid that is not simulated,
// only if it finds nothing else.
func (o *RouteOptions) findRoute(ctx context.Context, task *route.Task) finding {
	if o.Course.level() == nil || o.isQ3() {
		return o.chooseEnds(ctx, task)
	}
	strict := *task
	strict.Game.Avoid = slices.Concat(task.Game.Avoid, o.Course.absentSolids(task))
	found := o.chooseEnds(ctx, &strict)
	if found.leads() || ctx.Err() != nil {
		return found
	}
	shareSurveys(&strict)
	loose, through := *o, strict
	through.ThroughWalls, through.Game.Avoid = true, task.Game.Avoid
	if !o.Course.looksEasier(ctx, &through, &strict) && !o.endsAtButton(found.Result, &strict) {
		return found
	}
	second := loose.chooseEnds(ctx, &through)
	second.Simulated += found.Simulated
	if !second.leads() {
		found.Simulated = second.Simulated
		return found
	}
	o.Course.ends = loose.Course.ends
	return second
}

// absentSolids returns where a map has such things as crates and pendulums, apart from those that hold a task's starts.
func (c *Course) absentSolids(task *route.Task) (boxes []physics.Box) {
	for _, f := range c.features(world.Absent) {
		// A player who is against it touches it.
		box := f.Bounds.Widen(physics.Vec3{X: 1, Y: 1, Z: 1})
		around := box.Widen(world.Standing.HalfSize())
		if !slices.ContainsFunc(task.Starts, func(start plan.Start) bool { return around.Contains(start.Origin) }) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// endsAtButton reports whether a try ends in reach of a button that a task has, and out of its sight.
func (o *RouteOptions) endsAtButton(try route.Result, task *route.Task) bool {
	trace, err := o.play(try)
	if err != nil {
		return false
	}
	end := trace.End()
	for _, point := range task.Checkpoints {
		if point.Button != nil && point.Place.Contains(end.Origin) && !task.Game.Level.World().Sees(end.Eyes(), point.Button.Bounds) {
			return true
		}
	}
	return false
}

// The survey may misjudge a way by this share of its time and these seconds.
const estimateShare, estimateSeconds = 0.25, 1

// mostTrials limits the pairs of ends that are searched.
const mostTrials = 6

// chooseEnds searches quickly between those ends that look best, and then in earnest between
// the best of them. It leaves the task and the course aimed at those.
func (o *RouteOptions) chooseEnds(ctx context.Context, task *route.Task) finding {
	c := &o.Course
	if len(c.allEnds(task.Game.Level)) == 1 {
		return finding{Result: o.searchRoute(ctx, *task)}
	}
	best, trial := finding{ranked: c.rank(ctx, task)}, *task
	trial.Quick, trial.Chance = true, nil
	if o.Odds != nil {
		trial.Improved = nil
	}
	chosen, simulated := best.ranked[0], int64(0)
	for i, ends := range best.ranked[:min(len(best.ranked), mostTrials)] {
		if i > 0 && (ctx.Err() != nil || best.Reached && ends.seconds > (1+estimateShare)*chosen.seconds+estimateSeconds) {
			break
		}
		// Ranking has aimed at them before.
		_ = c.aim(&trial, ends.timerEnds)
		found := route.Search(ctx, trial)
		simulated += found.Simulated
		if i == 0 || o.isFaster(found, best.Result) {
			best.Result, chosen = found, ends
		}
	}
	_ = c.aim(task, chosen.timerEnds)
	if best.Reached && (!o.Quick || o.Odds != nil) && ctx.Err() == nil {
		found := o.searchRoute(ctx, *task)
		simulated += found.Simulated
		if o.Odds != nil || o.isFaster(found, best.Result) {
			best.Result = found
		}
	}
	best.Simulated = simulated
	return best
}

func (o *RouteOptions) isFaster(found, than route.Result) bool {
	if !found.Reached || !than.Reached {
		return found.Reached
	}
	a, errA := o.play(found)
	b, errB := o.play(than)
	return errA == nil && errB == nil && o.framesThatCount(a) < o.framesThatCount(b)
}

// rank returns the ends that a valid task may go between, the most promising first.
func (c Course) rank(ctx context.Context, task *route.Task) (ranked []rankedEnds) {
	shareSurveys(task)
	aimed := *task
	for _, ends := range c.allEnds(task.Game.Level) {
		if (ranked == nil || ctx.Err() == nil) && c.aim(&aimed, ends) == nil {
			ranked = append(ranked, rankedEnds{ends, route.Estimate(ctx, aimed)})
		}
	}
	slices.SortStableFunc(ranked, func(a, b rankedEnds) int { return cmp.Compare(a.seconds, b.seconds) })
	return ranked
}

// looksEasier reports whether the survey finds a clearly better way for one task than for another.
func (c *Course) looksEasier(ctx context.Context, task, than *route.Task) bool {
	return c.rank(ctx, task)[0].seconds < c.rank(ctx, than)[0].seconds-estimateSeconds
}

// shareSurveys gives a task an atlas, if it has none.
func shareSurveys(task *route.Task) {
	if task.Atlas == nil {
		task.Atlas = &new(Atlas).fields
	}
}
