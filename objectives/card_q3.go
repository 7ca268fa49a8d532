package objectives

import (
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// overbounce begins the name of a flight that has the speed of one, and pad is one that a trigger throws.
const overbounce, pad = "overbounce", "pad"

// nameInQ3 says how a flight began.
func (f Flight) nameInQ3(trace *plan.Trace) string {
	// A jump that is faster upward by rounding is no ramp jump, and a stay that gathers no more speed is no circle jump.
	const leastRamp, leastCircle = 20, 1.1
	from, first := trace.Before(f.TakeOff), trace.States[f.TakeOff]
	rise, name := first.Velocity.Z-q3.JumpSpeed-max(from.Velocity.Z, 0), "jump"
	switch cpm := trace.Settings.Q3.Rules == q3.DefragCPM; {
	case !first.Events.Jumped && f.followsOverbounce(trace):
		return overbounce
	case !first.Events.Jumped && first.Velocity.Z > leastRamp:
		return "launch"
	case !first.Events.Jumped:
		return drop
	case cpm && rise > q3.DoubleJump/2:
		name = "double jump"
	case cpm && from.Velocity.Z > leastRamp:
		name = "ramp jump"
	case from.Velocity.Horizontal() < leastCircle*float64(trace.Settings.Q3.Speed):
	case f.FOG > MaxTechniqueFOG:
		name = "circle jump"
	default:
		name = "strafe jump"
	}
	if f.followsOverbounce(trace) {
		return overbounce + " + " + name
	}
	return name
}

// followsOverbounce reports whether the stay before a flight began by turning a fall into speed that is worth a name.
func (f Flight) followsOverbounce(trace *plan.Trace) bool {
	const leastFall, leastGain = 100, 1.02
	first := f.TakeOff - f.FOG + 1
	landed, next := trace.Before(first), trace.States[first]
	return f.FOG <= 2*MaxTechniqueFOG && next.Events.Walked && landed.Velocity.Z < -leastFall && next.Velocity.Z >= 0 &&
		float64(next.Velocity.Length()) > leastGain*landed.Velocity.Horizontal()
}

// takeOverbounce makes one row of a jump and an overbounce just before it that was off the ground for only a moment.
func (j *RouteJump) takeOverbounce(before []RouteJump) []RouteJump {
	const moment = 3
	last := len(before) - 1
	if last < 0 || before[last].Technique != overbounce || j.TakeOffFrame-before[last].TakeOffFrame > moment {
		return before
	}
	j.Technique = overbounce + " + " + j.Technique
	return before[:last]
}
