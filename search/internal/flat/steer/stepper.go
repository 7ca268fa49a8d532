package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/simd"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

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

// stepper is the beam through one script. A frame makes one choice across a block of
// parents, steps and scores a batch of such children, and sieves those above a floor.
// All but the sieve runs on lanes.
type stepper struct {
	guide     guide
	quality   quality
	kernel    *lanes.Stepper
	keyboard  keyboard
	simulated int64
	// mayWait lets a slow human release the keys in the air, and a real one take off too fast,
	// once a beam has died without that.
	mayWait bool

	// The survivors, of which there are count and the first is the best, have played some frames.
	blocks        []block
	count, played int
	// spread is how far their scores reach below the best.
	spread  float32
	history beam.History[stroke]
	starts  []objectives.Grip

	// The rest describes the frame being expanded.
	frame   *flat.Frame
	meeting meeting
	scoring scoring
	parents parents
	pressed pressed
	alongs  []float32

	children   children
	contenders contenders
	// filled counts the children, and contending the contenders.
	filled, contending int
	// Children at or under floor are dropped.
	floor float32
	sieve beam.Sieve
	picks []int32
}

// hopeless is further below the best score than any child that is allowed.
const hopeless = 1e30

// stroke is what a frame adds to the script's buttons.
type stroke struct {
	yaw  physics.Angle
	keys objectives.Keys
}

// start begins the guide's script.
func (s *stepper) start(q quality) {
	script := s.guide.script
	if s.kernel == nil || s.keyboard.rules != script.Conditions {
		s.kernel, s.keyboard = lanes.NewStepper(script.Settings, script.Msec), newKeyboard(script.Conditions)
	}
	s.quality, s.mayWait, s.played, s.spread = q, false, 0, hopeless
	s.history.Reset()
	v := script.Start.Velocity
	s.starts = s.keyboard.starts(s.starts[:0], script)
	s.resize(len(s.starts))
	for i, grip := range s.starts {
		b, lane := &s.blocks[i/blockLanes], i%blockLanes
		b.vx[lane], b.vy[lane], b.speed[lane] = v.X, v.Y, float32(v.Horizontal())
		b.heading[lane], b.earned[lane] = float32(radiansToCounts(math.Atan2(float64(v.Y), float64(v.X)))), 0
		b.yaw[lane], b.hand[lane], b.trail[lane] = int32(grip.Yaw), handOf(grip), beam.StartTrail(i)
		b.unsettled[lane] = 0
	}
}

func (s *stepper) resize(count int) {
	if blocks := (count + blockLanes - 1) / blockLanes; blocks > len(s.blocks) {
		s.blocks = make([]block, blocks)
	}
	s.count = count
}

// Frame implements beam.Advancer.
func (s *stepper) Frame() int { return s.played }

// Advance implements beam.Advancer.
func (s *stepper) Advance(width int) bool {
	s.frame, s.contending, s.floor = &s.guide.script.Frames[s.played], 0, -hopeless
	s.meeting, s.scoring = s.newMeeting(), s.newScoring()
	width = s.widthFor(width)
	s.sieve.Begin(width)
	for first := 0; first < s.count; first += blockLanes {
		n := meet(&s.parents, 0, &s.blocks[first/blockLanes], min(s.count-first, blockLanes), &s.meeting)
		if s.keyboard.Keyed {
			s.expandHuman(n)
		} else {
			s.expandMachine(n)
		}
	}
	if s.flush(); s.contending == 0 {
		return false
	}
	s.keepBest(width)
	s.played++
	return true
}

// widthFor spends a human's beam where it matters: on a chain's landings, and not early in a run-up.
func (s *stepper) widthFor(width int) int {
	frames, f := s.guide.script.Frames, s.frame
	switch later := s.played + lateRunUpMsec/int(s.guide.script.Msec); {
	case !s.keyboard.Keyed:
	case f.RunUp && f.Weight == 0 && later < len(frames) && frames[later].RunUp:
		return max(width/runUpNarrowing, min(width, leastRunUpWidth))
	case !frames[0].RunUp && (s.scoring.tables.brakes || !f.InFlight):
		return width * landingWidening
	}
	return width
}

// room returns the first lane for the children of so many parents.
func (s *stepper) room(parents int) int {
	if s.filled+simd.Padded(parents) > lanes.Width {
		s.flush()
	}
	return s.filled
}

// flush steps and scores the children, and raises the floor behind the best so far.
func (s *stepper) flush() {
	n, b, from := s.filled, &s.children.Batch, s.contending
	if n == 0 {
		return
	}
	clear(b.X[:])
	s.contenders.makeRoom(from + lanes.Width)
	if s.keyboard.Keyed {
		s.kernel.Step(b, n, s.frame.Events)
	} else {
		s.kernel.Steer(b, n, s.frame.Events)
	}
	s.kernel.Measure(b, n)
	if earn(&s.children, n, &s.scoring); s.keyboard.Keyed {
		placeHuman(&s.children, n, &s.scoring)
	} else {
		placeMachine(&s.children, n, &s.scoring)
	}
	addHeadingWorth(&s.children, n, &s.scoring)
	s.contending = contend(&s.contenders, from, &s.children, n, s.floor)
	if s.simulated, s.filled = s.simulated+int64(n), 0; s.contending > from {
		s.sieve.Add(s.contenders.rank[from:s.contending], s.contenders.cell[from:s.contending])
		s.floor = s.sieve.Best() - s.spread
	}
}

func (s *stepper) keepBest(width int) {
	var worst float32
	if s.keyboard.Keyed {
		s.sieve.Favour(s.contenders.niche, nicheBonus*s.unit())
	}
	s.picks, worst = s.sieve.Pick(width, s.picks[:0])
	s.resize(len(s.picks))
	// Children spread about as far below the best one as their parents did.
	const slack, growth, least = 1.1, 1.5, 0.5
	if s.spread = (s.sieve.Best() - worst) * slack; s.count < width {
		s.spread = num.Larger(s.spread*growth, least)
	}
	s.picks = append(s.picks, make([]int32, simd.Lanes)...)
	for first := 0; first < s.count; first += blockLanes {
		b, n := &s.blocks[first/blockLanes], min(s.count-first, blockLanes)
		survive(b, &s.contenders, s.picks[first:], n, s.sieve.Best())
		for i := range n {
			b.trail[i] = s.history.Extend(b.trail[i], stroke{physics.Angle(b.yaw[i]), b.hand[i].keys()})
		}
	}
	if s.history.Crowded() {
		s.history.Compact(s.count, func(i int) *beam.Trail { return &s.blocks[i/blockLanes].trail[i%blockLanes] })
	}
}

// bestInputs returns the frames that lead to the best survivor.
func (s *stepper) bestInputs() []physics.Input {
	script := s.guide.script
	strokes, start := s.history.Unwind(s.blocks[0].trail[0], s.played)
	inputs, before := make([]physics.Input, len(strokes)), s.starts[start].Keys
	for i, stroke := range strokes {
		p, frame := &s.keyboard.presses[stroke.keys][before], &script.Frames[i]
		inputs[i] = physics.Input{Msec: script.Msec, Yaw: stroke.yaw, Forward: p.forward, Side: p.side, Jump: frame.Jump, Duck: frame.Duck}
		before = stroke.keys
	}
	return inputs
}
