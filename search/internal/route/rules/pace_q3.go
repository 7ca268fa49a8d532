package rules

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

func (r *Rules) hopQ3() hop.Model {
	own := r.Q3
	m := hop.Model{
		Tau: r.Tau, Run: r.Top, Gravity: own.Gravity, Gain: own.Gain() / r.Tau, Sideways: q3.AirAcceleration * r.Top, JumpSpeed: q3.JumpSpeed,
		Step: q3.StepHeight, Stiff: own.Rules != q3.DefragCPM, Clearance: q3.Body.Clearance,
	}
	if m.DuckedGain = m.Gain; !m.Stiff {
		m.Sideways = min(q3.SideAcceleration*q3.SideSpeed, q3.SideSpeed/r.Tau)
	}
	if fall := q3.Snap(own.Gravity * r.Tau); own.Snap != 0 && fall > 0 {
		m.Gravity, m.Lag = fall/r.Tau, (own.Gravity*r.Tau-fall)/2
	}
	if own.KillOBs == 0 {
		m.Window = q3.GroundReach
	}
	return m
}

func (r *Rules) paceQ3(health float32) *terrain.Pace {
	// A fall does twice the damage from worstFall on.
	const worstFall = 1.23 * q3.SafeFall
	p := terrain.Pace{
		Model: r.Hop(), StepSize: q3.StepHeight, FastestFall: worstFall, Cap: r.Q3.CircleJump(), Uncapped: true, Jumps: r.Bhop,
		Health: health, LimitRisk: tuned.LimitRisk,
		Body: terrain.Body{
			Shape: &q3.Body, Crawl: r.Top * q3.CrouchScale, GroundFactor: r.GroundFactor(0), EdgeDepth: math.MaxFloat32,
			FullHealth: q3.FullHealth, SafeFall: q3.SafeFall, DamagePerSpeed: 2 * q3.FallDamage / (worstFall - q3.SafeFall),
		},
	}
	return p.Derive()
}

// Landings returns a function that plays what a Quake 3 pad or teleporter does to a player at a point, who then steers
// each way or not at all. It returns nil for CS 1.6, where a teleport leaves a player at rest.
func (r *Rules) Landings() func(at physics.Vec3) []terrain.Link {
	const directions, longestSeconds = 8, 8
	if r.Q3 == nil {
		return nil
	}
	return func(at physics.Vec3) (links []terrain.Link) {
		ref := r.Game.NewReferee()
		start, _ := r.Game.Start(plan.Start{Origin: at, Ducked: ref.World.Inside(world.Standing, at)})
		for i := range directions + 1 {
			in := physics.Input{Yaw: physics.Angle(i * physics.FullTurn / directions), Forward: q3.MaxMove, Side: 1}
			if i == directions {
				in.Forward, in.Side = 0, 0
			}
			runner, thrown := start, false
			for alive := true; alive && int(runner.Frame) < r.Frames(longestSeconds); {
				before, events := runner, &ref.Server.Events
				alive = ref.Advance(&before, &runner, in)
				if events.Pad != nil || events.Move.Teleported {
					thrown = true
				} else if alive && (!thrown || runner.OnGround || runner.Held()) {
					links = append(links, terrain.Link{From: at, To: runner.Origin, Seconds: float32(runner.Frame) * r.Tau})
					break
				}
			}
		}
		return links
	}
}
