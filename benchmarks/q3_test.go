package benchmarks_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/testkit"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results"
)

// BenchmarkQ3Step plays recorded input on the exact Quake 3 step. The first two
// are on a flat floor: strafe jumps, and running, which is the dearer frame.
func BenchmarkQ3Step(b *testing.B) {
	for _, name := range []string{"strafe-chain", "run", "random-1"} {
		b.Run(name, func(b *testing.B) {
			tape := testkit.Must(results.ReadTape("../results/testdata/traces/q3/" + name + ".csv"))(b)
			stepQ3(b, tape, q3.NewWorld(tape.Boxes))
		})
	}
	b.Run("map", func(b *testing.B) {
		tape := testkit.Must(results.ReadTape(testkit.Shared(b, "traces/q3/map-dm4ish-slopes.csv")))(b)
		stepQ3(b, tape, &tape.Map.Q3.World)
	})
}

func stepQ3(b *testing.B, tape *plan.Plan, w *q3.World) {
	sim := q3.NewSim(tape.Settings.Q3, w)
	b.ReportAllocs()
	for b.Loop() {
		player := q3.Player{Origin: tape.Start.Origin, Velocity: tape.Start.Velocity}
		for _, in := range tape.Inputs {
			sim.Step(&player, in)
		}
	}
	b.ReportMetric(float64(b.N*len(tape.Inputs))/b.Elapsed().Seconds(), "frames/s")
}
