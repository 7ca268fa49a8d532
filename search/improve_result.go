package search

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/splits"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// ImproveResult is the faster run, and where it won its time.
type ImproveResult struct {
	*RouteResult
	// Saved is what the timer gains, and without one InputFrames less Frames. The input is counted up to its goal.
	Saved        int     `json:"saved"`
	SavedSeconds float64 `json:"saved_seconds"`
	InputFrames  int     `json:"input_frames"`
	InputSeconds float64 `json:"input_seconds"`
	// InputTimerFrames is 0 unless the run goes from button to button.
	InputTimerFrames int       `json:"input_timer_frames,omitempty"`
	Stretches        []Stretch `json:"stretches"`
	// WaysOnly indexes those of the other runs whose input does not play here.
	WaysOnly []int `json:"ways_only,omitempty"`
	// DepartsAt, if above 0, is the frame from which the run's input does not lead to its recorded states.
	DepartsAt int `json:"departs_at,omitempty"`
	// OverProfile, if set, is the first way in which the run passes the profile's limits. Frames
	// that are kept may then do so too.
	OverProfile string `json:"over_profile,omitempty"`
	// Input is the run that was given, as it was recorded.
	Input *plan.Trace `json:"-"`
}

// Stretch is a section in which the two runs take different times.
type Stretch struct {
	Name string `json:"name,omitempty"`
	// To is where it ends, in frame InputEnd of the one run and End of the other. Those count from 1. Frames are the new run's.
	To       physics.Vec3 `json:"to"`
	InputEnd int          `json:"input_end"`
	End      int          `json:"end"`
	Frames   int          `json:"frames,omitempty"`
	// The stretches' Saved frames add up to the result's. Cause is what cost the slower run most of them.
	Saved int            `json:"saved"`
	Cause recorded.Delay `json:"cause,omitempty"`
	// InputSpeed and Speed are the mean ones along the way.
	InputSpeed float64 `json:"input_speed"`
	Speed      float64 `json:"speed"`
}

func (o ImproveOptions) compare(run *givenRun, best *RouteResult, faster bool) *ImproveResult {
	r := &ImproveResult{
		RouteResult: best, InputFrames: len(run.States), InputSeconds: seconds(run.Inputs), DepartsAt: run.departs, WaysOnly: run.waysOnly, Input: run.Trace, Stretches: []Stretch{},
	}
	if run.departs == 0 {
		if err := o.checkProfile(route.Result{Start: *o.Course.Start, Inputs: run.Inputs[o.leadIn():]}); err != nil {
			r.OverProfile = err.Error()
		}
	}
	if !faster || !best.Reached || best.Frames == 0 {
		return r
	}
	before := splits.Run{Trace: run.Trace, TimedRun: plan.TimedRun{Start: o.timerStart(run.Trace), Stop: r.InputFrames - 1}}
	now := splits.Run{Trace: best.Trace, TimedRun: plan.TimedRun{Start: o.timerStart(best.Trace), Stop: best.Frames - 1}}
	if before.Start >= 0 {
		r.InputTimerFrames = before.Frames()
	}
	if before.Frames() == 0 || now.Frames() == 0 {
		return r
	}
	compared, _ := splits.Compare(before, now, o.Msec)
	r.Saved, r.SavedSeconds = compared.Difference, float64(before.Msec(before.TimedRun)-now.Msec(now.TimedRun))/1000
	for _, s := range compared.Sections {
		if s.Difference != 0 {
			r.Stretches = append(r.Stretches, Stretch{s.Name, s.To, s.Ends[0], s.Ends[1], s.Frames[1], s.Difference, s.Cause, s.Speeds[0], s.Speeds[1]})
		}
	}
	return r
}
