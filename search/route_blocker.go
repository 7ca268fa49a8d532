package search

import (
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// Blocker is the step that is missing from a route. It comes from the survey, so its
// places are right to within about 16 units.
type Blocker struct {
	// From and To are the origins of a standing player.
	From physics.Vec3 `json:"from"`
	To   physics.Vec3 `json:"to"`
	Why  string       `json:"why"`
}

func newBlocker(step terrain.Step, try *RouteResult) *Blocker {
	up := physics.Vec3{Z: cs16.DuckDrop}
	b := &Blocker{From: step.From.Add(up), To: step.To.Add(up)}
	health := try.LowestHealth
	if live := try.Trace.LiveStates; len(live) > 0 {
		health = live[len(live)-1].Health
	}
	leap := describeLeap(step)
	switch {
	case try.Stop.CutShort():
		b.Why = "the search was stopped before it got past here"
	case step.Kind == terrain.Walled:
		b.To, b.Why = step.To, "no opening leads there: it is walled off, or behind a door that nothing in reach opens"
	case step.Damage >= health:
		b.Why = fmt.Sprintf("the fall of %.0f units does about %.0f damage, and the player has %v health", step.From.Z-step.To.Z, step.Damage, health)
	case step.Kind == terrain.Bridge:
		b.Why = leap + " is beyond a jump, and nothing there was found to carry the player"
	case step.Kind == terrain.FastLeap:
		b.Why = fmt.Sprintf("%s takes about %.0f units/s, and no try made it", leap, step.Speed)
	case step.Kind == terrain.Leap:
		b.Why = leap + " looks within reach, but no try made it"
	default:
		b.Why = "the way looks open on foot, but no try got through"
	}
	return b
}

func describeLeap(step terrain.Step) string {
	way := step.To.Sub(step.From)
	text := fmt.Sprintf("a leap of about %.0f units", way.Horizontal())
	switch {
	case way.Z >= 1:
		return fmt.Sprintf("%s and %.0f up", text, way.Z)
	case way.Z <= -1:
		return fmt.Sprintf("%s and %.0f down", text, -way.Z)
	default:
		return text
	}
}
