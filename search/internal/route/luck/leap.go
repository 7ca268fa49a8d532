package luck

import (
	"math/rand/v2"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// nextLeap returns the guide's, and whether it is within a run-up.
func (w *worker) nextLeap(from *run) (terrain.Step, bool) {
	ahead, known := w.Evaluator.Look(&from.Stop)
	if known && from.Footing == pilot.Ground {
		for step := range w.Evaluator.Guides[from.Leg].Steps(ahead) {
			if step.From.Sub(from.Rest()).Length() > nearLeap {
				break
			}
			if step.Kind >= terrain.Leap {
				return step, w.pilot.Bhop || w.pilot.Standup
			}
		}
	}
	return terrain.Step{}, false
}

// runningJump returns a step that makes a leap off the wheel: at the edge, or some way before it.
func (w *worker) runningJump(from *run, leap terrain.Step, dice *rand.Rand) Step {
	const scatter = 12
	m := pilot.Move{Action: pilot.Jump, Timing: pilot.OffWheel, Target: leap.To, Wait: uint16(w.pilot.Frames(beyondAnyEdge)), Duck: w.pilot.Standup}
	if dice.IntN(2) == 0 {
		m.Target, m.Style = w.centred(m.Target), pilot.Style(dice.IntN(int(pilot.Brake)+1))
	}
	if dice.IntN(3) == 0 {
		m.Wait = uint16(w.pilot.Frames(dice.Float32() * (stopTime + geom.Level(leap.From).Sub(from.At()).Length()/w.pilot.Top)))
	}
	m.Target.X, m.Target.Y = m.Target.X+scatter*(2*dice.Float32()-1), m.Target.Y+scatter*(2*dice.Float32()-1)
	return Step{Move: m}
}
