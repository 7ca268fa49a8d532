package benchmarks_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// A whole check of a stock map, on all cores.
func BenchmarkCheck(b *testing.B) {
	o := search.CheckOptions{RouteOptions: search.RouteOptions{Course: testkit.Must(results.ReadCourse(testkit.Shared(b, "maps/bkz_goldbhop.bsp")))(b)}}
	for b.Loop() {
		testkit.Must(search.Check(b.Context(), o))(b)
	}
}
