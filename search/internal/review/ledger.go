package review

import (
	"math"
	"math/bits"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// firstAirMsec is the time that it takes to swing from a prestrafe into a strafe.
const firstAirMsec = 50

// yardstick is a flight in a straight line that gains all it can on every frame.
type yardstick struct {
	// gain and duckedGain are what a frame adds to the speed squared.
	gain, duckedGain, frame float64
}

func newYardstick(settings cs16.Settings, msec int) yardstick {
	_, piece := cs16.Pieces(uint16(msec))
	y := yardstick{frame: float64(piece) / 1000}
	gain := func(wish float64) float64 {
		limit := min(wish, cs16.AirWishLimit)
		push := min(float64(settings.AirAccelerate)*wish*y.frame, limit)
		return push * (2*limit - push)
	}
	y.gain, y.duckedGain = gain(float64(settings.MaxSpeed())), gain(float64(settings.MaxSpeed())*cs16.DuckSlowdown)
	return y
}

// travel returns how far it goes in that time from that speed. A frame moves at
// the speed that it ends with, which is half a gain ahead of the integral.
func (y yardstick) travel(speed, seconds float64) float64 {
	from := math.Sqrt(speed*speed + y.gain/2)
	to := math.Sqrt(max(from*from+y.gain*seconds/y.frame, 0))
	if from+to == 0 {
		return 0
	}
	return seconds * 2 / 3 * (from*from + from*to + to*to) / (from + to)
}

// Ledger says where a jump fell short of the yardstick. Each frame is charged
// what the yardstick would cover from its start, less what the frame covered
// and what the yardstick would cover from its end. The charges telescope, so
//
//	distance = 32 + travel(launch, seconds) − every charge
type Ledger struct {
	yardstick
	// arrival is the speed before the stay on the ground took its toll, and launch
	// the speed after the cap.
	arrival, launch float64
	// seconds is the time in the air, which follows from the first frame's
	// vertical speed and from how far the origin comes down.
	seconds, rising, descent, gravity float64

	firstAir, overlap, duck, surfaces, curvature float64
	strafes                                      []float64
}

// newLedger takes blocked, which may be nil, by the frames of the clip.
func newLedger(c Clip, stats objectives.JumpStats, arrival float64, blocked []bool) Ledger {
	trace, f, settings := c.trace, c.flight, c.trace.Settings.CS16
	from, first := trace.Before(f.TakeOff), trace.States[f.TakeOff]
	l := Ledger{
		yardstick: newYardstick(settings, c.msec()), arrival: arrival, launch: stats.Prestrafe,
		rising: float64(first.Velocity.Z), gravity: float64(settings.Gravity), strafes: make([]float64, len(stats.StrafeRows)),
	}
	if limit, _ := settings.SpeedCap(); first.Events.Capped {
		l.launch = objectives.LevelCap(limit, first.Events.CapVZ) * cs16.CapPenalty
	}
	end := c.end()
	l.descent = float64(from.Hull().HalfSize().Z - end.Hull().HalfSize().Z)
	_, lastSeconds := f.Reach(trace)
	l.seconds = lastSeconds
	for _, in := range trace.Inputs[f.TakeOff:f.Landing] {
		l.seconds += float64(in.Msec) / 1000
	}
	speed, left, strafe, elapsed := l.launch, l.seconds, -1, 0
	l.curvature = objectives.HullWidth - stats.Distance
	for frame := f.TakeOff; frame <= f.Landing; frame++ {
		in, state := trace.Inputs[frame], trace.States[frame]
		seconds, covered := float64(in.Msec)/1000, state.Origin.Sub(trace.Before(frame).Origin).Horizontal()
		if frame == f.Landing && lastSeconds != seconds {
			seconds, covered = lastSeconds, speed*lastSeconds
		}
		possible := l.travel(speed, left)
		left -= seconds
		if state.Events.Slowed {
			best := math.Sqrt(speed*speed + l.duckedGain*max(seconds, 0)/l.frame)
			ducked := best*seconds + l.travel(best, left)
			l.duck, possible = l.duck+possible-ducked, ducked
		}
		newKey := strafe+1 < len(l.strafes) && stats.StrafeRows[strafe+1].FirstFrame == frame
		if newKey {
			strafe++
		}
		speed = state.Velocity.Horizontal()
		switch charge := possible - covered - l.travel(speed, left); {
		case blocked != nil && blocked[frame]:
			l.surfaces += charge
		case strafe < 0 || elapsed < firstAirMsec:
			l.firstAir += charge
		case newKey && strafe > 0 || !oneKeyHeld(in, settings):
			l.overlap += charge
		default:
			l.strafes[strafe] += charge
		}
		l.curvature, elapsed = l.curvature+covered, elapsed+int(in.Msec)
	}
	return l
}

// oneKeyHeld is false with two keys, with none, and in the weak frame at a change of key.
func oneKeyHeld(in physics.Input, settings cs16.Settings) bool {
	keys := objectives.KeysOf(in)
	forward, side := keys.Move(keys, settings.MaxSpeed())
	return bits.OnesCount8(uint8(keys)) == 1 && math.Abs(float64(in.Forward+in.Side)) >= math.Abs(float64(forward+side))
}

// airTime returns how long a parabola takes to come down that far.
func (l Ledger) airTime(rising, descent float64) float64 {
	return (rising + math.Sqrt(max(rising*rising+2*l.gravity*descent, 0))) / l.gravity
}

// Losses splits the distance from a jump to a better one, under the same
// settings, into parts that add up to it.
func Losses(own Ledger, best Clip) []recorded.Loss {
	stats := best.Measure()
	other := newLedger(best, stats, stats.Prestrafe, nil)
	// The best jump's take-off is turned into this one's, one thing at a time.
	brought := max(min(own.arrival, other.launch), own.launch)
	sameJump, sameDuck := math.Abs(own.rising-other.rising) < speedSlack/2, own.descent == other.descent
	seconds := other.seconds
	if !sameJump {
		seconds += own.airTime(own.rising, other.descent) - own.airTime(other.rising, other.descent)
		if sameDuck && own.surfaces == 0 {
			seconds = own.seconds
		}
	}
	duck, surfaces := own.duck-other.duck, own.surfaces
	// Less than this is the rounding of a height.
	const noticeable = 0.05
	if sooner := own.travel(own.launch, seconds) - own.travel(own.launch, own.seconds); sameDuck && math.Abs(sooner) > noticeable || surfaces != 0 {
		surfaces += sooner
	} else {
		duck += sooner
	}
	losses := []recorded.Loss{
		{Cause: recorded.Prestrafe, Units: other.travel(other.launch, other.seconds) - own.travel(brought, other.seconds)},
		{Cause: recorded.FOGAndCap, Units: own.travel(brought, other.seconds) - own.travel(own.launch, seconds)},
		{Cause: recorded.FirstAir, Units: own.firstAir - other.firstAir},
	}
	for i, charge := range own.strafes {
		losses = append(losses, recorded.Loss{Cause: recorded.Strafe, Strafe: i + 1, Units: charge})
	}
	// Strafes pair off in order, and the last takes any that are left over.
	firstStrafe := len(losses) - len(own.strafes)
	for i, charge := range other.strafes {
		losses[min(firstStrafe+i, len(losses)-1)].Units -= charge
	}
	losses = append(losses, recorded.Loss{Cause: recorded.Overlap, Units: own.overlap - other.overlap},
		recorded.Loss{Cause: recorded.Curvature, Units: own.curvature - other.curvature}, recorded.Loss{Cause: recorded.Duck, Units: duck})
	if surfaces != 0 {
		losses = append(losses, recorded.Loss{Cause: recorded.Surfaces, Units: surfaces})
	}
	return losses
}

// Costliest returns the cause that lost most. The strafes count together, and
// Strafe is then the worst of them.
func Costliest(losses []recorded.Loss) recorded.Loss {
	var costliest, worstStrafe recorded.Loss
	strafes := 0.0
	for _, loss := range losses {
		switch {
		case loss.Cause == recorded.Strafe:
			if strafes += loss.Units; loss.Units > worstStrafe.Units {
				worstStrafe = loss
			}
		case loss.Units > costliest.Units:
			costliest = loss
		}
	}
	if strafes > costliest.Units {
		return recorded.Loss{Cause: recorded.Strafe, Strafe: worstStrafe.Strafe, Units: strafes}
	}
	return costliest
}
