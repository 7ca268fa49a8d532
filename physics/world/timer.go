package world

import (
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// TimerEnd says what a feature does to a map's timer.
type TimerEnd string

// The ends of a timed run.
const (
	TimerStart TimerEnd = "start"
	TimerStop  TimerEnd = "stop"
)

// The targets by which kreedz plugins know a timer button.
var (
	startTargets = []string{
		"counter_start", "clockstartbutton", "firsttimerelay", "but_start", "counter_start_button", "multi_start",
		"timer_startbutton", "start_timer_emi", "gogogo", "startcounter",
	}
	stopTargets = []string{
		"counter_off", "clockstopbutton", "clockstop", "but_stop", "counter_stop_button", "multi_stop",
		"stop_counter", "m_counter_end_emi", "stopcounter",
	}
)

// timerNamed returns what firing a name does to the timer, or "".
func timerNamed(name string) TimerEnd {
	switch name = strings.ToLower(name); {
	case slices.Contains(startTargets, name):
		return TimerStart
	case slices.Contains(stopTargets, name):
		return TimerStop
	default:
		return ""
	}
}

func (end TimerEnd) buttonRole() Role {
	if end == TimerStart {
		return StartButton
	}
	return StopButton
}

// Timers returns the buttons and zones that start the timer, or that stop it. A nil Map has none.
func (m *Map) Timers(end TimerEnd) (found []*Feature) {
	for i := 0; m != nil && i < len(m.Features); i++ {
		if m.Features[i].Timer == end {
			found = append(found, &m.Features[i])
		}
	}
	return found
}

// findOwnClock marks the zones and the relayed buttons of a timer. An end that has a button
// which plugins know needs none: whatever else fires its name only resets the wall clock.
func (m *Map) findOwnClock() {
	hasStart, hasStop := m.Timers(TimerStart) != nil, m.Timers(TimerStop) != nil
	if hasStart && hasStop {
		return
	}
	list := entity.Of(m)
	ends := relayedEnds(list)
	for i := range list.All {
		e := &list.All[i]
		if e.Feature == entity.NoFeature || !slices.Contains([]string{"func_button", "trigger_multiple", "trigger_once"}, e.Class) {
			continue
		}
		f, end := &m.Features[e.Feature], ends[e.Target]
		if end == "" || f.Timer != "" || end == TimerStart && hasStart || end == TimerStop && hasStop {
			continue
		}
		f.Timer, f.OwnClock = end, true
		if f.Role == Wall {
			f.Role = end.buttonRole()
		}
	}
}

// relayedEnds returns what each name does to the timer, by the shortest chain of managers and
// relays. Of two chains that are as short the start counts, since a start often stops the clock first.
func relayedEnds(list *entity.List) map[string]TimerEnd {
	relays := map[string][]string{}
	var starts, stops []string
	ends := map[string]TimerEnd{}
	for i := range list.All {
		e := &list.All[i]
		names, _ := list.Fires(e)
		for _, name := range names {
			if e.Name != "" && (e.Class == "multi_manager" || e.Class == "trigger_relay") {
				relays[name] = append(relays[name], e.Name)
			}
			switch timerNamed(name) {
			case TimerStart:
				ends[name], starts = TimerStart, append(starts, name)
			case TimerStop:
				ends[name], stops = TimerStop, append(stops, name)
			}
		}
	}
	for open := slices.Concat(starts, stops); len(open) > 0; open = open[1:] {
		for _, relay := range relays[open[0]] {
			if ends[relay] == "" {
				ends[relay], open = ends[open[0]], append(open, relay)
			}
		}
		delete(relays, open[0])
	}
	return ends
}

// boardDepth is how deep a button may be buried in its own board.
const boardDepth = 8

// Sees reports whether some part of a button with these bounds is in sight from a point.
func (w *World) Sees(from physics.Vec3, button physics.Box) bool {
	if w.seesPoint(from, button.Nearest(from), button) || w.seesPoint(from, button.Centre(), button) {
		return true
	}
	ends := [2]physics.Vec3{button.Min, button.Max}
	for i := range 8 {
		corner := physics.Vec3{X: ends[i&1].X, Y: ends[i>>1&1].Y, Z: ends[i>>2].Z}
		if w.seesPoint(from, corner.AddScaled(0.1, button.Centre().Sub(corner)), button) {
			return true
		}
	}
	return false
}

// seesPoint lets the line end in a board, if no air lies between that and the button.
func (w *World) seesPoint(from, point physics.Vec3, button physics.Box) bool {
	const stride = 0.5
	var hit Hit
	if !w.Sweep(Point, from, point, &hit) {
		return true
	}
	along, near := point.Sub(from).Unit(), button.Widen(physics.Vec3{X: 1, Y: 1, Z: 1})
	for depth := float32(stride); depth <= boardDepth; depth += stride {
		at := hit.End.AddScaled(depth, along)
		if near.Contains(at) {
			return true
		}
		if !w.Inside(Point, at) {
			return false
		}
	}
	return false
}
