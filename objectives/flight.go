package objectives

import (
	"cmp"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Flight is one stretch of a trace in the air. Frames count from 0.
type Flight struct {
	// TakeOff is the first frame that ends in the air, and Landing the first
	// that ends on the ground again. If the trace ends first, Landing is its
	// last frame and Landed is false.
	TakeOff, Landing int
	Landed           bool
	// FOG is the number of frames that began on the ground before the flight,
	// the take-off included.
	FOG int
	// Failed says that the flight fell below its take-off in frame Landing, and
	// is measured only that far. See AtLevel.
	Failed bool
}

// Flights finds every flight of a trace. A trace is taken to begin on the ground.
func Flights(trace *plan.Trace) []Flight {
	var flights []Flight
	stayStart := 0
	for frame := 0; frame < len(trace.States); frame++ {
		if trace.States[frame].OnGround {
			continue
		}
		flight := Flight{TakeOff: frame, FOG: frame - stayStart + 1}
		for frame < len(trace.States)-1 && !trace.States[frame].OnGround {
			frame++
		}
		flight.Landing, flight.Landed = frame, trace.States[frame].OnGround
		flights = append(flights, flight)
		stayStart = frame + 1
	}
	return flights
}

// AtLevel returns the part of a flight that the plugins measure when a jump
// fails: up to the last frame at or above the take-off, a duck counting as
// height. It returns false if the flight does not end below its take-off.
func (f Flight) AtLevel(trace *plan.Trace) (Flight, bool) {
	level := standingZ(trace, trace.Before(f.TakeOff))
	if standingZ(trace, trace.States[f.Landing]) >= level-LevelTolerance {
		return f, false
	}
	for f.Landing > f.TakeOff && standingZ(trace, trace.Before(f.Landing)) < level {
		f.Landing--
	}
	f.Landed, f.Failed = true, true
	return f, true
}

// LevelTolerance is how far a landing may be from its take-off's height and
// still count as level.
const LevelTolerance = 1

// AirFrames returns the number of frames that end in the air.
func (f Flight) AirFrames() int {
	if f.Landed {
		return f.Landing - f.TakeOff
	}
	return f.Landing - f.TakeOff + 1
}

// Height returns how far the top of the flight's parabola is above the
// take-off. The top usually falls between two frames. A Quake 3 flight is no
// parabola, and its top is its highest frame.
func (f Flight) Height(trace *plan.Trace) float64 {
	before := trace.Before(f.TakeOff)
	floor := standingZ(trace, before)
	top, gravity := floor, float64(trace.Settings.CS16.Gravity)
	for frame := f.TakeOff; frame <= f.Landing; frame++ {
		state := trace.States[frame]
		z, vz := float64(state.Origin.Z), float64(state.Velocity.Z)
		if trace.Settings.Game == plan.CS16 && gravity > 0 && vz > 0 && frame < f.Landing && trace.States[frame+1].Velocity.Z <= 0 && !trace.States[frame+1].Events.Collided {
			z += vz * vz / (2 * gravity)
		}
		top = max(top, z)
	}
	return top - floor
}

// standingZ returns the height of the origin if the player stood up on the spot.
func standingZ(trace *plan.Trace, state plan.State) float64 {
	if state.Ducked {
		return float64(state.Origin.Z) + float64(trace.Body().DuckDrop())
	}
	return float64(state.Origin.Z)
}

// Pushes counts the flight's [Strafes]. Frames without acceleration do not split one. A ladder or water
// ends a stretch in the air, and the count is that of the stretch with most.
func (f Flight) Pushes(trace *plan.Trace) (most int) {
	count, strafes := 0, Strafes{}
	for frame := f.TakeOff; frame <= f.Landing; frame++ {
		if trace.States[frame].Held() {
			count, strafes = 0, Strafes{}
			continue
		}
		// A long flight can have more than Strafes holds, so each frame's are added up.
		strafes = Strafes{Side: strafes.Side}.After(int8(PushSide(trace.Inputs[frame], trace.Before(frame).Velocity, trace.States[frame].Velocity)))
		count += int(strafes.Count)
		most = max(most, count)
	}
	return most
}

// Departure returns how the flight left the ground.
func (f Flight) Departure(trace *plan.Trace) Departure {
	return DepartureOf(trace.Before(f.TakeOff), trace.States[f.TakeOff])
}

// Move returns how the flight left the ground, as one of a chain's moves.
func (f Flight) Move(trace *plan.Trace) Move {
	switch {
	case f.Departure(trace) == Tapped:
		return DuckTap
	case trace.States[f.Landing].Ducked:
		return Standup
	default:
		return Bhop
	}
}

// PushSide returns 1 if a frame that changed the velocity from a to b pushed
// to its left, −1 if to its right, and 0 if it did not push.
func PushSide(in physics.Input, a, b physics.Vec3) int {
	if KeysOf(in) == 0 || a.X == b.X && a.Y == b.Y {
		return 0
	}
	sin, cos := math.Sincos(in.Yaw.Degrees() * math.Pi / 180)
	forward, right := float64(in.Forward), float64(in.Side)
	return cmp.Compare(float64(a.X)*(forward*sin-right*cos)-float64(a.Y)*(forward*cos+right*sin), 0)
}
