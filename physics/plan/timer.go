package plan

import "github.com/hopsolve/hopsolve/physics/world"

// TimedRun is the part of a trace that a map's timer counts. Its ends index the frames
// that start and stop the timer.
type TimedRun struct{ Start, Stop int }

// Frames returns the time on the timer.
func (r TimedRun) Frames() int { return r.Stop - r.Start }

// TimedRun returns the first run that is started and then stopped, by any button or zone. Each start begins it anew.
func (t *Trace) TimedRun() (run TimedRun, ok bool) {
	started := false
	for frame := range t.LiveStates {
		switch by := t.LiveStates[frame].Events.Timer; {
		case by == nil:
		case by.Timer == world.TimerStart:
			run.Start, started = frame, true
		case started:
			run.Stop = frame
			return run, true
		}
	}
	return TimedRun{}, false
}
