package pilot

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// The two ways to end a fall without its damage.

// tryJumpbug is for a standing frame that has landed with damage. If the game only pulled the
// runner down, then ducked that frame ends where the next can stand up and jump.
// It reports whether the flight's other stops are wanted.
func (p *Pilot) tryJumpbug(f *flight, before *rules.Runner, in physics.Input) bool {
	var ducked, r rules.Runner
	if in.Duck = true; p.advance(before, &ducked, in) != rules.Alive || ducked.OnGround {
		return true
	}
	in = p.InAir(&ducked.Runner, &p.wish)
	in.Jump = true
	outcome := p.advance(&ducked, &r, in)
	if outcome == rules.Failed || p.BugOf(&ducked, &r) != objectives.Jumpbug {
		return true
	}
	more := p.settle(&r, &f.Move, outcome)
	f.Lands = true
	return more
}

// findEdgebug closes in on the limit of speed between landing on a floor and flying past it.
func (p *Pilot) findEdgebug(from *Stop, m Move) {
	const halvings = 12
	receive, found := p.receive, false
	defer func() { p.receive = receive }()
	p.receive = func(s *Stop, played *Move) bool {
		found = true
		return receive(s, played)
	}
	seconds, _ := p.hop.Airtime(p.hop.Jump(0, 0), m.Target.Z-from.Origin.Z)
	speed := max(from.LevelVelocity().Length(), p.Top)
	slow, fast := float32(0), physics.Sqrt(speed*speed+p.hop.Gain*seconds)
	m.MostSpeed = fast
	for i := 0; i < halvings && !found; i++ {
		p.overshot = false
		if p.begin(from, m); p.overshot {
			fast = m.MostSpeed
		} else if slow = m.MostSpeed; i == 0 {
			return
		}
		m.MostSpeed = (slow + fast) / 2
	}
}

// skimsOn is fliesOn for a flight whose only stop is an edgebug.
func (p *Pilot) skimsOn(f *flight, before, r *rules.Runner, outcome rules.Outcome) bool {
	switch {
	case outcome != rules.Failed && p.BugOf(before, r) == objectives.Edgebug:
		p.settle(r, &f.Move, outcome)
	case r.Origin.Z < f.Target.Z-hop.GroundReach && before.Velocity.Z < 0:
		p.overshot = r.At().Sub(f.Spot).Dot(geom.Level(f.Target).Sub(f.Spot)) > 0
	default:
		return outcome == rules.Alive && !r.OnGround && !r.Held()
	}
	return false
}
