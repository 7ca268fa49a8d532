package benchmarks_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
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
}

// BenchmarkQ3Frame plays whole frames on real maps: a player's run, and walks that keep to patches, to pads and to water.
func BenchmarkQ3Frame(b *testing.B) {
	for _, name := range []string{"demo-st1-vq3-7360", "walk-am_thornish-patch", "walk-de4th_run1-patch-cpm", "walk-wrackdm17-pad", "walk-oa_spirit3-water"} {
		b.Run(name, func(b *testing.B) {
			tape := testkit.Must(results.ReadTape(testkit.Shared(b, "defrag/traces/"+name+".csv")))(b)
			sim := tape.Q3Level().NewSim(tape.Settings.Q3)
			b.ReportAllocs()
			for b.Loop() {
				state := q3.Start(q3.Player{Origin: tape.Start.Origin, Velocity: tape.Start.Velocity})
				for _, in := range tape.Inputs {
					sim.Frame(&state, in)
				}
			}
			b.ReportMetric(float64(b.N*len(tape.Inputs))/b.Elapsed().Seconds(), "frames/s")
		})
	}
}

// BenchmarkQ3Route reads st1 and finds a quick route on two workers.
func BenchmarkQ3Route(b *testing.B) {
	for _, rules := range []q3.Rules{q3.DefragVQ3, q3.DefragCPM} {
		b.Run(string(rules), func(b *testing.B) {
			for b.Loop() {
				o := search.RouteOptions{Course: testkit.Must(results.ReadCourse(testkit.Shared(b, "defrag/maps/st1.pk3")))(b), Quick: true}
				o.Settings, o.Workers = o.Course.Map.Settings(), 2
				o.Settings.Q3 = o.Settings.Q3.Under(rules)
				b.ReportMetric(float64(testkit.Must(search.Route(b.Context(), o))(b).TimerFrames), "timed-frames")
			}
		})
	}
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

// BenchmarkOverbounce answers the questions about overbounces on one worker.
func BenchmarkOverbounce(b *testing.B) {
	fall := search.Fall{Rules: search.DefaultRules(plan.Q3), Budget: search.Budget{Workers: 1}, Speed: 320}
	measure := func(name string, ask func(*testing.B) search.Work) {
		b.Run(name, func(b *testing.B) { measureQ3Search(b, ask) })
	}
	measure("heights-1024", func(b *testing.B) search.Work {
		return testkit.Must(search.OverbounceHeights(b.Context(), search.OverbounceHeightsOptions{Fall: fall, MaxHeight: 1024}))(b).Work
	})
	measure("drop-315", func(b *testing.B) search.Work {
		options := search.OverbounceOptions{Fall: fall, Height: 315, Objective: objectives.Distance}
		return testkit.Must(search.Overbounce(b.Context(), options))(b).Work
	})
}

// BenchmarkQ3Chain searches and bounds 450 frames for speed on one worker.
func BenchmarkQ3Chain(b *testing.B) {
	options := search.ChainOptions{
		Rules: search.DefaultRules(plan.Q3), Budget: search.Budget{Workers: 1}, Frames: 450, Speed: 320, Objective: objectives.Speed,
	}
	measureQ3Search(b, func(b *testing.B) search.Work { return testkit.Must(search.Chain(b.Context(), options))(b).Work })
}

func measureQ3Search(b *testing.B, ask func(*testing.B) search.Work) {
	b.ReportAllocs()
	var frames int64
	for b.Loop() {
		frames += ask(b).FramesSimulated
	}
	b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
}
