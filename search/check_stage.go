package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/way"
)

// stage is a part of a course that a machine gets through in one run. There is only one, unless some step is missing.
type stage struct {
	*inspection
	course RouteOptions
	// fastest and easiest are first routes, without and with a price on each hard jump. The fastest took so much work.
	fastest, easiest *plan.Trace
	work             int64
	rests            []way.Rest
	// missing, if set, is the step that follows it, and beyond is where the next stage begins.
	missing   *Blocker
	beyond    physics.Vec3
	shortcuts []*shortcut
}

// mostStages limits them, since each search that fails is dear.
const mostStages = 4

// findStages goes on beyond each missing step, so that one fault does not hide the rest of the map.
func (in *inspection) findStages(ctx context.Context, o RouteOptions) error {
	for {
		task, err := o.task()
		if err != nil && in.stages == nil {
			return err
		}
		if err != nil || len(in.stages) == mostStages || in.stages != nil && ctx.Err() != nil {
			last := in.stages[len(in.stages)-1]
			last.beyond = in.options.Course.goal().Place.Centre()
			return nil
		}
		in.firstRouteOnly(&task, in.Workers)
		found := o.findRoute(ctx, &task)
		in.simulated.Add(found.Simulated)
		st := &stage{inspection: in, work: found.Simulated}
		if st.fastest, err = o.replay(found.Result); err != nil {
			return err
		}
		if o.Gone = slices.Concat(o.Gone, found.Gone); in.stages == nil {
			in.settle(&o, &task, st.fastest)
		}
		in.stages, st.course = append(in.stages, st), o
		if found.Reached {
			st.findEasiest(ctx)
			return nil
		}
		try := o.describe(st.fastest)
		st.missing = newBlocker(found.Blocker, try)
		st.endAtLastRest(try.ViaPassed)
		st.findEasiest(ctx)
		o.Course.From, o.Course.Motion, o.Course.Via, o.Course.timer, o.beforeTimer = &st.beyond, nil, o.Course.Via[try.ViaPassed:], noTimer, false
		if st.beyond = st.missing.To; found.Blocker.Kind == terrain.Walled {
			o.Course.From = nil
			st.beyond = try.Goal.Centre()
			return nil
		}
	}
}

// firstRouteOnly makes a task one that stops at its first route, and takes no long run-up to the timer.
func (c *checking) firstRouteOnly(task *route.Task, workers int) {
	task.Crew = crew.Crew{Workers: workers, Effort: c.Effort, Seed: c.Seed}
	task.Tuning.QuickPasses, task.Tuning.Laps, task.Fixed = 0, false, true
}

// settle keeps to what the first route has chosen: its ends, and the liberties that it had to take.
func (in *inspection) settle(o *RouteOptions, task *route.Task, first *plan.Trace) {
	o.Course.Timers = nil
	for _, end := range [...]*world.Feature{o.Course.ends.start.Feature, o.Course.ends.stop.Feature} {
		if end != nil {
			o.Course.Timers = append(o.Course.Timers, end.Model)
		}
	}
	o.Course.throughWalls = slices.ContainsFunc(first.LiveStates, func(s plan.LiveState) bool { return s.Events.ThroughWall })
	in.options, in.shunned = *o, slices.DeleteFunc(o.Course.absentSolids(task), func(box physics.Box) bool {
		return slices.ContainsFunc(first.States, func(s plan.State) bool { return first.Body().Touching(s.Hull(), box).Contains(s.Origin) })
	})
}

// task returns that of a first route for some options on this version.
func (in *inspection) task(o *RouteOptions, workers int) (route.Task, error) {
	task, err := o.task()
	task.Game.Avoid = slices.Concat(task.Game.Avoid, in.shunned)
	in.firstRouteOnly(&task, workers)
	return task, err
}

// search returns the replay of what it finds, or nil if there is no answer.
func (in *inspection) search(ctx context.Context, o *RouteOptions, task route.Task) (route.Result, *plan.Trace) {
	if ctx.Err() != nil {
		return route.Result{}, nil
	}
	found := route.Search(ctx, task)
	in.simulated.Add(found.Simulated)
	if !found.Reached || ctx.Err() != nil {
		return found, nil
	}
	trace, err := o.replay(o.steady(found))
	if err != nil || trace.Failures() != nil {
		return found, nil
	}
	return found, trace
}

// endAtLastRest cuts a try short, where it could last have stood.
func (st *stage) endAtLastRest(viaPassed int) {
	st.findRests(st.fastest)
	last := st.rests[len(st.rests)-1]
	st.fastest, _ = st.course.play(route.Result{Start: st.fastest.Start, Inputs: slices.Concat(st.fastest.Inputs[:last.Frames], last.Braking)})
	st.course.Course.To, st.course.Course.Via = new(standingAt(last.At)), st.course.Course.Via[:viaPassed]
}

// findRests takes a run's start for one in any case.
func (st *stage) findRests(run *plan.Trace) {
	o := st.course
	task, _ := st.task(&o, 1)
	if st.rests = way.Rests(&task.Game, run); st.rests == nil || st.rests[0].Frames > 0 {
		st.rests = slices.Insert(st.rests, 0, way.Rest{At: run.Start.Origin})
	}
}

// A search on a stage gives up after againWork times what its fastest route took, and leastWork.
const againWork, leastWork = 3, 3_000_000

// again returns another route under some cost, which some passes have straightened, or nil.
func (st *stage) again(ctx context.Context, cost func(Move) float64, passes, workers int) *plan.Trace {
	o := st.course
	o.Cost = cost
	task, err := st.task(&o, workers)
	if err != nil {
		return nil
	}
	task.MostWork, task.Tuning.QuickPasses = againWork*st.work+leastWork, passes
	_, trace := st.search(ctx, &o, task)
	return trace
}

// findEasiest makes do with the fastest route if it finds no other.
func (st *stage) findEasiest(ctx context.Context) {
	st.easiest = cmp.Or(st.again(ctx, st.difficulty(), 1, st.Workers), st.fastest)
	st.findRests(st.easiest)
}

// Any player makes a flight of up to easyDemand. Beyond that its price grows steeply, so that
// one jump at a flawless player's limit costs about two minutes, and a long way round is easier.
const easyDemand, difficultyPrice = 0.72, 1500

// difficulty returns the cost under which the best route is the easiest. A long hop over a floor is only fast.
func (in *inspection) difficulty() func(Move) float64 {
	w, step := in.stages[0].fastest.World(), physics.Vec3{Z: in.options.Settings.Player().StepSize}
	return func(m Move) float64 {
		over := in.demand(m) - easyDemand
		if over <= 0 {
			return 0
		}
		var hit world.Hit
		if middle := m.From.Add(m.To).Scale(0.5); geom.Abs(m.To.Z-m.From.Z) <= step.Z && w.Sweep(world.Standing, middle.Add(step), middle.Sub(step), &hit) && !hit.StartSolid {
			return 0
		}
		return difficultyPrice * over * over
	}
}

// demand takes a flight for one from edge to edge. One that rises higher than a jump takes a trick.
func (in *inspection) demand(m Move) float64 {
	player, way := in.options.Settings.Player(), m.To.Sub(m.From)
	demand := objectives.Demand(&in.options.Settings, way.Horizontal()+float64(player.Width()), float64(way.Z))
	if way.Z > player.HighestLedge()+player.StepSize {
		return max(demand, 1)
	}
	return demand
}

// standingAt returns the place that counts as getting to a rest, standing or ducked.
func standingAt(origin physics.Vec3) objectives.Place {
	reach := physics.Vec3{X: objectives.HullWidth, Y: objectives.HullWidth, Z: cs16.DuckDrop + 4}
	return objectives.Place{Box: physics.Box{Min: origin, Max: origin}.Widen(reach)}
}
