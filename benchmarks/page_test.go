package benchmarks_test

import (
	"io"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

// BenchmarkPage is the time from a map of 3.6 MB to its page with the 3D view.
func BenchmarkPage(b *testing.B) {
	command := "map --file " + testkit.Shared(b, "maps/corpus/kz_megabhop.bsp")
	for b.Loop() {
		if err := report.WriteHTML(io.Discard, answerTo(b, command)); err != nil {
			b.Fatal(err)
		}
	}
}
