package terrain

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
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
	// Steps says that without Taps, one from a run still gets up a high step.
	Steps bool
	// Jumpbugs and Edgebugs say that those may end a fall.
	Jumpbugs, Edgebugs bool
	// Uncapped says that jumps keep any speed, and then Cap is merely a usual one.
	Uncapped bool
	// Health is what the player starts with.
	Health float32
	// Recovers says that it comes back by itself, so that falls do not add up.
	Recovers bool

	// Launches says that there is the air control to turn steeply up a ramp, as on surf servers.
	Launches bool
	// LimitRisk is the price of a leap at the very limit.
	LimitRisk float32
	Body
}

// Body is what a game decides of a player, besides flight.
type Body struct {
	Shape *world.Body
	// Crawl is the speed of a ducked walk, and GroundFactor what a frame on the ground leaves of a high one.
	Crawl, GroundFactor float32
	// EdgeDepth is the drop from which an edge slows a runner.
	EdgeDepth float32
	// A landing costs DamagePerSpeed for each unit/s over SafeFall.
	FullHealth, SafeFall, DamagePerSpeed float32
}

// Derive returns a pace with the mean speeds that follow from the rest of it.
func (p Pace) Derive() *Pace {
	p.Cruise, p.Hop = tuned.Prestrafe*p.Run, tuned.Prestrafe*p.Run
	if p.Jumps {
		time, _ := p.Airtime(p.Jump(0, tuned.HopStamina), 0)
		// Times are distances over it, and a cap can be 0.
		p.Hop = max(p.Flown(min(p.Cap, tuned.UsualHop*p.Run), time)/time, p.Crawl)
		p.Cruise = max(p.Cruise, p.Hop)
	}
	if p.Taps {
		// Taps level off where one frame's friction takes what a flight gains.
		time, _ := p.Airtime(p.Tap(0), 0)
		kept := p.GroundFactor
		steady := physics.Sqrt(p.Gain * time / max(1-kept*kept, 0.01))
		p.Cruise = max(p.Cruise, (p.Cruise+min(steady, tuned.UsualUncapped*p.Run))/2)
	}
	return &p
}

// KeepsSpeed reports whether speed lasts: through jumps, or from ramp to ramp as on a surf server.
func (p *Pace) KeepsSpeed() bool { return p.Uncapped || p.Launches }

// best returns the arc that gets highest and, as a rule, farthest.
func (p *Pace) best() hop.Arc {
	switch {
	case p.Jumps:
		return p.Jump(p.Cap, 0)
	case p.Taps:
		return p.Tap(1.1 * p.Cruise)
	default:
		return hop.Arc{Speed: 1.1 * p.Run}
	}
}

// rises reports whether any flight gets to a height.
func (p *Pace) rises(height float32) bool { return p.Reach(p.best(), height) >= 0 }

// utmost returns the arc within which leaps from some footing are looked for.
func (p *Pace) utmost(from footing) hop.Arc {
	switch {
	case from == teleport:
		return hop.Arc{Speed: p.Run / 2}
	case from == ramp:
		return hop.Arc{Speed: tuned.FastestSurf, Rise: tuned.SurfRise * tuned.FastestSurf}
	case p.Uncapped && p.Jumps && from <= slope:
		return p.Jump(tuned.FastestHop, 0)
	default:
		return p.best()
	}
}
