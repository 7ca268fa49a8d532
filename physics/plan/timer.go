package plan

import "github.com/hopsolve/hopsolve/physics/world"

// TimedRun is the part of a trace that a map's timer counts. Its ends index the frames
// that start and stop the timer.
type TimedRun struct{ Start, Stop int }

// Frames returns the time on the timer.
func (r TimedRun) Frames() int { return r.Stop - r.Start }

// TimedRun returns the first run that is started and then stopped. Each start begins it anew.
func (t *Trace) TimedRun() (run TimedRun, ok bool) {
	started := false
	for frame := range t.LiveStates {
		switch used := t.LiveStates[frame].Events.Used; {
		case used == nil:
		case used.Role == world.StartButton:
			run.Start, started = frame, true
		case used.Role == world.StopButton && started:
			run.Stop = frame
			return run, true
		}
	}
	return TimedRun{}, false
}
