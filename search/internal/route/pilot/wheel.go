package pilot

import (
	"github.com/hopsolve/hopsolve/objectives"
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
	p.takeOff(r, m)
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
		p.takeOff(r, m)
	}
}
