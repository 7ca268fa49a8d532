package search

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/route"
)

// ImproveOptions ask for a faster run by the same way to the same end. Start from [NewImproveOptions].
type ImproveOptions struct {
	// RouteOptions give the player and the server. Of their course only the world, Avoid, Arrival
	// and To count: without To, the end is the run's own.
	RouteOptions
	// Run holds the start and the input. Its States, if any, are where a recording saw the player.
	Run *plan.Trace `json:"-"`
	// Others are further runs between the same ends, whose ways and stretches may be taken too.
	Others []*plan.Trace `json:"-"`
	// The first From frames stay as they are. If Until is above 0, the frames after it are only rejoined.
	From  int `json:"from_frame,omitempty"`
	Until int `json:"until_frame,omitempty"`
}

// NewImproveOptions returns the options for a run on its own server, and in its own world.
func NewImproveOptions(profile objectives.Profile, run *plan.Trace) (ImproveOptions, error) {
	course := Course{Name: "its boxes", Map: run.Map}
	if run.Map != nil && run.Map.Path != "" {
		course.Name = filepath.Base(run.Map.Path)
	}
	// A flat search's floor may be wider than a course can be.
	limit := physics.Box{}.Widen(physics.Vec3{X: MaxCourseCoordinate, Y: MaxCourseCoordinate, Z: MaxCourseCoordinate})
	for _, box := range run.Boxes {
		course.Blocks = append(course.Blocks, Block{Box: physics.Box{Min: limit.Nearest(box.Min), Max: limit.Nearest(box.Max)}, Kind: SolidBlock})
	}
	o := ImproveOptions{RouteOptions: NewRouteOptions(DefaultRules(run.Settings.Game), course), Run: run}
	o.Profile = profile
	return o, o.adoptServer(run.Plan)
}

// maxImprovedFrames is over half an hour of 10 ms frames.
const maxImprovedFrames = 200_000

// Validate reports options that make no sense.
func (o ImproveOptions) Validate() error {
	_, _, err := o.prepare()
	return err
}

// prepare narrows the options to the run, and returns that as their server plays it.
func (o *ImproveOptions) prepare() (*givenRun, route.Task, error) {
	var task route.Task
	if o.Run == nil || len(o.Run.Inputs) == 0 {
		return nil, task, fault.BadInput("the run has no frames to improve")
	}
	if o.Allow != nil || o.Cost != nil {
		return nil, task, fault.BadInput("Allow and Cost are for Route: the run's own frames would not be held to them")
	}
	o.RouteOptions = o.withOwnOdds()
	o.settleRules()
	frames := len(o.Run.Whole().Inputs)
	err := fault.First(fault.Range("the number of the run's frames", frames, 1, maxImprovedFrames), fault.Range("the first of frames", o.From, 0, frames-1))
	if o.Until != 0 {
		err = fault.First(err, fault.Range("the last of frames", o.Until, o.From+1, frames))
	}
	if err = fault.First(err, o.Course.validateWorld(), o.Course.build()); err != nil {
		return nil, task, err
	}
	run, err := o.playRun()
	if err != nil {
		return nil, task, err
	}
	known, err := o.follow(run)
	if err != nil {
		return nil, task, err
	}
	if task, err = o.task(); o.Odds != nil {
		// A real player can take the run's way, but not its frames.
		known.Inputs, known.Others, known.Until = nil, nil, 0
	}
	// A survey of one corridor serves no other route.
	task.Known, task.Atlas = known, nil
	return run, task, err
}

// Improve makes a run faster, and never slower: if it finds nothing, the result is the run itself.
// With a deadline in ctx it searches ever wider until then. With a skill or odds the new run is a usual one of a [RouteLuck], as from [Route]. A recording that does not
// replay is searched anew along its way, and ErrNoPlan says that this did not beat it.
func Improve(ctx context.Context, o ImproveOptions) (*ImproveResult, error) {
	run, task, err := o.prepare()
	if err != nil {
		return nil, err
	}
	job := o.beginRoute(&task)
	found := route.Search(ctx, task)
	trace, err := o.play(o.steady(found))
	if err != nil {
		return nil, job.fail(ctx, err)
	}
	best := o.describe(trace)
	faster := best.Reached && o.secondsThatCount(trace) <= o.secondsThatCount(run.Trace)
	if faster && found.Played != nil {
		best.RouteLuck = o.describeLuck(found.Played, best)
	}
	if faster = faster && (o.Odds == nil || found.Played != nil); !faster && run.departs == 0 {
		if trace, err = o.play(o.steady(route.Result{Start: *o.Course.Start, Inputs: run.Inputs[o.leadIn():]})); err != nil {
			return nil, job.fail(ctx, err)
		}
		best, faster = o.describe(trace), true
	}
	result := o.compare(run, best, faster)
	if result.OverProfile == "" && run.departs == 0 {
		if err := o.checkProfile(route.Result{Start: *o.Course.Start, Inputs: best.Trace.Inputs[o.leadIn():]}); err != nil {
			return nil, job.fail(ctx, err)
		}
	}
	result.Work = job.end(ctx, outcome{found.Simulated, best.Trace, -float64(o.framesThatCount(best.Trace)), !faster})
	result.Stages = stageWork(found)
	if !found.Reached && found.Played == nil {
		result.Blocker = newBlocker(found.Blocker, best)
	}
	if !faster && result.Stop.CutShort() {
		return result, fmt.Errorf("%w: the run does not replay from frame %d on, and the search was stopped", ErrNoPlan, run.departs)
	}
	if !faster {
		return result, fmt.Errorf("%w: the run does not replay from frame %d on, and no faster one was found along its way", ErrNoPlan, run.departs)
	}
	return result, nil
}

func (o RouteOptions) secondsThatCount(trace *plan.Trace) float64 {
	return seconds(trace.Inputs[o.timerStart(trace)+1:])
}
