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
	walked int32
	// strafes counts those of this flight, and side is that of the latest.
	strafes uint8
	side    side
	// waiting says that the runner has stopped until the next jump.
	waiting bool
}

// turn is what the candidates may do in one frame. Those in the air fly on.
type turn struct {
	// Waiting takes no time: it keeps candidates with stays of different
	// lengths in step, and leaves an input of 0 ms in their history.
	walk, jump, wait bool
	// maxFOG, unless 0, limits a stay on the ground, the jump included.
	maxFOG int32
	// keep, if set, says which children are wanted. Without it, they are all
	// but those that leave the ground by no jump.
	keep func(*runner) bool
	view outlook
}

// outlook is what remains of a plan after a frame, to value a candidate by.
type outlook struct {
	objective objectives.Objective
	// frames are in the air. An overbounce at impact may follow them, and then
	// a hop of hopFrames.
	frames, hopFrames int
	impact            float64
}

func (o outlook) after(frames int) outlook {
	o.frames = max(o.frames-frames, 0)
	return o
}

// stepper expands candidates on the exact step.
type stepper struct {
	Rules
	sim       *q3.Sim
	hands     *hands
	turn      *turn
	headings  float32
	aim       aim
	simulated int64
}

// Expand implements beam.Stepper.
func (s *stepper) Expand(_ int, parents []beam.Candidate[runner], children *beam.Sink[runner]) {
	s.aim.directions, s.aim.snap = q3.Directions(), s.Settings.Snap != 0
	t := s.turn
	for i := range parents {
		trail, from := parents[i].Trail, parents[i].State
		if !from.OnGround {
			s.steer(&from, &s.hands.air, trail, children)
			continue
		}
		from.strafes, from.side = 0, 0
		if t.walk && !from.waiting && from.walked+1 != t.maxFOG {
			walker := from
			walker.walked++
			s.steer(&walker, &s.hands.ground, trail, children)
		}
		if t.wait {
			from.waiting = t.walk
			s.offer(&from, physics.Input{}, trail, children)
		}
		if t.jump {
			from.walked, from.waiting = 0, false
			s.steer(&from, &s.hands.jump, trail, children)
		}
	}
}

// steer offers a child for each push worth trying.
func (s *stepper) steer(from *runner, t *thrust, trail beam.Trail, children *beam.Sink[runner]) {
	v, walking := from.Velocity, t == &s.hands.ground
	if speed := float32(v.Horizontal()); walking && speed > 0 {
		v = v.Scale(q3.Friction(speed, q3.Seconds(s.Msec)))
	}
	s.aim.from(t, v.X, v.Y)
	limited := s.Strafes > 0
	try := func(child runner, in physics.Input, to side) {
		s.sim.Step(&child.Player, in)
		s.simulated++
		switch {
		case s.turn.keep != nil && !s.turn.keep(&child):
		case s.turn.keep == nil && walking && !child.OnGround:
		case limited && !child.OnGround || limited && !walking:
			// A strafe must count the same by its key and by its effect.
			if turned := from.Velocity.Cross(child.Velocity).Z; turned*float32(to) >= 0 {
				s.offer(&child, in, trail, children)
			}
		default:
			s.offer(&child, in, trail, children)
		}
	}
	for _, to := range [...]side{left, right} {
		child := *from
		if limited && to != from.side {
			if child.strafes, child.side = from.strafes+1, to; int(child.strafes) > s.Strafes {
				continue
			}
		}
		for _, p := range s.aim.toward(to, limited) {
			try(child, p.input(to, t, s.Msec), to)
		}
	}
	if limited {
		yaw := physics.Angle(int(s.aim.heading))
		try(*from, physics.Input{Msec: s.Msec, Yaw: yaw, Up: t.up}, 0)
	}
}

func (s *stepper) offer(child *runner, in physics.Input, trail beam.Trail, children *beam.Sink[runner]) {
	if slot := children.Offer(s.cell(child), s.score(child), trail); slot != nil {
		slot.State, slot.Input = *child, in
	}
}

// spareStrafes is the most strafes in hand that the cells tell apart.
const spareStrafes = 6

// headings returns how many headings to tell apart, so that all fit the beam.
func (r Rules) headings(width int) float32 {
	// The rest is for candidates on the ground.
	cells := 0.8 * float32(width)
	if r.Strafes > 0 {
		cells /= float32(2 * min(r.Strafes, spareStrafes+1))
	}
	return cells
}

// cell sorts a child by heading. Mirror images in the X axis share a cell, and
// so do all headings past the diagonal, where the steps repeat.
func (s *stepper) cell(c *runner) uint64 {
	const widest = 0.55
	v, to := c.Velocity, c.side
	if v.Y < 0 {
		v.Y, to = -v.Y, -to
	}
	heading := s.headings
	if v.Y < widest*(v.X+v.Y) {
		heading *= v.Y / (widest * (v.X + v.Y))
	}
	var kind uint64
	switch {
	case c.waiting:
		kind = 1
	case c.OnGround:
		kind = 2
	case s.Strafes > 0:
		kind = 4 + uint64(to+1) + 3*uint64(min(s.Strafes-int(c.strafes), spareStrafes))
	}
	return kind<<32 | uint64(heading)
}

// score is the speed, or the final X if the rest of the plan gained speed
// smoothly along +X. That ignores the heading, which the cell stands for.
func (s *stepper) score(c *runner) float64 {
	view, speed := &s.turn.view, c.Velocity.Horizontal()
	if view.objective == objectives.Speed {
		return speed
	}
	way, speed := s.cruise(speed, view.frames)
	if view.hopFrames > 0 {
		rest, _ := s.cruise(math.Sqrt(speed*speed+view.impact*view.impact), view.hopFrames)
		way += rest
	}
	return float64(c.Origin.X) + way*s.seconds()
}

// cruise returns the sum of the speeds over some frames of strafing, and the last.
func (s *stepper) cruise(speed float64, frames int) (sum, end float64) {
	air := &s.hands.air
	gain := max(2*float64(air.most*air.wish), 1)
	end = math.Sqrt(speed*speed + gain*float64(frames))
	return (end*end*end - speed*speed*speed) * 2 / (3 * gain), end
}
