package way

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/exact"
)

// Rest is a place where a run could have stopped, and stayed.
type Rest struct {
	// Frames counts those of the run that come before Braking, which leaves the player At an origin, rested.
	Frames  int
	Braking []physics.Input
	At      physics.Vec3
}

// Rests returns those of a run that has no lead-in: at its start, its landings, and now and then on the ground.
func Rests(game *exact.Game, run *plan.Trace) (rests []Rest) {
	const stride = 20
	ref := game.NewReferee()
	ref.Lax = true
	r, err := game.Start(run.Start)
	for frames := 0; err == nil && frames < len(run.Inputs); frames++ {
		if r.OnGround && (r.Stay == 0 || frames%stride == 0) {
			if braking, at, stays := brake(ref, r); stays {
				rests = append(rests, Rest{frames, braking, at})
			}
		}
		before := r
		ref.Retrace(&before, &r, run.Inputs[frames])
	}
	return rests
}

// brake stops a runner, and waits for as long as the stamina timer may run. No bhop block bears that.
func brake(ref *exact.Referee, r exact.Runner) (inputs []physics.Input, at physics.Vec3, stays bool) {
	const slow = 40
	frames := int(cs16.JumpStamina/float32(ref.Msec)) + 1
	back := -int16(ref.Settings.MaxSpeed())
	if ref.IsQ3() {
		back = -q3.MaxMove
	}
	for frame := range frames {
		before, in := r, physics.Input{Msec: uint16(ref.Msec), Yaw: r.LevelVelocity().Angle()}
		if r.LevelVelocity().Length() > slow {
			in.Forward = back
		}
		if !ref.Advance(&before, &r, in) || !r.OnGround || ref.Server.Events.Move.Teleported || r.Health < before.Health || frame > frames/2 && r.Origin != before.Origin {
			return nil, at, false
		}
		inputs = append(inputs, in)
	}
	return inputs, r.Origin, true
}
