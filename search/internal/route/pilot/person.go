package pilot

import (
	"cmp"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Under luck a move is played as a person would: by eye, and never by trying a frame first.

// Timing says what decides the frame of a jump or a duck tap.
type Timing uint8

// The timings.
const (
	// Chosen is the search's own, to the frame.
	Chosen Timing = iota
	// OnWheel comes after the move's Wait, which the runner does not know until then.
	OnWheel
	// OffWheel lets a landing pass, so that it is no hop.
	OffWheel
)

// scroll plays a stay that the wheel ends. Each frame steers as if it were the last.
func (p *Pilot) scroll(r rules.Runner, m Move) {
	if r.Stay > 0 || !r.OnGround {
		return
	}
	if m.Action == Tap && r.Ducked && m.Wait == 0 {
		// A notch does nothing to a player who has yet to stand up, and the next is two frames on.
		m.Wait = 2
	}
	p.expected = min(r.LevelVelocity().Length(), p.JumpCap) * tuned.ExpectedTakeOff
	for range m.Wait {
		before := r
		outcome := p.advance(&before, &r, p.OnGround(&before.Runner, p.groundWish(&r, &m, 1)))
		if outcome == rules.Arrived {
			p.settle(&r, &m, outcome)
		}
		if outcome != rules.Alive || !r.OnGround {
			return
		}
	}
	p.takeOff(r, m)
}

// runUp plays a walk to the move's Brink, and any take-off there. That comes too late for a hop, and Haste frames before it is due.
func (p *Pilot) runUp(r rules.Runner, m Move) {
	const mostSeconds, aimAhead = 3, 40
	along, least := m.Brink.Sub(r.At()).Unit(), objectives.MaxTechniqueFOG
	if m.Action == Run {
		least, m.Haste = 0, 0
	}
	for n := range p.Frames(mostSeconds) {
		before := &p.trail[n%trailLength]
		*before = r
		speed := r.LevelVelocity().Length()
		frames := max(int(m.Brink.Sub(r.At()).Dot(along)/(max(speed, p.Top/2)*p.Tau)), least-int(r.Stay))
		blocked := n > objectives.MaxTechniqueFOG && p.Server.Events.Move.Collided && speed < p.Top/8
		if frames <= int(m.Haste) && int(r.Stay) >= least && (n > 0 || least > 0) || blocked {
			break
		}
		w := p.groundWish(&r, &m, frames)
		w.Toward = m.Brink.AddScaled(aimAhead, along).Sub(r.At()).Unit()
		switch outcome := p.advance(before, &r, p.OnGround(&before.Runner, w)); {
		case outcome == rules.Arrived || outcome == rules.Alive && m.Action == Run && (r.Held() || p.Server.Events.Move.Teleported):
			p.settle(&r, &m, outcome)
			return
		case outcome == rules.Alive && r.OnGround:
			continue
		case m.Action != Run:
			r = p.trail[(n-min(int(m.Haste)+num.Bit(m.Action == Tap), n, trailLength-1))%trailLength]
		case outcome == rules.Alive:
			p.fly(r, m, false)
			return
		default:
			return
		}
		break
	}
	if m.Action == Run {
		p.settle(&r, &m, rules.Alive)
	} else if int(r.Stay) >= least {
		p.takeOff(r, m)
	}
}

// rest plays the start of a move that Rests, and reports whether the move goes on.
func (p *Pilot) rest(r *rules.Runner, m *Move) bool {
	const mostSeconds, roughReach, roughTurn = 4, 10, 0.6
	facing := m.Brink.Sub(m.Spot).Angle()
	for range p.Frames(mostSeconds) {
		in, still := p.WalkTo(&r.Runner, m.Spot.Sub(r.At()), facing)
		off := geom.Abs(float32(int16(in.Yaw-facing))) * geom.RadiansPerCount
		roughly := m.Brief && m.Spot.Sub(r.At()).Length() < roughReach && r.LevelVelocity().Length() < p.Top/3 && off < roughTurn
		if (roughly || still && r.Stamina == 0) && r.Stay >= objectives.MaxTechniqueFOG {
			return true
		}
		before := *r
		outcome := p.advance(&before, r, in)
		if outcome == rules.Arrived {
			p.settle(r, m, outcome)
		}
		if outcome != rules.Alive || !r.OnGround || r.Held() {
			break
		}
	}
	return false
}

// flyByEye steers at the target until the runner stops. For a reaction time after a hop it does not know how fast
// that was, and for another before the landing it changes nothing.
func (p *Pilot) flyByEye(r *rules.Runner, f *flight, jumping bool) {
	var wish strafe.Wish
	var gains bool
	f.Target = f.Target.Add(f.Nudge.At(0))
	p.TakeOff = r.LevelVelocity().Length()
	for most := p.Frames(LongestFlight); f.frame < most && (f.frame == 0 || !f.hasMissed(r)); f.frame++ {
		before := &p.trail[f.frame%trailLength]
		*before = *r
		arc, blind := p.arcOf(r, jumping), f.Timing == OnWheel && f.frame < p.reaction
		if jumping {
			arc.Speed = p.AfterCap(arc.Speed)
			p.TakeOff = arc.Speed
		}
		speed := arc.Speed
		if blind {
			arc.Speed = max(p.expected, 1)
		}
		if wish.Left -= p.Tau; f.frame == 0 || wish.Left > float32(p.reaction)*p.Tau || wish.Left < -p.Tau {
			wish = p.judge(r, f, arc, blind)
			gains = wish.Limit > arc.Speed
		} else {
			blind = true
		}
		w := wish
		switch {
		case blind && !gains:
			w.Limit = speed
		case blind:
			w.Limit = max(cmp.Or(f.MostSpeed, strafe.Unlimited), speed)
		}
		if p.ducksByEye(r, f, jumping) {
			f.duckAt = min(f.duckAt, f.frame)
		}
		w.Duck = f.ducks()
		in := p.InAirAt(&before.Runner, &w, speed, f.Slump)
		in.Jump, jumping = jumping, false
		outcome := p.advance(before, r, in)
		if !p.Standup && in.Jump && r.Ducked || !p.fliesOn(f, r, outcome) {
			return
		}
	}
}

// judge aims a flight. A jump that looks short will land ducked.
func (p *Pilot) judge(r *rules.Runner, f *flight, arc hop.Arc, blind bool) (w strafe.Wish) {
	c := f.course()
	c.style = Overshoot
	w, f.bearing = p.aim(r.Origin, arc, c, f.bearing)
	if f.Style != Overshoot && !f.lost {
		w = p.shedByEye(w, f, arc.Speed, c.length(r.At(), f.rounded))
	}
	short := geom.Level(f.Target).Sub(r.At()).Length() > p.hop.Flown(arc.Speed, w.Left)+tuned.Near
	if short && f.Aimed && !blind && !f.lost && p.Standup && !f.Duck && f.Action == Jump {
		f.Duck, f.Target.Z = true, f.Target.Z-cs16.DuckDrop
	}
	w.Limit = min(w.Limit, cmp.Or(f.MostSpeed, strafe.Unlimited))
	return w
}

// shedByEye is shed for a flight whose end is straight, and whose speed changes slowly.
func (p *Pilot) shedByEye(w strafe.Wish, f *flight, speed, distance float32) strafe.Wish {
	const straightEnd, mostBend, bendPerRoot, bendPerSecond, lengthPerBend, noticeable = 0.1, 0.5, 2.2, 2, 0.3, 0.15
	var bend float32
	if steered := w.Left - float32(p.reaction)*p.Tau - straightEnd; f.Style != Brake && steered > 0 {
		most := min(p.hop.Flown(speed, w.Left), max(cmp.Or(f.MostSpeed, strafe.Unlimited), speed)*w.Left)
		spare := max(1-distance/most, 0) * w.Left / (steered + straightEnd)
		bend = min(bendPerRoot*physics.Sqrt(spare), mostBend, bendPerSecond*steered)
		if f.Style == CurveRight {
			bend = -bend
		}
		w.Toward, distance = w.Toward.Turn(roughHeading(bend)).Unit(), distance*(1+lengthPerBend*steered*bend*bend/w.Left)
	}
	w.Limit = p.shed(w, Brake, speed, distance).Limit
	p.Shed += num.Bit(w.Limit < speed || geom.Abs(bend) > noticeable)
	return w
}

// ducksByEye reports whether it is time: shortly before the feet would meet the floor of the target, or its edge.
func (p *Pilot) ducksByEye(r *rules.Runner, f *flight, jumping bool) bool {
	if !p.Standup || f.frame == 0 || jumping || r.InDuck {
		return false
	}
	lead := tuned.DuckLead + float32(f.Haste)*p.Tau
	low := r.Origin.Z+lead*(r.Velocity.Z-p.hop.Gravity*lead/2) < f.Target.Z+cs16.DuckDrop+hop.GroundReach
	near := r.Velocity.Z < p.hop.Gravity*lead || geom.Level(f.Target).Sub(r.At()).Length() < lead*r.LevelVelocity().Length()+objectives.HullWidth
	return f.Crouch || f.Duck && low && near
}
