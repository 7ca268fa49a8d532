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
}

// sameWay is how far a replay may be from a recording, whose start has been rounded.
const sameWay = 2

func (o *ImproveOptions) playRun() (*givenRun, error) {
	whole, seen := o.Run.Whole(), o.Run.States
	trace, err := o.play(route.Result{Start: whole.Start, Inputs: whole.Inputs})
	if err != nil {
		return nil, err
	}
	run := &givenRun{Trace: trace, replayed: trace}
	for i := 0; len(seen) == len(whole.Inputs) && i < len(seen) && run.departs == 0; i++ {
		if i == len(trace.States) || trace.States[i].Origin.Sub(seen[i].Origin).Length() > sameWay {
			run.departs, run.Trace = i+1, o.recorded()
		}
	}
	switch live := trace.LiveStates; {
	case run.departs == 0 && live[len(live)-1].Health <= 0:
		return nil, fault.BadInput("the player dies in frame %d of the run, so it has no end to get to", len(live))
	case run.departs > 0 && (o.Until > 0 || o.From >= run.departs):
		return nil, fault.BadInput("the run does not replay from frame %d on, so no stretch of it can be kept: leave out frames", run.departs)
	}
	return run, nil
}

// recorded returns the run as it was seen. A timer's button counts as pressed if use went down in its reach.
func (o *ImproveOptions) recorded() *plan.Trace {
	whole := o.Run.Whole()
	seen := &plan.Trace{Plan: o.planOf(route.Result{Start: whole.Start, Inputs: whole.Inputs}), States: o.Run.States, LiveStates: make([]plan.LiveState, len(whole.Inputs))}
	for _, button := range slices.Concat(o.Course.features(world.StartButton), o.Course.features(world.StopButton)) {
		reach := rules.AtButton(rules.Press, button).Place
		for i, in := range seen.Inputs {
			if in.Use && (i == 0 || !seen.Inputs[i-1].Use) && reach.Contains(seen.States[i].Origin) {
				seen.LiveStates[i].Events = server.Events{Used: button, Timer: button}
			}
		}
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
	pressed := presses(run.Trace)
	stop := slices.IndexFunc(pressed, func(e Encounter) bool { return e.Feature.Role == world.StopButton && e.Frame >= o.From && c.To == nil })
	goal := mark{}
	if c.timer, c.From, c.Motion, c.Via = noTimer, nil, nil, nil; stop >= 0 {
		end, goal.Checkpoint = pressed[stop].Frame+1, rules.AtButton(rules.Press, pressed[stop].Feature)
		pressed = o.followTimer(pressed[:stop], &marks, run.departs == 0)
	} else if c.To != nil {
		goal.Checkpoint = c.goal()
	} else {
		var lands bool
		if goal.Place, lands = way.End(run.States); lands {
			goal.Visit = rules.Land
		}
		c.To = &goal.Place
	}
	goal.Arrival, goal.frames = c.Arrival.rule(), end
	if last := run.States[end-1]; run.departs == 0 && !slices.ContainsFunc(run.States[o.From:end], func(s plan.State) bool { return goal.Holds(&s.Player) }) {
		return nil, fault.BadInput("the run never gets to %v in the way that is asked: it ends at %.0f %.0f %.0f", goal.Place, last.Origin.X, last.Origin.Y, last.Origin.Z)
	}
	first := o.From
	if len(marks) > 0 {
		first = marks[0].frames
	}
	for _, press := range pressed {
		if press.Frame >= first && press.Frame < end && len(marks) < MaxVia {
			marks = append(marks, mark{rules.AtButton(rules.Press, press.Feature), press.Frame + 1})
		}
	}
	for _, frame := range way.Turns(run.States[first:end], run.World()) {
		marks = append(marks, mark{rules.Checkpoint{Visit: rules.Pass, Place: way.Around(run.States[first+frame].Origin)}, first + frame + 1})
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.frames, b.frames) })
	return o.know(run, append(marks, goal)), nil
}

// followTimer marks the last start among the presses before a stop, and returns those after it.
func (o *ImproveOptions) followTimer(pressed []Encounter, marks *[]mark, replays bool) []Encounter {
	for i, press := range slices.Backward(pressed) {
		if press.Feature.Role != world.StartButton {
			continue
		}
		if o.Course.timer = timerRuns; press.Frame >= o.From {
			o.Course.timer, *marks = timerAhead, append(*marks, mark{rules.AtButton(rules.StartTimer, press.Feature), press.Frame + 1})
			if i > 0 && replays {
				// What was pressed before the timer's start stays pressed.
				o.From = max(o.From, pressed[i-1].Frame+1)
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
	from := o.From
	for _, m := range marks {
		var path []physics.Vec3
		for frame := from; frame <= m.frames; frame++ {
			path, known.Area = append(path, run.Before(frame).Origin), known.Area.Include(run.Before(frame).Origin)
		}
		m.Corridor, from = geom.NewCorridor(path), m.frames
		c.asRun = append(c.asRun, m.Checkpoint)
	}
	if run.departs == 0 {
		known.Inputs, o.AvoidTeleports = run.Inputs[o.From:end], !slices.ContainsFunc(run.States, func(s plan.State) bool { return s.Events.Teleported })
	}
	c.throughWalls = slices.ContainsFunc(run.LiveStates, func(s plan.LiveState) bool { return s.Events.ThroughWall })
	// A run that has an edgebug or a jumpbug may depend on it.
	for frame, state := range run.States {
		if bug := objectives.BugOf(run.Before(frame), state); bug != "" && !o.allows(bug) {
			o.Moves = append(slices.Clone(o.moves()), bug)
		}
	}
	if o.Until < end {
		known.Until = int32(o.Until)
	}
	return known
}
