package pilot

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// run plays a move's frames on the ground, and then its flight.
func (p *Pilot) run(r rules.Runner, m Move) {
	// mostToBrake is how many frames a jump may be put off to get under the cap.
	const mostToBrake = 3
	var earlier rules.Runner
	wait, leaves := int(m.Wait), m.Action == Jump || m.Action == Tap
	if m.Action == Tap && r.Ducked {
		wait = max(wait, 1)
	}
	for n := 0; n < wait || m.Action == Jump && n < wait+mostToBrake && !m.Crouch && r.LevelVelocity().Length() > p.JumpCap; n++ {
		before := r
		outcome := p.advance(&before, &r, p.OnGround(&before.Runner, p.groundWish(&r, &m, wait-n)))
		switch {
		case outcome == rules.Arrived || outcome == rules.Alive && (r.Held() || p.Server.Events.Move.Teleported && !leaves):
			p.settle(&r, &m, outcome)
			return
		case outcome == rules.Alive && p.Server.Events.Pad != nil:
			p.fly(r, m, false)
			return
		case outcome == rules.Alive && r.OnGround:
			earlier = before
		case leaves:
			// The ground has ended, so this was the last frame to leave it in.
			if r = before; m.Action == Tap && n > 0 {
				r = earlier
			}
			p.takeOff(r, m)
			return
		case outcome == rules.Alive:
			p.fly(r, m, false)
			return
		default:
			return
		}
	}
	if leaves {
		p.takeOff(r, m)
	} else {
		p.settle(&r, &m, rules.Alive)
	}
}

func (p *Pilot) groundWish(r *rules.Runner, m *Move, frames int) *strafe.Wish {
	w := &p.wish
	*w = strafe.Wish{Toward: m.toward(r).Unit(), Limit: strafe.Unlimited, Left: float32(frames) * p.Tau, Duck: m.Crouch && r.Ducked, Leaves: m.Action == Jump || m.Action == Tap, Veers: m.Veers}
	switch {
	case m.Action == Stand:
		w.Limit = 0
	case m.Action == Halt:
		w.Limit = tuned.HaltRate * m.toward(r).Length()
	case m.Action == Jump && frames <= 1:
		w.Limit = p.TakeOffLimit()
	}
	return w
}

func (p *Pilot) takeOff(r rules.Runner, m Move) {
	if m.Action == Tap {
		before, w := r, p.groundWish(&r, &m, 1)
		w.Duck = true
		switch outcome := p.advance(&before, &r, p.OnGround(&before.Runner, w)); {
		case outcome == rules.Arrived:
			p.settle(&r, &m, outcome)
			return
		case outcome == rules.Failed || !r.OnGround || r.Ducked:
			return
		}
	}
	p.fly(r, m, m.Action == Jump)
}

// ducking reports whether a duck that is held on the ground is incomplete on some build.
func ducking(r *rules.Runner) bool { return !r.Ducked || r.DuckTime >= cs16.DuckTimerDone }

// crawl walks to the target with duck down. It goes on at least until every build
// of the game has completed the duck, since an earlier release would be a tap.
// With Brake it stands still until then.
func (p *Pilot) crawl(r rules.Runner, m Move) {
	outcome := rules.Alive
	for n := 0; outcome == rules.Alive && (ducking(&r) || n == 0 || n < int(m.Wait) && m.toward(&r).Length() > tuned.Near/2); n++ {
		before, w := r, p.groundWish(&r, &m, int(m.Wait))
		if w.Duck = true; m.Style == Brake && ducking(&r) {
			w.Limit = 0
		}
		outcome = p.advance(&before, &r, p.OnGround(&before.Runner, w))
		completes := before.InDuck && r.Ducked
		if outcome == rules.Failed || !r.OnGround || r.Climbing ||
			completes && (r.Leg != before.Leg || p.HangsOnDuck(&before.Runner, &r.Runner, p.Played)) {
			return
		}
	}
	p.settle(&r, &m, outcome)
}

// steadyYaw faces the target, and leans against any drift to the side.
func steadyYaw(r *rules.Runner, m *Move) physics.Angle {
	const steadying = 80
	ahead := m.toward(r).Unit()
	return ahead.Turn(xy{X: steadying, Y: -ahead.Cross(r.LevelVelocity())}).Angle()
}

// hold holds keys on a ladder or in water, and flies on if that ends.
func (p *Pilot) hold(r rules.Runner, m Move) {
	for n := range m.Wait * uint16(1+num.Bit(m.Climbs != 0)) {
		if n > 0 && m.Climbs != 0 && float32(m.Climbs)*(r.Origin.Z-m.Level) >= 0 {
			break
		}
		before := r
		if m.Creeps || m.Swims {
			m.Yaw = steadyYaw(&r, &m)
		}
		if m.Swims {
			way := m.Target.Sub(r.Rest())
			if n > 0 && way.Length() < tuned.Near {
				break
			}
			m.Pitch = xy{X: geom.Level(way).Length() + 1, Y: -way.Z}.Angle()
		}
		in := p.Press(&r.Runner, p.Look(&r.Runner, m.Yaw, 0), m.Keys, m.Crouch && p.Standup && !r.OnGround)
		in.Pitch = m.Pitch
		in = p.WithJump(in, m.Action == Kick)
		switch outcome := p.advance(&before, &r, in); {
		case outcome == rules.Failed:
			return
		case outcome == rules.Arrived || r.OnGround && !r.Held() || p.Server.Events.Move.Teleported:
			p.settle(&r, &m, outcome)
			return
		case !r.Held() && p.World.Ladder(r.Hull(), r.Origin) == nil && r.Water == 0 && (!m.Creeps || !p.World.OnRamp(r.Hull(), r.Origin)):
			p.fly(r, m, false)
			return
		}
	}
	if r.Held() {
		p.settle(&r, &m, rules.Alive)
	} else {
		p.fly(r, m, false)
	}
}
