package propose

import (
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// hopsByLuck offers hops on the wheel, jumps from a run, and jumps from a stand.
func (p *Proposer) hopsByLuck() {
	near := p.guide.Brink(p.ahead, p.rest, p.travel.AddScaled(1, p.aim).Unit(), 2*cs16.EdgeLookahead)
	for _, a := range [...]pilot.Action{pilot.Tap, pilot.Jump, pilot.Run} {
		if a == pilot.Tap && !p.DuckTap || a == pilot.Jump && !p.pace.Jumps {
			continue
		}
		if a != pilot.Run && p.from.Stay == 0 && p.from.Landed() {
			p.onWheel(a, near)
		}
		p.runUp(a, p.aim)
		p.runUp(a, p.fan(1, 3))
	}
	if p.pace.Jumps {
		p.leaps(tuned.Leaps)
	}
}

// onWheel offers the flights of one of the likely FOGs, which are priced by how the others would fare.
func (p *Proposer) onWheel(a pilot.Action, near terrain.Brink) {
	var speeds []float32
	for wait := range p.Evaluator.Odds {
		speed := float32(0)
		if t := p.takeOff(a, wait, 0, near); t != nil {
			speed = t.Speed
		}
		speeds = append(speeds, speed)
	}
	if t := p.takeOff(a, min(len(speeds)-1, num.Bit(!p.CountsOnLuck || p.chance(0.5))), 0, near); t != nil {
		t.timing, t.speeds = pilot.OnWheel, speeds
		p.flights(t)
	}
}

// shortfall returns the share of the runs whose flight would fall short of a landing's floor.
func (p *Proposer) shortfall(t *takeOff, to *landing) (share float32) {
	time := to.Time
	if ducked, ok := p.pace.Descend(t.Arc, to.at.Z-p.rest.Z, true); ok && p.Standup && t.action == pilot.Jump {
		time = ducked.Time
	}
	short := func(speed float32) float32 {
		return min(max(((to.length-to.room)/max(p.pace.Flown(speed, time), 1)-1)/tuned.Doubt+0.5, 0), 1)
	}
	if t.timing != pilot.OnWheel {
		return short(t.Speed)
	}
	for i, speed := range t.speeds {
		share += float32(p.Evaluator.Odds[i]) * short(speed)
	}
	return share
}

// byLuck fits a flight to a person, and prices its risk. It reports false if that is too great.
func (p *Proposer) byLuck(m *pilot.Move, t *takeOff, to *landing, rating *evaluate.Rating) bool {
	const brakeOdds, capOdds, capRoom = 0.3, 0.5, 4
	m.Timing, m.Crouch = t.timing, p.Standup && p.chance(tuned.CrouchOdds/2)
	if t.timing == pilot.Chosen && t.action != pilot.Run && t.action != pilot.Glide {
		m.Timing, m.Veers = pilot.OffWheel, t.runUp > tuned.VeeringRunUp && p.chance(0.7)
		m.Brink = p.from.At().AddScaled(t.runUp+p.Top*p.Tau*float32(t.wait+1-t.frames), m.Point(0).Sub(p.from.At()).Unit())
	}
	if to.plain {
		m.Room = p.between(tuned.LeastRoom, tuned.MostRoom)
		if p.chance(brakeOdds) {
			m.Style = pilot.Brake
		} else if m.Style == pilot.Overshoot && p.chance(0.5) {
			m.Style = pilot.CurveLeft + pilot.Style(p.pick(2))
		}
	}
	if !p.pace.Uncapped && p.chance(capOdds) {
		m.MostSpeed = p.JumpCap - capRoom
	}
	share := p.shortfall(t, to)
	rating.Score -= float64(p.Evaluator.LossPrice * tuned.DoubtWeight * share)
	return share < 0.95
}
