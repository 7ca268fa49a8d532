package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

// describeServer says which rules the route is for, and what they mean on its map.
func (r *Route) describeServer() string {
	parts := []string{string(r.Question.Server)}
	if r.Question.Blocks != "" && r.Question.Blocks != r.Question.Server.Blocks() {
		parts = append(parts, fmt.Sprintf("but with %s blocks", r.Question.Blocks))
	}
	if r.Harmless {
		parts = append(parts, "where nothing hurts, since the map has a healer")
	}
	return strings.Join(parts, ", ")
}

// located names a feature with its place.
func located(f *world.Feature) string { return fmt.Sprintf("%s at %s", f, position(f.Bounds.Centre())) }

// timerKind is "start button", "stop zone" and so on.
func timerKind(f *world.Feature) string {
	if f.Role == world.Trigger {
		return string(f.Timer) + " zone"
	}
	return string(f.Timer) + " button"
}

// pressed names a button as a player knows it.
func (r *Route) pressed(f *world.Feature) string {
	switch {
	case f.Timer != "" && len(r.OtherTimers) > 0:
		return fmt.Sprintf("the %s %s", timerKind(f), located(f))
	case f.Timer != "":
		return "the " + timerKind(f)
	case f.Role == world.StartButton || f.Role == world.StopButton:
		return "the " + string(f.Role)
	default:
		return located(f)
	}
}

// serverNotes say where the route depends on its server's rules.
func (r *Route) serverNotes() (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if other := r.OtherServer; other != nil {
		note("There is a route with --server %s. On a %s server that one fails in %s.", other.Server, r.Question.Server, other.Failure)
	}
	for _, f := range r.Gone {
		crossed := slices.ContainsFunc(r.Crossed, func(met search.Encounter) bool { return met.Feature.Model == f.Model })
		switch {
		case r.Question.Server != server.Kreedz:
			note("%s is taken as gone: shoot it before the run.", located(f))
		case crossed && f.Class == "func_breakable":
			note("The route passes through %s, which a kreedz server removes. A record may not break it before the start.", located(f))
		case crossed:
			note("The route passes through %s, which a kreedz server removes.", located(f))
		case r.isAtBlocker(f):
			note("A kreedz server removes %s, which lies at the missing step.", located(f))
		}
	}
	for _, met := range r.BeforeStart {
		note("%s is set off in frame %d, before the start. A record may do that only if the way to the start needs it.", located(met.Feature), met.Frame+1)
	}
	for _, met := range r.ThroughWalls {
		note("The route presses %s through a wall, in frame %d. The game allows that, but a server's admins may not.", located(met.Feature), met.Frame+1)
	}
	return notes
}

func (r *Route) isAtBlocker(f *world.Feature) bool {
	const near = 96
	b := r.Blocker
	return b != nil && !r.Stop.CutShort() && min(f.Bounds.Nearest(b.From).Sub(b.From).Length(), f.Bounds.Nearest(b.To).Sub(b.To).Length()) < near
}

// timerNotes name the map's other courses, and a timer that plugins do not know.
func (r *Route) timerNotes() (notes []string) {
	others := slices.Clone(r.OtherTimers)
	for _, course := range r.OtherCourses {
		if course.Start == nil || course.Stop == nil {
			continue
		}
		notes = append(notes, fmt.Sprintf("The map has another course, from %s to %s: plan it with --timers %d,%d.",
			located(course.Start), located(course.Stop), course.Start.Model, course.Stop.Model))
		others = slices.DeleteFunc(others, func(f *world.Feature) bool { return f.Model == course.Start.Model || f.Model == course.Stop.Model })
	}
	for i := 0; i < len(others) && r.Reached && len(r.Timers) > 0; i++ {
		notes = append(notes, fmt.Sprintf("The map has another %s, %s: use it with --timers %d.", timerKind(others[i]), located(others[i]), others[i].Model))
	}
	if slices.ContainsFunc(r.Timers, func(met search.Encounter) bool { return met.Feature.OwnClock }) {
		notes = append(notes, "The time is that of the map's own clock. Kreedz plugins go by a button's target, and would not time this map.")
	}
	return notes
}
