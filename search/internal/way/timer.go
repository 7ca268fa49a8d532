package way

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// switches returns the starts or the stops of the timer of a run's map, as a kreedz server has them.
func switches(run *plan.Trace, ends ...world.TimerEnd) (all []server.Switch) {
	level, err := (&plan.Plan{Map: run.Map, Live: &server.Live{Server: server.Kreedz}}).Level()
	for i := 0; err == nil && i < len(ends); i++ {
		all = append(all, level.TimerSwitches(ends[i])...)
	}
	return all
}

func operate(live *plan.LiveState, by server.Switch) {
	if live.Events.Timer = by.Feature; by.ByUse {
		live.Events.Used = by.Feature
	}
}

// MarkTimers gives a run that was only seen the frames in which it starts or stops its map's timer.
func MarkTimers(run *plan.Trace) {
	// rounding is more than that of any recording.
	const rounding = 0.1
	run.LiveStates = make([]plan.LiveState, len(run.States))
	for _, sw := range switches(run, world.TimerStart, world.TimerStop) {
		reach, point := server.UseBox(sw.Feature.Bounds), server.UsePoint(sw.Feature.Bounds)
		for i, in := range run.Inputs {
			at := &run.States[i]
			presses := sw.ByUse && in.Use && (i == 0 || !run.Inputs[i-1].Use) && reach.Nearest(at.Origin).Sub(at.Origin).Length() <= server.UseReach+rounding &&
				point.Sub(at.Eyes()).Unit().Dot(cs16.ViewDirection(in)) > server.UseCone-rounding
			if presses || !sw.ByUse && sw.Feature.Touches(at.Hull(), at.Origin) {
				operate(&run.LiveStates[i], sw)
			}
		}
	}
}

// PressAtEnds is MarkTimers for a run that has no use key, and begins after the press. If it goes from a start of
// the timer to a stop, it gets a frame before its first, for that press.
func PressAtEnds(run *plan.Trace) {
	near := func(end world.TimerEnd, at physics.Vec3) (server.Switch, bool) {
		// A server's bot may begin and end a few frames off.
		const reach = 1.5 * server.UseReach
		for _, sw := range switches(run, end) {
			if sw.Feature.Bounds.Nearest(at).Sub(at).Length() < reach {
				return sw, true
			}
		}
		return server.Switch{}, false
	}
	start, starts := near(world.TimerStart, run.Start.Origin)
	stop, stops := near(world.TimerStop, run.End().Origin)
	if !starts || !stops {
		return
	}
	first := run.Before(0)
	first.OnGround = first.Velocity.Z == 0
	run.Inputs, run.States = slices.Insert(run.Inputs, 0, physics.Input{Msec: run.Inputs[0].Msec, Yaw: run.Inputs[0].Yaw}), slices.Insert(run.States, 0, first)
	run.LiveStates = make([]plan.LiveState, len(run.States))
	operate(&run.LiveStates[0], start)
	operate(&run.LiveStates[len(run.States)-1], stop)
}

// RunUp returns how many of some frames come before the player last stood rested, or else was teleported. The last frame is never among them.
func RunUp(states []plan.State) int {
	for i := len(states) - 1; i > 0; i-- {
		s := &states[i-1]
		if s.OnGround && s.Velocity == (physics.Vec3{}) && s.Stamina == 0 && !s.InDuck && !s.JumpHeld || s.Events.Teleported {
			return i
		}
	}
	return 0
}

// GuessTimer returns the timed run of a recording without a map, by its use key: from the last press at the place of the first, to the
// next at the place of the last. Where those are one place, it is the longest time between two presses.
func GuessTimer(run *plan.Trace) (timed plan.TimedRun, ok bool) {
	const shortestMsec, samePlace = 1000, 3 * server.UseReach
	var presses []int
	for i, in := range run.Inputs {
		if in.Use && (i == 0 || !run.Inputs[i-1].Use) {
			presses = append(presses, i)
		}
	}
	near := func(a, b int) bool { return run.States[a].Origin.Sub(run.States[b].Origin).Length() < samePlace }
	start := 0
	for i, press := range presses {
		first, last := presses[0], presses[len(presses)-1]
		if i > 0 && near(press, last) && press-start > timed.Frames() && (!ok || near(first, last)) {
			timed, ok = plan.TimedRun{Start: start, Stop: press}, true
		}
		if near(press, first) {
			start = press
		}
	}
	return timed, ok && run.Msec(timed) >= shortestMsec
}
