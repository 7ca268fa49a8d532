package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// state is a candidate of the beam. On a flat floor position does not matter,
// only what it has earned.
type state struct {
	earned                 float64
	vx, vy, speed, heading float32
	objectives.Grip
	strafing
}

// strafing counts the strafes of the present flight.
type strafing struct {
	objectives.Strafes
	// idle says that the strafe's key has not accelerated the player yet.
	idle bool
}

// after returns the count once a key pushes to that side, and false if the hands
// do not allow it. A strafe that never accelerated cannot end, so that a plugin,
// which counts keys, agrees with the physics.
func (s strafing) after(side int8, k *keyboard) (strafing, bool) {
	next := s.After(side)
	if next == s.Strafes {
		return s, true
	}
	if k.rules.Profile.Strafes == 0 {
		// Without a limit, candidates that differ only in their count are the same.
		next.Count = 0
	}
	return strafing{next, true}, !s.idle && k.Allows(next)
}

// child is what a lane holds beyond its floats.
type child struct {
	parent *beam.Candidate[state]
	objectives.Grip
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
	simulated int64
	// mayWait lets a slow human release the keys in the air, once a beam has died without that.
	mayWait bool

	// The rest describes the frame being expanded.
	frame   *flat.Frame
	tables  *valueTables
	scoring scoring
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
	s.beam, s.guide, s.quality, s.mayWait = b, g, q, false
}

// Expand implements beam.Stepper.
func (s *stepper) Expand(frame int, parents []beam.Candidate[state], children *beam.Sink[state]) {
	s.frame, s.tables = &s.guide.script.Frames[frame], &s.guide.frames[frame]
	s.scoring, s.floor, s.first = s.newScoring(), math.Inf(-1), frame == 0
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
		if worst = num.Smaller(worst, all[i].Score); all[i].Score > all[best].Score {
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
	m, e := s.guide.model, &s.frame.Events[0]
	limit, keepMargin := m.Cap(s.frame), !s.first && !s.guide.script.ByLuck
	for i := range parents {
		parent := &parents[i]
		speed := float64(parent.State.speed)
		if keepMargin && speed > limit-objectives.CapMargin-capSlack/8 && speed < limit+objectives.CapMargin+capSlack {
			continue
		}
		if speed > limit {
			speed = m.CutSpeed(speed)
		}
		count := parent.State.strafing
		if s.frame.TakeOff || !s.frame.InFlight {
			count = strafing{}
		}
		if s.keyboard.Keyed {
			s.expandHuman(parent, count, m.Coast(speed, e), m.Drive(e))
		} else {
			s.expandTAS(parent, count, m.Coast(speed, e), m.Drive(e))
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
	if s.keyboard.Keyed {
		s.kernel.Step(b, n, s.frame.Events)
	} else {
		s.kernel.Steer(b, n, s.frame.Events)
	}
	s.kernel.Measure(b, n)
	// Every worker repeats the look for the floor, so that is not counted.
	s.simulated, s.filled = s.simulated+int64(n*num.Bit(s.sink != nil)), 0
	for i := range n {
		s.offer(i)
	}
}
