package flat

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Frame is one frame of a script: its buttons, what they do, and what steering
// it is worth.
type Frame struct {
	Jump, Duck bool
	// Events has one entry for each piece. Frames may share it, so it is read only.
	Events []cs16.Events
	// InFlight holds from the take-off frame to the landing frame.
	InFlight, TakeOff bool
	// RunUp marks the prestrafe from rest, which a human plays to the left.
	RunUp bool
	// HandsOff allows no keys.
	HandsOff bool
	// Cut says that this frame's jump is meant to go over the speed cap.
	Cut bool

	// The frame is worth Weight × the X that it covers, plus Coast × the X speed
	// that it ends with, less Lookahead × the cosine of that heading.
	Weight, Coast, Lookahead float64
	// Ceiling, if above 0, is the highest speed that the frame should end with.
	Ceiling float64
	// MaxHeading, if above 0, keeps the heading within that many degrees of +X.
	MaxHeading float64
}

// follows reports that a piece only goes on with the push of the one before it.
// Pushes in one direction add up to a single one, with the same limit.
func (f *Frame) follows(piece int) bool {
	if piece == 0 {
		return false
	}
	before, now := &f.Events[piece-1], &f.Events[piece]
	return !before.Walked && !now.Walked && !now.Jumped && before.Slowed == now.Slowed
}

// Script is a schedule spelled out frame by frame, ready to steer.
type Script struct {
	Conditions
	Hops []Hop
	// TakeOffs holds the first frame that ends in the air, for each hop.
	TakeOffs []int
	Goal     Goal

	Start  plan.Start
	Frames []Frame
	// ByLuck says that the wheel decides when the jump comes, so that the plan
	// cannot keep a margin from the speed cap.
	ByLuck bool
	// Grip, if set, is the view and keys that a human starts with.
	Grip *objectives.Grip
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

// A stay on the ground is a run after runMsec, by when friction has taken any landing's speed.
const runMsec = 200

// Script spells out a schedule, or returns nil if a hop of it cannot be made.
func (c *Course) Script(hops []Hop, goal Goal) *Script { return NewVertical(c).Script(hops, goal) }

// Script is Course.Script, for a course whose vertical motion is already known.
func (c *Vertical) Script(hops []Hop, goal Goal) *Script {
	course := c.course
	s := &Script{Conditions: course.Conditions, Hops: hops, Goal: goal, Start: course.start()}
	at := c.Start()
	walk := func(frames int) {
		for n := range frames {
			frame, next := c.Walk(at)
			if s.Frames, at = append(s.Frames, *frame), next; n*int(s.Msec) >= runMsec {
				s.Frames[len(s.Frames)-1].Ceiling = s.Profile.TopRun(s.Settings.MaxSpeed())
			}
		}
	}
	for _, hop := range hops {
		walk(hop.FOG - 1 - hop.Kind.GroundFrames())
		f := c.Flight(at, hop.Kind)
		if f == nil {
			return nil
		}
		takeOff := len(s.Frames) + hop.Kind.GroundFrames()
		s.Frames, s.TakeOffs, at = append(s.Frames, f.Frames...), append(s.TakeOffs, takeOff), f.Landing
		s.Frames[takeOff].Cut = hop.Cut
	}
	if course.Frames > 0 {
		walk(course.Frames - len(s.Frames))
		s.Frames = s.Frames[:course.Frames]
	}
	if course.MeasuresOneJump() {
		s.markApproach(course.Forward || course.Drop > 0)
	}
	return s
}

// markApproach makes everything before the measured jump worth nothing in itself.
func (s *Script) markApproach(forward bool) {
	// In the last moments of a run-up a human may change keys for the take-off.
	const lastMsec = 100
	for i := range s.Frames[:s.JumpFrame()] {
		s.Frames[i].Weight, s.Frames[i].MaxHeading = 0, forwardHeading*float64(num.Bit(forward))
		s.Frames[i].RunUp = i < s.TakeOffs[0]-s.Hops[0].Kind.GroundFrames()-lastMsec/int(s.Msec)
		if forward && s.Frames[i].RunUp && s.Keyed() {
			s.Frames[i].MaxHeading = arcHeading
		}
	}
}

func (s *Script) clone() *Script {
	copied := *s
	copied.Frames = slices.Clone(s.Frames)
	return &copied
}

// WithProfile returns the script for other hands.
func (s *Script) WithProfile(profile objectives.Profile) *Script {
	copied := *s
	copied.Profile = profile
	return &copied
}

// WithPrestrafe returns a script whose measured jump starts no faster than this.
func (s *Script) WithPrestrafe(speed float64) *Script {
	s = s.clone()
	if at := s.JumpFrame(); at > 0 {
		s.Frames[at-1].Ceiling = min(speed, cmp.Or(s.Frames[at-1].Ceiling, speed))
	}
	return s
}

// WithApproachCost returns a script that pays this much for each unit of X
// before the measured jump, and so runs up sideways.
func (s *Script) WithApproachCost(cost float64) *Script {
	s = s.clone()
	for i := range s.Frames[:s.JumpFrame()] {
		s.Frames[i].Weight, s.Frames[i].MaxHeading = -cost, sidewaysHeading
	}
	return s
}

// WithSwerve returns a script whose approach heads at most so many degrees away from +X.
func (s *Script) WithSwerve(degrees float64) *Script {
	s = s.clone()
	for i := range s.Frames[:s.JumpFrame()] {
		s.Frames[i].MaxHeading = degrees
	}
	return s
}

// JumpFrame returns the take-off of the last hop.
func (s *Script) JumpFrame() int { return s.TakeOffs[len(s.TakeOffs)-1] }

// Estimate returns the script's worth with heading ignored.
func (s *Script) Estimate(skill Skill) float64 {
	m := NewModel(s.Conditions, skill)
	speed, distance := s.Start.Velocity.Horizontal(), 0.0
	for i := range s.Frames {
		frame := &s.Frames[i]
		after, covered := m.Through(speed, frame)
		if speed = after; frame.Ceiling > 0 {
			speed = min(speed, frame.Ceiling)
		}
		distance += max(frame.Weight, 0)*covered + frame.Coast*speed - frame.Lookahead
	}
	return s.Goal.Value(distance, speed)
}

// Straightness returns the cosine of the heading that the speed tables assume.
// A frame whose X is unwanted is run as far sideways as it may be.
func (f *Frame) Straightness() float64 {
	if f.Weight < 0 {
		return math.Cos(f.MaxHeading * math.Pi / 180)
	}
	return 1
}
