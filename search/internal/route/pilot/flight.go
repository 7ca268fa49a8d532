package pilot

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// LongestFlight is in seconds. It is a fall from the top of the highest map.
const LongestFlight = 8

// flight is what a move remembers while it is in the air.
type flight struct {
	Move
	// frame counts from the take-off, and duckAt is the first with duck down.
	frame, duckAt int
	bearing
	// pushed says that a push has acted, and surfed that a ramp has been touched.
	pushed, surfed bool
	// curves says that a person is shedding length that way.
	curves bool
	// track is its way on lanes, and calm counts the frames since it met anything or left that.
	track track
	calm  int
	// untrailed counts the first frames, which the pilot's trail no longer holds.
	untrailed int
}

func (f *flight) ducks() bool { return f.frame >= f.duckAt }

const never = 1 << 30

// fly steers at the target until the runner stops. It ducks when that clears
// something, and before the ground if the move says so.
func (p *Pilot) fly(r rules.Runner, m Move, jumping bool) {
	f := flight{Move: m, duckAt: never, pushed: p.Server.Events.Pad != nil && len(p.tape) > 0 && !jumping}
	if m.Crouch && r.Ducked && p.Standup {
		f.duckAt = 0
	}
	if m.Action != Glide {
		f.calm = tuned.CalmFrames
	}
	if p.ByLuck {
		p.flyByEye(&r, &f, jumping)
	} else {
		p.flyOn(&r, &f, jumping)
	}
}

func (p *Pilot) flyOn(r *rules.Runner, f *flight, jumping bool) {
	for most := p.Frames(LongestFlight); f.frame < most; f.frame++ {
		if f.frame > 0 && p.takeToLanes(r, f) {
			return
		}
		if f.frame > 0 && f.hasMissed(r) {
			return
		}
		before := &p.trail[f.frame%trailLength]
		*before = *r
		w, sway := p.airWish(before, f, jumping), r.Sway
		in := p.WithJump(p.InAir(&before.Runner, w), jumping)
		jumping = false
		outcome := p.advance(before, r, in)
		if !p.Standup && in.Jump && r.Ducked {
			// There was no room to stand up, which makes this a duck jump.
			return
		}
		if f.Skims {
			if p.skimsOn(f, before, r, outcome) {
				continue
			}
			return
		}
		if p.Jumpbug && p.Server.Events.FallDamage > 0 && !w.Duck && !f.Lands {
			if !p.tryJumpbug(f, before, in) {
				return
			}
			outcome = p.advance(before, r, in)
		}
		// A teleport may fill a pit to its brim.
		if moved := &p.Server.Events.Move; p.Standup && !w.Duck && f.frame > 0 && (outcome != rules.Alive || r.OnGround || moved.Collided || moved.Teleported && f.Aimed) {
			before.Sway = sway
			outcome = p.tryDuck(f, before, r, outcome)
		}
		if !p.fliesOn(f, r, outcome) {
			return
		}
		if f.calm++; p.Server.Events.Move.Collided {
			f.calm = 0
		}
	}
}

// tryDuck is for a standing frame that has met something. It plays the frame
// again with duck down, and leaves in r the outcome that the flight goes on with.
func (p *Pilot) tryDuck(f *flight, before, r *rules.Runner, outcome rules.Outcome) rules.Outcome {
	landed := outcome != rules.Failed && r.OnGround
	switch {
	case outcome == rules.Arrived && (p.Bhop || f.Action != Jump), outcome == rules.Alive && !landed && p.onRamp(r):
		return outcome
	case landed && !f.Duck && (f.Action != Jump || p.Bhop):
		// The standing landing is a stop, and the ducked one may be another.
		if !p.land(f, r) {
			return rules.Failed
		}
	}
	standing, events, first, steered := *r, p.Server.Events, p.Played, *before
	p.wish.Duck, f.Duck = true, f.Duck || landed
	ducked := p.advance(&steered, r, p.InAir(&steered.Runner, &p.wish))
	if landed || outcome == rules.Failed || ducked != rules.Failed && !p.Server.Events.Move.Collided && (!events.Move.Teleported || !p.Server.Events.Move.Teleported) {
		f.duckAt = f.frame
		return ducked
	}
	*r, p.Server.Events, p.tape[len(p.tape)-1] = standing, events, first
	return outcome
}

// hasMissed reports whether a flight has fallen past its target. That is asked before
// each exact frame, so the answer is the same however many frames the lanes have taken.
func (f *flight) hasMissed(r *rules.Runner) bool {
	depth := float32(tuned.Missed)
	if f.Aimed {
		depth = cs16.DuckDrop + hop.GroundReach + tuned.RimError
	}
	return r.Velocity.Z < 0 && r.Origin.Z < f.Target.Z-depth && !f.Plunges && !f.pushed && !f.Skims
}

// fliesOn settles a flight that has come to a stop.
func (p *Pilot) fliesOn(f *flight, r *rules.Runner, outcome rules.Outcome) bool {
	pushed := r.Forces.Base != physics.Vec3{} || p.Server.Events.Pad != nil
	f.pushed = f.pushed || pushed
	lasted := f.Action != Glide || f.frame >= int(f.Wait)
	switch {
	case outcome == rules.Failed || r.InDuck:
	case outcome == rules.Arrived || r.Held() || p.Server.Events.Move.Teleported:
		p.settle(r, &f.Move, outcome)
	case r.OnGround:
		p.land(f, r)
	case f.pushed && lasted && (!pushed || f.frame >= p.Frames(tuned.PushedTime)):
		p.settle(r, &f.Move, outcome)
	case lasted && !f.surfed && p.onRamp(r):
		// The flight goes on alike with and without the stop, or its later stops could not be played again.
		more := f.Slides || p.settle(r, &f.Move, outcome) && f.Action != Glide
		f.Slides, f.surfed = true, true
		return more
	default:
		return true
	}
	return false
}

// onRamp reports whether the latest frame slid along a slope too steep to stand on.
func (p *Pilot) onRamp(r *rules.Runner) bool {
	return p.Server.Events.Move.Collided && p.World.OnRamp(r.Hull(), r.Origin)
}

// land hands over the stop of a flight that has just landed.
func (p *Pilot) land(f *flight, r *rules.Runner) bool {
	lead := min(p.lead, f.frame-f.untrailed)
	p.stop.lead = uint8(lead)
	if first := f.frame + 1 - lead; lead > 0 {
		p.stop.approach, p.stop.duckAt = p.trail[first%trailLength], uint8(min(max(f.duckAt-first, 0), trailLength+1))
		p.stop.incoming = r.At().Sub(p.stop.approach.At()).Unit()
	}
	return p.handOver(r, &f.Move, rules.Alive)
}

// airWish aims a frame of flight.
func (p *Pilot) airWish(r *rules.Runner, f *flight, jumping bool) *strafe.Wish {
	p.wish, f.bearing = p.aim(r.Origin, p.arcOf(r, jumping), f.course(), f.bearing)
	if p.wish.Duck, p.wish.Lean = f.ducks(), f.Lean; f.MostSpeed > 0 {
		p.wish.Limit = min(p.wish.Limit, f.MostSpeed)
	}
	return &p.wish
}

func (p *Pilot) arcOf(r *rules.Runner, jumping bool) hop.Arc {
	arc := hop.Arc{Speed: r.LevelVelocity().Length(), Rise: r.Velocity.Z}
	switch {
	case jumping && p.Q3 != nil:
		arc.Rise = p.Q3.Rise(&r.Runner, 0)
	case jumping:
		arc = p.hop.Jump(arc.Speed, r.Stamina/1000)
	case r.InDuck:
		arc.Lift = cs16.DuckDrop
	}
	return arc
}
