package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// option is a landing, and the corners on the way to it.
type option struct {
	terrain.Landing
	corners corners
}

// situation is a stop that is being expanded, with the guide's advice there.
type situation struct {
	*stop
	guide  *terrain.Guide
	ahead  terrain.Prospect
	rest   physics.Vec3
	aim    xy
	random random
	// firstChild is where its own begin among the pilot's children.
	firstChild int
}

// Expand plays a handful of moves from a stop: those that the guide thinks best,
// and some by chance.
func (p *pilot) Expand(from *stop, children []successor) []successor {
	o := situation{stop: from, guide: p.guides[from.leg], rest: terrain.Rest(&from.Player), random: newRandom(&from.runner, p.salt)}
	var known bool
	if o.ahead, known = o.guide.Look(o.rest); from.arrived || !known {
		return children
	}
	o.aim, p.children = geom.Level(o.ahead.Aim).Unit(), children
	o.firstChild = len(children)
	p.path = o.guide.Path(o.ahead, 260, p.path[:0])
	p.proposeHinted(&o)
	if from.Held() {
		p.proposePaddles(&o)
		return p.children
	}
	p.straighten(&o)
	if !from.OnGround {
		p.proposeGlides(&o)
		return p.children
	}
	if p.pace.Taps {
		p.proposeFlights(&o, tap, 0, 4)
	}
	if p.pace.Jumps {
		p.proposeFlights(&o, jump, 0, 3)
	}
	p.proposeRuns(&o)
	if !p.Standup {
		p.proposeCrawl(&o)
	}
	return p.children
}

// proposeCrawl ducks on the ground if the way just ahead is too low to stand in.
// It is for a runner who may not land ducked, which is quicker.
func (p *pilot) proposeCrawl(o *situation) {
	// within is about as far as a runner gets in one such move.
	const within = 96
	first := slices.IndexFunc(p.sights, func(s sight) bool { return s.Crawl })
	if first < 0 || first > 0 && p.sights[first-1].length > within {
		return
	}
	d := &o.random
	to := &p.sights[min(first+int(2*d.share()), len(p.sights)-1)]
	m := move{action: crawl, wait: uint16(p.Frames(0.5 + 0.5*d.share())), corners: to.corners, style: style(2 * d.share())}
	m.target = to.At.Add(d.offset(o.guide.Spacing() / 2).At(0))
	p.play(o.stop, m)
}

// proposeRuns tries what begins with a while on the ground.
func (p *pilot) proposeRuns(o *situation) {
	d, speed := &o.random, o.LevelVelocity().Length()
	length, drops := o.guide.Floor(o.ahead, o.rest, o.aim, 160)
	// A run-up takes the last of the ground, or else only part of it.
	runUp := length + o.guide.Spacing()
	if !drops || d.chance(0.3) {
		runUp = d.share() * min(runUp, 64)
	}
	switch choice := d.share(); {
	case choice < 0.55 && p.pace.Jumps:
		p.proposeFlights(o, jump, runUp, 1)
	case choice < 0.8 && p.pace.Taps:
		p.proposeFlights(o, tap, runUp, 1)
	}
	if drops && d.chance(0.5) {
		p.proposeFlights(o, run, length+o.guide.Spacing(), 1)
	}
	slow := speed < 1.15*p.Top || !p.pace.Jumps && !p.pace.Taps
	walk := func(along xy, seconds float32) {
		m := move{action: run, wait: uint16(p.Frames(seconds)), crouch: o.Ducked && d.chance(0.5)}
		m.target = o.At().AddScaled(400, along).At(o.Origin.Z - 200)
		p.play(o.stop, m)
	}
	if slow || o.ahead.Time < 0.2 || d.chance(0.2) {
		walk(o.aim.Turn(geom.Heading(0.3*d.around())), 0.01+0.2*d.share()*d.share())
	}
	if !slow {
		return
	}
	walk(geom.Heading(2*math.Pi*d.share()), 0.05+0.4*d.share())
	if o.ahead.Rested || o.ahead.Time < 0.3 || d.chance(0.2) {
		m := move{action: halt, wait: uint16(p.Frames(0.1 + d.share()*o.Stamina/1000))}
		m.target = o.At().AddScaled(-32*d.share(), o.aim).AddScaled(1, d.offset(16)).At(o.Origin.Z)
		if goal := p.Places[o.leg].Centre(); o.ahead.Time < 0.3 {
			m.target = geom.Level(goal).At(o.Origin.Z)
		}
		p.play(o.stop, m)
	}
}

// arc returns how a flight would begin after some distance on the ground, and
// the frames that this takes.
func (p *pilot) arc(o *situation, a action, runUp float32) (terrain.Arc, int) {
	speed, stamina, frames := o.LevelVelocity().Length(), o.Stamina, 0
	for ; runUp > 0 && frames < p.Frames(0.7); frames++ {
		speed *= p.GroundFactor(stamina)
		speed = max(speed, min(speed+p.GroundPush(false).Gain, 1.1*p.Top))
		runUp, stamina = runUp-speed*p.Tau, stamina-1000*p.Tau
	}
	switch a {
	case jump:
		return terrain.Jump(min(speed, p.JumpCap), stamina/1000-p.Tau), frames
	case tap:
		return terrain.Tap(speed * p.GroundFactor(stamina)), frames
	case glide:
		return terrain.Arc{Speed: speed, Rise: o.Velocity.Z}, frames
	default:
		return terrain.Arc{Speed: speed}, frames
	}
}

// proposeFlights plays some flights that begin in the same way.
func (p *pilot) proposeFlights(o *situation, a action, runUp float32, count int) {
	arc, wait := p.arc(o, a, runUp)
	p.findLandings(o, arc, runUp, 2+2*count)
	slices.SortStableFunc(p.landings, func(a, b option) int { return cmp.Compare(a.Time, b.Time) })
	for i := range min(count, len(p.landings)) {
		pick := &p.landings[i]
		if rest := p.landings[i:]; i > 0 && i == count-1 {
			pick = &rest[int(o.random.share()*float32(len(rest)))]
		}
		if p.promising(o, a, arc, wait, pick) || o.random.chance(0.2) {
			p.play(o.stop, p.flight(o, a, wait, pick))
		}
	}
}

// promising guesses whether a flight could come near the stop's best child so
// far. Most cannot, and playing them is where the time goes.
func (p *pilot) promising(o *situation, a action, arc terrain.Arc, wait int, to *option) bool {
	const near = 0.12
	ahead, known := o.guide.Look(to.At)
	if !known {
		return true
	}
	best := math.Inf(-1)
	for i := o.firstChild; i < len(p.children); i++ {
		best = max(best, p.children[i].Score)
	}
	flight, landed := max(to.Time-ahead.Time, 0), o.runner
	landed.Velocity = geom.Level(ahead.Aim).Scale(physics.Sqrt(arc.Speed*arc.Speed + p.pace.Gain*flight)).At(0)
	if a == jump {
		landed.Stamina = cs16.JumpStamina
	}
	landed.Stamina = max(landed.Stamina-1000*flight, 0)
	return -float64(float32(int(o.Frame)+wait)*p.Tau+to.Time+p.handicap(&landed, ahead)) > best-near
}

// flight fills in by chance what a landing leaves open.
func (p *pilot) flight(o *situation, a action, wait int, to *option) move {
	d, spacing := &o.random, o.guide.Spacing()
	target := geom.Level(to.At).AddScaled(1, d.offset(0.7*spacing))
	m := move{action: a, wait: uint16(wait), duck: to.Ducked, early: o.lead > 0 && d.chance(0.9), crouch: o.Ducked && a != tap && d.chance(0.1)}
	switch choice := d.share(); {
	case to.Spare < 4 || to.Spare < 20 && choice < 0.3 || choice < 0.15:
	case choice < 0.4:
		m.style = brake
	case d.chance(0.5):
		m.style = curveLeft
	default:
		m.style = curveRight
	}
	m.corners, m.target = to.corners, target.At(to.At.Z)
	for i := range m.corners.count {
		m.corners.at[i] = m.corners.at[i].AddScaled(1, d.offset(spacing))
		if m.corners.back[i] {
			// The farther out the turn, the more speed there is on the way back.
			const farthest = 64
			out := to.corners.at[i].Sub(m.point(i + 1)).Unit()
			m.corners.at[i] = m.corners.at[i].AddScaled(near+farthest*d.share()*d.share(), out)
		}
	}
	if !to.Ducked {
		m.target.Z += cs16.DuckDrop
	}
	if a == run || a == glide {
		m.wait += uint16(p.Frames(0.1))
	} else if wait == 0 && (a == jump && o.LevelVelocity().Length() > p.JumpCap+20 && d.chance(0.6) || d.chance(0.08)) {
		m.wait = 1
	}
	return m
}

// proposeGlides tries to stay on a ramp, higher or lower, and to fly off it.
func (p *pilot) proposeGlides(o *situation) {
	d := &o.random
	for i := range 6 {
		along := o.aim
		if i%2 == 1 {
			along = o.LevelVelocity().Unit()
		}
		target := o.At().AddScaled(2000, along.Turn(geom.Heading(0.4*d.around()))).At(o.Origin.Z - 500)
		p.play(o.stop, move{action: glide, wait: uint16(p.Frames(0.08 + 0.2*d.share())), target: target})
	}
	p.proposeFlights(o, glide, 0, 2)
}

var paddleKeys = [...]objectives.Keys{
	objectives.Forward, objectives.Forward | objectives.Left, objectives.Forward | objectives.Right, objectives.Left, objectives.Right,
	objectives.Back,
}

// proposePaddles tries ways along and off a ladder, or through water.
func (p *pilot) proposePaddles(o *situation) {
	const steepest = 89
	d := &o.random
	try := func(a action, keys objectives.Keys, facing xy, pitch float64) {
		m := move{action: a, keys: keys, yaw: facing.Angle(), pitch: physics.AngleFromDegrees(pitch), wait: uint16(p.Frames(0.04 + 0.2*d.share()))}
		if m.target = o.rest.AddScaled(100, o.ahead.Aim); len(p.path) > 0 {
			m.target = p.path[int(d.share()*float32(min(len(p.path), 6)))].At
		}
		m.target, m.style = m.target.Add(d.offset(12).At(0)), style(2*d.share())
		p.play(o.stop, m)
	}
	ladder := p.World.Ladder(o.Hull(), o.Origin)
	if !o.Climbing || ladder == nil {
		pitch := -math.Asin(float64(min(max(o.ahead.Aim.Z, -1), 1))) * 180 / math.Pi
		for i := range 6 {
			stray := float32(i / 2)
			try(paddle+action(i%2), objectives.Forward, o.aim.Turn(geom.Heading(0.6*stray*d.around())),
				min(max(pitch+float64(40*stray*d.around()), -steepest), steepest))
		}
		return
	}
	normal, _ := ladder.Face(o.Origin)
	into := geom.Level(normal).Scale(-1).Unit()
	if geom.Abs(normal.Z) > 0.7 {
		into = o.aim
	}
	// Looking along the face, forward and a side key both climb.
	along := into.Turn(xy{Y: 1}).Turn(geom.Heading(0.3 * d.around()))
	try(paddle, objectives.Forward|objectives.Right, along, -steepest)
	try(paddle, objectives.Forward|objectives.Left, along, steepest)
	try(paddle, objectives.Forward, into, -45)
	try(kick, 0, o.aim, 0)
	for range 4 {
		try(paddle, paddleKeys[int(d.share()*float32(len(paddleKeys)))], into.Turn(geom.Heading(2*d.around())), float64(steepest*(2*d.share()-1)))
	}
}
