package search

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/way"
)

// givenRun is the run to better, with what the player did in each frame.
type givenRun struct {
	*plan.Trace
	// departs is the first frame, from 1, that a recording and its replay disagree on. The trace then holds
	// the recording's states, and replayed the others.
	departs  int
	replayed *plan.Trace
	// failure is where it goes wrong as it is played here, or nil.
	failure *plan.Failure
	// waysOnly indexes the other runs whose input is of no use.
	waysOnly []int
}

func (o *ImproveOptions) playRun() (*givenRun, error) {
	whole, seen := o.Run.Whole(), o.Run.States
	trace, err := o.play(route.Result{Start: whole.Start, Inputs: whole.Inputs})
	if err != nil {
		return nil, err
	}
	run := &givenRun{Trace: trace, replayed: trace}
	if len(seen) == len(whole.Inputs) {
		run.departs = departure(trace, o.Run)
	}
	if run.departs == 0 || o.isExact() {
		run.departs, run.failure = 0, o.failureOf(trace, run.departs)
		return run, nil
	}
	if o.Until > 0 || o.From >= run.departs {
		return nil, fault.BadInput("the run does not replay from frame %d on, so no stretch of it can be kept: leave out frames", run.departs)
	}
	run.Trace = o.recorded()
	return run, nil
}

// isExact reports whether the run's states are the replay of its input where it was made. A recording's are not.
func (o *ImproveOptions) isExact() bool {
	own, err := o.Run.Replay()
	return err == nil && own.End() == o.Run.End()
}

// failureOf judges the replay of a run, which departs from where it was meant to go in some frame, or 0.
func (o *ImproveOptions) failureOf(replay *plan.Trace, departs int) *plan.Failure {
	_, finishes := replay.TimedRun()
	strays := departs > 0 && !finishes && replay.End().Origin.Sub(o.Run.End().Origin).Length() > way.EndSize
	for _, failure := range replay.Failures() {
		// A place may be closed behind the frames that are kept.
		if (failure.Cause != plan.AvoidedPlace || failure.Frame >= o.From) && (!strays || failure.Frame < departs) {
			return &failure
		}
	}
	if strays {
		return &plan.Failure{Frame: departs - 1, Cause: plan.Departs, Why: "it leaves the way that it takes where it was made"}
	}
	if frame, falls := way.LastFall(replay.States, replay.World()); falls && !finishes {
		return &plan.Failure{Frame: frame, Cause: plan.Falls, Why: "it falls, and gets no farther"}
	}
	return nil
}

// recorded returns the run as it was seen.
func (o *ImproveOptions) recorded() *plan.Trace {
	whole := o.Run.Whole()
	seen := &plan.Trace{Plan: o.planOf(route.Result{Start: whole.Start, Inputs: whole.Inputs}), States: o.Run.States, LiveStates: o.Run.LiveStates}
	if seen.LiveStates == nil {
		way.MarkTimers(seen)
	}
	return seen
}

// mark is a checkpoint of a run, and the frames up to it.
type mark struct {
	rules.Checkpoint
	frames int
}

// follow makes the run's way the course, and returns what the search is to know of it.
func (o *ImproveOptions) follow(run *givenRun) (*route.Known, error) {
	c, marks, end := &o.Course, []mark{}, len(run.States)
	if o.From >= end {
		return nil, fault.BadInput("the player dies in frame %d of the run, before the frames to improve", end)
	}
	pressed := operated(run.Trace)
	stop := slices.IndexFunc(pressed, func(e Encounter) bool { return e.Feature.Timer == world.TimerStop && e.Frame >= o.From && c.To == nil })
	goal, named := mark{}, c.To != nil
	if c.timer, c.From, c.Motion, c.Via = noTimer, nil, nil, nil; stop >= 0 {
		end, goal.Checkpoint = pressed[stop].Frame+1, atTimer(run.Trace, pressed[stop])
		pressed = pressed[:stop]
	} else if named {
		goal.Checkpoint = c.goal()
	} else {
		var lands bool
		if goal.Place, lands = way.End(run.Body(), run.States); lands {
			goal.Visit = rules.Land
		}
		c.To = &goal.Place
	}
	goal.Arrival = c.Arrival.rule()
	arrives := slices.IndexFunc(run.States[o.From:end], func(s plan.State) bool { return goal.Holds(&s.Player) })
	if named && arrives >= 0 {
		end = o.From + arrives + 1
	}
	if f := run.failure; f != nil && f.Frame < end {
		// Any other run would beat it, and that would be no saving.
		return nil, fault.BadInput("the run fails in frame %d on %s, so it has no time to compare with: %s. To improve a part before that, name its end with --to",
			f.Frame+1, c.Name, f.Why)
	}
	if last := run.States[end-1]; run.departs == 0 && arrives < 0 {
		return nil, fault.BadInput("the run never gets to %v in the way that is asked: it ends at %.0f %.0f %.0f", goal.Place, last.Origin.X, last.Origin.Y, last.Origin.Z)
	}
	goal.frames = end
	pressed = o.followTimer(run, slices.DeleteFunc(pressed, func(e Encounter) bool { return e.Frame >= end || e.Frame == end-1 && e.Feature.Timer != "" }), &marks)
	first := o.From
	if len(marks) > 0 {
		first = marks[0].frames
	}
	for _, press := range pressed {
		if press.Feature.Timer == "" && press.Frame >= first && press.Frame < end && len(marks) < MaxVia {
			marks = append(marks, mark{rules.AtButton(rules.Press, press.Feature), press.Frame + 1})
		}
	}
	for _, frame := range way.Turns(run.States[first:end], run.World()) {
		turn := way.Around(run.States[first+frame].Origin)
		leavesOut := func(other *plan.Trace) bool {
			return !slices.ContainsFunc(other.States, func(s plan.State) bool { return turn.Contains(s.Origin) })
		}
		if !slices.ContainsFunc(o.Others, leavesOut) {
			marks = append(marks, mark{rules.Checkpoint{Visit: rules.Pass, Place: turn}, first + frame + 1})
		}
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.frames, b.frames) })
	run.cut(end)
	return o.know(run, append(marks, goal)), nil
}

// operated lists what a run uses, and the zones by which it starts or stops the timer.
func operated(run *plan.Trace) (all []Encounter) {
	for frame, live := range run.LiveStates {
		if by := cmp.Or(live.Events.Timer, live.Events.Used); by != nil {
			all = append(all, Encounter{frame, by})
		}
	}
	return all
}

func atTimer(run *plan.Trace, at Encounter) rules.Checkpoint {
	return rules.AtTimer(run.Body(), server.Switch{Feature: at.Feature, ByUse: run.LiveStates[at.Frame].Events.Used == at.Feature})
}

// cut drops what follows the goal, which is no part of the run's time.
func (run *givenRun) cut(frames int) {
	shorter := *run.Plan
	shorter.Inputs = shorter.Inputs[:frames]
	run.Trace = &plan.Trace{Plan: &shorter, States: run.States[:frames], LiveStates: run.LiveStates[:frames]}
}

// followTimer marks the last start among the presses before the end, and returns those after it.
func (o *ImproveOptions) followTimer(run *givenRun, pressed []Encounter, marks *[]mark) []Encounter {
	for i, press := range slices.Backward(pressed) {
		if press.Feature.Timer != world.TimerStart {
			continue
		}
		if o.Course.timer = timerRuns; press.Frame >= o.From {
			o.Course.timer, *marks = timerAhead, append(*marks, mark{atTimer(run.Trace, press), press.Frame + 1})
			// What else was pressed before the timer's start stays pressed.
			for _, earlier := range pressed[:i] {
				if run.departs == 0 && earlier.Feature.Timer == "" {
					o.From = max(o.From, earlier.Frame+1)
				}
			}
		}
		return pressed[i+1:]
	}
	return pressed
}

// know sets the course's start and checkpoints.
func (o *ImproveOptions) know(run *givenRun, marks []mark) *route.Known {
	c, end := &o.Course, marks[len(marks)-1].frames
	c.Start, c.asRun = new(run.replayed.StartAt(o.From)), nil
	known := &route.Known{Area: physics.Box{Min: c.Start.Origin, Max: c.Start.Origin}}
	if run.departs > 0 && c.timer == timerAhead && o.From == 0 {
		// A recording may begin at speed, and a timed run begins at rest.
		c.Start, c.From = nil, &c.Start.Origin
	}
	others := o.knowOthers(run, known)
	path := make([]physics.Vec3, end+1)
	for frame := o.From; frame <= end; frame++ {
		path[frame] = run.Before(frame).Origin
		known.Area = known.Area.Include(path[frame])
	}
	known.Corridor = geom.NewCorridor(path[o.From:], others)
	from := o.From
	for _, m := range marks {
		m.Corridor, from = geom.NewCorridor(path[from:m.frames+1], others), m.frames
		c.asRun = append(c.asRun, m.Checkpoint)
	}
	if run.departs == 0 {
		known.Inputs, o.AvoidTeleports = run.Inputs[o.From:end], !teleports(run.Trace) && !slices.ContainsFunc(o.Others, teleports)
	}
	c.throughWalls = slices.ContainsFunc(run.LiveStates, func(s plan.LiveState) bool { return s.Events.ThroughWall })
	// A run that has an edgebug or a jumpbug may depend on it.
	for frame, state := range run.States {
		if bug := objectives.BugOf(run.Before(frame), state); bug != "" && !o.isQ3() && !o.allows(bug) {
			o.Moves = append(slices.Clone(o.moves()), bug)
		}
	}
	if o.Until < end {
		known.Until = int32(o.Until)
	}
	return known
}

// knowOthers adds the other runs to what is known, and returns their paths.
func (o *ImproveOptions) knowOthers(run *givenRun, known *route.Known) (path []physics.Vec3) {
	for i, other := range o.Others {
		for _, state := range other.States {
			path, known.Area = append(path, state.Origin), known.Area.Include(state.Origin)
		}
		whole := other.Whole()
		here, err := o.play(route.Result{Start: whole.Start, Inputs: whole.Inputs})
		if err != nil || departure(here, other) > 0 || here.Failures() != nil || usualMsec(whole.Inputs) != o.Msec {
			run.waysOnly = append(run.waysOnly, i)
			continue
		}
		known.Others = append(known.Others, route.Result{Start: whole.Start, Inputs: whole.Inputs})
	}
	return path
}
