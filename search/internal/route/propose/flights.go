package propose

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// takeOff is how a flight begins, after some frames and some length on the ground.
type takeOff struct {
	terrain.Outline
	action       pilot.Action
	wait, frames int
	// came is the speed before those.
	runUp, came float32
	// On the wheel, speeds are those after each FOG.
	timing pilot.Timing
	speeds []float32
	// best is the line of its best flight so far, and score that one's.
	best  xy
	score float64
}

// takeOff predicts one after at least some frames, and as much of some length as whole frames cover.
// It returns nil if the ground ends first. The result holds until the next call.
func (p *Proposer) takeOff(a pilot.Action, wait int, length float32, brink terrain.Brink) *takeOff {
	t := &p.leaving
	speed, stamina, ducked := p.from.LevelVelocity().Length(), p.from.Stamina, p.from.Ducked
	t.action, t.frames, t.runUp, t.best, t.score = a, 0, 0, p.aim, -evaluate.Certain
	if t.timing, t.came = pilot.Chosen, speed; p.bounces() && wait > 0 {
		speed = p.from.Velocity.Length()
	}
	walk := func(slowed bool) {
		if brink.Deep && t.runUp+cs16.EdgeLookahead > brink.Distance {
			speed *= 1 - (p.Game.Settings.EdgeFriction-1)*p.Game.Settings.Friction*p.Tau
		}
		speed, stamina, ducked = p.AfterGround(speed, stamina, slowed), stamina-1000*p.Tau, false
		t.frames, t.runUp = t.frames+1, t.runUp+speed*p.Tau
	}
	if a == pilot.Tap && ducked {
		wait = max(wait, 1)
	}
	if a == pilot.Tap {
		length -= speed * p.Tau
	}
	for t.frames < wait || t.runUp+speed*p.Tau < length && t.frames < p.Frames(tuned.LongestRunUp) {
		walk(ducked)
	}
	t.wait = t.frames
	switch a {
	case pilot.Jump:
		if p.Game.ByLuck {
			// Nobody brakes to the cap in a frame.
			speed = p.AfterCap(speed)
		}
		t.Begin(p.pace.Jump(min(speed, p.JumpCap), stamina/1000-p.Tau))
		if p.Q3 != nil {
			t.Rise = p.Q3.Rise(&p.from.Runner.Runner, t.frames)
		}
	case pilot.Tap:
		walk(true)
		t.Begin(p.pace.Tap(speed))
	case pilot.Glide:
		t.Begin(hop.Arc{Speed: p.from.LevelVelocity().AddScaled(1, geom.Level(p.from.Forces.Base)).Length(), Rise: p.from.Velocity.Z})
	default:
		t.Begin(hop.Arc{Speed: speed})
	}
	if brink.Drops && t.runUp > max(brink.Distance, 0)+1 && a != pilot.Run {
		return nil
	}
	return t
}

// fan returns the ith of some directions around the way, which lie closest in the middle.
func (p *Proposer) fan(i, count int) xy {
	across := 2*(float32(i)+p.share())/float32(count) - 1
	return p.aim.Turn(xy{X: 1, Y: p.tuning.Spread * across * (1 + 3*geom.Abs(across)) / 4}.Unit())
}

// flights offers those from a take-off: along a fan of lines, along the way, onto the incumbent, and then near the best of those.
func (p *Proposer) flights(t *takeOff) {
	for i := range p.tuning.Rays {
		p.alongLine(t, p.inReach(t, p.fan(i, p.tuning.Rays)))
	}
	p.alongPath(t)
	if p.tuning.Rejoin {
		p.rejoin(t)
	}
	for range p.tuning.Refined {
		p.alongLine(t, p.nearBest(t))
	}
}

func (p *Proposer) nearBest(t *takeOff) xy {
	return t.best.Turn(xy{X: 1, Y: tuned.RefinedSlope * p.around()}.Unit())
}

// hops offers flights that leave at once, a frame later, and after a run-up.
func (p *Proposer) hops() {
	near := p.guide.Brink(p.ahead, p.rest, p.travel.AddScaled(1, p.aim).Unit(), 2*cs16.EdgeLookahead)
	for _, a := range [...]pilot.Action{pilot.Tap, pilot.Jump, pilot.Run} {
		if a == pilot.Tap && !p.pace.Taps || a == pilot.Jump && !p.pace.Jumps {
			continue
		}
		along := p.fan(1, 3)
		if t := p.takeOff(a, 0, 0, near); t != nil && a != pilot.Run {
			p.flights(t)
			along = p.nearBest(t)
			// A frame on the ground sheds speed that the flight could not use.
			if t := p.takeOff(a, t.wait+1, 0, near); t != nil {
				p.alongLine(t, along)
			}
		}
		p.runUp(a, along)
	}
}

// runUp offers the flights that begin at the end of the ground along a line, or else a little way along it.
func (p *Proposer) runUp(a pilot.Action, along xy) {
	// The pilot finds the last frame itself, if it is given more than that.
	const beyondEdge = 2
	brink := p.guide.Brink(p.ahead, p.rest, along, tuned.FloorAhead)
	toEdge := brink.Drops && (a == pilot.Run || !p.chance(tuned.ShortRunUpOdds))
	length := brink.Distance
	if !toEdge {
		length = p.share() * min(length, tuned.ShortRunUp)
	}
	least := 1
	if p.Game.ByLuck && a == pilot.Tap && !brink.Drops && brink.Distance < tuned.FloorAhead {
		// A duck tap just before a high step gets onto it.
		length = brink.Distance - p.between(tuned.Near/2, 2*tuned.Near)
	}
	if p.Game.ByLuck && toEdge && brink.Deep && a != pilot.Run {
		// Only a machine gets through the friction at an edge.
		length -= cs16.EdgeLookahead
	}
	if p.Game.ByLuck && a != pilot.Run {
		least = max(objectives.MaxTechniqueFOG-int(p.from.Stay), 1)
	}
	t := p.takeOff(a, least, length, brink)
	switch {
	case t == nil:
	case toEdge:
		t.wait += beyondEdge
		p.alongLine(t, along)
		p.alongPath(t)
	case a != pilot.Run:
		p.alongLine(t, along)
	}
}

// flight offers a landing, and fills in by chance what that leaves open.
func (p *Proposer) flight(t *takeOff, to *landing) {
	if p.pace.Stiff && !p.canTurn(t, to) {
		return
	}
	style := p.style(to)
	pose := p.predict(t, to, style)
	if p.Price != nil && p.from.Footing == pilot.Ground {
		toll, allowed := p.TollOf(hop.Flight{From: p.rest.AddScaled(t.runUp, to.along.At(0)), To: to.at, Jumped: t.action == pilot.Jump})
		if pose.Frame += toll; !allowed {
			return
		}
	}
	rating := p.Evaluator.RatePose(&pose, &to.ahead)
	if rating.Score > t.score && to.corners.Count == 0 {
		t.best, t.score = to.along, rating.Score
	}
	// The prediction knows nothing of these.
	tricks := (p.Jumpbug || p.Edgebug) && p.hurts(t.Arc, to)
	if !p.Game.ByLuck && !p.isInWindow(rating) && !tricks {
		return
	}
	m := pilot.Move{
		Action: t.action, Wait: uint16(t.wait), Corners: to.corners, Target: to.at, Style: style, Duck: to.ducked && p.Standup, Aimed: to.plain && !tricks,
		Early: true, Straight: uint8(p.pick(p.Frames(tuned.LeadTime))), Crouch: p.from.Ducked && t.action != pilot.Tap && p.chance(tuned.CrouchOdds),
	}
	for i := range m.Corners.Count {
		m.Corners.At[i] = m.Corners.At[i].AddScaled(1, p.offset(p.guide.Spacing()))
		if m.Corners.Back[i] {
			// The farther out the turn, the more speed there is on the way back.
			const farthest = 64
			out := to.corners.At[i].Sub(m.Point(i + 1)).Unit()
			m.Corners.At[i] = m.Corners.At[i].AddScaled(p.mostlyLow(tuned.Near, tuned.Near+farthest), out)
		}
	}
	if !to.ducked {
		m.Target.Z += p.pace.DuckDrop
	}
	if p.Q3 != nil {
		p.fitToQ3(&m, to)
	}
	if t.action == pilot.Run || t.action == pilot.Glide {
		// A run must go on past its edge, and a glide get clear of its ramp.
		const clearance = 0.1
		m.Wait += p.frames(clearance)
	}
	if tricks {
		p.player.Try(m)
		p.skim(m)
		return
	}
	if !p.Game.ByLuck || p.byLuck(&m, t, to, &rating) {
		p.player.Consider(m, pose, rating)
	}
}

// isInWindow reports whether a rating is near the best that has been predicted from the stop so far.
func (p *Proposer) isInWindow(rating evaluate.Rating) bool {
	p.best = max(p.best, rating.Score)
	return rating.Score > p.best-float64(p.tuning.Window)
}

// predict returns the pose in which a flight should land.
func (p *Proposer) predict(t *takeOff, to *landing, style pilot.Style) evaluate.Pose {
	pose, speed, time := p.pose, to.Speed, to.Time
	shed := to.length / to.Reach
	if style != pilot.Brake {
		shed /= tuned.TightestCurve
	}
	if !to.plain {
		// It may be met well before the flight would have come down.
		time = min(time, to.length*to.Time/to.Reach)
	} else if style != pilot.Overshoot {
		speed *= min(shed, 1)
	}
	frames := int32(time/p.Tau + 0.5)
	pose.At, pose.Velocity, pose.Ducked, pose.Footing = to.at, to.along.Scale(speed).At(0), to.ducked && p.Standup, pilot.Ground
	if height := to.at.Z - p.rest.Z; to.plain && !to.ducked && p.pace.Bounces(t.Arc, height) {
		pose.Velocity.Z = -p.pace.FallSpeed(t.Arc, height)
	}
	if to.ahead.OnRamp {
		pose.Velocity.Z, pose.Footing = t.Rise-p.pace.Gravity*time, pilot.Ramp
	}
	pose.Frame += int32(t.frames) + frames
	pose.Stamina -= float32(t.frames) * 1000 * p.Tau
	if t.action == pilot.Jump && p.pace.Fatigue > 0 {
		pose.Stamina = cs16.JumpStamina
	}
	pose.Stamina = max(pose.Stamina-1000*time, 0)
	return pose
}

// hurts reports whether a landing does fall damage.
func (p *Proposer) hurts(arc hop.Arc, to *landing) bool {
	return server.FallDamage(p.pace.FallSpeed(arc, to.at.Z-p.rest.Z)) > 0
}

// skim offers a flight again, on past its landing to an edgebug.
func (p *Proposer) skim(m pilot.Move) {
	const beyond = 2000
	if p.Edgebug && m.Corners.Count == 0 {
		m.Spot, m.Skims, m.Style, m.Early, m.Crouch = geom.Level(m.Target), true, pilot.Overshoot, false, false
		m.Target = m.Target.AddScaled(beyond, m.Spot.Sub(p.from.At()).Unit().At(0))
		p.player.Try(m)
	}
}

// style picks what a flight does with the length that it has to spare. A curve mostly ends turned toward the way on.
func (p *Proposer) style(to *landing) pilot.Style {
	const none, otherSide = 2, 0.2
	switch {
	case to.Reach-to.length < none || !to.plain && p.chance(0.5):
		return pilot.Overshoot
	case p.pace.Stiff || p.chance(tuned.BrakeOdds):
		return pilot.Brake
	case to.along.Cross(geom.Level(to.ahead.Aim)) < 0 != p.chance(otherSide):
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
			along = p.travel
		}
		// The later ones stray more, as it takes to turn a ramp's speed upward.
		along = p.stray(along, stray*float32(1+i/2))
		p.player.Try(pilot.Move{Action: pilot.Glide, Wait: p.frames(p.between(shortest, longest)), Target: p.far(along, length, depth)})
	}
	if p.from.Forces.Base.Z > 0 {
		// Braking at the spot keeps a runner in an upward push.
		p.player.Try(pilot.Move{Action: pilot.Glide, Wait: p.frames(shortest), Style: pilot.Brake, Target: p.far(p.aim, 1, depth)})
	}
	if p.Game.ByLuck && p.from.Footing == pilot.Ramp {
		p.creep()
	}
	p.flights(p.takeOff(pilot.Glide, 0, 0, terrain.Brink{}))
}
