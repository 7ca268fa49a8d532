package search

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
)

func TestAPlayerWhoDiesInTheGoalDoesNotArrive(t *testing.T) {
	goal := objectives.Place{Box: testkit.Box(-64, -64, 0, 64, 64, 40)}
	for height, want := range map[float32]bool{100: true, 2000: false} {
		fall := plan.Plan{
			Settings: DefaultRules(plan.CS16).Settings, Boxes: []physics.Box{plan.Floor(0)}, Live: &server.Live{},
			Start: plan.Start{Origin: physics.Vec3{Z: height}}, Inputs: slices.Repeat([]physics.Input{{Msec: 10}}, 300),
		}
		if r := (RouteOptions{Course: Course{To: &goal}}).describe(testkit.Must(fall.Replay())(t)); r.Reached != want {
			t.Errorf("from %v up: reached is %v, with the failures %v", height, r.Reached, r.Failures)
		}
	}
}
