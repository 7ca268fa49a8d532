package search

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/review"
	"github.com/hopsolve/hopsolve/search/internal/way"
)

// Run is a recording made whole.
type Run struct {
	// Trace is the replay of its input, unless that departs from what was recorded. It then has the recorded states.
	*plan.Trace
	// DepartsAt, if above 0, is the frame from which it does, counted from 1.
	DepartsAt int
	// Timer is the part that a timer counts, or nil.
	Timer *plan.TimedRun
	// Notes say what was unusual about the file, and what was left out of it.
	Notes []string
}

// RunOf returns the run of a replay.
func RunOf(trace *plan.Trace) *Run {
	run := &Run{Trace: trace}
	if timed, ok := trace.TimedRun(); ok {
		run.Timer = &timed
	}
	return run
}

// NewRun returns all of a tape or a script. Of a demo or a bot's file it returns the fastest timed run with its
// run-up, or without one the first stretch in which the player is alive.
func NewRun(recording *plan.Recording) (*Run, error) {
	if played := recording.Played; played != nil {
		run := RunOf(played)
		if run.Timer = cmp.Or(run.Timer, recording.Timer); recording.Source == plan.FromScript && recording.NoTape != nil {
			run.DepartsAt = 1
		}
		return run, nil
	}
	lives, err := review.Lives(recording)
	if err != nil {
		return nil, err
	}
	run, finished := &Run{Trace: lives[0]}, 0
	for _, life := range lives {
		if recording.Timer != nil {
			way.PressAtEnds(life)
		} else {
			way.MarkTimers(life)
		}
		for _, timed := range life.TimedRuns() {
			if finished++; run.Timer == nil || life.Msec(timed) < run.Msec(*run.Timer) {
				run.Trace, run.Timer = life, &timed
			}
		}
	}
	if run.Notes = recording.Notes; finished > 1 {
		run.Notes = append(slices.Clone(run.Notes), fmt.Sprintf("The %s has %d timed runs, and this is the fastest.", recording.Source, finished))
	}
	if timed, ok := way.GuessTimer(run.Trace); ok && recording.Scene == nil {
		run.Timer, run.Notes = &timed, append(slices.Clone(run.Notes), "Without its map, the timer is taken to run between presses of the use key.")
	} else if recording.Scene == nil {
		run.Timer = recording.Timer
	}
	if run.Timer != nil {
		run.Trace = run.part(0, run.Timer.Stop+1)
	}
	run.DepartsAt = 1
	if recording.Scene != nil {
		run.replay(recording.Source)
	}
	return run, nil
}

// replay looks for the start and the server from which a recorded run's input leads where it was seen.
func (r *Run) replay(source plan.Source) {
	r.tryServers()
	if r.Timer == nil {
		return
	}
	// An earlier finish, a checkpoint or a restart may lie before the run-up.
	first := way.RunUp(r.States[:r.Timer.Start+1])
	if own, _ := r.TimedRun(); first > 0 && (r.DepartsAt > 0 || own != *r.Timer) {
		r.Trace, r.Timer = r.part(first, len(r.States)), &plan.TimedRun{Start: r.Timer.Start - first, Stop: r.Timer.Stop - first}
		r.Notes = append(slices.Clone(r.Notes), fmt.Sprintf("Frames count from the run-up, which begins %d frames into the %s.", first, source))
		r.tryServers()
	}
}

func (r *Run) tryServers() {
	r.Start, r.DepartsAt = r.StartFrom(0), 1
	for _, rules := range server.Rulesets() {
		there := *r.Plan
		there.Live = server.Live{Server: rules}.On(r.CS16Map())
		replayed, err := there.Replay()
		if err != nil {
			return
		}
		switch departs := departure(replayed, r.Trace); {
		case departs == 0:
			r.Trace, r.DepartsAt = replayed, 0
			return
		case departs > r.DepartsAt || r.Live == nil:
			r.Plan, r.DepartsAt = &there, departs
		}
	}
}

// part returns some of the frames as they were seen, from a start without a lead-in.
func (r *Run) part(first, end int) *plan.Trace {
	p := *r.Plan
	if p.Inputs = p.Inputs[first:end]; first > 0 {
		p.Start = r.StartFrom(first)
	}
	part := &plan.Trace{Plan: &p, States: r.States[first:end]}
	if r.LiveStates != nil {
		part.LiveStates = r.LiveStates[first:end]
	}
	return part
}

// StartFrom returns the player after some frames, without the input that leads there. It is moved out of
// the slope or the wall that a recording's rounding has put it in.
func (r *Run) StartFrom(frames int) plan.Start {
	at, w := r.Before(frames), r.World()
	start := plan.Start{Origin: at.Origin, Velocity: at.Velocity, Stamina: at.Stamina, Ducked: at.Ducked}
	for _, step := range [...]physics.Vec3{{}, {Z: 1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if free := at.Origin.AddScaled(2*plan.DemoOriginStep, step); !w.Inside(at.Hull(), free) {
			start.Origin = free
			return start
		}
	}
	// A bot's file does not say that the player is ducked.
	start.Ducked = true
	return start
}

// sameWay is how far a replay may be from a recording, whose start has been rounded.
const sameWay = 2

// departure returns the first frame, from 1, in which a replay is not where the player was seen or misses the timer, or 0.
func departure(replayed, seen *plan.Trace) int {
	for i, state := range seen.States {
		if i == len(replayed.States) || replayed.States[i].Origin.Sub(state.Origin).Length() > sameWay ||
			seen.LiveStates != nil && seen.LiveStates[i].Events.Timer != nil && replayed.LiveStates[i].Events.Timer == nil {
			return i + 1
		}
	}
	return 0
}

// Fall returns where a script goes wrong for good, if it does: it cannot react, so all that follows is blind.
func (r *Run) Fall() (plan.Failure, bool) {
	failure, fails := r.Failure()
	timed, finishes := r.TimedRun()
	if finishes {
		return failure, fails && failure.Frame <= timed.Stop
	}
	if frame, falls := way.FirstFall(r.States, r.World()); falls && (!fails || frame < failure.Frame) {
		left := way.TakeOff(r.States[:frame])
		at := r.Before(left).Origin
		why := fmt.Sprintf("the player falls, having left the ground in frame %d at %.0f %.0f %.0f", left+1, at.X, at.Y, at.Z)
		return plan.Failure{Frame: frame, Cause: plan.Falls, Why: why}, true
	}
	return failure, fails
}

// UpTo returns the part of a replayed run that ends with its last frame on the ground before some frame, or nil.
func (r *Run) UpTo(frame int) *Run {
	if frame = way.TakeOff(r.States[:frame]); frame == 0 {
		return nil
	}
	return &Run{Trace: r.part(0, frame), Notes: r.Notes}
}

// SecondsBeforeTimer returns how long the run-up takes.
func (r *Run) SecondsBeforeTimer() float64 {
	if r.Timer == nil {
		return 0
	}
	return seconds(r.Inputs[:r.Timer.Start+1])
}
