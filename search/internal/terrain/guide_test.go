package terrain

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

func TestTheGuideLeadsRoundAWallAndOverAGap(t *testing.T) {
	pace := &Pace{Gravity: 800, StepSize: 18, Run: 250, Cap: 300, Gain: 87500, Cruise: 330, Hop: 330, Duck: 18, Jumps: true}
	start, goal := physics.Vec3{Z: 18.1}, objectives.Place{Box: testkit.Box(700, -20, 0, 740, 20, 40)}
	for gap, joined := range map[float32]bool{200: true, 400: false} {
		w := world.Indexed(nil, []physics.Box{
			testkit.Box(-50, -200, -10, 200, 200, 0), testkit.Box(80, -200, 0, 96, 100, 300), testkit.Box(200+gap, -200, -10, 800, 200, 0),
		})
		field := NewField(t.Context(), Site{World: w}, pace, 16, 1)
		field.Explore(t.Context(), []physics.Vec3{start}, nil)
		ahead, known := field.Guides(t.Context(), []objectives.Place{goal})[0].Look(start)
		if !known || ahead.Joined != joined || joined && (ahead.Aim.Y < 0.5 || ahead.Time < 700/330.0 || ahead.Time > 4) {
			t.Errorf("over a gap of %v the advice is %+v", gap, ahead)
		}
	}
}
