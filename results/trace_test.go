package results_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results"
)

func TestTracesReplayBitForBit(t *testing.T) {
	paths := testkit.Must(filepath.Glob("testdata/traces/*/*.csv"))(t)
	if len(paths) == 0 {
		t.Fatal("no traces found")
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "testdata/traces/"), func(t *testing.T) { checkTrace(t, path) })
	}
}

func TestMapTracesReplayBitForBit(t *testing.T) {
	paths := testkit.Must(filepath.Glob(filepath.Join(testkit.Shared(t, "traces"), "*", "map-*.csv")))(t)
	if len(paths) == 0 {
		t.Fatal("no traces found")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { checkTrace(t, path) })
	}
}

func TestLiveTracesOnRealMapsReplayBitForBit(t *testing.T) {
	paths := testkit.Must(filepath.Glob(filepath.Join(testkit.Shared(t, "traces/cs16-live"), "*.csv")))(t)
	if len(paths) == 0 {
		t.Fatal("no traces found")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { checkTrace(t, path) })
	}
}

func TestQuake3TracesOnWholeMapsReplayBitForBit(t *testing.T) {
	paths := testkit.Must(filepath.Glob(filepath.Join(testkit.Shared(t, "defrag/traces"), "*.csv")))(t)
	if len(paths) == 0 {
		t.Fatal("no traces found")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { checkTrace(t, path) })
	}
}

func TestAQuake3FrameDoesNotAllocateOnceItsCellsAreMade(t *testing.T) {
	for _, path := range testkit.Must(filepath.Glob("testdata/traces/defrag/*.csv"))(t) {
		tape := testkit.Must(results.ReadTape(path))(t)
		sim := tape.Q3Level().NewSim(tape.Settings.Q3)
		if allocations := testing.AllocsPerRun(5, func() {
			state := q3.Start(q3.Player{Origin: tape.Start.Origin, Velocity: tape.Start.Velocity})
			for _, in := range tape.Inputs {
				sim.Frame(&state, in)
			}
		}); allocations != 0 {
			t.Errorf("%s: %v allocations", path, allocations)
		}
	}
}

func TestRecordedJumpReplaysBitForBit(t *testing.T) {
	checkTrace(t, testkit.Shared(t, "demos/kz_longjumps2_dcj274.csv"))
}

// checkTrace replays a recorded trace and compares every cell as float32.
func checkTrace(t *testing.T, path string) {
	t.Helper()
	trace := testkit.Must(testkit.Must(results.ReadTape(path))(t).Replay())(t)
	var replayed strings.Builder
	if err := results.WriteTrace(&replayed, trace); err != nil {
		t.Fatal(err)
	}
	got, want := tableOf(replayed.String()), tableOf(string(testkit.Must(os.ReadFile(path))(t)))
	// A Quake 3 trace on a map has only the columns that it is about.
	lacks := func(name string) bool { return !slices.Contains(got[0], name) }
	if len(got) != len(want) || slices.ContainsFunc(want[0], lacks) || !slices.Equal(got[0], want[0]) && trace.Map.Game() != plan.Q3 {
		t.Fatalf("got %d rows of %v, want %d rows of %v", len(got), got[0], len(want), want[0])
	}
	for frame := 1; frame < len(want); frame++ {
		for column, name := range want[0] {
			g, w := got[frame][slices.Index(got[0], name)], want[frame][column]
			// What a server says of a dead player's ground means nothing.
			if dead := frame == len(want)-1 && trace.Live != nil && trace.LiveStates[frame-1].Health <= 0; dead && (name == "ground" || name == "on") {
				continue
			}
			if testkit.Must(strconv.ParseFloat(g, 32))(t) != testkit.Must(strconv.ParseFloat(w, 32))(t) {
				t.Fatalf("frame %d: %s is %s, want %s", frame, name, g, w)
			}
		}
	}
}

func tableOf(text string) [][]string {
	var rows [][]string
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSpace(line), ","))
		}
	}
	return rows
}
