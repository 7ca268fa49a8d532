package vq3

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/internal/beam"
)

// runner is a candidate's state.
type runner struct {
	q3.Player
	// walked counts the frames of this stay on the ground.
	walked  int32
	strafes objectives.Strafes
	// waiting says that the runner has stopped until the next jump.
	waiting bool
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
	Rules
	sim       *q3.Sim
	hands     objectives.Hands
	thrusts   *thrusts
	policy    *framePolicy
	band      float32
	aim       aim
	simulated int64
}

// Expand implements beam.Stepper.
func (s *stepper) Expand(_ int, parents []beam.Candidate[runner], children *beam.Sink[runner]) {
	s.aim.directions, s.aim.snap = q3.Directions(), s.Settings.Snap != 0
	t := s.policy
	for i := range parents {
		trail, from := parents[i].Trail, parents[i].State
		if !from.OnGround {
			s.steer(&from, &s.thrusts.air, trail, children)
			continue
		}
		from.strafes = objectives.Strafes{}
		if t.walk && !from.waiting && from.walked+1 != t.maxFOG {
			walker := from
			walker.walked++
			s.steer(&walker, &s.thrusts.ground, trail, children)
		}
		if t.wait {
			from.waiting = t.walk
			s.offer(&from, physics.Input{}, trail, children)
		}
		if t.jump {
			from.walked, from.waiting = 0, false
			s.steer(&from, &s.thrusts.jump, trail, children)
		}
	}
}

// steer offers a child for each push worth trying.
func (s *stepper) steer(from *runner, t *thrust, trail beam.Trail, children *beam.Sink[runner]) {
	v, walking, limited := from.Velocity, t == &s.thrusts.ground, s.Strafes > 0
	if speed := float32(v.Horizontal()); walking && speed > 0 {
		v = v.Scale(q3.Friction(speed, q3.Seconds(s.Msec)))
	}
	s.aim.from(t, v.X, v.Y)
	wanted := func(child runner) bool {
		return (!walking || child.OnGround || s.policy.walkOff) && (s.policy.keep == nil || s.policy.keep(child))
	}
	coast, idle := *from, physics.Input{Msec: s.Msec, Yaw: physics.Angle(int(s.aim.heading)), Up: t.up}
	if s.step(&coast, idle); limited && wanted(coast) {
		s.offer(&coast, idle, trail, children)
	}
	// In open air the aim's forecast is good enough to turn most children away
	// before they are stepped.
	open := !walking && !coast.OnGround && s.policy.keep == nil
	for _, to := range [...]side{left, right} {
		child := *from
		if limited {
			if child.strafes = from.strafes.After(int8(to)); !s.hands.Allows(child.strafes) {
				continue
			}
		}
		for _, p := range s.aim.toward(to, limited) {
			// A strafe must count the same by its key and by its effect.
			if limited && (from.Velocity.X*p.y-from.Velocity.Y*p.x)*float32(to) < 0 {
				continue
			}
			in := p.input(to, t, s.Msec)
			if !open {
				child.Player = from.Player
				if s.step(&child, in); wanted(child) {
					s.offer(&child, in, trail, children)
				}
				continue
			}
			child.Player = coast.Player
			child.Origin.X, child.Velocity.X, child.Velocity.Y = from.Origin.X+p.travel*q3.Seconds(s.Msec), p.x, p.y
			// The forecast counts as the frame: which children get stepped depends
			// on how the workers share the parents.
			s.simulated++
			if slot := children.Offer(s.cell(&child), s.score(&child, &s.policy.rest), trail); slot != nil {
				child.Player = from.Player
				s.sim.Step(&child.Player, in)
				slot.State, slot.Input = child, in
			}
		}
	}
}

func (s *stepper) step(r *runner, in physics.Input) {
	s.sim.Step(&r.Player, in)
	s.simulated++
}

func (s *stepper) offer(child *runner, in physics.Input, trail beam.Trail, children *beam.Sink[runner]) {
	if slot := children.Offer(s.cell(child), s.score(child, &s.policy.rest), trail); slot != nil {
		slot.State, slot.Input = *child, in
	}
}

// spareStrafes is the most strafes in hand that the cells tell apart.
const spareStrafes = 6

// band returns how many whole Y velocities share a cell: so few that a push
// can cross one, and else enough for the beam to hold half of all headings.
func (r Rules) band(width, frames int) float32 {
	cells := 0.35 * r.afterFlight(float64(r.Settings.Speed), frames)
	if r.Strafes > 0 {
		cells *= float64(2 * min(r.Strafes, spareStrafes+1))
	}
	return float32(max(min(math.Ceil(cells/float64(width)), math.Ceil(r.afterPush(0, q3.AirAcceleration))), 1))
}

// cell sorts a child by its Y velocity, which stands for its heading. Mirror
// images in the X axis share a cell, and so do all headings well past the
// diagonal, where the steps repeat.
func (s *stepper) cell(c *runner) uint64 {
	const steepest = 1.25
	v, to := c.Velocity, c.strafes.Side
	if v.Y < 0 {
		v.Y, to = -v.Y, -to
	}
	var heading uint64
	if v.Y <= steepest*v.X {
		heading = 1 + uint64(v.Y/s.band)
	}
	var kind uint64
	switch {
	case c.waiting:
		kind = 1
	case c.OnGround:
		kind = 2
	case s.Strafes > 0:
		kind = 4 + uint64(to+1) + 3*uint64(min(s.Strafes-int(c.strafes.Count), spareStrafes))
	}
	return kind<<32 | heading
}
