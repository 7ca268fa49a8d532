package propose

import (
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// In Quake 3 a fall may become speed, a flight may end by a step, and outside CPM most of a turn is made on the ground.

// bounces reports whether the stop's next frame on the ground turns a fall into speed.
func (p *Proposer) bounces() bool {
	return p.pace.Window > 0 && p.from.Footing == pilot.Ground && p.from.Velocity.Z < -p.Top/2
}

// mostTurn returns about the radians by which a flight of some time can land off the way that the stop moves.
func (p *Proposer) mostTurn(t *takeOff, time float32) float32 {
	return p.pace.MostTurn(t.Speed, time) + float32(t.frames)*p.GroundPush(false).Gain/max(min(t.came, t.Speed), 1)
}

func (p *Proposer) radiansOff(along xy) float32 {
	return float32(int16(along.Angle()-p.travel.Angle())) * geom.RadiansPerCount
}

func (p *Proposer) canTurn(t *takeOff, to *landing) bool {
	first := geom.Level(to.at)
	if to.corners.Count > 0 {
		first = to.corners.At[0]
	}
	return geom.Abs(p.radiansOff(first.Sub(p.from.At()))) <= p.mostTurn(t, to.Time)
}

// inReach returns a line, or in its place one that a flight can turn to.
func (p *Proposer) inReach(t *takeOff, along xy) xy {
	if !p.pace.Stiff {
		return along
	}
	time, _ := p.pace.Airtime(t.Arc, 0)
	off, most := p.radiansOff(along), p.mostTurn(t, max(time, tuned.FlightTime))
	if geom.Abs(off) <= most {
		return along
	}
	return p.travel.Turn(geom.Heading(off / geom.Abs(off) * most * (1 - p.mostlyLow(0, 1))))
}

// needsStep reports whether a flight comes down short of a ledge.
func (p *Proposer) needsStep(t *takeOff, l *terrain.Ledge, start float32) bool {
	d, reaches := p.pace.Descend(t.Arc, l.Z-p.rest.Z, false)
	return l.Plain && (!reaches || start+d.Reach < l.Near)
}

// circleJumps offers to stay on the ground first: to take an overbounce, to gather speed, or to turn.
func (p *Proposer) circleJumps() {
	speed, push := p.from.LevelVelocity().Length(), p.GroundPush(false).Gain
	frames := (max(p.pace.Cap-speed, 0) + speed*geom.Abs(p.radiansOff(p.aim))) / push
	if p.bounces() {
		frames = 0
	} else if frames < 2 {
		return
	}
	along := p.aim.AddScaled(p.share()/2, p.travel).Unit()
	wait := min(1+int(p.between(0.4, 1.6)*frames), p.Frames(tuned.LongestRunUp))
	if t := p.takeOff(pilot.Jump, wait, 0, p.guide.Brink(p.ahead, p.rest, along, tuned.PathAhead)); t != nil {
		p.flights(t)
	}
}

// fitToQ3 lets a flight lean at times. One that has no length to spare keeps its heading to the end.
func (p *Proposer) fitToQ3(m *pilot.Move, to *landing) {
	if p.chance(0.5) {
		m.Lean = p.between(0, tuned.MostLean)
	}
	if m.Style == pilot.Overshoot && to.plain {
		m.Target = m.Target.AddScaled(to.Speed*tuned.FlightTime, to.along.At(0))
	}
}
