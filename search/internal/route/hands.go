package route

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

const radiansPerCount = 2 * math.Pi / physics.FullTurn

// look returns the next yaw on the way to a wanted one. A human's view turns
// smoothly, and slows in time to end at a rate of drift.
func (p *pilot) look(r *runner, wanted physics.Angle, drift int) physics.Angle {
	if !p.human || r.frame == 0 {
		return wanted
	}
	gap := int(int16(wanted - r.yaw))
	stoppable := int(math.Sqrt(float64(2 * p.turnChange * max(gap-drift, drift-gap))))
	rate := min(max(gap, drift-stoppable), drift+stoppable)
	rate = min(max(rate, int(r.rate)-p.turnChange, -p.turn), int(r.rate)+p.turnChange, p.turn)
	return r.yaw + physics.Angle(rate)
}

// press returns the input that some keys send. Of two new ones, a human's side
// key follows a frame later.
func (p *pilot) press(r *runner, yaw physics.Angle, keys objectives.Keys, duck bool) physics.Input {
	if p.human && keys.PressesTwo(r.keys) {
		keys &^= objectives.Left | objectives.Right
	}
	in := physics.Input{Yaw: yaw, Duck: duck}
	in.Forward, in.Side = keys.Move(r.keys, p.top)
	return in
}

// pushed returns the velocity after the keys have acted on it.
func (p *pilot) pushed(velocity xy, in physics.Input, full thrust) xy {
	facing := cs16.Facings()[in.Yaw]
	move := xy{X: float32(in.Forward), Y: -float32(in.Side)}
	size := move.Length()
	if size == 0 {
		return velocity
	}
	direction := xy(facing).Turn(move.Scale(1 / size))
	full.gain *= size / p.top
	return velocity.AddScaled(full.amount(velocity.Dot(direction)), direction)
}

// strafeView returns the yaw from which a side key gains most, and its rate.
func (p *pilot) strafeView(r *runner, heading xy, speed float32, push thrust) (wanted physics.Angle, drift int) {
	along, _ := push.best()
	// Leading the velocity would brake, so the view stays a little behind.
	behind := min((along+2)/speed, 0.5) / radiansPerCount
	rate := min(push.amount(along)/speed/radiansPerCount, float32(p.turn))
	return heading.Angle() - physics.Angle(int(r.sway)*int(behind)), int(r.sway) * int(rate*0.8)
}

// handsInAir holds the side's key and turns the view with the velocity. It
// lets go where the key would brake or gain too much.
func (p *pilot) handsInAir(r *runner, w *wish, heading xy, speed float32, spent bool) physics.Input {
	push, velocity := p.airPush(slowed(r, w)), r.velocity()
	if speed < 3*crawling {
		return p.press(r, p.look(r, w.toward.Angle(), 0), objectives.Forward, w.duck)
	}
	wanted, drift := p.strafeView(r, heading, speed, push)
	if spent {
		return p.press(r, p.look(r, heading.Angle(), 0), 0, w.duck)
	}
	yaw, most := p.look(r, wanted, drift), p.mostAirGain(speed, w)
	side := objectives.Left
	if r.sway < 0 {
		side = objectives.Right
	}
	if speed > w.limit+push.gain/8 {
		// Back alone pushes to whichever side the view is off, which counts as a
		// strafe, so a side key settles it.
		if in := p.press(r, yaw, objectives.Back|side, w.duck); p.pushed(velocity, in, push).Length() < speed {
			return in
		}
	}
	in := p.press(r, yaw, side, w.duck)
	after := p.pushed(velocity, in, push)
	if gain := after.Dot(after) - speed*speed; gain > max(most, 0) || gain < min(-speed, most) || velocity.Cross(after)*float32(r.sway) < 0 {
		return p.press(r, yaw, 0, w.duck)
	}
	return in
}

var groundKeys = [...]objectives.Keys{
	0, objectives.Forward, objectives.Forward | objectives.Left, objectives.Forward | objectives.Right, objectives.Left, objectives.Right,
	objectives.Back,
}

// handsOnGround holds the keys that come nearest to a push in some direction.
// The velocity is what friction leaves.
func (p *pilot) handsOnGround(r *runner, w *wish, direction, velocity xy) physics.Input {
	push := p.groundPush(slowed(r, w))
	wanted, drift := w.toward.Angle(), 0
	switch speed := velocity.Length(); {
	case w.left < 0.04 && speed > 3*crawling:
		wanted, drift = p.strafeView(r, velocity.Unit(), speed, p.airPush(false))
	case speed > push.reach-push.gain && direction.Dot(velocity) > 0:
		// A prestrafe: forward and a side key, turning that way.
		wanted = direction.Angle() - physics.Angle(int(r.sway)*physics.FullTurn/8)
	}
	yaw := p.look(r, wanted, drift)
	ideal := velocity.AddScaled(push.amount(velocity.Dot(direction)), direction)
	best, least := physics.Input{}, float32(math.MaxFloat32)
	for _, keys := range groundKeys {
		in := p.press(r, yaw, keys, w.duck)
		after := p.pushed(velocity, in, push)
		miss := after.Sub(ideal).Length() + max(ideal.Length()-after.Length(), 0) + 10*max(after.Length()-w.limit, 0)
		if keys != r.keys {
			miss++
		}
		if miss < least {
			best, least = in, miss
		}
	}
	return best
}
