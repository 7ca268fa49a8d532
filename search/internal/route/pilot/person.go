package pilot

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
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
