package strafe

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/exact"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// nearSpot is how near a walk gets to its spot: about as far as the shortest press of a key carries.
const nearSpot = 3.5

// WalkTo returns the input that brings a runner to rest at some offset, with whichever keys
// lead there while the view turns to a yaw. still says that all of that is done.
func (c *Controller) WalkTo(r *exact.Runner, offset geom.XY, facing physics.Angle) (in physics.Input, still bool) {
	// A key goes down if the way lies within 67.5° of its own. At speed a press carries further, by pressTime.
	const keyShare, pressTime, onCourse, settled = 0.38, 0.04, 0.7, physics.FullTurn / 120
	velocity, yaw := r.LevelVelocity(), c.Look(r, facing, 0)
	speed, heading := velocity.Length(), velocity.Unit()
	miss := offset.AddScaled(-c.coasting(speed, r.Stamina), heading)
	if speed > c.settings.StopSpeed && heading.Dot(offset.Unit()) < onCourse {
		// There may be an edge ahead.
		miss = velocity.Scale(-1)
	}
	var keys objectives.Keys
	if view := geom.XY(c.facings[yaw]); miss.Length() > nearSpot+pressTime*speed {
		keys = objectives.KeysOf(physics.Input{Forward: int16(view.Dot(miss.Unit()) / keyShare), Side: int16(miss.Unit().Cross(view) / keyShare)})
	}
	off := int16(yaw - facing)
	return c.Press(r, yaw, keys, false), keys|r.Grip.Keys == 0 && speed == 0 && max(off, -off, r.Grip.Turn, -r.Grip.Turn) < settled
}

// coasting returns about how far a runner slides with no key down.
func (c *Controller) coasting(speed, staminaMsec float32) float32 {
	const leastRate = 0.1
	rate, slow := max((1-c.GroundFactor(staminaMsec))/c.Tau, leastRate), min(speed, c.settings.StopSpeed)
	return (speed-slow)/rate + slow*slow/max(2*c.settings.Friction*c.settings.StopSpeed+(rate-c.settings.Friction)*slow, leastRate)
}
