package way_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/way"
)

// walk goes along X from one value to the next, a step in each frame.
func walk(step float32, corners ...float32) (states []plan.State) {
	x := corners[0]
	for _, to := range corners[1:] {
		for x != to {
			move := min(max(to-x, -step), step)
			x += move
			states = append(states, plan.State{Player: cs16.Player{Origin: physics.Vec3{X: x, Z: cs16.RestHeight}, Velocity: physics.Vec3{X: 100 * move}, OnGround: true}})
		}
	}
	return states
}

func TestARunsEndBeginsAtItsLastOrigin(t *testing.T) {
	for _, to := range []float32{300, -300} {
		states := walk(2, 0, to)
		place, lands := way.End(states)
		if last := len(states) - 1; !lands || !place.Contains(states[last].Origin) || place.Contains(states[last-1].Origin) {
			t.Errorf("a walk to %v ends in %v", to, place)
		}
	}
}

func TestADetourIsATurnAndAStraightWayHasNone(t *testing.T) {
	floor := world.New([]physics.Box{plan.Floor(0)})
	if turns := way.Turns(walk(2, 0, 3000), floor); turns != nil {
		t.Errorf("a straight way turns in frames %v", turns)
	}
	states := walk(2, 0, 1000, 0)
	if turns := way.Turns(states, floor); len(turns) != 1 || states[turns[0]].Origin.X < 980 {
		t.Errorf("out and back turns in frames %v", turns)
	}
}
