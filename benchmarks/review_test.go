package benchmarks_test

import (
	"io"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

// Reading a demo of nothing but hops, with no search. kept-MB is the heap that
// the result holds.
func BenchmarkReviewDemo(b *testing.B) {
	trace := testkit.Must(demokit.Hops(1, 2, 2, 1, 3, 2, 1, 2, 2).Replay())(b)
	for _, length := range []struct {
		name   string
		frames int
	}{{"6min", 36_000}, {"hour", 360_000}} {
		b.Run(length.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "run.dem")
			err := textfile.Write(path, func(w io.Writer) error { return demokit.WriteDemo(w, trace, length.frames/len(trace.States)+1) })
			if err != nil {
				b.Fatal(err)
			}
			o := search.ReviewOptions{
				Recording: testkit.Must(results.ReadRun(path, results.RunSetting{}))(b), Profile: objectives.NewProfile(objectives.Human), NoSearch: true,
			}
			before := liveHeap()
			b.ReportAllocs()
			var result *search.ReviewResult
			for b.Loop() {
				result = testkit.Must(search.Review(b.Context(), o))(b)
			}
			b.ReportMetric((liveHeap()-before)/1e6, "kept-MB")
			b.ReportMetric(float64(len(result.Jumps)), "jumps")
			b.ReportMetric(float64(b.N*result.Run.Frames)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
