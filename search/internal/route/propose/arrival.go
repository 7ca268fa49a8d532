package propose

import (
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// arrive offers ways into a goal that asks for a speed, a heading or a flight.
func (p *Proposer) arrive() {
	const farthest, longestRun, beyond = 200, 0.6, 32
	goal := &p.Checkpoints[p.from.Leg]
	if goal.Arrival == (rules.Arrival{}) || p.ahead.Time-p.ahead.Risk > tuned.ArrivalTime {
		return
	}
	if goal.Speed > p.from.LevelVelocity().Length() {
		p.laps()
	}
	rim := goal.Place.Nearest(p.from.Origin)
	for i := range tuned.Arrivals {
		inside, along := geom.Level(rim.AddScaled(p.share(), goal.Place.Centre().Sub(rim))), p.stray(p.aim, 1)
		m := pilot.Move{Action: [...]pilot.Action{pilot.Run, pilot.Jump, pilot.Tap}[i%3], Early: true, Style: pilot.Style(p.pick(2))}
		if goal.Heading != (xy{}) {
			along = p.stray(goal.Heading, goal.Leeway)
			corner := inside.AddScaled(-p.mostlyLow(tuned.Near, farthest), along)
			m.Corners.Count, m.Corners.At[0], m.Corners.Back[0] = uint8(min(p.pick(4), 1)), corner, corner.Sub(p.from.At()).Dot(along) < 0
		}
		if m.Target = inside.AddScaled(p.mostlyLow(0, 4*beyond), along).At(p.from.Origin.Z); m.Action == pilot.Run {
			m.Wait = p.frames(p.between(p.Tau, longestRun))
		}
		if m.Action == pilot.Run || m.Action == pilot.Jump && p.pace.Jumps || m.Action == pilot.Tap && p.pace.Taps {
			p.player.Try(m)
		}
	}
}

// Laps offers hops to either side, which gather speed and lead nowhere.
func (p *Proposer) Laps(from *pilot.Stop, seed uint64, player Player) {
	p.begin(from, seed, player)
	p.laps()
}

func (p *Proposer) laps() {
	const length, shortest, longest = 400, 0.2, 0.5
	velocity := p.from.LevelVelocity()
	for range tuned.LapTurns {
		m := pilot.Move{Action: pilot.Tap, Early: true, Target: p.far(p.stray(velocity.Unit(), tuned.LapTurn), length, 0)}
		if p.pace.Uncapped && p.pace.Jumps || !p.pace.Taps {
			m.Action = pilot.Jump
		}
		if velocity.Length() < p.Top/2 {
			m.Target, m.Wait = p.far(p.heading(), length, 0), p.frames(p.between(shortest, longest))
		}
		if p.pace.Jumps || p.pace.Taps {
			p.player.Try(m)
		}
	}
}
