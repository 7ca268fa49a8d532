package rules

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// The model of a hop and the graph know no game. This file tells them of CS 1.6, and pace_q3.go of Quake 3.

// isCautious reports whether the route is for a flawed player who wants to get through on ordinary luck.
func (r *Rules) isCautious() bool { return r.Game.ByLuck && r.Flawed && !r.Daring }

// Hop returns the model of a flight.
func (r *Rules) Hop() hop.Model {
	if r.Q3 != nil {
		return r.hopQ3()
	}
	m := hop.Model{
		Tau: r.Tau, Run: r.Top, Gravity: r.Game.Settings.Gravity, Gain: r.meanGain() / r.Tau, Sideways: max(r.AirPush(false).Amount(0), 1) / r.Tau,
		JumpSpeed: cs16.JumpSpeed, Fatigue: strafe.Fatigue, DuckDrop: cs16.DuckDrop,
	}
	if r.isCautious() {
		// Such a player cannot count on every strafe.
		m.Gain *= tuned.ReliableGain
	}
	if r.Standup {
		m.Duck = m.DuckDrop
	}
	_, ducked := r.AirPush(true).Best()
	m.DuckedGain = min(ducked/r.Tau, m.Gain)
	return m
}

// meanGain returns what an air frame adds to the square of the speed.
func (r *Rules) meanGain() float32 {
	_, gain := r.AirPush(false).Best()
	if r.Keyed {
		// Each change of side costs a few frames, and slow hands cost more.
		perFrame := min(float32(r.MaxTurn)*geom.RadiansPerCount*r.Top*tuned.UsualTakeOff, cs16.AirWishLimit)
		gain = tuned.KeyedGain * min(gain, perFrame*(2*cs16.AirWishLimit-perFrame))
	}
	return gain * float32(r.Game.Profile.Efficiency/100)
}

// Pace returns what the graph is to believe of a player who starts with some health.
func (r *Rules) Pace(health float32) *terrain.Pace {
	if r.Q3 != nil {
		return r.paceQ3(health)
	}
	settings := &r.Game.Settings
	p := terrain.Pace{
		Model: r.Hop(), StepSize: settings.StepSize, FastestFall: settings.MaxVelocity, Cap: r.JumpCap, Uncapped: r.JumpCap == strafe.Unlimited,
		Jumps: r.Bhop || r.Standup, Taps: r.DuckTap, Jumpbugs: r.Jumpbug, Edgebugs: r.Edgebug, Launches: r.AirPush(false).Gain >= 2*cs16.AirWishLimit,
		Health: health, LimitRisk: tuned.LimitRisk, Recovers: r.Game.Level.Recovers(),
		Body: terrain.Body{
			Shape: r.Game.Body(), Crawl: r.Top * cs16.DuckSlowdown, GroundFactor: r.GroundFactor(0),
			EdgeDepth: cs16.EdgeDepth, FullHealth: server.FullHealth, SafeFall: server.SafeFall, DamagePerSpeed: server.DamagePerSpeed,
		},
	}
	if r.isCautious() {
		// Such a player cannot count on a take-off at the cap.
		p.Cap, p.LimitRisk = min(p.Cap, r.Top), tuned.LimitRiskByLuck
	}
	if r.Game.ByLuck && r.Flawed {
		// A leap that the graph calls hard is made from a run.
		p.Cap = min(p.Cap, tuned.Prestrafe*r.Top)
	}
	if r.Game.ByLuck && p.Jumps {
		// Duck taps that the wheel times are nothing to count on.
		p.Taps, p.Steps = false, p.Taps
	}
	if p.Uncapped {
		p.Cap = tuned.UsualUncapped * p.Run
	}
	return p.Derive()
}

// Rest returns a runner's place in the graph's terms, where heights are those of a ducked origin.
func (r *Runner) Rest() physics.Vec3 { return r.Body().Lower(r.Hull(), r.Origin) }
