package propose

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// dive offers to fly straight through a checkpoint or a teleport ahead, which is touched long before a landing in it.
func (p *Proposer) dive() {
	const beyond, depth = 64, 32
	var corners pilot.Corners
	goal := &p.Checkpoints[p.from.Leg].Place
	to := goal.Nearest(p.from.Origin)
	if last := len(p.path.sights) - 1; last >= 0 && p.path.sights[last].Teleport {
		to, corners = p.path.sights[last].At, p.path.sights[last].corners
	} else if p.Checkpoints[p.from.Leg].Visit == rules.StartTimer || to.Sub(p.from.Origin).Length() > tuned.NearCheckpoint*max(p.from.LevelVelocity().Length(), p.Top) {
		return
	} else {
		to = to.AddScaled(p.mostlyLow(0, 1), goal.Centre().Sub(to))
	}
	for _, a := range [...]pilot.Action{pilot.Jump, pilot.Tap} {
		m := pilot.Move{Action: a, Corners: corners, Early: true, Style: pilot.Style(p.pick(2))}
		m.Target = geom.Level(to).AddScaled(1, p.offset(p.guide.Spacing())).At(p.from.Origin.Z)
		if m.Style == pilot.Overshoot {
			m.Target = m.Target.AddScaled(beyond, geom.Level(to).Sub(p.from.At()).Unit().At(0))
			m.Target.Z = min(to.Z, p.rest.Z) - depth
		}
		if a == pilot.Jump && p.pace.Jumps || a == pilot.Tap && p.pace.Taps {
			p.player.Try(m)
		}
	}
}

// launch offers to run on up a slope, which throws a fast runner much farther than the graph knows.
func (p *Proposer) launch() {
	const tries, stray, length, depth = 8, 0.8, 2000, 500
	if p.from.LevelVelocity().Length() < tuned.Launching*p.Top || !p.guide.SlopeAt(p.rest) {
		return
	}
	for range tries {
		p.player.Try(pilot.Move{Action: pilot.Run, Wait: p.frames(tuned.LeadTime), Target: p.far(p.stray(p.aim, stray), length, depth)})
	}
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
		p.onFoot(&m, geom.Level(m.Target), xy{})
	}
}

func (p *Proposer) walk(along xy, seconds float32) {
	const length, depth, shortestByLuck = 400, 200, 0.2
	if p.Game.ByLuck {
		seconds += shortestByLuck * p.share()
	}
	m := pilot.Move{Action: pilot.Run, Wait: p.frames(seconds), Crouch: p.from.Ducked && p.chance(0.5), Target: p.far(along, length, depth)}
	t := p.takeOff(pilot.Run, int(m.Wait), 0, terrain.Brink{})
	// Part of the way is spent in turning.
	kept := min((1+p.travel.Dot(along))/2+seconds, 1)
	p.onFoot(&m, p.from.At().AddScaled(kept*t.runUp, along), along.Scale(kept*t.Speed))
}

// onFoot offers a move that should end on the stop's own floor. Near a checkpoint or a ladder more may come of it.
func (p *Proposer) onFoot(m *pilot.Move, at, velocity xy) {
	pose := p.pose
	pose.At, pose.Velocity, pose.Ducked = at.At(pose.At.Z), velocity.At(0), m.Crouch
	pose.Frame, pose.Stamina = pose.Frame+int32(m.Wait), max(pose.Stamina-1000*p.Tau*float32(m.Wait), 0)
	if p.Checkpoints[pose.Leg].Place.Distance(pose.At) < server.UseReach {
		p.player.Try(*m)
	} else if ahead, known := p.guide.Look(pose.At); known {
		p.player.Consider(*m, pose, p.Evaluator.RatePose(&pose, &ahead))
	}
}

// crawl ducks on the ground if the way just ahead is too low to stand in. It is
// for a runner who may not land ducked, which is quicker.
func (p *Proposer) crawl() {
	// within is about as far as a runner gets in one such move.
	const within = 96
	first := slices.IndexFunc(p.path.sights, func(s sight) bool { return s.Crawl || s.Low && p.Game.ByLuck })
	if first < 0 || first > 0 && p.path.sights[first-1].At.Sub(p.rest).Length() > within {
		return
	}
	to := &p.path.sights[min(first+p.pick(2), len(p.path.sights)-1)]
	p.player.Try(pilot.Move{
		Action: pilot.Crawl, Wait: p.frames(p.between(0.5, 1)), Corners: to.corners, Style: pilot.Style(p.pick(2)),
		Target: to.At.Add(p.offset(p.guide.Spacing() / 2).At(0)),
	})
}

// board offers to wait, and to get on and off whatever may be there, where the way is a bridge.
func (p *Proposer) board() {
	if p.ahead.Bridged && p.aids != nil {
		p.player.Try(pilot.Move{Action: pilot.Stand, Wait: p.frames(p.between(0.1, 0.5)), Target: p.far(p.aim, tuned.FloorAhead, 0)})
		p.wild(tuned.WildMoves / 2)
	}
}
