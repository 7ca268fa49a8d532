package terrain

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Pace is a rough model of how fast and how far a player can move. Times are
// in seconds. Only the exact step decides what really works.
type Pace struct {
	Gravity, StepSize float32
	// Run is the running speed, and Cap the fastest take-off of a jump.
	Run, Cap float32
	// Gain is what strafing adds to the square of the speed in a second.
	Gain float32
	// Cruise is the mean speed on open floor, and Hop that of a chain of jumps.
	Cruise, Hop float32
	// Duck is the height that ducking in the air adds, or 0 if that is barred.
	Duck        float32
	Jumps, Taps bool
	// TurnsBack adds leaps that go over an edge and come back beneath it.
	TurnsBack bool
	// Surfs says that slopes too steep to stand on count as ways.
	Surfs bool
	// Hopeful adds leaps that are far out of reach, at a high price. Where no way
	// is known, they lead to the place where one is missing.
	Hopeful bool
}

// Arc is the start of a flight.
type Arc struct {
	// Speed is level and Rise upward. Lift is height that comes at once.
	Speed, Rise, Lift float32
}

// Jump returns the arc of a jump with some of the stamina timer left, in seconds.
func Jump(speed, stamina float32) Arc {
	return Arc{Speed: speed, Rise: 268.33 * strafe.StaminaFactor(stamina)}
}

// Tap returns the arc of a duck tap.
func Tap(speed float32) Arc { return Arc{Speed: speed, Lift: cs16.DuckDrop} }

// hopStamina is the timer at a take-off in a chain of hops.
const hopStamina = 0.7

// Airtime returns when an arc comes down to a height, or false if it never
// gets that high.
func (p *Pace) Airtime(a Arc, height float32) (float32, bool) {
	square := a.Rise*a.Rise + 2*p.Gravity*(a.Lift-height)
	if square < 0 {
		return 0, false
	}
	return (a.Rise + physics.Sqrt(square)) / p.Gravity, true
}

// fallTime returns how long it takes to fall so far from rest.
func (p *Pace) fallTime(depth float32) float32 { return physics.Sqrt(2 * max(depth, 0) / p.Gravity) }

// Flown returns the length of a flight that gains speed all the way.
func (p *Pace) Flown(speed, time float32) float32 {
	return time * physics.Sqrt(speed*speed+0.49*p.Gain*time)
}

// Reach returns how far away an arc can land at a height, or −1.
func (p *Pace) Reach(a Arc, height float32) float32 {
	time, ok := p.Airtime(a, height-p.Duck)
	if !ok {
		return -1
	}
	return p.Flown(a.Speed, time)
}

// Top returns the greatest height at which an arc can be at a distance.
func (p *Pace) Top(a Arc, distance float32) float32 {
	speed := max(a.Speed, 50)
	time := distance / physics.Sqrt(speed*speed+0.42*p.Gain*distance/speed)
	time = max(distance/physics.Sqrt(speed*speed+0.49*p.Gain*time), a.Rise/p.Gravity)
	return a.Lift + p.Duck + time*(a.Rise-0.5*p.Gravity*time)
}

// best returns the arc that gets highest and, as a rule, farthest.
func (p *Pace) best() Arc {
	switch {
	case p.Jumps:
		return Jump(p.Cap, 0)
	case p.Taps:
		return Tap(1.1 * p.Cruise)
	default:
		return Arc{Speed: 1.1 * p.Run}
	}
}

// utmost returns the arc within which leaps are looked for.
func (p *Pace) utmost(surfing bool) Arc {
	switch {
	case p.Hopeful:
		return Arc{Speed: 2.5 * max(p.Cap, p.Cruise), Rise: 400}
	case surfing:
		return p.surf()
	default:
		return p.best()
	}
}

// crawl returns the speed of a ducked walk.
func (p *Pace) crawl() float32 { return p.Run * cs16.DuckSlowdown }

// surf returns a likely arc off the end of a ramp.
func (p *Pace) surf() Arc { return Arc{Speed: 2.2 * p.Run, Rise: 200} }

// effort is what a leap takes, beyond time.
type effort uint8

const (
	// inStride keeps the speed, capped is a jump and so meets the speed cap, and
	// rested is a jump that needs the stamina timer run down.
	inStride effort = iota
	capped
	rested
	hopeless
)

// rate returns the time of a leap between two spots and what it takes, or
// false if it is out of reach. The gap itself may be shorter by up to slack.
func (p *Pace) rate(distance, height, slack float32, surfing bool) (time float32, kind effort, ok bool) {
	likely := distance - slack/2
	fall := p.fallTime(-height)
	// Rising takes time too, though the end of a climb is quick.
	least := max(fall, 1.3*p.fallTime(height-p.Duck))
	easy := Arc{Speed: p.Run}
	if p.Taps {
		easy = Tap(0.95 * p.Cruise)
	}
	hop, best := p.Reach(Jump(p.Cap, hopStamina), height), p.Reach(p.best(), height)
	switch {
	case surfing && likely <= p.Reach(p.surf(), height):
		return max(distance/p.Hop, least) + max(height, 0)/surfClimbRate, inStride, true
	case likely <= p.Reach(easy, height):
		return max(1.03*distance/p.Cruise, least) + max(height, 0)/climbRate, inStride, true
	case p.Jumps && likely <= hop:
		return max(distance/p.Hop, least) + 0.12, capped, true
	case best >= 0 && distance-slack <= best:
		// The nearer the limit, the longer the run-up and the less likely it works.
		doubt := max(distance-0.9*best, 0) / (0.1*best + slack)
		return max(distance/p.Hop, least) + 0.5 + 2*doubt*doubt, rested, true
	default:
		return 10 + (distance+2*max(height, 0))/20, hopeless, p.Hopeful
	}
}

// climbRate is the height that costs a second more than level ground does. Up a
// ramp only speed carries a player, and not far.
const climbRate, surfClimbRate = 300, 40
