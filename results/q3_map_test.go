package results_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
)

func TestQ3TapeOnAMapWarnsOfPatchesAndTakesNoBoxes(t *testing.T) {
	source, path := testkit.NewQ3Map(plan.Floor(0)), filepath.Join(t.TempDir(), "curves.bsp")
	source.Patches = 3
	if err := os.WriteFile(path, source.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	tape := testkit.Must(results.ParseTape("# game = q3\n# map = " + path + "\n# origin = 0 0 24.125\nmsec,pitch,yaw,forward,side,up\n8,0,0,0,0,0\n"))(t)
	trace := testkit.Must(tape.Replay())(t)
	if warnings := report.NewReplay(trace, nil).Warnings; !trace.End().OnGround || len(warnings) != 1 || !strings.Contains(warnings[0], "patches (3)") {
		t.Errorf("ends as %+v, with warnings %q", trace.End(), warnings)
	}
	tape.Boxes = source.Boxes
	if _, err := tape.Replay(); err == nil || !strings.Contains(err.Error(), "not both") {
		t.Errorf("a map with boxes gave %v", err)
	}
}

// storedSolidTape was written in format version 4, and must open in every later program.
const storedSolidTape = "testdata/tape-v4.csv"

func TestStoredTapeWithSolidEntitiesOpensWholeAndIsWrittenBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows refuses the name of its map")
	}
	stored, source := string(testkit.Must(os.ReadFile(storedSolidTape))(t)), testkit.NewQ3Map(plan.Floor(0))
	source.Entities = []testkit.Q3Entity{{Keys: `"classname" "func_static" "origin" "0 0 64"`, Box: plan.Floor(0)}}
	testkit.InFolder(t, testkit.Files{"maps/two\nlines.bsp": string(source.Bytes())})
	p := testkit.Must(results.ParseTape(stored))(t)
	if end := testkit.Must(p.Replay())(t).End(); !end.OnGround || end.Origin.Z != 88.125 {
		t.Errorf("the player does not stand on the entity: %+v", end)
	}
	if err := results.SaveTape("again.csv", p); err != nil || string(testkit.Must(os.ReadFile("again.csv"))(t)) != inCurrentVersion(stored) {
		t.Errorf("%v, or another text", err)
	}
}
