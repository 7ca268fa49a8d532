package terrain

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Pace is what the graph believes of a player: the model of a flight, and the mean speeds that follow from it.
type Pace struct {
	hop.Model
	StepSize, FastestFall float32
	// Cap is the fastest take-off of a jump.
	Cap float32
	// Cruise is the mean speed on open floor, and Hop that of a chain of jumps.
	Cruise, Hop float32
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
}

// NewPace returns the pace of a player under some rules.
func NewPace(r *rules.Rules, health float32) *Pace {
	p := &Pace{
		Model: hop.New(r), StepSize: r.Game.Settings.StepSize, Cap: r.JumpCap,
		Jumps: r.Bhop || r.Standup, Taps: r.DuckTap, Uncapped: r.JumpCap == strafe.Unlimited, Health: health, FastestFall: r.Game.Settings.MaxVelocity,
		Jumpbugs: r.Jumpbug, Edgebugs: r.Edgebug, launches: r.AirPush(false).Gain >= 2*cs16.AirWishLimit,
	}
	if r.Game.ByLuck && r.Flawed {
		// Such a player cannot count on a take-off at the cap.
		p.Cap = min(p.Cap, r.Top)
	}
	if p.Uncapped {
		p.Cap = tuned.UsualUncapped * r.Top
	}
	p.Cruise, p.Hop = tuned.Prestrafe*r.Top, tuned.Prestrafe*r.Top
	if p.Jumps {
		time, _ := p.Airtime(hop.Jump(0, tuned.HopStamina), 0)
		// Times are distances over it, and a cap can be 0.
		p.Hop = max(p.Flown(min(p.Cap, tuned.UsualHop*r.Top), time)/time, p.crawl())
		p.Cruise = max(p.Cruise, p.Hop)
	}
	if p.Taps {
		// Taps level off where one frame's friction takes what a flight gains.
		time, _ := p.Airtime(hop.Tap(0), 0)
		kept := r.GroundFactor(0)
		steady := physics.Sqrt(p.Gain * time / max(1-kept*kept, 0.01))
		p.Cruise = max(p.Cruise, (p.Cruise+min(steady, tuned.UsualUncapped*r.Top))/2)
	}
	return p
}

// KeepsSpeed reports whether speed lasts: through jumps, or from ramp to ramp as on a surf server.
func (p *Pace) KeepsSpeed() bool { return p.Uncapped || p.launches }

// best returns the arc that gets highest and, as a rule, farthest.
func (p *Pace) best() hop.Arc {
	switch {
	case p.Jumps:
		return hop.Jump(p.Cap, 0)
	case p.Taps:
		return hop.Tap(1.1 * p.Cruise)
	default:
		return hop.Arc{Speed: 1.1 * p.Run}
	}
}

// utmost returns the arc within which leaps from some footing are looked for.
func (p *Pace) utmost(from footing) hop.Arc {
	switch {
	case from == teleport:
		return hop.Arc{Speed: p.Run / 2}
	case from == ramp:
		return hop.Arc{Speed: tuned.FastestSurf, Rise: tuned.SurfRise * tuned.FastestSurf}
	case p.Uncapped && p.Jumps && from <= slope:
		return hop.Jump(tuned.FastestHop, 0)
	default:
		return p.best()
	}
}

// crawl returns the speed of a ducked walk.
func (p *Pace) crawl() float32 { return p.Run * cs16.DuckSlowdown }
