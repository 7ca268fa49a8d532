package plan

import "github.com/hopsolve/hopsolve/physics/world"

// TimedRun is the part of a trace that a map's timer counts. Its ends index the frames
// that start and stop the timer.
type TimedRun struct{ Start, Stop int }

// Frames returns the time on the timer.
func (r TimedRun) Frames() int { return r.Stop - r.Start }

// TimedRun returns the first of TimedRuns.
func (t *Trace) TimedRun() (run TimedRun, ok bool) {
	if all := t.TimedRuns(); all != nil {
		return all[0], true
	}
	return TimedRun{}, false
}

// TimedRuns returns each run that is started and then stopped, by any button or zone. Each start begins it anew.
func (t *Trace) TimedRuns() (all []TimedRun) {
	started := -1
	for frame := range t.LiveStates {
		switch by := t.LiveStates[frame].Events.Timer; {
		case by == nil:
		case by.Timer == world.TimerStart:
			started = frame
		case started >= 0:
			all, started = append(all, TimedRun{started, frame}), -1
		}
	}
	return all
}

// Msec returns the time that a run of the plan takes.
func (p *Plan) Msec(run TimedRun) (msec int) {
	for _, in := range p.Inputs[run.Start+1 : run.Stop+1] {
		msec += int(in.Msec)
	}
	return msec
}
