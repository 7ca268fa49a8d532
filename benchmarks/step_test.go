package benchmarks_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/bench"
	"github.com/hopsolve/hopsolve/physics/lanes"
)

func BenchmarkHop400(b *testing.B) {
	for _, c := range []struct {
		name string
		work bench.Workload
	}{
		{"exact", bench.ExactHop400()},
		{"kernel", bench.LanesHop400(lanes.NewStepper, false)},
		{"kernel-given-yaws", bench.LanesHop400(lanes.NewStepper, true)},
		{"twin", bench.LanesHop400(lanes.NewTwin, false)},
		{"twin-given-yaws", bench.LanesHop400(lanes.NewTwin, true)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			frames := 0
			for b.Loop() {
				frames += c.work.Run()
			}
			b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
			if x := c.work.End(); x < 1153 || x > 1154.2 {
				b.Errorf("ends at x = %v, not near 1153.6", x)
			}
		})
	}
}
