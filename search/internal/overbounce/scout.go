package overbounce

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/bounce"
)

// scout looks for a way down from one floor to another.
type scout struct {
	Survey
	candidate
	sim       *q3.Sim
	inputs    []physics.Input
	simulated int64
}

// attempt is one take-off, and how the fall is steered.
type attempt struct {
	origin, velocity physics.Vec3
	// The player holds the keys of early for that many pieces, and then steers
	// for the target. With homing 0, no key is held at all.
	early  physics.Input
	homing int
	target physics.Vec3
}

// slowest gets off a ledge before friction stops it.
const slowest = 60

// find tries take-offs at random until it has simulated its share. Those that
// need no keys get the first part of it, since they are the easiest to repeat. A
// landing that DeFRaG flags counts only if no other is found.
func (s *scout) find(ctx context.Context, random *rand.Rand, share int64) *bounce.Pair {
	reach := s.reach(s.seconds)
	ledges := slices.DeleteFunc(slices.Clone(s.upper.ledges), func(l ledge) bool {
		return s.lower.gap(physics.Box{Min: l.origin, Max: l.origin}) > reach
	})
	var flagged *bounce.Pair
	for len(ledges) > 0 && s.simulated < share && ctx.Err() == nil {
		from := ledges[random.IntN(len(ledges))]
		a := attempt{origin: from.origin, target: s.pickTarget(random, from.origin, reach)}
		a.origin.Z = s.Rest(s.upper.height())
		// Half of the take-offs go for the target, and half anywhere off the ledge.
		aim := a.target.Sub(a.origin).Scale(float32(1 / s.seconds))
		if aim.Z = 0; aim.Dot(from.out) <= 0 || random.IntN(2) == 0 {
			along := physics.Vec3{X: -from.out.Y, Y: from.out.X}
			aim = from.out.AddScaled(float32(random.NormFloat64()), along).Unit().Scale(float32(slowest + random.Float64()*max(s.Speed-slowest, 0)))
		}
		aim = aim.Scale(float32(min(1, s.Speed/max(aim.Horizontal(), 1))))
		// Cutting the fractions off keeps a whole velocity within the speed.
		a.velocity = physics.Vec3{X: float32(int(aim.X)), Y: float32(int(aim.Y))}
		if s.simulated > share/4 {
			a.homing = 1 + random.IntN(s.length)
			a.early = physics.Input{Yaw: physics.Angle(random.Uint32()), Forward: int16(random.IntN(2)) * q3.MaxMove}
		}
		switch pair := s.try(a); {
		case pair == nil:
		case !pair.NoOverbounce || s.lower.allFlagged:
			return pair
		case flagged == nil:
			flagged = pair
		}
	}
	return flagged
}

// pickTarget returns a place on the lower floor, within reach if it finds one soon.
func (s *scout) pickTarget(random *rand.Rand, from physics.Vec3, reach float64) physics.Vec3 {
	const draws = 32
	var spot physics.Vec3
	for range draws {
		if spot = s.lower.spots[random.IntN(len(s.lower.spots))]; spot.Sub(from).Horizontal() <= reach {
			break
		}
	}
	return spot
}

// keys returns the steering of a player who has been in the air for some pieces.
func (s *scout) keys(a *attempt, p *q3.Player, flown int) physics.Input {
	if a.homing == 0 || flown == 0 {
		return physics.Input{}
	}
	if flown < a.homing {
		return a.early
	}
	left := s.seconds * float64(max(s.length-flown, 1)) / float64(s.length)
	push := a.target.Sub(p.Origin).Scale(float32(1 / left)).Sub(p.Velocity)
	return physics.Input{Yaw: physics.AngleFromDegrees(math.Atan2(float64(push.Y), float64(push.X)) * 180 / math.Pi), Forward: q3.MaxMove}
}

// try plays an attempt up to its first landing, and returns nil unless that
// overbounces on the lower floor.
func (s *scout) try(a attempt) *bounce.Pair {
	// maxWalk is how many pieces a player may take to slide off a ledge.
	const maxWalk = 64
	state, flown := q3.Start(q3.Player{Origin: a.origin, Velocity: a.velocity, OnGround: true}), 0
	p, did := &state.Player, &s.sim.Events
	for s.inputs = s.inputs[:0]; flown == 0 || !p.OnGround; {
		in := s.keys(&a, p, flown)
		if in.Msec = s.idle(len(s.inputs)).Msec; len(s.inputs) == 0 && s.way == bounce.Jump {
			in.Up = q3.MaxMove
		}
		if !p.OnGround || in.Up > 0 {
			flown++
		}
		s.sim.Frame(&state, in)
		s.inputs, s.simulated = append(s.inputs, in), s.simulated+1
		stopped := p.OnGround && p.Velocity == physics.Vec3{} || state.Health == 0 || did.Teleported || did.Pad != nil || did.Unsure != nil
		if stopped || flown > s.length+1 || len(s.inputs) > flown+maxWalk {
			return nil
		}
	}
	end := float64(p.Origin.Z) - s.lower.height() - q3.RestHeight
	bounces := p.Velocity.Z < 0 && end > -doubt && end < Window+doubt && probe(s.Level, p.Origin).Normal.Z == 1
	if !bounces || s.lower.gap(physics.Box{Min: p.Origin, Max: p.Origin}) > math.Sqrt2*q3.HalfWidth || !s.Level.Playable(p.Origin) {
		return nil
	}
	return &bounce.Pair{
		Bounce: s.newBounce(s.way, s.upper.height()-s.lower.height(), s.lower.height(), *p, flown).Bounce,
		Upper:  s.upper.bounds, Lower: s.lower.bounds, From: a.origin, Velocity: a.velocity, To: p.Origin,
		Steered: a.homing > 0, NoOverbounce: probe(s.Level, p.Origin).NoOverbounce(),
		Inputs: append(slices.Clone(s.inputs), s.idle(len(s.inputs))),
	}
}
