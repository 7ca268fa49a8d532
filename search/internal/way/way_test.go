package way_test

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/way"
)

// walk goes along X from one value to the next, a step in each frame.
func walk(corners ...float32) (states []plan.State) {
	const step = 2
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
		states := walk(0, to)
		place, lands := way.End(&world.CS16Body, states)
		if last := len(states) - 1; !lands || !place.Contains(states[last].Origin) || place.Contains(states[last-1].Origin) {
			t.Errorf("a walk to %v ends in %v", to, place)
		}
	}
}

func TestADetourIsATurnAndAStraightWayHasNone(t *testing.T) {
	floor := world.New([]physics.Box{plan.Floor(0)})
	if turns := way.Turns(walk(0, 3000), floor); turns != nil {
		t.Errorf("a straight way turns in frames %v", turns)
	}
	states := walk(0, 1000, 0)
	if turns := way.Turns(states, floor); len(turns) != 1 || states[turns[0]].Origin.X < 980 {
		t.Errorf("out and back turns in frames %v", turns)
	}
}

func TestTheUseKeyTellsATimedRunWithoutAMap(t *testing.T) {
	for name, c := range map[string]struct {
		states  []plan.State
		presses []int
		want    plan.TimedRun
	}{
		"a restart, a door and a wheel": {walk(0, 2000), []int{3, 5, 40, 500, 970, 972, 990}, plan.TimedRun{Start: 40, Stop: 970}},
		"buttons side by side":          {walk(0, 1000, 0), []int{3, 40, 970, 990}, plan.TimedRun{Start: 40, Stop: 970}},
		"one button":                    {walk(0, 2000), []int{3, 5}, plan.TimedRun{}},
	} {
		run := &plan.Trace{Plan: &plan.Plan{Inputs: slices.Repeat([]physics.Input{{Msec: 10}}, len(c.states))}, States: c.states}
		for _, press := range c.presses {
			run.Inputs[press].Use = true
		}
		if got, ok := way.GuessTimer(run); ok != (c.want.Frames() > 0) || ok && got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// stroll goes straight from one point to the next, as x and y.
func stroll(corners ...float32) (states []plan.State) {
	at := physics.Vec3{X: corners[0], Y: corners[1], Z: cs16.RestHeight}
	for corner := range slices.Chunk(corners[2:], 2) {
		for to := (physics.Vec3{X: corner[0], Y: corner[1], Z: at.Z}); to.Sub(at).Length() > 2; {
			at = at.AddScaled(2.5, to.Sub(at).Unit())
			states = append(states, plan.State{Player: cs16.Player{Origin: at, OnGround: true}})
		}
	}
	return states
}

func TestOnlyAWayThatLeavesSomethingOutIsADeparture(t *testing.T) {
	w, round := (&plan.Plan{Boxes: []physics.Box{plan.Floor(0)}}).World(), stroll(0, 0, 0, 800, 400, 800, 400, 0, 900, 0)
	for name, c := range map[string]struct {
		run  []plan.State
		want int
	}{
		"the same":        {round, 0},
		"a corner cut":    {stroll(0, 0, 0, 650, 150, 800, 400, 800, 400, 0, 900, 0), 0},
		"straight across": {stroll(0, 0, 900, 0), 1},
	} {
		got := way.Departures(round, c.run, w, len(round)/10)
		if len(got) != c.want || c.want > 0 && round[got[0].Farthest].Origin.Y < 790 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
