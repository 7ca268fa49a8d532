package hop_test

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
)

func TestAJumpIsPredictedToTheFrameAndAPercent(t *testing.T) {
	for _, height := range []float32{-120, -20, 0, 16} {
		for _, speed := range []float32{200, 250, 295} {
			for _, ducked := range []bool{false, true} {
				boxes := []physics.Box{testkit.Box(-100, -100, -200, 0, 100, 0), testkit.Box(60, -100, -200, 900, 100, height)}
				r := routetest.Rules(t, objectives.TAS, server.Setup{Boxes: boxes}, routetest.Goal(2000))
				model, from := r.Hop(), &pilot.Stop{Runner: routetest.Standing(t, r, 0, speed)}
				want, reaches := model.Descend(model.Jump(speed, 0), height, ducked)
				got, _, ok := pilot.New(r).Record(from, pilot.Move{Action: pilot.Jump, Duck: ducked, Target: physics.Vec3{X: 900, Z: height + cs16.DuckDrop}}, nil)
				off := func(a, b float32) bool { return math.Abs(float64(a/b-1)) > 0.01 }
				if !reaches || !ok || got.Frame != int32(r.Frames(want.Time)) || off(got.Origin.X, want.Reach) || off(got.Velocity.Length(), want.Speed) {
					t.Errorf("from %v onto %v, ducked %v: predicted %+v, and it ends in frame %d at %v with %v", speed, height, ducked, want, got.Frame, got.Origin.X, got.Velocity.Length())
				}
			}
		}
	}
}

func TestALedgeAboveTheTopOfAnArcIsOutOfReach(t *testing.T) {
	model := routetest.Rules(t, objectives.TAS, server.Setup{Boxes: []physics.Box{routetest.Floor}}, routetest.Goal(2000)).Hop()
	for height, want := range map[float32][2]bool{44: {true, true}, 46: {false, true}, 62: {false, true}, 64: {false, false}} {
		_, standing := model.Descend(model.Jump(250, 0), height, false)
		_, ducked := model.Descend(model.Jump(250, 0), height, true)
		if [2]bool{standing, ducked} != want {
			t.Errorf("%v up is reached standing: %v, ducked: %v", height, standing, ducked)
		}
	}
}
