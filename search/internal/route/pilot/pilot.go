// Package pilot holds the controllers of a route: they turn a move, which is a few
// numbers, into frames. It decides neither which moves to play nor what they are worth.
package pilot

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Receiver takes a stop with a move whose first stop it is, and returns whether it
// wants any more.
type Receiver func(*Stop, *Move) (more bool)

// Pilot plays moves. Each worker has its own.
type Pilot struct {
	*rules.Judge
	hop *hop.Model
	// lead is how many frames before a landing the next move takes over.
	lead int
	// brake is the speed that a frame of that sheds, standing and ducked.
	brake [2]float32

	receive Receiver
	// tape holds the input of the move so far, from the frame tapeStart on.
	tape      []physics.Input
	tapeStart int32
	// trail holds the runner before each of a flight's latest frames.
	trail [trailLength]rules.Runner
	wish  strafe.Wish
	stop  Stop
	// played is the move that led to stop.
	played Move
	// Under luck, TakeOff is the speed with which the latest flight began. For the frames of a reaction, the player takes it to be expected.
	TakeOff, expected float32
	// gain is the most that a second of flight adds to the square of the speed.
	gain float32
	// Shed counts the frames in which it got rid of length.
	Shed, reaction int
	// overshot says that the latest flight that skims has passed its rim.
	overshot bool

	// landing flies approaches, shared the rollouts' flights, and solo a flight that finds open air later on.
	landing, shared, solo *flights
	usesLanes             bool
	// index is that of the rollout at hand. While gathering, flights wait in open air.
	index, waiting int
	gathering      bool
	airborne       [Lanes]airborne
}

const trailLength = 16

// New returns a pilot with a judge of its own.
func New(r *rules.Rules) *Pilot {
	stepper := lanes.NewStepper(r.Game.Settings, uint16(r.Game.Msec))
	pieces, _ := cs16.Pieces(uint16(r.Game.Msec))
	return &Pilot{
		Judge: r.NewJudge(), hop: new(r.Hop()), lead: min(r.Frames(tuned.LeadTime), trailLength-1),
		brake:   [2]float32{r.AirBrake(false), r.AirBrake(true)},
		landing: &flights{stepper: stepper}, shared: &flights{stepper: stepper}, solo: &flights{stepper: stepper},
		gain:      max(r.MostGain(), 1) / r.Tau,
		reaction:  r.Frames(tuned.ReactionTime) * num.Bit(r.Flawed),
		usesLanes: r.Q3 == nil && pieces == 1 && !r.Flawed && !r.Game.ByLuck && r.NewAllow == nil,
	}
}

// Play hands over the stops that a move leads to, which hold only for the call. A
// flight may have several: on a ramp that it touches, standing, and ducked.
func (p *Pilot) Play(from *Stop, m Move, receive Receiver) {
	p.PlayAll([]Rollout{{from, &m}}, func(_ int, s *Stop, m *Move) bool { return receive(s, m) })
}

func (p *Pilot) begin(from *Stop, m Move) {
	switch p.tape, p.tapeStart, p.TakeOff, p.Shed = p.tape[:0], from.Frame, 0, 0; {
	case m.Verbatim != nil:
		p.repeat(from.Runner, m)
	case m.Skims && m.MostSpeed == 0:
		p.findEdgebug(from, m)
	default:
		p.act(from, m)
	}
}

func (p *Pilot) act(from *Stop, m Move) {
	switch r := from.Runner; m.Action {
	case Hold, Kick:
		p.hold(r, m)
	case Glide:
		p.fly(r, m, false)
	case Crawl:
		p.crawl(r, m)
	case Replay:
		p.replayScript(r, m)
	default:
		if m.Rests && !p.rest(&r, &m) {
			return
		}
		if m.Early && !p.landAgain(&r, from, &m, p.index) {
			// Turning early would miss the landing.
			r, p.tape, p.tapeStart = from.Runner, p.tape[:0], from.Frame
		}
		switch {
		case m.Timing == OnWheel:
			p.scroll(r, m)
		case m.Brink != xy{}:
			p.runUp(r, m)
		default:
			p.run(r, m)
		}
	}
}

// Record plays a move to its first stop, and writes its input into a tape that has
// all the frames before. It returns false if the move leads nowhere.
func (p *Pilot) Record(from *Stop, m Move, tape []physics.Input) (to Stop, longer []physics.Input, ok bool) {
	p.Play(from, m, func(s *Stop, _ *Move) bool {
		to, ok = *s, true
		return false
	})
	if ok && tape != nil {
		tape = append(tape[:p.tapeStart], p.tape[:to.Frame-p.tapeStart]...)
	}
	return to, tape, ok
}

// Attempted writes the input of the latest move, which led nowhere, into a tape that has all the frames before.
func (p *Pilot) Attempted(tape []physics.Input) []physics.Input {
	return append(tape[:p.tapeStart], p.tape[:max(len(p.tape)-1, 0)]...)
}

// advance plays one frame from before into r.
func (p *Pilot) advance(before, r *rules.Runner, in physics.Input) rules.Outcome {
	outcome := p.Advance(before, r, in)
	p.tape = append(p.tape[:before.Frame-p.tapeStart], p.Played)
	return outcome
}

// settle hands over a stop that ends no flight.
func (p *Pilot) settle(r *rules.Runner, m *Move, outcome rules.Outcome) bool {
	p.stop.lead = 0
	return p.handOver(r, m, outcome)
}

func (p *Pilot) handOver(r *rules.Runner, m *Move, outcome rules.Outcome) bool {
	s := &p.stop
	switch s.Runner, s.Arrived, p.played = *r, outcome == rules.Arrived, *m; {
	case r.Held():
		s.Footing = Held
	case r.OnGround:
		s.Footing = Ground
	case p.onRamp(r):
		s.Footing = Ramp
	default:
		s.Footing = Air
	}
	return p.receive(s, &p.played)
}
