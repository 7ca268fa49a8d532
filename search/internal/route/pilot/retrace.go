package pilot

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Cut divides somebody else's run into moves, up to where it arrives. Each plays its frames as they
// are, and the rest of it is a guess at a move that would do about the same.
func (p *Pilot) Cut(r rules.Runner, inputs []physics.Input) (moves []Move) {
	m, first := guessFrom(&r, inputs[0]), 0
	for i, in := range inputs {
		before := r
		arrived := p.Retrace(&before, &r, in) == rules.Arrived
		events, frames := p.Server.Events.Move, i+1-first
		if m.Action == Run && !r.OnGround && before.OnGround {
			m.noteDeparture(objectives.DepartureOf(plan.State{Player: before.Player}, plan.State{Player: r.Player, Events: events}), frames)
		}
		landed := r.OnGround && !before.OnGround || r.Held() != before.Held() || events.Teleported || p.BugOf(&before, &r) != ""
		lasted := frames >= p.Frames(tuned.KnownStride) && (r.OnGround || r.Held() || p.onRamp(&r) || r.Forces.Base != physics.Vec3{} || p.Server.Events.Pad != nil)
		if !arrived && i+1 < len(inputs) && (r.InDuck || !landed && !lasted) {
			continue
		}
		if m.Target, m.Verbatim = r.Origin, (&Script{Inputs: inputs[first : i+1]}); m.Action != Jump && m.Action != Tap {
			m.Wait = uint16(min(frames, p.Frames(LongestFlight)))
		}
		if moves = append(moves, m); arrived || i+1 == len(inputs) {
			break
		}
		m, first = guessFrom(&r, inputs[i+1]), i+1
	}
	return moves
}

// guessFrom returns the move that a runner seems to begin with an input.
func guessFrom(r *rules.Runner, in physics.Input) Move {
	switch {
	case r.Held():
		return Move{Action: Hold, Keys: objectives.KeysOf(in), Yaw: in.Yaw, Pitch: in.Pitch}
	case !r.OnGround:
		return Move{Action: Glide}
	default:
		return Move{Action: Run, Crouch: r.Ducked && in.Duck}
	}
}

// noteDeparture is for a move whose runner has left the ground in its nth frame.
func (m *Move) noteDeparture(how objectives.Departure, n int) {
	switch m.Style, m.Early = Brake, true; how {
	case objectives.Jumped:
		m.Action, m.Wait = Jump, uint16(n-1)
	case objectives.Tapped:
		m.Action, m.Wait = Tap, uint16(max(n-2, 0))
	}
}

// repeat plays a move's verbatim frames, and keeps their trail as a flight's.
func (p *Pilot) repeat(r rules.Runner, m Move) {
	f, outcome := flight{Move: m, frame: -1, duckAt: never}, rules.Alive
	for _, in := range m.Verbatim.Inputs {
		f.frame++
		if r.OnGround {
			f.frame, f.duckAt = 0, never
		}
		if in.Duck && f.duckAt == never {
			f.duckAt = f.frame
		}
		before := &p.trail[f.frame%trailLength]
		*before = r
		outcome, p.tape = p.Retrace(before, &r, in), append(p.tape, in)
		if outcome == rules.Arrived {
			break
		}
	}
	if outcome != rules.Arrived && r.OnGround && f.frame > 0 {
		p.land(&f, &r)
	} else {
		p.settle(&r, &m, outcome)
	}
}
