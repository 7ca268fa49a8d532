package report

import (
	"math"

	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// SceneOf returns what an answer shows in 3D, or nil.
func SceneOf(answer Answer) *scene.Scene {
	if viewed, ok := answer.(interface{ scene() *scene.Scene }); ok {
		return viewed.scene()
	}
	return nil
}

// scene is nil for a saved result, which does not name its map.
func (m *Map) scene() *scene.Scene {
	if m.source == nil {
		return nil
	}
	return scene.OfCourse(search.Course{Map: m.source})
}

func (r *Route) scene() *scene.Scene {
	trace := r.replay()
	if trace == nil {
		return nil
	}
	course := r.Question.Course
	course.Map, course.From, course.To = trace.Map, &r.Start, &r.Goal
	s := scene.OfCourse(course)
	s.Settings, s.Runs = trace.Settings, []scene.Run{scene.RunOf("route", trace)}
	if r.Blocker != nil && !r.CutShort {
		s.Marks = append(s.Marks, scene.Point(scene.Blocked, r.Blocker.From))
	}
	if r.RouteLuck != nil && len(r.Deciding()) > 0 {
		s.Marks = append(s.Marks, scene.Point(scene.Hardest, r.Way[r.Deciding()[0]].From))
	} else if r.Reached && r.Hardest >= 0 && r.Hardest < len(r.Jumps) {
		s.Marks = append(s.Marks, scene.Point(scene.Hardest, r.Jumps[r.Hardest].From))
	}
	if r.RouteLuck != nil {
		for i, period := range r.wayTable().Periods {
			s.Steps = append(s.Steps, scene.Step{At: r.Way[i].From, Seconds: period.From})
		}
	}
	return s
}

func (a *Improve) scene() *scene.Scene {
	s := a.route().scene()
	if s != nil && a.Input != nil {
		s.Runs[0].Name = "improved"
		s.Runs = append(s.Runs, scene.RunOf(a.File, a.Input))
	}
	return s
}

func (r *Replay) scene() *scene.Scene {
	s := scene.OfPlan(r.trace.Plan)
	if s != nil {
		s.Runs = []scene.Run{scene.RunOf("replay", r.trace)}
	}
	return s
}

// scene is of the whole recording, which a saved result does not hold.
func (a *Review) scene() *scene.Scene {
	recording := a.Question.Recording
	if recording == nil {
		return nil
	}
	s := scene.OfPlan(recording.Scene)
	if s == nil || onBareFloor(recording.Scene) {
		return nil
	}
	s.Runs = []scene.Run{{Name: "recording", Frames: recording.Frames}}
	if recording.Source == plan.FromTape {
		s.Runs[0] = scene.RunOf("recording", recording.Played)
	}
	return s
}

// onBareFloor is true of a flat search's plan, whose world adds nothing to the plots. A course's plan is live.
func onBareFloor(p *plan.Plan) bool { return p.Map == nil && p.Live == nil && len(p.Boxes) <= 1 }

// Period is a part of a run, in seconds.
type Period struct{ From, To float64 }

// period is that of the frames from one up to another, which count from 0.
func (t timeline) period(from, until int) Period {
	if t.Trace == nil {
		return Period{}
	}
	at := func(frame int) float64 { return t.seconds[min(max(frame, 0), len(t.States))] }
	return Period{at(from), at(until)}
}

// timeline has no trace if a saved route has lost its map.
func (r *Route) timeline() timeline {
	trace := r.Trace
	if trace == nil {
		trace = r.replay()
	}
	if trace == nil {
		return timeline{}
	}
	return newTimeline(trace)
}

// nearest returns the frames after which the run is nearest a point, in the seconds that follow some frames.
func (t timeline) nearest(point physics.Vec3, after int) int {
	// A later pass of the same place must be nearer by lateness for each second.
	const horizon, lateness = 12, 8
	if t.Trace == nil {
		return 0
	}
	best, least := after, math.Inf(1)
	for i, state := range t.States[after:] {
		late := t.seconds[after+i] - t.seconds[after]
		if late > horizon {
			break
		}
		if cost := float64(state.Origin.Sub(point).Length()) + lateness*late; cost < least {
			best, least = after+i+1, cost
		}
	}
	return best
}
