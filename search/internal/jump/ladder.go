package jump

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
)

// A ladder sets the velocity anew in each frame, so its jump is one climb and then a flat flight.
// With two keys of speed s, the climb can rise at z and go along the ladder at t if z²/2 + t² ≤ 2s².

// ladder is on the left of a player at y = 0 who faces +X, and its top is at z = 0.
var ladder = physics.Box{Min: physics.Vec3{X: -96, Y: 14, Z: -192}, Max: physics.Vec3{X: 8, Y: 18}}

// ladderWorld has the wall behind the ladder, and a floor beyond it that is level with its top.
func ladderWorld(rules flat.Conditions) plan.Plan {
	floor, wall := plan.Floor(0), ladder
	floor.Min.X, wall.Min.Y, wall.Max.Y = ladder.Max.X+objectives.HullWidth/2, ladder.Max.Y, ladder.Max.Y+objectives.HullWidth
	return plan.Plan{Settings: rules.PlanSettings(), Map: &plan.Map{CS16: world.Build([]world.Shape{{Box: ladder}})}, Boxes: []physics.Box{floor, wall}}
}

func (t *Technique) climbSpeed() float64 { return float64(min(cs16.ClimbSpeed, t.Settings.MaxSpeed())) }

func (t *Technique) offLadder(speed, rise, lift float32) *flat.Course {
	return &flat.Course{Conditions: t.Conditions, Speed: speed, Rise: rise, Lift: lift, Stages: []flat.Stage{{Kinds: []flat.Kind{flat.Measured}, MinFOG: 1, MaxFOG: 1}}}
}

var onlyFlight = []flat.Hop{{Kind: flat.Measured, FOG: 1}}

// climb returns the frames that leave the ladder's very top, looking up by some degrees, and
// the script of the flight that follows. That is nil if there is none.
func (t *Technique) climb(pitch float64) (plan.Plan, *flat.Script) {
	// Each key is down for long enough for any hands.
	const keyMsec, belowTop = 210, 2 * objectives.EdgeMargin
	// The climb is fastest if the keys lead into the ladder as much as up it.
	sin, cos := math.Sincos(pitch * math.Pi / 180)
	yaw := (math.Asin(sin/math.Hypot(cos, 1)) - math.Atan2(1, cos)) * 180 / math.Pi
	p, hands := ladderWorld(t.Conditions), t.Hands()
	var grip objectives.Grip
	for _, keys := range [...]objectives.Keys{objectives.Left, objectives.Left | objectives.Forward} {
		for range keyMsec/int(t.Msec) + 1 {
			in := physics.Input{Msec: t.Msec, Yaw: physics.AngleFromDegrees(yaw), Pitch: physics.AngleFromDegrees(-pitch)}
			in.Forward, in.Side = hands.Move(grip, keys)
			p.Inputs, grip = append(p.Inputs, in), grip.After(in)
		}
	}
	// A trial low on the ladder shows where to start, so that the last frame begins just below the top.
	p.Start.Origin = physics.Vec3{X: ladder.Min.X + objectives.HullWidth/2, Z: ladder.Min.Z + cs16.RestHeight}
	trial, err := p.Replay()
	if err != nil {
		return p, nil
	}
	last := trial.Before(len(p.Inputs) - 1).Origin
	p.Start.Origin = p.Start.Origin.Add(physics.Vec3{X: -objectives.HullWidth/2 - last.X, Z: world.Standing.HalfSize().Z - belowTop - last.Z})
	trace, err := p.Replay()
	if err != nil || !trace.Before(len(p.Inputs)-1).Climbing || trace.End().Velocity.Z <= 0 {
		return p, nil
	}
	end := trace.End()
	script := t.offLadder(end.Velocity.X, end.Velocity.Z, end.Origin.Z-cs16.RestHeight).Script(onlyFlight, flat.DistanceGoal)
	if script != nil && t.Keyed() {
		script.Grip = new(objectives.GripAfter(p.Inputs))
	}
	return p, script
}

// longestOffLadder steers the flights after the likeliest climbs.
func (t *Technique) longestOffLadder(ctx context.Context, solver *steer.Solver) []*steer.Trial {
	const lowest, steepest, step, steered = 30, 89, 0.25, 4
	var scripts []*flat.Script
	climbs, worth := map[*flat.Script]plan.Plan{}, map[*flat.Script]float64{}
	for pitch := float64(lowest); pitch <= steepest; pitch += step {
		if climb, script := t.climb(pitch); script != nil {
			scripts, climbs[script], worth[script] = append(scripts, script), climb, script.Estimate(t.Likely())
		}
	}
	slices.SortStableFunc(scripts, func(a, b *flat.Script) int { return cmp.Compare(worth[b], worth[a]) })
	evaluate := func(script *flat.Script, flight plan.Plan) (*plan.Trace, float64) {
		p := climbs[script]
		p.Inputs = slices.Concat(p.Inputs, flight.Inputs)
		trace, err := p.Replay()
		if err != nil || !restsAt(trace.End(), 0) || trace.Before(len(p.Inputs)-1).OnGround {
			return nil, 0
		}
		if stats := MeasureLast(trace); t.Profile.Strafes == 0 || stats.Strafes <= t.Profile.Strafes {
			return trace, stats.Distance
		}
		return nil, 0
	}
	trials := solver.Try(ctx, scripts[:min(len(scripts), steered)], evaluate)
	if steer.SortTrials(trials); len(trials) > 0 {
		solver.RefineJump(ctx, trials, evaluate)
	}
	return trials
}

// ladderBound covers each narrow band of rises by its fastest, with the level speed of its slowest.
func (t *Technique) ladderBound() (bound float64, exists bool) {
	const bands = 2000
	top := 2 * t.climbSpeed()
	for band := range bands {
		slow, fast := top*float64(band)/bands, top*float64(band+1)/bands*flat.GroundRounding
		course := t.offLadder(float32(math.Sqrt((top*top-slow*slow)/2)*flat.GroundRounding), float32(fast), float32(fast)*float32(t.Msec)/1000)
		course.Gap = &flat.Gap{ForBound: true}
		if script := course.Script(onlyFlight, flat.DistanceGoal); script != nil {
			bound, exists = max(bound, script.Estimate(flat.Perfect)), true
		}
	}
	// The plugins take the start for a unit lower than the landing.
	return math.Hypot(bound, 1) + objectives.LadderAllowance(ladder), exists
}

// measureOffLadder returns the figures of a trace that climbs and then flies, or false for any other.
func measureOffLadder(trace *plan.Trace) (objectives.JumpStats, bool) {
	if !trace.States[0].Climbing {
		return objectives.JumpStats{}, false
	}
	off := slices.IndexFunc(trace.States, func(s plan.State) bool { return !s.Climbing })
	return objectives.Flight{TakeOff: off, Landing: len(trace.States) - 1, Landed: true}.MeasureFromLadder(trace, ladder), true
}
