package splits

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// cause indexes delays.
type cause int

// The causes. Those before owedCauses take speed that is then missed in the air.
const (
	stop cause = iota
	badFOG
	overCap
	bump
	plodding
	weakStrafes
	owedCauses
)

const (
	extraHop = owedCauses + iota
	longerLine
	fall
	otherWay
	causes
)

var delays = [causes]recorded.Delay{
	recorded.Stop, recorded.BadFOG, recorded.OverCap, recorded.Bump, recorded.Plodding,
	recorded.WeakStrafes, recorded.ExtraHop, recorded.LongerLine, recorded.Fell, recorded.OtherWay,
}

// debt is what each cause has taken from the square of the speed, and no later cap would have.
type debt [owedCauses]float32

func (d *debt) total() (sum float64) {
	for _, part := range d {
		sum += float64(part)
	}
	return sum
}

// pace says why a frame is no faster.
type pace struct {
	// own is the cause of any slowness. For weak strafes the debt may know better.
	own    cause
	debt   debt
	fallen bool
}

const (
	// Below stillSpeed a player has stopped, and the stop reaches stopMsec to either side, for slowing down and starting again.
	stillSpeed, stopMsec = 50, 400
	// leastBump is more speed than a frame of strafing takes.
	leastBump = 40
)

func (t *track) findPaces() []pace {
	paces := make([]pace, t.frames())
	var owed debt
	for first := 0; first < len(paces); {
		takeOff := first
		for takeOff < len(paces) && (t.state(takeOff).OnGround || isHeld(t.state(takeOff))) {
			takeOff++
		}
		why := t.markStay(paces, first, takeOff)
		if takeOff > first && takeOff < len(paces) {
			owed = t.afterStay(owed, why, first, takeOff)
		}
		end := takeOff
		for end < len(paces) && !t.state(end).OnGround && !isHeld(t.state(end)) {
			end++
		}
		own := t.flightCause(takeOff, end)
		for frame := takeOff; frame < end; frame++ {
			before, after := t.Before(t.Start+1+frame).Velocity.Horizontal(), t.state(frame)
			if now := after.Velocity.Horizontal(); after.Events.Teleported {
				owed = debt{}
			} else if after.Events.Collided && now < before-leastBump {
				owed[bump] += float32(before*before - now*now)
			} else if frame > takeOff {
				owed[weakStrafes] += float32(max(t.bestGain(frame)-(now*now-before*before), 0))
			}
			paces[frame] = pace{own: own, debt: owed}
		}
		if first = end; end < len(paces) {
			// The landing is the flight's last frame, and the stay's first.
			paces[end] = pace{own: own, debt: owed}
		}
	}
	return paces
}

// bestGain is the most that a frame in the air adds to the square of the speed.
func (t *track) bestGain(frame int) float64 {
	if own := t.Settings.Q3; t.Settings.Game == plan.Q3 {
		// Snapping adds some, which is left out.
		return float64(2 * own.Speed * own.Speed * own.Seconds(t.Inputs[t.Start+1+frame].Msec))
	}
	_, gain := strafe.AirThrust(t.Settings.CS16.AirAccelerate, t.Settings.CS16.MaxSpeed(), cs16.Seconds(t.Inputs[t.Start+1+frame].Msec)).Best()
	return float64(gain)
}

// flightCause tells a jump on the spot from one that goes somewhere.
func (t *track) flightCause(takeOff, landing int) cause {
	if landing > takeOff && landing < t.frames() && t.at[landing+1].Sub(t.at[takeOff]).Length() < objectives.HullWidth/2 {
		return extraHop
	}
	return weakStrafes
}

// markStay sets the paces from a landing up to a take-off, and returns what any speed that is lost there is owed to.
func (t *track) markStay(paces []pace, landing, takeOff int) (why cause) {
	if why = plodding; takeOff-landing <= objectives.MaxTechniqueFOG {
		why = badFOG
	}
	marked := min(landing, 1) + landing
	for frame := marked; frame < takeOff; frame++ {
		paces[frame].own = why
	}
	for frame := marked; frame < takeOff; frame++ {
		if t.speed(frame) >= stillSpeed {
			continue
		}
		for ; marked < takeOff && t.msec[marked] < t.msec[frame]+stopMsec; marked++ {
			if t.msec[marked] > t.msec[frame]-stopMsec {
				paces[marked].own = stop
			}
		}
		why = stop
	}
	return why
}

// afterStay returns the debt that a flight begins with.
func (t *track) afterStay(owed debt, why cause, landing, takeOff int) (next debt) {
	left, most := t.state(takeOff), math.Inf(1)
	departure := objectives.DepartureOf(*t.state(takeOff - 1), *left)
	if limit, capped := t.Settings.CS16.SpeedCap(); capped && t.Settings.Game == plan.CS16 && departure == objectives.Jumped {
		most = float64(limit) * float64(limit)
	}
	square := func(speed float64) float64 { return speed * speed }
	brought, kept := square(t.state(landing).Velocity.Horizontal()), square(left.Velocity.Horizontal())
	lost := max(min(brought, most)-kept, 0)
	if earlier := min(min(brought+owed.total(), most)-kept-lost, owed.total()); earlier > 0 {
		for c := range next {
			next[c] = owed[c] * float32(earlier/owed.total())
		}
	}
	// A duck tap cannot be made in less than two frames on the ground.
	if left.Events.Capped {
		next[overCap] += float32(lost)
	} else if takeOff-landing > 2 || takeOff-landing == 2 && departure != objectives.Tapped {
		next[why] += float32(lost)
	}
	return next
}
