package gaze

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
)

// Hands say what may change of a run's input.
type Hands struct {
	// Keyed keeps each yaw and each move value, so that only the pitch is steadied.
	Keyed bool
	// Counted keeps the view on the velocity, so that each strafe has the key of its side.
	Counted bool
}

// sameRun is how far from its place a run may come to be. A search keeps that much more than the margins.
const sameRun = 0.001

// Steady returns input that makes the same run as a trace, with a steady view wherever that can be had. Its lead-in stays as it is.
func Steady(run *plan.Trace, hands Hands) []physics.Input {
	level, err := run.Level()
	if err != nil || len(run.Inputs) == 0 {
		return run.Inputs
	}
	start, err := run.Start.State(level, run.Settings.CS16)
	if err != nil {
		return run.Inputs
	}
	s := steadier{run: run, hands: hands, server: level.NewServer(run.Settings.CS16), start: start}
	s.findViews()
	// Each round that strays leaves one more frame as it is.
	const mostRounds = 64
	for range mostRounds {
		inputs, culprit := s.play()
		if culprit < 0 {
			return inputs
		}
		s.wanted[culprit], s.bound[culprit] = Of(run.Inputs[culprit]), true
	}
	return run.Inputs
}

type steadier struct {
	run    *plan.Trace
	hands  Hands
	server *server.Server
	start  server.State
	wanted []View
	bound  []bool
}

func (s *steadier) findViews() {
	const aroundMsec = 200
	around := aroundMsec / int(s.run.Inputs[0].Msec)
	if s.hands.Counted {
		around = 0
	}
	for i, heading := range headings(s.run, around) {
		in, before := s.run.Inputs[i], s.run.Before(i)
		// Whole move values below the top speed are too coarse to be turned.
		size := math.Hypot(float64(in.Forward), float64(in.Side))
		weak := !s.hands.Keyed && (in.Up != 0 || size > 0 && size < float64(s.run.Settings.CS16.MaxSpeed()))
		view, bound := Of(in), weak || Binds(&before.Player, &s.run.States[i].Player, in)
		if !bound && !s.hands.Keyed {
			view.Yaw = heading
		}
		s.wanted, s.bound = append(s.wanted, view), append(s.bound, bound)
	}
}

// views returns the course from the lead-in's last view on.
func (s *steadier) views() []View {
	wanted, bound := slices.Clone(s.wanted), s.bound
	if lead := s.run.Start.LeadIn(); len(lead) > 0 {
		wanted, bound = slices.Insert(wanted, 0, Of(lead[len(lead)-1])), slices.Concat([]bool{true}, bound)
	}
	for i := 0; i < len(wanted) && s.hands.Keyed; i++ {
		wanted[i].Yaw = 0
	}
	return course(wanted, bound)[len(wanted)-len(s.wanted):]
}

// play returns the new input and −1, or else a frame whose new view has led the run astray.
func (s *steadier) play() (inputs []physics.Input, culprit int) {
	state, culprit := s.start, -1
	for i, view := range s.views() {
		in, least, after := s.run.Inputs[i], math.Inf(1), state
		for candidate := range s.candidates(i, view) {
			tried := state
			s.server.Frame(&tried, candidate)
			if miss := s.miss(i, &tried); miss < least {
				in, least, after = candidate, miss, tried
			}
			if least == 0 {
				break
			}
		}
		if least == 0 {
			culprit = -1
		} else if culprit < 0 && !s.bound[i] {
			culprit = i
		}
		if least > sameRun {
			return nil, max(culprit, 0)
		}
		inputs, state = append(inputs, in), after
	}
	return inputs, -1
}

// miss says how far a frame has ended from where the run has it. A speed counts by where it would lead in a second.
func (s *steadier) miss(frame int, got *server.State) float64 {
	want, events := &s.run.States[frame], &s.server.Events
	if want.OnGround != got.OnGround || want.Ducked != got.Ducked || want.Events.Teleported != events.Move.Teleported ||
		s.run.LiveStates != nil && (s.run.LiveStates[frame].Events.Used != events.Used || s.run.LiveStates[frame].Events.Timer != events.Timer) {
		return math.Inf(1)
	}
	return float64(max(want.Origin.Sub(got.Origin).Length(), want.Velocity.Sub(got.Velocity).Length()))
}

// candidates yields inputs that push as a frame's own does, from a view and then from those ever farther around it.
func (s *steadier) candidates(frame int, view View) func(yield func(physics.Input) bool) {
	// widest is in counts, and finest in radians: about what a float32 can tell.
	const widest, finest = 85, 1.5e-7
	own := s.run.Inputs[frame]
	in := own
	if in.Pitch = view.Pitch; !s.hands.Keyed {
		in.Yaw = view.Yaw
	}
	facings := cs16.Facings()
	angleOf := func(yaw physics.Angle) float64 { return math.Atan2(float64(facings[yaw].Y), float64(facings[yaw].X)) }
	push := angleOf(own.Yaw) + cs16.MoveAngle(own.Forward, own.Side)
	return func(yield func(physics.Input) bool) {
		if in == own || own.Forward == 0 && own.Side == 0 {
			yield(in)
			return
		}
		for n := range physics.Angle(2 * widest) {
			candidate, aside := in, n/2
			if n%2 == 1 {
				aside = -aside - 1
			}
			if s.hands.Keyed {
				candidate.Pitch += aside
			} else {
				candidate.Yaw += aside
				wanted := push - angleOf(candidate.Yaw)
				candidate.Forward, candidate.Side = cs16.MoveToward(wanted)
				if math.Abs(math.Remainder(cs16.MoveAngle(candidate.Forward, candidate.Side)-wanted, 2*math.Pi)) > finest {
					continue
				}
			}
			if !yield(candidate) {
				return
			}
		}
	}
}
