package benchmarks_test

import (
	"cmp"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// The first route over the first three sections of bkz_goldbhop, survey included.
func BenchmarkRoute(b *testing.B) {
	course := testkit.Must(results.ReadCourse(testkit.Shared(b, "maps/bkz_goldbhop.bsp")))(b)
	course.From = &physics.Vec3{X: -3472, Y: -3392, Z: 40}
	course.To = &objectives.Place{Box: testkit.Box(-2528, -2192, 16, -2304, -1936, 40)}
	for _, profile := range []objectives.Profile{objectives.NewProfile(objectives.Human), objectives.NewProfile(objectives.TAS), objectives.Pro.Person().Profile} {
		b.Run(cmp.Or(string(profile.Skill), string(profile.Name)), func(b *testing.B) {
			o := search.RouteOptions{
				Rules: search.DefaultRules(plan.CS16), Course: course, AvoidTeleports: true, BlockTime: search.DefaultBlockTime, Quick: true,
			}
			o.Profile = profile
			b.ReportAllocs()
			var frames int64
			for b.Loop() {
				frames += testkit.Must(search.Route(b.Context(), o))(b).FramesSimulated
			}
			b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}
