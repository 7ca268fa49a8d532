package objectives_test

import (
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

func TestCheckNamesTheBrokenLimit(t *testing.T) {
	frame := func(degrees float64, side int16) physics.Input {
		return physics.Input{Msec: 10, Yaw: physics.AngleFromDegrees(degrees), Side: side, Jump: true}
	}
	human, twoStrafes := objectives.NewProfile(objectives.Human), objectives.NewProfile(objectives.TAS)
	twoStrafes.Strafes = 2
	for _, c := range []struct {
		profile objectives.Profile
		speed   float32
		inputs  []physics.Input
		want    string
	}{
		{human, 250, []physics.Input{frame(0, -200), frame(4, -250), frame(8.9, -250), frame(12.4, 200)}, ""},
		{human, 250, []physics.Input{frame(0, -200), frame(0, 250)}, "frame 2: keys D send 0 200"},
		{human, 250, []physics.Input{{Msec: 10, Forward: 176, Side: 176}}, "frame 1: keys W+D go down at once"},
		{human, 250, []physics.Input{frame(0, 0), frame(5.1, 0)}, "frame 2: the view turns more"},
		{human, 250, []physics.Input{frame(0, 0), frame(1, 0), frame(3.6, 0)}, "frame 3: the turn rate changes"},
		{twoStrafes, 250, []physics.Input{frame(0, -250), frame(0, 0), frame(9, -250), frame(9, 250)}, ""},
		{twoStrafes, 250, []physics.Input{frame(0, -250), frame(5, 250), frame(0, -250)}, "3 strafes"},
		{twoStrafes, 299.97, []physics.Input{frame(0, 0)}, "within 0.01 of the speed cap"},
	} {
		p := plan.Plan{
			Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)}, Inputs: c.inputs,
			Start: plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: c.speed}},
		}
		err := c.profile.Check(testkit.Must(p.Replay())(t))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.inputs, err, c.want)
		}
	}
}
