package rules

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// AtTimer returns the checkpoint of starting or stopping the timer by one of its switches.
func AtTimer(body *world.Body, sw server.Switch) Checkpoint {
	visit := Press
	if sw.Feature.Timer == world.TimerStart {
		visit = StartTimer
	}
	if sw.ByUse {
		return AtButton(visit, sw.Feature)
	}
	return Checkpoint{Visit: visit, Place: Touching(body, sw.Feature), Zone: sw.Feature}
}

// Touching returns where a player is inside a trigger, or against a solid.
func Touching(body *world.Body, f *world.Feature) objectives.Place {
	if f.Role == world.Trigger {
		return objectives.Place{Box: body.Touching(world.Ducked, f.Bounds)}
	}
	return objectives.Place{Box: body.Touching(world.Standing, f.Bounds).Widen(physics.Vec3{X: 2, Y: 2, Z: 2}.Scale(body.Clearance))}
}

// Timer returns what the checkpoint does to the timer, or "".
func (c *Checkpoint) Timer() world.TimerEnd {
	switch {
	case c.Zone != nil:
		return c.Zone.Timer
	case c.Button != nil:
		return c.Button.Timer
	default:
		return ""
	}
}

// operates reports whether the latest frame did to the timer what a checkpoint does, by any of its switches.
func (j *Judge) operates(c *Checkpoint) bool {
	by := j.Server.Events.Timer
	return by != nil && by.Timer == c.Timer()
}

// judgeTimer is for a frame that has touched a button, a breakable or a zone of the timer.
func (j *Judge) judgeTimer(r *Runner) Outcome {
	events, last := &j.Server.Events, len(j.Checkpoints)-1
	switch {
	case int(r.Leg) > last:
		return Alive
	case r.Started == 0:
		// A record may disturb only what the way to the start needs, which has checkpoints of its own.
		if events.Disturbed != nil && j.Checkpoints[r.Leg].Visit == StartTimer && r.Leg == 0 && j.Level.Ruleset() == server.Record {
			return Failed
		}
		return Alive
	case events.Timer == nil:
		return Alive
	case events.Timer.Timer == world.TimerStop:
		if int(r.Leg) < last || !j.operates(&j.Checkpoints[last]) || !j.Checkpoints[last].Admits(&r.Player) {
			return Failed
		}
		r.Leg++
		return Arrived
	case r.Leg > 0 && j.Checkpoints[r.Leg-1].Visit != StartTimer:
		// What has been visited since the start would no longer be part of the run.
		return Failed
	default:
		r.Started = r.Frame
		return Alive
	}
}
