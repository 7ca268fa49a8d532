package route

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// wish is what a move wants of one frame.
type wish struct {
	// toward is the direction to travel in, and limit the most speed to have after.
	toward xy
	limit  float32
	// left is the time until the flight lands, or the stay on the ground ends.
	left float32
	duck bool
}

// thrust is the game's acceleration: up to gain along the wish direction, until
// the speed that way is reach.
type thrust struct{ reach, gain float32 }

func (r *rules) wishSpeed(slowed bool) float32 {
	if slowed {
		return r.top * cs16.DuckSlowdown
	}
	return r.top
}

func (r *rules) airPush(slowed bool) thrust {
	speed := r.wishSpeed(slowed)
	return thrust{min(speed, cs16.AirWishLimit), r.Settings.AirAccelerate * speed * r.tau}
}

func (r *rules) groundPush(slowed bool) thrust {
	speed := r.wishSpeed(slowed)
	return thrust{speed, r.Settings.Accelerate * speed * r.tau}
}

// best returns the speed along the wish direction at which a frame gains most,
// and what it then adds to the square of the speed.
func (t thrust) best() (along, gain float32) {
	if along = t.reach - t.gain; along < 0 {
		return 0, t.reach * t.reach
	}
	return along, t.gain * (2*along + t.gain)
}

// amount returns the push at some speed along the wish direction.
func (t thrust) amount(along float32) float32 { return max(min(t.reach-along, t.gain), 0) }

// alongFor returns the speed along the wish direction at which a frame changes
// the square of the speed by less than the best, and turns as much as it can.
func (t thrust) alongFor(change float32) float32 {
	if along := -physics.Sqrt(t.reach*t.reach - change); t.reach-along <= t.gain {
		return along
	}
	return (change - t.gain*t.gain) / (2*t.gain + 1e-9)
}

// direction returns the wish direction that gains most within a limit on the
// gain, and that turns the velocity to one side.
func (t thrust) direction(heading xy, speed, mostGain float32, sway int8) xy {
	along, gain := t.best()
	if gain > mostGain {
		along = t.alongFor(mostGain)
	}
	cos := along / speed
	if cos >= 1 {
		return heading
	}
	if cos <= -1 {
		return heading.Scale(-1)
	}
	return heading.Turn(xy{X: cos, Y: float32(sway) * physics.Sqrt(1-cos*cos)})
}

func slowed(r *runner, w *wish) bool { return w.duck || r.Ducked || r.InDuck }

// crawling is the speed below which the velocity has no useful direction.
const crawling = 8

// mostAirGain returns how much a frame may add to the square of the speed.
func (p *pilot) mostAirGain(speed float32, w *wish) float32 {
	most := w.limit*w.limit - speed*speed
	if p.Profile.Efficiency < 100 {
		_, best := p.airPush(false).best()
		most = min(most, best*float32(p.Profile.Efficiency/100))
	}
	return most
}

// chooseSway picks the side to strafe to. With strafes to spare that is the
// side where the goal lies. Otherwise each strafe swings past it, so far that
// the strafes left last until the landing.
func (p *pilot) chooseSway(r *runner, heading xy, speed float32, w *wish) (spent bool) {
	off := heading.Cross(w.toward)
	if heading.Dot(w.toward) < 0 {
		off = float32(sign(off))
	}
	if p.Profile.Strafes == 0 && !p.human || r.sway == 0 {
		r.sway = sign(off)
		return false
	}
	left := p.Profile.Strafes
	if left == 0 {
		left = 100
	} else if !r.OnGround {
		left -= int(r.pushes)
	}
	frames, rate, least := w.left/p.tau/(float32(left)+0.5), p.airPush(false).amount(0)/speed, float32(0)
	if p.human {
		frames, rate, least = frames-4, min(rate, float32(p.turn)*radiansPerCount), 0.06
	}
	if off*float32(r.sway) >= -min(max(frames*rate*0.45, least), 0.7) {
		return false
	}
	if left <= 0 {
		return true
	}
	r.sway = -r.sway
	return false
}

func sign(x float32) int8 {
	if x < 0 {
		return -1
	}
	return 1
}

// steerInAir returns the input of a frame without friction. It may change
// which way the runner sways.
func (p *pilot) steerInAir(r *runner, w *wish) physics.Input {
	velocity := r.velocity()
	speed, heading := velocity.Length(), w.toward
	if speed > crawling {
		heading = velocity.Scale(1 / speed)
	}
	speed = max(speed, 1)
	spent := p.chooseSway(r, heading, speed, w)
	if p.human {
		return p.handsInAir(r, w, heading, speed, spent)
	}
	in := physics.Input{Yaw: heading.Angle(), Duck: w.duck}
	if spent {
		return in
	}
	// Each strafe is played with its side's key, as plugins count them.
	push := p.airPush(slowed(r, w)).direction(heading, speed, p.mostAirGain(speed, w), r.sway)
	in.Yaw, in.Side = push.Angle()-physics.Angle(int(r.sway)*physics.FullTurn/4), -int16(r.sway)*p.fullMove
	return in
}

// steerOnGround returns the input of a frame with friction.
func (p *pilot) steerOnGround(r *runner, w *wish) physics.Input {
	velocity := r.velocity()
	speed := velocity.Length()
	kept := max(speed-p.Settings.Friction*p.tau*max(speed, p.Settings.StopSpeed), 0) * terrain.StaminaFactor(r.Stamina/1000-p.tau)
	heading, push := velocity.Unit(), p.groundPush(slowed(r, w))
	along, _ := push.best()
	off := heading.Cross(w.toward)
	if !p.human || off*float32(r.sway) <= -0.12 || r.sway == 0 {
		r.sway = sign(off)
	}
	var direction xy
	switch most := w.limit*w.limit - kept*kept; {
	case w.limit < crawling && kept < 4*crawling:
	case w.limit > kept+push.gain && (kept <= along || heading.Dot(w.toward) < 0.93 && w.left > 0.04):
		// Push against the part of the velocity that leads astray.
		direction = w.toward.Scale(kept+2*push.gain).AddScaled(-kept*0.7, heading).Unit()
	default:
		direction = push.direction(heading, max(kept, 1), most, r.sway)
	}
	if p.human {
		return p.handsOnGround(r, w, direction, heading.Scale(kept))
	}
	in := physics.Input{Yaw: direction.Angle(), Forward: p.fullMove, Duck: w.duck}
	if direction == (xy{}) {
		in.Yaw, in.Forward = w.toward.Angle(), 0
	}
	return in
}
