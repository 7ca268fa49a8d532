package hlstrafe_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/results"
)

func TestEachScriptGivesTheInputThatHlstrafeChose(t *testing.T) {
	for _, script := range testkit.Must(filepath.Glob("testdata/auto-*.hltas"))(t) {
		want := testkit.Must(testkit.Must(results.ReadTape(strings.TrimSuffix(script, "hltas") + "csv"))(t).Replay())(t)
		got := testkit.Must(results.ReadRun(script, results.RunSetting{World: want.Plan}))(t).Played
		if len(got.Inputs) != len(want.Inputs) {
			t.Fatalf("%s has %d frames, want %d", script, len(got.Inputs), len(want.Inputs))
		}
		for frame, in := range want.Inputs {
			// Within a tolerance, which of the equal views hlstrafe takes cannot be told.
			same := got.Inputs[frame] == in || strings.Contains(script, "range") && got.Inputs[frame].Jump == in.Jump
			if !same || got.States[frame].Origin.Sub(want.States[frame].Origin).Length() > 0.01 {
				t.Errorf("%s, frame %d: %+v leads to %v, want %+v and %v", script, frame+1, got.Inputs[frame], got.States[frame].Origin, in, want.States[frame].Origin)
				break
			}
		}
	}
}
