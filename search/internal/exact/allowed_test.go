package exact_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/exact"
)

func TestAReturnToABlockMustSurviveLateCommands(t *testing.T) {
	setup := server.Setup{Boxes: []physics.Box{testkit.Box(-64, -64, -16, 64, 64, 0)}, BhopBoxes: []bool{true}, Live: &server.Live{}}
	game := exact.Game{Level: testkit.Must(server.NewLevel(setup))(t), Settings: cs16.Defaults(), Msec: 10, BlockFrames: 24}
	for away, allowed := range map[int]bool{23: true, 24: false, 70: false, 72: false, 73: true} {
		referee, ok := game.NewReferee(), true
		runner := testkit.Must(game.Start(plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}}))(t)
		for frame := 0; frame <= away; frame++ {
			before := runner
			before.Origin.Z, before.Velocity.Z = cs16.RestHeight, 0
			if frame > 0 && frame < away {
				before.Origin.Z += 100
			}
			ok = referee.Advance(&before, &runner, physics.Input{})
		}
		if ok != allowed {
			t.Errorf("a return after %d frames is allowed: %v", away, ok)
		}
	}
}
