package pilot

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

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
	if r.Stay > 0 {
		return
	}
	if m.Action == Tap && r.Ducked && m.Wait == 0 {
		// A notch does nothing to a player who has yet to stand up, and the next is two frames on.
		m.Wait = 2
	}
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
	p.leave(r, m)
}

// runUp plays a stay that is too long for a hop. At an edge it leaves the move's Haste frames before the last.
func (p *Pilot) runUp(r rules.Runner, m Move) {
	wait := max(int(m.Wait), objectives.MaxTechniqueFOG-int(r.Stay))
	for n := range wait {
		before := &p.trail[n%trailLength]
		*before = r
		outcome := p.advance(before, &r, p.OnGround(&before.Runner, p.groundWish(&r, &m, wait-n)))
		if outcome == rules.Arrived {
			p.settle(&r, &m, outcome)
			return
		}
		if outcome == rules.Failed || !r.OnGround {
			early := int(m.Haste)
			if m.Action == Tap {
				early++
			}
			r = p.trail[(n-min(early, n, trailLength-1))%trailLength]
			break
		}
	}
	if r.Stay >= objectives.MaxTechniqueFOG {
		p.leave(r, m)
	}
}

func (p *Pilot) leave(r rules.Runner, m Move) {
	p.leaving, p.tookOff = r, true
	p.takeOff(r, m)
}

// FlyAgain is Record for a move that is the latest one until its take-off.
func (p *Pilot) FlyAgain(m Move) (to Stop, ok bool) {
	if p.tookOff {
		p.receive = func(s *Stop, _ *Move) bool {
			to, ok = *s, true
			return false
		}
		p.takeOff(p.leaving, m)
	}
	return to, ok
}

// Facing returns the view with which a move that rests sets off.
func (m *Move) Facing() physics.Angle { return m.Point(0).Sub(m.Spot).Angle() }

// rest plays the start of a move that Rests, and reports whether the move goes on.
func (p *Pilot) rest(r *rules.Runner, m *Move, facing physics.Angle) bool {
	const mostSeconds = 4
	for range p.Frames(mostSeconds) {
		in, still := p.WalkTo(&r.Runner, m.Spot.Sub(r.At()), facing)
		if still && r.Stamina == 0 && r.Stay >= objectives.MaxTechniqueFOG {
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
