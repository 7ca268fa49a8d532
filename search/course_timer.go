package search

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route"
)

// timer says how a route stands to the map's.
type timer uint8

const (
	undecided timer = iota
	noTimer
	// timerAhead is yet to be started, and timerRuns has been by the start's lead-in.
	timerAhead
	timerRuns
)

// timed reports whether the route goes from the timer's start to its stop.
func (c *Course) timed() bool { return c.timer >= timerAhead }

// settleTimer decides whether a route is timed, and returns the frame of its lead-in that started the timer, or 0.
func (o *RouteOptions) settleTimer() (started int) {
	c := &o.Course
	if c.timer == undecided {
		c.timer = noTimer
		if c.To == nil && c.level().Timers(world.TimerStart) != nil && (c.Start == nil && c.From == nil || o.leadIn() > 0) {
			c.timer = timerAhead
			o.beforeTimer = o.beforeTimer || c.Start == nil
		}
	}
	if o.leadIn() == 0 || !c.timed() {
		return 0
	}
	trace, err := o.play(route.Result{Start: *c.Start})
	if err != nil || o.timerStart(trace) < 0 || c.asRun != nil && c.timer != timerRuns {
		return 0
	}
	if _, over := trace.TimedRun(); over && c.asRun == nil {
		c.timer = noTimer
		return 0
	}
	c.timer = timerRuns
	return o.timerStart(trace) + 1
}

// timerEnds are the switches of the timer that a route goes between. One that it does not need has no Feature.
type timerEnds struct{ start, stop server.Switch }

// shot returns an end that no player of a level can work, or nil.
func (ends timerEnds) shot(level *server.Level) *world.Feature {
	for _, f := range [...]*world.Feature{ends.start.Feature, ends.stop.Feature} {
		if f != nil && f.Shot && !slices.ContainsFunc(level.TimerSwitches(f.Timer), func(sw server.Switch) bool { return sw.Feature == f }) {
			return f
		}
	}
	return nil
}

// switches returns the starts or the stops to choose from. Buttons that take a shot count only where there is nothing else.
func (c *Course) switches(level *server.Level, end world.TimerEnd) []server.Switch {
	all := level.TimerSwitches(end)
	if all == nil {
		for _, f := range c.level().Timers(end) {
			all = append(all, server.Switch{Feature: f, ByUse: true})
		}
	}
	named := slices.DeleteFunc(slices.Clone(all), func(sw server.Switch) bool { return !slices.Contains(c.Timers, sw.Feature.Model) })
	if len(named) > 0 {
		return named
	}
	return all
}

// allEnds returns every pair that a route may go between, and at least one.
func (c *Course) allEnds(level *server.Level) (pairs []timerEnds) {
	starts, stops := []server.Switch{{}}, []server.Switch{{}}
	if all := c.switches(level, world.TimerStart); all != nil && c.asRun == nil && (c.timer == timerAhead || c.Start == nil && c.From == nil) {
		starts = all
	}
	if c.To == nil && c.asRun == nil {
		stops = c.switches(level, world.TimerStop)
	}
	for _, start := range starts {
		for _, stop := range stops {
			pairs = append(pairs, timerEnds{start, stop})
		}
	}
	return pairs
}

// aim makes a task, and the course, go between some ends.
func (c *Course) aim(task *route.Task, ends timerEnds) (err error) {
	c.ends = ends
	task.Checkpoints = c.checkpoints()
	task.Starts, err = c.starts(&task.Game)
	for i := 0; err == nil && i < len(task.Starts); i++ {
		_, err = task.Game.Start(task.Starts[i])
	}
	return err
}

// aimAtFirst takes the first ends that have a start.
func (c *Course) aimAtFirst(task *route.Task) (err error) {
	for _, ends := range c.allEnds(task.Game.Level) {
		if err = c.aim(task, ends); err == nil {
			break
		}
	}
	return err
}

func (c *Course) validateTimers() error {
	all := slices.Concat(c.level().Timers(world.TimerStart), c.level().Timers(world.TimerStop))
	for _, model := range c.Timers {
		if !slices.ContainsFunc(all, func(f *world.Feature) bool { return f.Model == model }) {
			return fault.BadInput("timers: %s has no button or zone of a timer with the model *%d: the command map lists them", c.Name, model)
		}
	}
	return nil
}
