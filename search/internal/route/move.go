package route

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// action is how a move leaves the ground, a ladder or water.
type action uint8

const (
	// run stays on the ground, unless that ends. halt also stops at the target.
	run action = iota
	halt
	jump
	tap
	// crawl ducks without leaving the ground, and walks on ducked.
	crawl
	// glide goes on from a surf ramp.
	glide
	// paddle holds keys on a ladder or in water, and kick holds jump too.
	paddle
	kick
)

// style is how a flight gets rid of length that it has to spare.
type style int8

const (
	// overshoot keeps it, and brake starts slower. The curves keep the speed.
	overshoot style = iota
	brake
	curveLeft
	curveRight
)

// move takes a runner from one stop to the next. It steers by where the runner
// is, so it is a few numbers however long it lasts.
type move struct {
	// corners are passed on the way to target, where the origin is to land.
	corners corners
	target  physics.Vec3
	// wait is the frames before the action. An edge cuts it short.
	wait   uint16
	action action
	style  style
	// early takes over before the last landing, to turn and brake in the air.
	early bool
	// duck lands ducked, and crouch stays ducked from the start.
	duck, crouch bool
	// keys, yaw and pitch are what paddle holds.
	keys       objectives.Keys
	yaw, pitch physics.Angle
}

type corners struct {
	count uint8
	// back marks those where the flight turns back, to get beneath a floor.
	back [terrain.MaxCorners]bool
	at   [terrain.MaxCorners]xy
}

// point returns a corner, or past the last of them the target.
func (m *move) point(i uint8) xy {
	if i < m.corners.count {
		return m.corners.at[i]
	}
	return geom.Level(m.target)
}

// next returns the first point from the ith on that a runner has not passed.
func (m *move) next(at xy, i uint8) uint8 {
	for ; i < m.corners.count; i++ {
		corner, onward := m.point(i).Sub(at), m.point(i+1).Sub(at)
		if m.corners.back[i] {
			// A runner comes to such a corner from the side of the next point.
			onward = m.point(i).Sub(m.point(i + 1))
		}
		if corner.Length() > near && corner.Dot(onward) > 0 {
			break
		}
	}
	return i
}

// near is the distance at which a point is too close to steer by.
const near = 14

// toward returns the way from a runner to the next point.
func (m *move) toward(r *runner) xy { return m.point(m.next(r.At(), 0)).Sub(r.At()) }

// stop is where a move has ended: on the ground, a ramp or a ladder, or in water.
type stop struct {
	runner
	// approach is the runner lead frames earlier, who ducked after duckAt more.
	approach     runner
	lead, duckAt uint8
	arrived      bool
	// left is the guide's estimate from here.
	left float32
}

// play adds the stops that a move leads to. There are two if a flight can end
// standing or ducked; the first is the move as it was given.
func (p *pilot) play(from *stop, m move) {
	r := from.runner
	if m.action >= paddle {
		p.paddle(r, m)
		return
	}
	if m.action == glide {
		p.fly(r, m, false)
		return
	}
	if m.action == crawl {
		p.crawl(r, m)
		return
	}
	if m.early && !p.landAgain(&r, from, &m) {
		return
	}
	var earlier runner
	wait := int(m.wait)
	if m.action == tap && r.Ducked {
		wait = max(wait, 1)
	}
	for n := 0; n < wait || m.action == jump && n < wait+3 && !m.crouch && r.LevelVelocity().Length() > p.JumpCap; n++ {
		before := r
		outcome := p.advance(&before, &r, p.OnGround(&before.Runner, p.groundWish(&r, &m, wait-n)))
		switch {
		case outcome == arrived || outcome == alive && r.Held():
			p.settle(stop{runner: r, arrived: outcome == arrived}, m)
			return
		case outcome == alive && r.OnGround:
			earlier = before
		case m.action == jump || m.action == tap:
			// The ground has ended, so this was the last frame to leave it in.
			if r = before; m.action == tap && n > 0 {
				r = earlier
			}
			p.takeOff(r, m)
			return
		case outcome == alive:
			p.fly(r, m, false)
			return
		default:
			return
		}
	}
	if m.action == jump || m.action == tap {
		p.takeOff(r, m)
	} else {
		p.settle(stop{runner: r}, m)
	}
}

func (p *pilot) groundWish(r *runner, m *move, frames int) *strafe.Wish {
	w := &p.wish
	*w = strafe.Wish{Toward: m.toward(r).Unit(), Limit: unlimited, Left: float32(frames) * p.Tau, Duck: m.crouch && r.Ducked}
	switch {
	case m.action == halt:
		w.Limit = 6 * m.toward(r).Length()
	case m.action == jump && frames <= 1:
		w.Limit = p.TakeOffLimit()
	}
	return w
}

// landAgain flies the end of the last flight anew, turning toward the move's
// target and braking so that a jump is not over the cap.
func (p *pilot) landAgain(r *runner, from *stop, m *move) bool {
	w := strafe.Wish{Toward: m.toward(&from.runner).Unit()}
	landing := float32(unlimited)
	if m.action == jump && m.wait <= 2 {
		landing = p.LandingLimit(int(m.wait), from.Stamina, from.Ducked, 0.6)
	}
	standing, ducked := p.AirBrake(false), p.AirBrake(true)
	lead, duckAt := int(from.lead), int(from.duckAt)
	*r = from.approach
	for n := 0; n <= lead; n++ {
		after := max(lead-n-1, 0)
		afterStanding := min(max(duckAt-n-1, 0), after)
		w.Limit = landing + standing*float32(afterStanding) + ducked*float32(after-afterStanding)
		w.Duck, w.Left = n >= duckAt, float32(after)*p.Tau
		before := *r
		if p.advance(&before, r, p.InAir(&before.Runner, &w)) != alive {
			return false
		}
		if r.OnGround {
			return true
		}
	}
	return false
}

func (p *pilot) takeOff(r runner, m move) {
	if m.action == tap {
		before, w := r, p.groundWish(&r, &m, 1)
		w.Duck = true
		switch outcome := p.advance(&before, &r, p.OnGround(&before.Runner, w)); {
		case outcome == arrived:
			p.settle(stop{runner: r, arrived: true}, m)
			return
		case outcome == failed || !r.OnGround || r.Ducked:
			return
		}
	}
	p.fly(r, m, m.action == jump)
}

// crawl walks to the target with duck down. It goes on at least until every build
// of the game has completed the duck, since an earlier release would be a tap.
// With brake it stands still until then.
func (p *pilot) crawl(r runner, m move) {
	for n := 0; r.ducking() || n == 0 || n < int(m.wait) && m.toward(&r).Length() > near/2; n++ {
		before, w := r, p.groundWish(&r, &m, int(m.wait))
		if w.Duck = true; m.style == brake && r.ducking() {
			w.Limit = 0
		}
		in := p.OnGround(&before.Runner, w)
		outcome := p.advance(&before, &r, in)
		if outcome == failed || !r.OnGround || r.Held() || before.InDuck && r.Ducked && (outcome == arrived || r.leg != before.leg || p.HangsOnDuck(&before.Runner, &r.Runner, in)) {
			return
		}
		if outcome == arrived {
			p.settle(stop{runner: r, arrived: true}, m)
			return
		}
	}
	p.settle(stop{runner: r}, m)
}

// paddle holds keys on a ladder or in water, and flies on if that ends.
func (p *pilot) paddle(r runner, m move) {
	for range m.wait {
		before := r
		in := p.Press(&r.Runner, p.Look(&r.Runner, m.yaw, 0), m.keys, false)
		in.Pitch, in.Jump = m.pitch, m.action == kick
		switch outcome := p.advance(&before, &r, in); {
		case outcome == failed:
			return
		case outcome == arrived || r.OnGround && !r.Held():
			p.settle(stop{runner: r, arrived: outcome == arrived}, m)
			return
		case !r.Held() && p.World.Ladder(r.Hull(), r.Origin) == nil && r.Water == 0:
			p.fly(r, m, false)
			return
		}
	}
	if r.Held() {
		p.settle(stop{runner: r}, m)
	} else {
		p.fly(r, m, false)
	}
}
