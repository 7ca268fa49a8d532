package propose

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// arc returns how a flight would begin after some distance on the ground, and
// the frames that this takes.
func (p *Proposer) arc(a pilot.Action, runUp float32) (terrain.Arc, int) {
	const fastestRun = 1.1
	speed, stamina, frames := p.from.LevelVelocity().Length(), p.from.Stamina, 0
	for ; runUp > 0 && frames < p.Frames(tuned.LongestRunUp); frames++ {
		speed *= p.GroundFactor(stamina)
		speed = max(speed, min(speed+p.GroundPush(false).Gain, fastestRun*p.Top))
		runUp, stamina = runUp-speed*p.Tau, stamina-1000*p.Tau
	}
	switch a {
	case pilot.Jump:
		return terrain.Jump(min(speed, p.JumpCap), stamina/1000-p.Tau), frames
	case pilot.Tap:
		return terrain.Tap(speed * p.GroundFactor(stamina)), frames
	case pilot.Glide:
		return terrain.Arc{Speed: p.from.LevelVelocity().AddScaled(1, geom.Level(p.from.Forces.Base)).Length(), Rise: p.from.Velocity.Z}, frames
	default:
		return terrain.Arc{Speed: speed}, frames
	}
}

// flights offers some that begin in the same way.
func (p *Proposer) flights(a pilot.Action, runUp float32, count int) {
	arc, wait := p.arc(a, runUp)
	p.findLandings(arc, runUp, 2+2*count)
	slices.SortStableFunc(p.landings, func(a, b option) int { return cmp.Compare(a.Time, b.Time) })
	for i := range min(count, len(p.landings)) {
		pick := &p.landings[i]
		if rest := p.landings[i:]; i > 0 && i == count-1 {
			pick = &rest[p.pick(len(rest))]
		}
		switch m := p.flight(a, wait, pick); {
		case (p.Jumpbug || p.Edgebug) && p.hurts(arc, pick):
			// A forecast knows nothing of either.
			p.player.Play(m)
			p.skim(m)
		case a == pilot.Glide || !pick.Plain || !p.foresees():
			p.player.Play(m)
		case p.chance(tuned.LongShot):
			p.player.Consider(m, Sure)
		default:
			p.player.Consider(m, p.promise(a, arc, wait, pick))
		}
	}
}

// hurts reports whether a landing does fall damage.
func (p *Proposer) hurts(arc terrain.Arc, to *option) bool {
	return server.FallDamage(physics.Sqrt(max(arc.Rise*arc.Rise+2*p.pace.Gravity*(p.rest.Z+arc.Lift-to.At.Z), 0))) > 0
}

// skim offers a flight again, on past its landing to an edgebug.
func (p *Proposer) skim(m pilot.Move) {
	const beyond = 2000
	if p.Edgebug && m.Corners.Count == 0 {
		m.Spot, m.Skims, m.Style, m.Early, m.Crouch = geom.Level(m.Target), true, pilot.Overshoot, false, false
		m.Target = m.Target.AddScaled(beyond, m.Spot.Sub(p.from.At()).Unit().At(0))
		p.player.Play(m)
	}
}

// promise guesses the score of a flight in closed form.
func (p *Proposer) promise(a pilot.Action, arc terrain.Arc, wait int, to *option) float64 {
	ahead, known := p.guide.Look(to.At)
	if !known {
		return Sure
	}
	flight, landed := max(to.Time-ahead.Time, 0), p.from.Runner
	landed.Velocity = geom.Level(ahead.Aim).Scale(physics.Sqrt(arc.Speed*arc.Speed + p.pace.Gain*flight)).At(0)
	if a == pilot.Jump {
		landed.Stamina = cs16.JumpStamina
	}
	landed.Stamina = max(landed.Stamina-1000*flight, 0)
	time := float32(int(landed.Clock())+wait)*p.Tau + to.Time + p.evaluator.Handicap(&landed, pilot.Ground, ahead)
	return -float64(time)
}

// flight fills in by chance what a landing leaves open.
func (p *Proposer) flight(a pilot.Action, wait int, to *option) pilot.Move {
	spacing := p.guide.Spacing()
	m := pilot.Move{
		Action: a, Wait: uint16(wait), Corners: to.corners, Target: to.At.Add(p.offset(tuned.Scatter * spacing).At(0)), Style: p.style(to.Spare),
		Early: p.chance(tuned.Early), Crouch: p.from.Ducked && a != pilot.Tap && p.chance(tuned.Crouch),
	}
	for i := range m.Corners.Count {
		m.Corners.At[i] = m.Corners.At[i].AddScaled(1, p.offset(spacing))
		if m.Corners.Back[i] {
			// The farther out the turn, the more speed there is on the way back.
			const farthest = 64
			out := to.corners.At[i].Sub(m.Point(i + 1)).Unit()
			m.Corners.At[i] = m.Corners.At[i].AddScaled(p.mostlyLow(tuned.Near, tuned.Near+farthest), out)
		}
	}
	if !to.Ducked {
		m.Target.Z += cs16.DuckDrop
	}
	// A run must go on past its edge, and a glide get clear of its ramp.
	const clearance, overCap = 0.1, 20
	switch {
	case a == pilot.Run || a == pilot.Glide:
		m.Wait += p.frames(clearance)
	case wait > 0:
	case a == pilot.Jump && p.from.LevelVelocity().Length() > p.JumpCap+overCap && p.chance(tuned.WaitOverCap) || p.chance(tuned.Wait):
		m.Wait = 1
	}
	return m
}

// style picks what a flight does with the length that it has to spare.
func (p *Proposer) style(spare float32) pilot.Style {
	const none, little = 4, 20
	switch choice := p.share(); {
	case spare < none || spare < little && choice < tuned.KeepLittle || choice < tuned.KeepMuch:
		return pilot.Overshoot
	case choice < tuned.BrakeOff:
		return pilot.Brake
	case p.chance(0.5):
		return pilot.CurveLeft
	default:
		return pilot.CurveRight
	}
}

// glides offers to stay on a ramp or in a push, higher or lower, and to fly on from there.
func (p *Proposer) glides() {
	const stray, length, depth, shortest, longest = 0.3, 2000, 500, 0.08, 0.28
	for i := 0; i < tuned.Glides && (p.from.Footing == pilot.Ramp || i < tuned.Glides/2); i++ {
		along := p.aim
		if i%2 == 1 {
			along = p.from.LevelVelocity().Unit()
		}
		// The later ones stray more, as it takes to turn a ramp's speed upward.
		along = p.stray(along, stray*float32(1+i/2))
		p.player.Play(pilot.Move{Action: pilot.Glide, Wait: p.frames(p.between(shortest, longest)), Target: p.far(along, length, depth)})
	}
	if p.from.Forces.Base.Z > 0 {
		// Braking at the spot keeps a runner in an upward push.
		p.player.Play(pilot.Move{Action: pilot.Glide, Wait: p.frames(shortest), Style: pilot.Brake, Target: p.far(p.aim, 1, depth)})
	}
	p.flights(pilot.Glide, 0, tuned.Glides/2)
}
