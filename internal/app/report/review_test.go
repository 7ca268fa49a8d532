package report_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/internal/dev/testkit/demokit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
	"github.com/hopsolve/hopsolve/search/recorded"
)

func saveBytes(tb testing.TB, name string, data []byte) string {
	return overwrite(tb, filepath.Join(tb.TempDir(), name), data)
}

func overwrite(tb testing.TB, path string, data []byte) string {
	tb.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// reviewFile compares with the human profile, or gives only the figures.
func reviewFile(tb testing.TB, path string, searching bool) (*report.Review, error) {
	recording, err := results.ReadRun(path, results.RunSetting{})
	if err != nil {
		return nil, err
	}
	o := search.ReviewOptions{Recording: recording, Profile: objectives.NewProfile(objectives.Human), NoSearch: !searching}
	o.Profile.Strafes = 0
	result, err := search.Review(tb.Context(), o)
	if err != nil {
		return nil, err
	}
	return report.NewReview(o, result), nil
}

func techniquesOf(review *report.Review) string {
	var names []string
	for _, jump := range review.Jumps {
		names = append(names, string(jump.Technique))
	}
	return strings.Join(names, " ")
}

func TestTheRecordedJumpReadsAsItsServerPrintedIt(t *testing.T) {
	for _, name := range []string{"kz_longjumps2_dcj274.dem", "kz_longjumps2_dcj274.csv"} {
		review := testkit.Must(reviewFile(t, testkit.Shared(t, "demos/"+name), false))(t)
		if techniquesOf(review) != "dcj" {
			t.Fatalf("%s holds %q", name, techniquesOf(review))
		}
		j := review.Jumps[0]
		if math.Abs(j.Distance-274.70166) > 0.005 || math.Abs(j.Prestrafe-299.782714) > 0.005 || math.Abs(j.MaxSpeed-366.286956) > 0.005 ||
			j.Strafes != 8 || j.Sync != 85 || j.FOG != 1 || j.Landing != recorded.OnEdge {
			t.Errorf("%s: %+v", name, j.Jump)
		}
		if wheel := review.Run.Wheel; !slices.Equal(wheel.Gaps, []int{2, 2, 3}) || wheel.Notches != 4 || len(review.Run.IllegalSettings) > 0 {
			t.Errorf("%s: wheel %+v, illegal %v", name, wheel, review.Run.IllegalSettings)
		}
		if known := strings.HasSuffix(name, ".csv"); known != (j.Block == 274) || known && math.Abs(*j.Edge-0.1) > 0.01 || !known && j.Edge != nil {
			t.Errorf("%s: block %d, edge %v", name, j.Block, j.Edge)
		}
		if want := "optimize chain --hops 5 --speed 299.78 --gaps 2,2,3 --max-turn 4.6 --max-turn-change 1.4"; review.Commands[1] != want {
			t.Errorf("%s suggests %q", name, review.Commands)
		}
		var tape bytes.Buffer
		if err := results.WriteTape(&tape, review.Tape.Plan); err != nil {
			t.Fatal(err)
		}
		again := testkit.Must(reviewFile(t, saveBytes(t, "jump.csv", tape.Bytes()), false))(t)
		if techniquesOf(again) != "dcj" || math.Abs(again.Jumps[0].Distance-j.Distance) > 0.005 || again.Jumps[0].Sync != 85 {
			t.Errorf("%s as a tape: %+v", name, again.Jumps[0].Jump)
		}
	}
}

func TestAWalkHasNoJump(t *testing.T) {
	review := testkit.Must(reviewFile(t, testkit.Shared(t, "demos/crossfire_walk.dem"), true))(t)
	if len(review.Jumps) != 0 || review.Run.UnexplainedSteps != 0 || review.Run.Frames < 730 {
		t.Errorf("%d jumps in %+v", len(review.Jumps), review.Run)
	}
}

func TestTracesGetTheirTechniques(t *testing.T) {
	for name, want := range map[string]string{
		"longjump-gap": "lj", "jump-plain": "lj", "highjump": "hj", "count-jump": "cj", "weird-jump": "wj", "drop-bhop": "hj drop-bj",
		"bhop-standup": "lj sbj sbj sbj sbj", "bhop-chain-fog1": "lj" + strings.Repeat(" bj", 9), "fog2-310": "bj",
		"double-duck": "", "jumpbug": "", "map-ladder-climb": "",
		// Its pit is as deep as highjump's, and that is all that the plugins go by.
		"longjump-edgefriction": "hj",
	} {
		if got := techniquesOf(testkit.Must(reviewFile(t, testkit.Shared(t, "traces/cs16/"+name+".csv"), false))(t)); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

// The game's own movement, among walls, slopes and stairs, must neither look
// unexplained nor lose a jump once its world is taken away.
func TestADemoOfATraceReadsAsTheTrace(t *testing.T) {
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(testkit.Shared(t, "traces/cs16"), "*.csv")))(t) {
		name, trace := filepath.Base(path), testkit.Must(testkit.Must(results.ReadTape(path))(t).Replay())(t)
		if trace.Start.Stamina > 0 || slices.ContainsFunc(trace.States, func(s plan.State) bool { return s.Climbing || s.Water > 1 }) {
			continue // A demo stores neither the timer nor the ladder.
		}
		want := testkit.Must(reviewFile(t, path, false))(t)
		got := testkit.Must(reviewFile(t, saveBytes(t, "trace.dem", demokit.Demo(trace)), false))(t)
		if got.Run.UnexplainedSteps > 0 {
			t.Errorf("%s: unexplained %+v", name, got.Run.Unexplained)
		}
		if got.Run.CappedHops != want.Run.CappedHops || strings.ReplaceAll(techniquesOf(got), "hj", "lj") != strings.ReplaceAll(techniquesOf(want), "hj", "lj") {
			t.Errorf("%s: %q with %d capped, want %q with %d", name, techniquesOf(got), got.Run.CappedHops, techniquesOf(want), want.Run.CappedHops)
			continue
		}
		for i, jump := range got.Jumps {
			if math.Abs(jump.Distance-want.Jumps[i].Distance) > 0.05 {
				t.Errorf("%s: jump %d measures %v, want %v", name, i+1, jump.Distance, want.Jumps[i].Distance)
			}
		}
	}
}
