package flat

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/search/internal/beam"
)

// state is a candidate of the beam. On a flat floor position does not matter,
// only what it has earned.
type state struct {
	earned                 float64
	vx, vy, speed, heading float32
	hands
	strafing
}

// hands is what a human's next input depends on.
type hands struct {
	yaw physics.Angle
	// turn is how far the view turned in the last frame, in counts.
	turn int16
	keys objectives.Keys
}

// strafing counts the strafes of the present flight.
type strafing struct {
	// side is +1 in a strafe to the left, −1 to the right, and 0 before the first.
	side    int8
	strafes uint8
	// idle says that the strafe's key has not accelerated the player yet.
	idle bool
}

// after returns the count once a key pushes to that side, and false if the
// limit does not allow it. A strafe that never accelerated cannot end, so that
// a plugin, which counts keys, agrees with the physics.
func (s strafing) after(side int8, limit int) (strafing, bool) {
	if side == 0 || side == s.side {
		return s, true
	}
	if limit == 0 {
		return strafing{side: side, idle: true}, !s.idle
	}
	return strafing{side, s.strafes + 1, true}, !s.idle && int(s.strafes) < limit
}

// child is what a lane holds beyond its floats.
type child struct {
	parent *beam.Candidate[state]
	hands
	strafing
	forward, sideMove int16
	// cost discourages input that is fussy and gains nothing.
	cost float32
}

// quality sets how finely a beam searches.
type quality struct {
	width int
	// steps is the number of strengths of push that tas tries on each side.
	steps int
	// The cells' sizes in degrees: of heading, of the view's turn rate, and of
	// its offset from the heading.
	headingCell, turnCell, offsetCell float64
	// shift moves the cells' borders by a part of a cell.
	shift float64
}

// stepper advances candidates through a script on the lanes kernel.
type stepper struct {
	beam      *beam.Beam[state]
	guide     *guide
	quality   quality
	kernel    *lanes.Stepper
	human     bool
	simulated int64

	// The rest describes the frame being expanded.
	frame   *Frame
	outlook *outlook
	view    *viewTable
	judge   judge
	first   bool
	// Children under floor are dropped. Without a sink, they only raise it.
	floor    float64
	sink     *beam.Sink[state]
	batch    lanes.Batch
	children [lanes.Width]child
	filled   int
	alongs   []float64
	keyboard keyboard
}

func (s *stepper) prepare(b *beam.Beam[state], g *guide, q quality) {
	rules := g.script.Rules
	if s.kernel == nil || s.keyboard.rules != rules {
		s.kernel, s.keyboard = lanes.NewStepper(rules.Settings, rules.Msec), newKeyboard(rules)
	}
	s.beam, s.guide, s.quality, s.human = b, g, q, rules.Profile.Name == objectives.Human
}

// Expand implements beam.Stepper.
func (s *stepper) Expand(frame int, parents []beam.Candidate[state], children *beam.Sink[state]) {
	s.frame, s.outlook = &s.guide.script.frames[frame], &s.guide.frames[frame]
	if s.human {
		s.view = &s.guide.views[frame]
	}
	s.judge, s.floor, s.first = s.newJudge(), math.Inf(-1), frame == 0
	if !s.first {
		s.setFloor()
	}
	s.sink = children
	s.expand(parents)
}

// setFloor finds a score below which a child cannot survive, so that most need
// no place in the sink. Children spread about as far below the best one as
// their parents did. It looks at all parents, so every worker gets the same.
func (s *stepper) setFloor() {
	all := s.beam.Candidates()
	best, worst := 0, all[0].Score
	for i := range all {
		if worst = smaller(worst, all[i].Score); all[i].Score > all[best].Score {
			best = i
		}
	}
	spread := (all[best].Score - worst) * 1.1
	if len(all) < s.quality.width {
		spread = max(spread*1.5, 0.5)
	}
	s.sink = nil
	s.expand(all[best : best+1])
	s.floor -= spread
}

func (s *stepper) expand(parents []beam.Candidate[state]) {
	m, e := s.guide.model, &s.frame.events[0]
	limit, keepMargin := m.cap(s.frame), !s.first && !s.guide.script.byLuck
	for i := range parents {
		parent := &parents[i]
		speed := float64(parent.State.speed)
		if keepMargin && speed > limit-objectives.CapMargin-capSlack/8 && speed < limit+objectives.CapMargin+capSlack {
			continue
		}
		if speed > limit {
			speed = m.cutSpeed(speed)
		}
		count := parent.State.strafing
		if s.frame.takeOff || !s.frame.inFlight {
			count = strafing{}
		}
		if s.human {
			s.expandHuman(parent, count, m.coast(speed, e), m.drive(e))
		} else {
			s.expandTAS(parent, count, m.coast(speed, e), m.drive(e))
		}
	}
	s.flush()
}

// lane returns the next free lane, holding the parent's velocity.
func (s *stepper) lane(parent *beam.Candidate[state]) int {
	if s.filled == lanes.Width {
		s.flush()
	}
	i := s.filled
	s.filled++
	s.batch.VX[i], s.batch.VY[i] = parent.State.vx, parent.State.vy
	return i
}

// flush simulates the filled lanes and offers them to the beam.
func (s *stepper) flush() {
	n, b := s.filled, &s.batch
	if n == 0 {
		return
	}
	clear(b.X[:])
	if s.human {
		s.kernel.Step(b, n, s.frame.events)
	} else {
		s.kernel.Steer(b, n, s.frame.events)
	}
	s.kernel.Measure(b, n)
	// Every worker repeats the look for the floor, so that is not counted.
	s.simulated, s.filled = s.simulated+int64(n*index(s.sink != nil)), 0
	for i := range n {
		s.offer(i)
	}
}

// limited returns the move values as the kernel wants them.
func limited(forward, side int16, settings cs16.Settings) (float32, float32) {
	return cs16.LimitMove(forward, side, 0, settings.MaxSpeed())
}
