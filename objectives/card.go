package objectives

import (
	"cmp"
	"iter"
	"math"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// RouteJump is one row of a route card: a time off the ground.
type RouteJump struct {
	// TakeOffFrame is the first that ends in the air, and LandingFrame the first
	// that ends on the ground again, or the last before a surf. Frames count from 0.
	TakeOffFrame int `json:"takeoff_frame"`
	LandingFrame int `json:"landing_frame"`
	// From and To are the player's origin before the one and after the other.
	From      physics.Vec3 `json:"from"`
	To        physics.Vec3 `json:"to"`
	Technique string       `json:"technique"`
	FOG       int          `json:"fog"`
	// Speed is the level speed at take-off, before the speed cap.
	Speed float64 `json:"speed"`
	// Gap is the width of what was crossed, along the line of the jump, or 0.
	Gap float64 `json:"gap"`
	// NarrowestGap is its width where the two floors come nearest, whatever line the
	// flight took. It is 0 if mere steps lead across.
	NarrowestGap float64 `json:"narrowest_gap,omitempty"`
	// Height is how much higher the floor is at the landing.
	Height float64 `json:"height"`
	// FallSpeed is the downward speed before the landing.
	FallSpeed float64 `json:"fall_speed"`
	// Seconds is the time of the landing, from the start of the trace.
	Seconds float64 `json:"seconds"`
	// Slack is how much wider the gap, or higher the ledge, could have been for
	// this very flight. It is nil if there was neither.
	Slack *float64 `json:"slack,omitempty"`
	// Demand is the share of a flawless long jump that the narrowest gap and the height take.
	// It is above 1 for a jump that needs more speed than a run gives.
	Demand float64 `json:"demand,omitempty"`
}

// Card returns the jumps of a trace. It leaves out the short falls of
// running down stairs and slopes, and has a row for each ramp, jumpbug and edgebug.
func Card(trace *plan.Trace) []RouteJump {
	jumps := []RouteJump{}
	worlds, stop := iter.Pull2(trace.Worlds())
	defer stop()
	// worldBefore must be asked for frames in order.
	shown, w, _ := worlds()
	worldBefore := func(frame int) *world.World {
		for shown < frame {
			shown, w, _ = worlds()
		}
		return w
	}
	var approach Approach
	msec, counted := 0, 0
	for _, whole := range Flights(trace) {
		if whole.FOG > MaxTechniqueFOG {
			approach = Approach{}
		}
		parts := whole.split(trace, worldBefore(whole.TakeOff))
		for i, flight := range parts {
			for ; counted <= flight.Landing; counted++ {
				msec += int(trace.Inputs[counted].Msec)
			}
			jump := flight.row(trace, float64(msec)/1000)
			switch aid := flight.aid(trace); {
			case i > 0:
				bug := BugOf(trace.Before(flight.TakeOff), trace.States[flight.TakeOff])
				jump.Technique = strings.TrimSuffix(cmp.Or(string(bug), surf)+" + "+aid, " + ")
			case aid != "":
				jump.Technique = aid
			default:
				jump.Technique = flight.name(trace, approach, worldBefore(flight.TakeOff))
				jump.measure(trace, worldBefore)
			}
			jumps = jump.takeOverbounce(jumps)
			if jump.Technique != drop || jump.Gap > 0 || -jump.Height > float64(trace.Settings.Player().StepSize) {
				jumps = append(jumps, jump)
			}
		}
		approach = whole.follow(trace, approach, len(parts) > 1)
	}
	return jumps
}

// row returns what a flight's ends say of it.
func (f Flight) row(trace *plan.Trace, seconds float64) RouteJump {
	from, to := trace.Before(f.TakeOff), trace.States[f.Landing]
	return RouteJump{
		TakeOffFrame: f.TakeOff, LandingFrame: f.Landing, From: from.Origin, To: to.Origin, FOG: f.FOG,
		Speed: from.Velocity.Horizontal(), Height: standingZ(trace, to) - standingZ(trace, from), Seconds: seconds,
		FallSpeed: max(-float64(trace.Before(f.Landing).Velocity.Z), 0),
	}
}

// follow returns the approach of the next jump. Nothing but a ladder carries a technique on.
func (f Flight) follow(trace *plan.Trace, approach Approach, surfed bool) Approach {
	aid, to := f.aid(trace), trace.States[f.Landing]
	if surfed || aid != "" && aid != ladder {
		return Approach{}
	}
	return approach.Then(Hop{
		Departure: f.Departure(trace), Drop: standingZ(trace, trace.Before(f.TakeOff)) - standingZ(trace, to),
		LeftDucked: trace.States[f.TakeOff].Ducked, LandedDucked: to.Ducked, FromLadder: aid == ladder,
	})
}

// name says how a flight began: for a jump that is its technique.
func (f Flight) name(trace *plan.Trace, approach Approach, w *world.World) string {
	if trace.Settings.Game == plan.Q3 {
		return f.nameInQ3(trace)
	}
	name := "duck tap"
	switch from := trace.Before(f.TakeOff); f.Departure(trace) {
	case Fell:
		return drop
	case Jumped:
		name = "jump"
		if approach.Hops > 0 || f.isLongJump(trace) {
			deep := approach.Hops == 0 && OverDeepDrop(w, from.Origin.Z-from.Hull().HalfSize().Z, trace.States[f.TakeOff:f.Landing+1])
			name = titleOf(approach.Technique(trace.States[f.TakeOff].Ducked, deep))
		}
	}
	if trace.States[f.Landing].Ducked {
		name += " + duck"
	}
	return name
}

// isLongJump reports whether a jump from a run-up is what plugins count as a long or a high jump:
// by a rested player, with no speed but a prestrafe's, and far enough to a floor of the same height.
func (f Flight) isLongJump(trace *plan.Trace) bool {
	const leastDistance = 215
	from, to, maxSpeed := trace.Before(f.TakeOff), trace.States[f.Landing], trace.Settings.CS16.MaxSpeed()
	return f.FOG > MaxTechniqueFOG && from.Stamina == 0 && isPrestrafe(from.Velocity.Horizontal(), maxSpeed) &&
		f.Landed && math.Abs(standingZ(trace, to)-standingZ(trace, from)) <= LevelTolerance &&
		to.Origin.Sub(from.Origin).Horizontal()+HullWidth >= leastDistance-weaponAllowance(maxSpeed)
}
