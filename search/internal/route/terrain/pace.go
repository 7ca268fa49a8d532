package terrain

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Pace is a rough model of how fast and how far a player can move. Times are
// in seconds. Only the exact step decides what really works.
type Pace struct {
	Gravity, StepSize, FastestFall float32
	// Run is the running speed, and Cap the fastest take-off of a jump.
	Run, Cap float32
	// Gain is what strafing adds to the square of the speed in a second.
	Gain float32
	// Cruise is the mean speed on open floor, and Hop that of a chain of jumps.
	Cruise, Hop float32
	// Duck is the height that ducking in the air adds, or 0 if that is barred.
	Duck        float32
	Jumps, Taps bool
	// Jumpbugs and Edgebugs say that those may end a fall.
	Jumpbugs, Edgebugs bool
	// Uncapped says that jumps keep any speed, and then Cap is merely a usual one.
	Uncapped bool
	// Health is what the player starts with.
	Health float32
	// Recovers says that it comes back by itself, so that falls do not add up.
	Recovers bool

	// launches says that there is the air control to turn steeply up a ramp, as on surf servers.
	launches bool
	// sideways is the acceleration in a turn.
	sideways float32
}

// NewPace returns the pace of a player under some rules.
func NewPace(r *rules.Rules, health float32) *Pace {
	p := &Pace{
		Gravity: r.Game.Settings.Gravity, StepSize: r.Game.Settings.StepSize, Run: r.Top, Cap: r.JumpCap, Gain: meanGain(r) / r.Tau,
		Jumps: r.Bhop || r.Standup, Taps: r.DuckTap, Uncapped: r.JumpCap == strafe.Unlimited, Health: health, FastestFall: r.Game.Settings.MaxVelocity,
		Jumpbugs: r.Jumpbug, Edgebugs: r.Edgebug, launches: r.AirPush(false).Gain >= 2*cs16.AirWishLimit,
		sideways: max(r.AirPush(false).Amount(0), 1) / r.Tau,
	}
	if r.Standup {
		p.Duck = cs16.DuckDrop
	}
	if r.Game.ByLuck && r.Flawed {
		// Such a player cannot count on a take-off at the cap, nor on every strafe.
		p.Cap, p.Gain = min(p.Cap, r.Top), tuned.ReliableGain*p.Gain
	}
	if p.Uncapped {
		p.Cap = tuned.UsualUncapped * r.Top
	}
	p.Cruise, p.Hop = tuned.Prestrafe*r.Top, tuned.Prestrafe*r.Top
	if p.Jumps {
		time, _ := p.Airtime(Jump(0, tuned.HopStamina), 0)
		// Times are distances over it, and a cap can be 0.
		p.Hop = max(p.Flown(min(p.Cap, tuned.UsualHop*r.Top), time)/time, p.crawl())
		p.Cruise = max(p.Cruise, p.Hop)
	}
	if p.Taps {
		// Taps level off where one frame's friction takes what a flight gains.
		time, _ := p.Airtime(Tap(0), 0)
		kept := r.GroundFactor(0)
		steady := physics.Sqrt(p.Gain * time / max(1-kept*kept, 0.01))
		p.Cruise = max(p.Cruise, (p.Cruise+min(steady, tuned.UsualUncapped*r.Top))/2)
	}
	return p
}

// meanGain returns what an air frame adds to the square of the speed.
func meanGain(r *rules.Rules) float32 {
	_, gain := r.AirPush(false).Best()
	if r.Keyed {
		// Each change of side costs a few frames, and slow hands cost more.
		perFrame := min(float32(r.MaxTurn)*geom.RadiansPerCount*r.Top*tuned.UsualTakeOff, cs16.AirWishLimit)
		gain = tuned.KeyedGain * min(gain, perFrame*(2*cs16.AirWishLimit-perFrame))
	}
	return gain * float32(r.Game.Profile.Efficiency/100)
}

// KeepsSpeed reports whether speed lasts: through jumps, or from ramp to ramp as on a surf server.
func (p *Pace) KeepsSpeed() bool { return p.Uncapped || p.launches }

// TurnRadius returns the radius of the tightest turn that still gains speed.
func (p *Pace) TurnRadius(speed float32) float32 { return speed * speed / p.sideways }

// TurnLoss returns about how much longer a flight is that begins with a turn, given by its cosine.
func (p *Pace) TurnLoss(speed, cosine float32) float32 {
	bend := max(1-cosine, 0)
	return tuned.TurnLoss * p.TurnRadius(speed) * bend * physics.Sqrt(bend)
}

// TimeToGain returns how long strafing takes to add so much to the square of the speed.
func (p *Pace) TimeToGain(square float32) float32 {
	return max(square, 0) / max(p.Gain, p.Run*p.Run/10)
}

// Arc is the start of a flight.
type Arc struct {
	// Speed is level and Rise upward. Lift is height that comes at once.
	Speed, Rise, Lift float32
}

// Jump returns the arc of a jump with some of the stamina timer left, in seconds.
func Jump(speed, stamina float32) Arc {
	return Arc{Speed: speed, Rise: cs16.JumpSpeed * strafe.StaminaFactor(stamina)}
}

// Tap returns the arc of a duck tap.
func Tap(speed float32) Arc { return Arc{Speed: speed, Lift: cs16.DuckDrop} }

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
func (p *Pace) fallTime(depth float32) float32 {
	return physics.Sqrt(2 * num.Larger(depth, 0) / p.Gravity)
}

// meanShare is the part of a flight's gain that counts toward its mean speed.
const meanShare = 0.49

// Flown returns the length of a flight that gains speed all the way.
func (p *Pace) Flown(speed, time float32) float32 {
	return time * physics.Sqrt(speed*speed+meanShare*p.Gain*time)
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
	time = max(distance/physics.Sqrt(speed*speed+meanShare*p.Gain*time), a.Rise/p.Gravity)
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

// utmost returns the arc within which leaps from some footing are looked for.
func (p *Pace) utmost(from footing) Arc {
	switch {
	case from == teleport:
		return Arc{Speed: p.Run / 2}
	case from == ramp:
		return Arc{Speed: tuned.FastestSurf, Rise: tuned.SurfRise * tuned.FastestSurf}
	case p.Uncapped && p.Jumps && from <= slope:
		return Jump(tuned.FastestHop, 0)
	default:
		return p.best()
	}
}

// crawl returns the speed of a ducked walk.
func (p *Pace) crawl() float32 { return p.Run * cs16.DuckSlowdown }
