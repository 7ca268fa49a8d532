package vq3

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/snap"
)

// runner is a candidate's state.
type runner struct {
	q3.Player
	// walked counts the frames of this stay on the ground.
	walked  int32
	strafes objectives.Strafes
	// waiting says that the runner has stopped until the next jump.
	waiting bool
	// forecast says that the player is still the one before the frame, which the
	// candidate's input has yet to be played on. Only survivors need that.
	forecast bool
}

// framePolicy is what the candidates may do in one frame. Those in the air fly on.
type framePolicy struct {
	// Waiting takes no time: it keeps candidates with stays of different
	// lengths in step, and leaves an input of 0 ms in their history.
	walk, jump, wait bool
	// maxFOG, unless 0, limits a stay on the ground, the jump included.
	maxFOG int32
	// walkOff lets a walk end in the air.
	walkOff bool
	// keep, if set, says which children are wanted.
	keep func(runner) bool
	rest remainder
}

// stepper expands candidates on the exact step.
type stepper struct {
	Setup
	sim     *q3.Sim
	hands   objectives.Hands
	thrusts *snap.Thrusts
	policy  *framePolicy
	band    float32
	// sky is the height above which a frame cannot meet the ground.
	sky, seconds float32
	// bySpeed and cruiser follow from the frame's policy.
	bySpeed   bool
	cruiser   cruiser
	aim       snap.Aim
	pushes    []snap.Push
	simulated int64
}

// Expand implements beam.Stepper.
func (s *stepper) Expand(_ int, parents []beam.Candidate[runner], children *beam.Sink[runner]) {
	t := s.policy
	s.bySpeed, s.cruiser = t.rest.objective == objectives.Speed, s.Setup.cruiser(t.rest.frames)
	for i := range parents {
		trail, from := parents[i].Trail, parents[i].State
		if !from.OnGround {
			s.steer(&from, &s.thrusts.Air, trail, children)
			continue
		}
		from.strafes = objectives.Strafes{}
		if t.walk && !from.waiting && from.walked+1 != t.maxFOG {
			walker := from
			walker.walked++
			s.steer(&walker, &s.thrusts.Ground, trail, children)
		}
		if t.wait {
			from.waiting = t.walk
			s.offer(&from, physics.Input{}, trail, children)
		}
		if t.jump {
			from.walked, from.waiting = 0, false
			s.steer(&from, &s.thrusts.Jump, trail, children)
		}
	}
}

// steer offers a child for each push worth trying.
func (s *stepper) steer(from *runner, t *snap.Thrust, trail beam.Trail, children *beam.Sink[runner]) {
	v, walking, limited := from.Velocity, t == &s.thrusts.Ground, s.Strafes > 0
	if speed := float32(v.Horizontal()); walking && speed > 0 {
		v = v.Scale(q3.Friction(speed, s.Settings.Seconds(s.Msec)))
	}
	s.aim.From(t, v.X, v.Y)
	wanted := func(child runner) bool {
		return (!walking || child.OnGround || s.policy.walkOff) && (s.policy.keep == nil || s.policy.keep(child))
	}
	// In open air the aim's forecast is good enough to choose among the children.
	open := !walking && s.policy.keep == nil
	if aloft := open && (from.OnGround || from.Origin.Z+min(v.Z, 0)*s.seconds > s.sky); limited || open && !aloft {
		coast, idle := *from, physics.Input{Msec: s.Msec, Yaw: s.aim.Heading(), Up: t.Up}
		if s.step(&coast, idle); limited && wanted(coast) {
			s.offer(&coast, idle, trail, children)
		}
		open = open && !coast.OnGround
	}
	for _, to := range [...]snap.Side{snap.Left, snap.Right} {
		strafes := from.strafes
		if limited {
			if strafes = strafes.After(int8(to)); !s.hands.Allows(strafes) {
				continue
			}
		}
		for _, p := range s.pushesToward(to, limited) {
			// A strafe must count the same by its key and by its effect.
			if limited && (from.Velocity.X*p.Y-from.Velocity.Y*p.X)*float32(to) < 0 {
				continue
			}
			if !open {
				child, in := *from, p.Input(to, t, s.Msec)
				child.strafes = strafes
				if s.step(&child, in); wanted(child) {
					s.offer(&child, in, trail, children)
				}
				continue
			}
			s.offerForecast(from, strafes, p, p.Input(to, t, s.Msec), trail, children)
		}
	}
}

// pushesToward leaves out forward alone where strafes are counted, since that has no key of its side.
func (s *stepper) pushesToward(to snap.Side, limited bool) []snap.Push {
	if s.Settings.Rules != q3.DefragCPM {
		return s.aim.Toward(to, limited)
	}
	s.pushes = append(s.pushes[:0], s.aim.Toward(to, limited)...)
	if s.pushes = append(s.pushes, s.aim.With(snap.SideAlone, to)...); !limited {
		s.pushes = append(s.pushes, s.aim.With(snap.ForwardAlone, to)...)
	}
	return s.pushes
}

// offerForecast offers a child by what its push should make of it, and leaves its frame unplayed.
func (s *stepper) offerForecast(from *runner, strafes objectives.Strafes, p snap.Push, in physics.Input, trail beam.Trail, children *beam.Sink[runner]) {
	s.simulated++
	if slot := children.Offer(s.cell(p.X, p.Y, s.kindInAir(strafes, p.Y)), s.score(from.Origin.X+p.Travel*s.seconds, p.X, p.Y), trail); slot != nil {
		slot.State, slot.Input = *from, in
		slot.State.strafes, slot.State.forecast = strafes, true
	}
}

// settle plays the frame of each survivor that is only a forecast.
func (s *stepper) settle(survivors []beam.Candidate[runner]) {
	for i := range survivors {
		if c := &survivors[i]; c.State.forecast {
			s.sim.Step(&c.State.Player, c.Input)
			c.State.forecast = false
		}
	}
}

// score returns the speed of a child, or the final X to expect of it.
func (s *stepper) score(x, vx, vy float32) float64 {
	square := float64(vx)*float64(vx) + float64(vy)*float64(vy)
	if s.bySpeed {
		return math.Sqrt(square)
	}
	way, landing := s.cruiser.from(square)
	return float64(x) + way + s.policy.rest.later.at(landing)
}

func (s *stepper) step(r *runner, in physics.Input) {
	s.sim.Step(&r.Player, in)
	s.simulated++
}

func (s *stepper) offer(child *runner, in physics.Input, trail beam.Trail, children *beam.Sink[runner]) {
	v := child.Velocity
	if slot := children.Offer(s.cell(v.X, v.Y, s.kind(child)), s.score(child.Origin.X, v.X, v.Y), trail); slot != nil {
		slot.State, slot.Input = *child, in
	}
}

// spareStrafes is the most strafes in hand that the cells tell apart.
const spareStrafes = 6

// band returns how many whole Y velocities share a cell: so few that a push
// can cross one, and else enough for the beam to hold half of all headings.
func (r Setup) band(width, frames int) float32 {
	cells := 0.35 * r.afterFlight(float64(r.Settings.Speed), frames)
	if r.Strafes > 0 {
		cells *= float64(2 * min(r.Strafes, spareStrafes+1))
	}
	return float32(max(min(math.Ceil(cells/float64(width)), math.Ceil(r.afterPush(0, q3.AirAcceleration))), 1))
}

// cell sorts a child by its Y velocity, which stands for its heading. Mirror
// images in the X axis share a cell, and so do all headings well past the
// diagonal, where the steps repeat.
func (s *stepper) cell(vx, vy float32, kind uint64) uint64 {
	const steepest = 1.25
	if vy = geom.Abs(vy); vy > steepest*vx {
		return kind << 32
	}
	return kind<<32 | (1 + uint64(int32(vy/s.band)))
}

// kind tells apart the children that must not compete.
func (s *stepper) kind(c *runner) uint64 {
	switch {
	case c.waiting:
		return 1
	case c.OnGround:
		return 2
	default:
		return s.kindInAir(c.strafes, c.Velocity.Y)
	}
}

func (s *stepper) kindInAir(strafes objectives.Strafes, vy float32) uint64 {
	if s.Strafes == 0 {
		return 0
	}
	if vy < 0 {
		strafes.Side = -strafes.Side
	}
	return 4 + uint64(strafes.Side+1) + 3*uint64(min(s.Strafes-int(strafes.Count), spareStrafes))
}
