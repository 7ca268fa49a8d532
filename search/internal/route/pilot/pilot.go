// Package pilot holds the controllers of a route: they turn a move, which is a few
// numbers, into frames. It decides neither which moves to play nor what they are worth.
package pilot

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// Receiver takes a stop with a move whose first stop it is, and returns whether it
// wants any more.
type Receiver func(*Stop, *Move) (more bool)

// Pilot plays moves. Each worker has its own.
type Pilot struct {
	*rules.Judge
	pace *terrain.Pace
	// lead is how many frames before a landing the next move takes over.
	lead int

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
	// leaving is the runner before the take-off of the latest move on or off the wheel, if it tookOff.
	leaving rules.Runner
	tookOff bool
	// overshot says that the latest flight that skims has passed its rim.
	overshot bool
	// mark, if set, is what a move aims for, and miss how near it has come.
	mark *physics.Vec3
	miss float32

	// landing flies approaches, fleet sorties, and solo a flight that finds open air later on.
	landing, fleet, solo *fleet
	usesLanes            bool
	// While launching, launched indexes the move at hand and waiting counts the sorties.
	launching         bool
	launched, waiting int
	sorties           [FleetSize]Sortie
	forecast          Stop
}

const trailLength = 16

// New returns a pilot with a judge of its own.
func New(r *rules.Rules, pace *terrain.Pace) *Pilot {
	stepper := lanes.NewStepper(r.Game.Settings, uint16(r.Game.Msec))
	pieces, _ := cs16.Pieces(uint16(r.Game.Msec))
	return &Pilot{
		Judge: r.NewJudge(), pace: pace, lead: min(r.Frames(tuned.LeadTime), trailLength-1),
		landing: &fleet{stepper: stepper}, fleet: &fleet{stepper: stepper}, solo: &fleet{stepper: stepper},
		usesLanes: pieces == 1 && !r.Flawed && !r.Game.ByLuck,
	}
}

// Play hands over the stops that a move leads to, which hold only for the call. A
// flight may have several: on a ramp that it touches, standing, and ducked.
func (p *Pilot) Play(from *Stop, m Move, receive Receiver) {
	if sorties := p.Launch(from, []Move{m}, receive); len(sorties) > 0 {
		p.Finish(&sorties[0], receive)
	}
}

func (p *Pilot) begin(from *Stop, m Move) {
	switch p.tape, p.tapeStart, p.tookOff = p.tape[:0], from.Frame, false; {
	case m.Verbatim != nil:
		p.repeat(from.Runner, m)
	case m.Line != nil:
		p.follow(from, m)
	case m.Skims && m.MostSpeed == 0:
		p.findEdgebug(from, m)
	default:
		p.act(from, m)
	}
}

func (p *Pilot) act(from *Stop, m Move) {
	switch r := from.Runner; m.Action {
	case Paddle, Kick:
		p.paddle(r, m)
	case Glide:
		p.fly(r, m, false)
	case Crawl:
		p.crawl(r, m)
	case Recite:
		p.recite(r, m)
	default:
		if m.Rests && !p.rest(&r, &m, m.Facing()) {
			return
		}
		missed := m.Early && !m.Rests && !p.landAgain(&r, from, &m, p.launched)
		if missed && m.Timing != Chosen {
			// A player sees that turning early would miss the landing.
			r, p.tape, p.tapeStart, missed = from.Runner, p.tape[:0], from.Frame, false
		}
		switch {
		case missed:
		case m.Timing == OnWheel:
			p.scroll(r, m)
		case m.Timing == OffWheel:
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

// Aim is Play, and returns by how much the move misses a point of rest.
func (p *Pilot) Aim(from *Stop, m Move, at physics.Vec3, receive Receiver) (miss float32) {
	p.mark, p.miss = &at, math.MaxFloat32
	p.Play(from, m, receive)
	p.mark = nil
	return p.miss
}

// advance plays one frame from before into r.
func (p *Pilot) advance(before, r *rules.Runner, in physics.Input) rules.Outcome {
	outcome := p.Advance(before, r, in)
	p.tape = append(p.tape[:before.Frame-p.tapeStart], p.Played)
	if p.mark != nil && outcome != rules.Failed {
		p.noteMiss(r.Origin)
	}
	return outcome
}

func (p *Pilot) noteMiss(origin physics.Vec3) {
	// In the air a duck would put the feet where a ducked player's are.
	off := origin.Sub(*p.mark)
	p.miss = min(p.miss, geom.Level(off).Length()+max(tuned.MissAbove*off.Z, -tuned.MissBelow*off.Z))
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
