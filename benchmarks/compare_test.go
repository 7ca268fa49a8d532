package benchmarks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// Comparing two demos of nothing but hops, reading included.
func BenchmarkCompare(b *testing.B) {
	for _, minutes := range []int{1, 10} {
		b.Run(fmt.Sprintf("%dmin", minutes), func(b *testing.B) {
			var paths [2]string
			scene := demokit.Hops()
			for i, fogs := range [...][]int{{1, 2, 2, 1, 3}, {2, 2, 1, 2, 2}} {
				paths[i] = filepath.Join(b.TempDir(), "run.dem")
				trace := testkit.Must(demokit.Hops(slices.Repeat(fogs, 21*minutes)...).Replay())(b)
				if err := os.WriteFile(paths[i], demokit.Demo(demokit.Eased(trace)), 0o600); err != nil {
					b.Fatal(err)
				}
			}
			read := func(path string) *search.Run {
				return testkit.Must(search.NewRun(testkit.Must(results.ReadRun(path, results.RunSetting{World: scene}))(b)))(b)
			}
			b.ReportAllocs()
			var result *search.CompareResult
			for b.Loop() {
				result = testkit.Must(search.Compare(read(paths[0]), read(paths[1])))(b)
			}
			b.ReportMetric(float64(result.Times[0]), "frames")
		})
	}
}
