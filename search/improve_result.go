package search

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/way"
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
	// DepartsAt, if above 0, is the frame from which the run's input does not lead to its recorded states.
	DepartsAt int `json:"departs_at,omitempty"`
	// OverProfile, if set, is the first way in which the run passes the profile's limits. Frames
	// that are kept may then do so too.
	OverProfile string `json:"over_profile,omitempty"`
	// Input is the run that was given, as it was recorded.
	Input *plan.Trace `json:"-"`
}

// Stretch is a part of the way, as the two runs cover it.
type Stretch struct {
	// To is where it ends, in frame InputEnd of the one run and End of the other. Those count from 1.
	To       physics.Vec3 `json:"to"`
	InputEnd int          `json:"input_end"`
	End      int          `json:"end"`
	// The stretches' Saved frames add up to the result's.
	Saved int `json:"saved"`
	// InputSpeed and Speed are the mean horizontal speeds.
	InputSpeed float64 `json:"input_speed"`
	Speed      float64 `json:"speed"`
}

// A run is shown in up to mostStretches, of at least shortestStretch frames.
const mostStretches, shortestStretch = 24, 40

func (o ImproveOptions) compare(run *givenRun, best *RouteResult, faster bool) *ImproveResult {
	r := &ImproveResult{
		RouteResult: best, InputFrames: len(run.States), InputSeconds: seconds(run.Inputs), DepartsAt: run.departs, Input: run.Trace, Stretches: []Stretch{},
	}
	if run.departs == 0 {
		if err := o.checkProfile(route.Result{Start: *o.Course.Start, Inputs: run.Inputs[o.leadIn():]}); err != nil {
			r.OverProfile = err.Error()
		}
	}
	if !faster || !best.Reached || best.Frames == 0 {
		return r
	}
	// Only the frames after last count.
	last := Stretch{InputEnd: o.timerStart(run.Trace) + 1, End: o.timerStart(best.Trace) + 1}
	if last.InputEnd > 0 {
		r.InputTimerFrames = r.InputFrames - last.InputEnd
	}
	r.Saved = r.InputFrames - last.InputEnd - (best.Frames - last.End)
	r.SavedSeconds = float64(msecOf(run.Inputs[last.InputEnd:])-msecOf(best.Trace.Inputs[last.End:])) / 1000
	ends := o.stretchEnds(run.Trace, last.InputEnd)
	points := make([]physics.Vec3, len(ends))
	for i, end := range ends {
		points[i] = run.States[end-1].Origin
	}
	own := way.Align(points, best.Trace.States)
	own[len(own)-1] = best.Frames
	for i, end := range ends {
		if end <= o.From {
			own[i] = end
		}
		s := Stretch{To: points[i], InputEnd: end, End: max(own[i], last.End)}
		s.Saved = s.InputEnd - last.InputEnd - (s.End - last.End)
		s.InputSpeed, s.Speed = meanSpeed(run.States[last.InputEnd:end]), meanSpeed(best.Trace.States[last.End:s.End])
		r.Stretches, last = append(r.Stretches, s), s
	}
	return r
}

// stretchEnds cuts a run, after some frames, at its landings, if they come in time. What was only kept or rejoined is one stretch.
func (o ImproveOptions) stretchEnds(run *plan.Trace, start int) (ends []int) {
	all, until := len(run.States), len(run.States)
	if o.Until > 0 {
		until = min(o.Until+2*shortestStretch, all)
	}
	if o.From > start {
		ends, start = append(ends, o.From), o.From
	}
	length, last := max((until-start)/mostStretches, shortestStretch), start
	for frame := start + 1; frame <= until && frame < all-shortestStretch/2; frame++ {
		if lands := run.States[frame-1].OnGround && !run.Before(frame-1).OnGround; lands && frame-last >= length || frame-last >= 2*length {
			ends, last = append(ends, frame), frame
		}
	}
	return append(ends, all)
}

func meanSpeed(states []plan.State) (mean float64) {
	for _, s := range states {
		mean += s.Velocity.Horizontal() / float64(len(states))
	}
	return mean
}
