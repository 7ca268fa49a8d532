package route

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// longestFlight is in seconds. It is a fall from the top of the highest map.
const longestFlight = 8

// flight is what a move remembers while it is in the air.
type flight struct {
	move
	// frame counts from the take-off. duckAt is the first with duck down, and
	// since the first after the latest teleport.
	frame, duckAt, since int
	// rounded counts the corners that are behind, and lost says that the target is.
	rounded uint8
	lost    bool
	heading xy
}

const never = 1 << 30

// fly steers at the target until the runner stops. It ducks when that clears
// something, and before the ground if the move says so.
func (p *pilot) fly(r runner, m move, jumping bool) {
	f := flight{move: m, duckAt: never}
	if m.crouch && r.Ducked && p.Standup {
		f.duckAt = 0
	}
	for most := p.Frames(longestFlight); f.frame < most; f.frame++ {
		before := &p.trail[f.frame%trailLength]
		*before = r
		w, sway := p.airWish(before, &f, jumping), r.Sway
		in := p.InAir(&before.Runner, w)
		in.Jump, jumping = jumping, false
		outcome := p.advance(before, &r, in)
		if !p.Standup && in.Jump && r.Ducked {
			// There was no room to stand up, which makes this a duck jump.
			return
		}
		if p.Standup && !w.Duck && f.frame > 0 && (outcome != alive || r.OnGround || p.Server.Events.Move.Collided) {
			before.Sway = sway
			outcome = p.tryDuck(&f, before, &r, in, outcome)
		}
		if !p.fliesOn(&f, &r, outcome) {
			return
		}
	}
}

// tryDuck is for a standing frame that has met something. It plays the frame
// again with duck down, and leaves in r the outcome that the flight goes on with.
func (p *pilot) tryDuck(f *flight, before, r *runner, first physics.Input, outcome frameOutcome) frameOutcome {
	landed := outcome != failed && r.OnGround
	switch {
	case !landed && outcome == alive && p.onRamp(r):
		return outcome
	case landed && !f.duck && (f.action != jump || p.Bhop):
		// The standing landing is a stop, and the ducked one may be another.
		if outcome == arrived || p.recording {
			return outcome
		}
		p.settle(p.landing(f, r), f.move)
	case outcome == arrived && p.Bhop:
		return outcome
	}
	standing, events, steered := *r, p.Server.Events, *before
	p.wish.Duck, f.duck = true, f.duck || landed
	ducked := p.advance(&steered, r, p.InAir(&steered.Runner, &p.wish))
	if landed || outcome == failed || ducked != failed && !p.Server.Events.Move.Collided {
		f.duckAt = f.frame
		return ducked
	}
	if *r, p.Server.Events = standing, events; p.recording {
		first.Msec = uint16(p.Msec)
		p.tape[before.Frame] = first
	}
	return outcome
}

// fliesOn settles a flight that has come to a stop, and gives up on one that
// has fallen past its target.
func (p *pilot) fliesOn(f *flight, r *runner, outcome frameOutcome) bool {
	const missed = 64
	switch {
	case outcome == failed || r.InDuck:
	case outcome == arrived:
		p.settle(stop{runner: *r, arrived: true}, f.move)
	case r.Held() || p.onRamp(r) && (f.action != glide || f.frame >= int(f.wait)):
		p.settle(stop{runner: *r}, f.move)
	case r.OnGround:
		p.settle(p.landing(f, r), f.move)
	case p.Server.Events.Move.Teleported:
		f.since, f.lost = f.frame+1, true
		return true
	default:
		return r.Velocity.Z >= 0 || r.Origin.Z >= f.target.Z-missed || f.since > 0
	}
	return false
}

// onRamp reports whether the latest frame slid along a slope too steep to stand
// on, where that counts as a way.
func (p *pilot) onRamp(r *runner) bool {
	if !p.pace.Surfs || !p.Server.Events.Move.Collided || r.OnGround {
		return false
	}
	var hit world.Hit
	return p.World.Sweep(r.Hull(), r.Origin, r.Origin.Sub(physics.Vec3{Z: 1}), &hit) && hit.Normal.Z >= terrain.SteepestRamp
}

// landing returns the stop for a flight that has just landed.
func (p *pilot) landing(f *flight, r *runner) stop {
	lead := min(p.lead, max(f.frame-f.since, 0))
	s := stop{runner: *r, lead: uint8(lead)}
	if first := f.frame + 1 - lead; lead > 0 {
		s.approach, s.duckAt = p.trail[first%trailLength], uint8(min(max(f.duckAt-first, 0), trailLength+1))
	}
	return s
}

// airWish aims a frame of flight, so that it has just the length to land on the target.
func (p *pilot) airWish(r *runner, f *flight, jumping bool) *strafe.Wish {
	w := &p.wish
	*w = strafe.Wish{Toward: f.heading, Limit: unlimited, Duck: f.frame >= f.duckAt}
	f.rounded = f.next(r.At(), f.rounded)
	to := f.point(f.rounded).Sub(r.At())
	distance := to.Length()
	for i := f.rounded; i < f.corners.count; i++ {
		distance += f.point(i + 1).Sub(f.point(i)).Length()
	}
	switch {
	case f.heading == xy{} || distance > near && !f.lost:
		w.Toward = to.Unit()
		f.heading = w.Toward
	case !f.lost:
		f.lost = f.style == overshoot
	}
	if f.style == overshoot && p.Profile.Strafes == 0 {
		return w
	}
	arc := terrain.Arc{Speed: r.LevelVelocity().Length(), Rise: r.Velocity.Z}
	if jumping {
		arc = terrain.Jump(arc.Speed, r.Stamina/1000)
	} else if r.InDuck {
		arc.Lift = cs16.DuckDrop
	}
	w.Left, _ = p.pace.Airtime(arc, f.target.Z+2-r.Origin.Z)
	if f.style == overshoot || w.Left < 0.07 || f.lost {
		return w
	}
	if f.style != brake {
		// The curve is taken early, so that the landing points the right way.
		const tightest = 0.72
		share := distance / p.pace.Flown(arc.Speed, w.Left)
		if bend := min(3.3*physics.Sqrt(max(1-share, 0)), 1.3); distance > near {
			w.Toward = w.Toward.Turn(xy{X: 1 - bend*bend*0.45, Y: bend * (1 - bend*bend*0.15) * float32(5-2*f.style)}).Unit()
		}
		distance /= tightest
	}
	mean := distance / w.Left
	w.Limit = physics.Sqrt(max(mean*mean-0.45*p.pace.Gain*w.Left, 0.3*mean*mean))
	return w
}
