package review

import (
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// Lives returns each stretch of a recording in which the player is alive, with the timers and the events that its
// file lacks. There is at least one.
func Lives(recording *plan.Recording) (lives []*plan.Trace, err error) {
	scene, w := plan.Plan{Settings: plan.Defaults(plan.CS16)}, openAir
	if s := recording.Scene; s != nil {
		scene.Map, scene.Boxes, scene.Limits, w = s.Map, s.Boxes, s.Limits, s.World()
	}
	f, frames := follower{source: recording.Source}, 0
	var life *plan.Trace
	for frame, err := range recording.Frames {
		switch frames++; {
		case err != nil:
			return nil, err
		case frames > plan.MaxFrames+1:
			return nil, fault.BadInput("the %s has more frames than the limit of %d", recording.Source, plan.MaxFrames)
		case frame.Absent:
			life = nil
		case life == nil:
			f.at, life = frame.State, &plan.Trace{Plan: new(scene)}
			life.Start = plan.Start{Origin: f.at.Origin, Velocity: f.at.Velocity, Stamina: f.at.Stamina, Ducked: f.at.Ducked}
		default:
			if len(life.States) == 0 {
				lives = append(lives, life)
			}
			life.Inputs, life.States = append(life.Inputs, frame.Input), append(life.States, f.follow(frame).in(w))
			// A weapon's speed shows only once the player runs.
			life.Settings.CS16 = f.settings
		}
	}
	if lives == nil {
		return nil, fault.BadInput("the %s has no frame in which the player is alive", recording.Source)
	}
	return lives, nil
}

// in returns the state with what broke the step as its events, and with the ladders and the water of a world.
func (s step) in(w *world.World) plan.State {
	events := &s.Events
	events.Teleported = s.broke == recorded.Teleport
	events.Jumped = events.Jumped && !events.Teleported || s.broke == recorded.Jumpbug
	s.Climbing = s.Climbing || w.HasLadders() && w.Ladder(s.Hull(), s.Origin) != nil
	if s.Water == 0 && w.HasWater() && w.Contents(s.Origin).Wet() {
		s.Water = cs16.WaistDeep
	}
	events.Collided = events.Collided || s.broke == recorded.Deflected || s.broke == recorded.Edgebug
	return s.State
}
