package propose

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// hops offers flights that leave at once.
func (p *Proposer) hops() {
	if p.pace.Taps {
		p.flights(pilot.Tap, 0, tuned.Taps)
	}
	if p.pace.Jumps {
		p.flights(pilot.Jump, 0, tuned.Jumps)
	}
}

// dive offers to fly straight through a teleport ahead, which is touched long before a landing in it.
func (p *Proposer) dive() {
	const beyond, depth = 64, 32
	last := len(p.sights) - 1
	if last < 0 || !p.sights[last].Teleport {
		return
	}
	to := &p.sights[last]
	along := geom.Level(to.At).Sub(p.from.At()).Unit()
	m := pilot.Move{Action: pilot.Jump, Corners: to.corners, Early: true}
	m.Target = geom.Level(to.At).AddScaled(beyond, along).AddScaled(1, p.offset(2*p.guide.Spacing())).At(min(to.At.Z, p.rest.Z) - depth)
	if p.pace.Jumps {
		p.player.Play(m)
	}
}

// runs offers what begins with a while on the ground.
func (p *Proposer) runs() {
	const shortRunUp = 64
	length, drops := p.guide.Floor(p.ahead, p.rest, p.aim, tuned.FloorAhead)
	// A run-up takes the last of the ground, or else only part of it.
	toEdge := length + p.guide.Spacing()
	runUp := toEdge
	if !drops || p.chance(tuned.ShortRunUp) {
		runUp = p.share() * min(runUp, shortRunUp)
	}
	switch choice := p.share(); {
	case choice < tuned.RunUpJump && p.pace.Jumps:
		p.flights(pilot.Jump, runUp, 1)
	case choice < tuned.RunUpJump+tuned.RunUpTap && p.pace.Taps:
		p.flights(pilot.Tap, runUp, 1)
	}
	if drops && p.chance(tuned.RunOff) {
		p.flights(pilot.Run, toEdge, 1)
	}
	p.walks()
}

// nearGoal is the cost-to-go from which a runner heads for the goal itself.
const nearGoal = 0.3

// walks offers moves that stay on the ground.
func (p *Proposer) walks() {
	const stray, short, long = 0.3, 0.2, 0.45
	slow := p.from.LevelVelocity().Length() < tuned.Slow*p.Top || !p.pace.Jumps && !p.pace.Taps
	if slow || p.ahead.Time < nearGoal || p.chance(tuned.Stroll) {
		p.walk(p.stray(p.aim, stray), p.mostlyLow(p.Tau, short))
	}
	next := &p.Checkpoints[p.from.Leg]
	if p.Keyed && next.Button != nil && next.Place.Distance(p.from.Origin) < server.UseReach {
		// A human must face a button.
		p.walk(geom.Level(next.Place.Centre()).Sub(p.from.At()).Unit(), p.between(p.Tau, long))
	}
	if !slow {
		return
	}
	p.walk(p.heading(), p.between(short/4, long))
	if p.ahead.Rested || p.ahead.Time < nearGoal || p.chance(tuned.Stroll) {
		const back, aside = 32, 16
		m := pilot.Move{Action: pilot.Halt, Wait: p.frames(short/2 + p.share()*p.from.Stamina/1000)}
		m.Target = p.far(p.aim, -back*p.share(), 0).Add(p.offset(aside).At(0))
		if p.ahead.Time < nearGoal {
			m.Target = geom.Level(next.Place.Centre()).At(p.from.Origin.Z)
		}
		p.player.Play(m)
	}
}

func (p *Proposer) walk(along xy, seconds float32) {
	const length, depth = 400, 200
	p.player.Play(pilot.Move{Action: pilot.Run, Wait: p.frames(seconds), Crouch: p.from.Ducked && p.chance(0.5), Target: p.far(along, length, depth)})
}

// crawl ducks on the ground if the way just ahead is too low to stand in. It is
// for a runner who may not land ducked, which is quicker.
func (p *Proposer) crawl() {
	// within is about as far as a runner gets in one such move.
	const within = 96
	first := slices.IndexFunc(p.sights, func(s sight) bool { return s.Crawl })
	if first < 0 || first > 0 && p.sights[first-1].length > within {
		return
	}
	to := &p.sights[min(first+p.pick(2), len(p.sights)-1)]
	p.player.Play(pilot.Move{
		Action: pilot.Crawl, Wait: p.frames(p.between(0.5, 1)), Corners: to.corners, Style: pilot.Style(p.pick(2)),
		Target: to.At.Add(p.offset(p.guide.Spacing() / 2).At(0)),
	})
}

// board offers to wait, and to get on and off whatever may be there, where the way is a bridge.
func (p *Proposer) board() {
	if p.ahead.Bridged && p.lures != nil {
		p.player.Play(pilot.Move{Action: pilot.Stand, Wait: p.frames(p.between(0.1, 0.5)), Target: p.far(p.aim, tuned.FloorAhead, 0)})
		p.wild(tuned.WildMoves / 2)
	}
}
