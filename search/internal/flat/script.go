package flat

import (
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Frame is one frame of a script: its buttons, what they do, and what steering
// it is worth.
type Frame struct {
	jump, duck bool
	// events has one entry for each piece. Frames may share it, so it is read only.
	events []cs16.Events
	// inFlight holds from the take-off frame to the landing frame.
	inFlight, takeOff bool
	// runUp marks the prestrafe from rest, which a human plays to the left.
	runUp bool
	// handsOff allows no keys.
	handsOff bool
	// cut says that this frame's jump is meant to go over the speed cap.
	cut bool

	// The frame is worth weight × the X that it covers, plus coast × the X speed
	// that it ends with, less lookahead × the cosine of that heading.
	weight, coast, lookahead float64
	// ceiling, if above 0, is the highest speed that the frame should end with.
	ceiling float64
	// maxHeading, if above 0, keeps the heading within that many degrees of +X.
	maxHeading float64
}

// follows reports that a piece only goes on with the push of the one before it.
// Pushes in one direction add up to a single one, with the same limit.
func (f *Frame) follows(piece int) bool {
	if piece == 0 {
		return false
	}
	before, now := &f.events[piece-1], &f.events[piece]
	return !before.Walked && !now.Walked && !now.Jumped && before.Slowed == now.Slowed
}

// Script is a schedule spelled out frame by frame, ready to steer.
type Script struct {
	Rules
	Hops []Hop
	// TakeOffs holds the first frame that ends in the air, for each hop.
	TakeOffs []int
	Goal     Goal

	start  plan.Start
	frames []Frame
	// byLuck says that the wheel decides when the jump comes, so that the plan
	// cannot keep a margin from the speed cap.
	byLuck bool
	// hands, if set, are the view and keys that a human starts with.
	hands *hands
}

// The most degrees that an approach may head away from +X.
const (
	// forwardHeading keeps it moving forward.
	forwardHeading = 85
	// sidewaysHeading lets a run-up of any length fit on a shallow platform.
	sidewaysHeading = 90
	// A human prestrafes in one arc. Begun this far round, it still starts behind
	// its end.
	arcHeading = 120
	// ledgeHeading crosses a deep ledge's overhang in a number of frames that can
	// be told beforehand.
	ledgeHeading = 40
)

// Script spells out a schedule, or returns nil if a hop of it cannot be made.
func (c *Course) Script(hops []Hop, goal Goal) *Script { return newColumn(c).script(hops, goal) }

func (c *column) script(hops []Hop, goal Goal) *Script {
	course := c.course
	s := &Script{Rules: course.Rules, Hops: hops, Goal: goal, start: course.start()}
	at := c.start()
	walk := func(frames int) {
		for range frames {
			frame, next := c.walk(at)
			s.frames, at = append(s.frames, *frame), next
		}
	}
	for _, hop := range hops {
		walk(hop.FOG - 1 - hop.Kind.lead())
		f := c.flight(at, hop.Kind)
		if f == nil {
			return nil
		}
		takeOff := len(s.frames) + hop.Kind.lead()
		s.frames, s.TakeOffs, at = append(s.frames, f.frames...), append(s.TakeOffs, takeOff), f.landing
		s.frames[takeOff].cut = hop.Cut
	}
	if course.Frames > 0 {
		walk(course.Frames - len(s.frames))
		s.frames = s.frames[:course.Frames]
	}
	if course.measuresOneJump() {
		s.markApproach(course.Forward || course.Drop > 0)
	}
	return s
}

// markApproach makes everything before the measured jump worth nothing in itself.
func (s *Script) markApproach(forward bool) {
	// In the last moments of a run-up a human may change keys for the take-off.
	const lastMsec = 100
	for i := range s.frames[:s.JumpFrame()] {
		s.frames[i].weight, s.frames[i].maxHeading = 0, forwardHeading*float64(index(forward))
		s.frames[i].runUp = i < s.TakeOffs[0]-s.Hops[0].Kind.lead()-lastMsec/int(s.Msec)
		if forward && s.frames[i].runUp && s.Profile.Name == objectives.Human {
			s.frames[i].maxHeading = arcHeading
		}
	}
}

func (s *Script) clone() *Script {
	copied := *s
	copied.frames = slices.Clone(s.frames)
	return &copied
}

// WithPrestrafe returns a script whose measured jump starts no faster than this.
func (s *Script) WithPrestrafe(speed float64) *Script {
	s = s.clone()
	if at := s.JumpFrame(); at > 0 {
		s.frames[at-1].ceiling = speed
	}
	return s
}

// WithApproachCost returns a script that pays this much for each unit of X
// before the measured jump, and so runs up sideways.
func (s *Script) WithApproachCost(cost float64) *Script {
	s = s.clone()
	for i := range s.frames[:s.JumpFrame()] {
		s.frames[i].weight, s.frames[i].maxHeading = -cost, sidewaysHeading
	}
	return s
}

// Frames returns the script's length.
func (s *Script) Frames() int { return len(s.frames) }

// JumpFrame returns the take-off of the last hop.
func (s *Script) JumpFrame() int { return s.TakeOffs[len(s.TakeOffs)-1] }

// Estimate returns the script's worth with heading ignored.
func (s *Script) Estimate(skill Skill) float64 {
	m := newModel(s.Rules, skill)
	speed, distance := s.start.Velocity.Horizontal(), 0.0
	for i := range s.frames {
		frame := &s.frames[i]
		after, covered := m.through(speed, frame)
		if speed = after; frame.ceiling > 0 {
			speed = min(speed, frame.ceiling)
		}
		distance += max(frame.weight, 0)*covered + frame.coast*speed - frame.lookahead
	}
	return s.Goal.Value(distance, speed)
}
