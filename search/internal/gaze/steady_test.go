package gaze_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/gaze"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// snapping hops about with a view that points wherever it pushes. Now and then it presses use, looking up or down.
func snapping(t *testing.T, random *rand.Rand) *plan.Trace {
	p := &plan.Plan{Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)}}
	p.Start = plan.Start{Origin: physics.Vec3{X: 3000 * random.Float32(), Z: cs16.RestHeight}, Velocity: physics.Vec3{Y: 250}}
	sim, player := cs16.NewSim(p.Settings.CS16, p.World()), cs16.Player{Origin: p.Start.Origin, Velocity: p.Start.Velocity}
	for frame := range 600 {
		aside := physics.AngleFromDegrees(float64(2*random.IntN(2)-1) * (86 + 3*random.Float64()))
		in := physics.Input{Msec: 10, Yaw: geom.Level(player.Velocity).Angle() + aside, Forward: 250, Jump: frame%2 == 0, Duck: frame%97 < 5, Use: frame%200 == 100}
		if in.Use {
			in.Pitch = physics.AngleFromDegrees(160*random.Float64() - 80)
		}
		sim.Step(&player, in)
		p.Inputs = append(p.Inputs, in)
	}
	return testkit.Must(p.Replay())(t)
}

func TestASteadyViewMakesTheSameRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 20 {
		run := snapping(t, random)
		steady := *run.Plan
		steady.Inputs = gaze.Steady(run, gaze.Hands{Counted: round%2 == 1})
		var astray []float64
		for frame, got := range testkit.Must(steady.Replay())(t).States {
			in := steady.Inputs[frame]
			if got.Origin.Sub(run.States[frame].Origin).Length() > 0.001 || in.Use && in != run.Inputs[frame] {
				t.Fatalf("round %d, frame %d: %+v leads to %v, not %v", round, frame, in, got.Origin, run.States[frame].Origin)
			}
			astray = append(astray, math.Abs((in.Yaw - geom.Level(got.Velocity).Angle()).Signed()))
		}
		slices.Sort(astray)
		if turn, frame := gaze.WidestTurn(steady.Inputs); turn > gaze.MostTurn || astray[len(astray)*3/4] > 15 {
			t.Errorf("round %d turns by %v in frame %d, and looks %v aside", round, turn, frame, astray[len(astray)*3/4])
		}
	}
}

func TestAHumanKeepsKeysAndYaw(t *testing.T) {
	run := snapping(t, rand.New(rand.NewPCG(3, 4)))
	inputs := gaze.Steady(run, gaze.Hands{Keyed: true})
	for frame, in := range inputs[1:] {
		own := run.Inputs[frame+1]
		if own.Pitch = in.Pitch; in != own || math.Abs(in.Pitch.Signed()-inputs[frame].Pitch.Signed()) > gaze.MostTurn {
			t.Fatalf("frame %d is %+v after %+v", frame+2, in, inputs[frame])
		}
	}
}
