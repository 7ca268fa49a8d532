package luck

import (
	"math/rand/v2"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// A person takes a hard leap alone: stop, back up, wait for the stamina timer, run and jump.

// nextLeap returns the guide's, and whether it is within a run-up.
func (w *worker) nextLeap(from *run) (terrain.Step, bool) {
	ahead, known := w.Evaluator.Look(&from.Stop)
	if known && from.Footing == pilot.Ground {
		for step := range w.Evaluator.Guides[from.Leg].Steps(ahead) {
			if step.From.Sub(terrain.Rest(&from.Player)).Length() > longestBackUp {
				break
			}
			if step.Kind >= terrain.Leap {
				return step, w.pilot.Bhop || w.pilot.Standup
			}
		}
	}
	return terrain.Step{}, false
}

// freshRunUp returns a step that stops behind a leap.
func (w *worker) freshRunUp(from *run, leap terrain.Step, dice *rand.Rand) Step {
	const stray = 0.5
	back := geom.Level(leap.From.Sub(leap.To)).Unit().Turn(geom.Heading(stray * (2*dice.Float32() - 1))).At(0)
	length := max(w.pilot.World.FloorAlong(leap.From, back, longestBackUp)-2*grazeRoom, 0) * max(dice.Float32(), dice.Float32(), dice.Float32())
	spot := leap.From.AddScaled(length, back)
	seconds := stopTime + geom.Level(spot).Sub(from.At()).Length()/(w.pilot.Top/2)
	return Step{Move: pilot.Move{Action: pilot.Halt, Target: spot, Wait: uint16(w.pilot.Frames(max(seconds, from.Stamina/1000-stopTime)))}}
}

// runningJump returns a step that makes a leap off the wheel: at the edge, or some way before it.
func (w *worker) runningJump(from *run, leap terrain.Step, dice *rand.Rand) Step {
	const scatter, beyondAnyEdge = 12, 1.2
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
