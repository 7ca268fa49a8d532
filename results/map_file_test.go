package results_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
)

// teleportMap writes a map whose middle teleports to x = 300, and reads it back.
func teleportMap(t *testing.T, folder string) *plan.Map {
	path := filepath.Join(folder, "my map.bsp")
	data := testkit.GoldSrcMap(testkit.Box(-512, -512, -16, 512, 512, 0),
		testkit.Entity{Keys: `"classname" "trigger_teleport" "target" "there"`, Brush: testkit.Box(-8, -8, 0, 8, 8, 8)},
		testkit.Entity{Keys: `"classname" "info_target" "targetname" "there" "origin" "300 0 0"`},
		testkit.Entity{Keys: `"classname" "func_pushable" "targetname" "lift"`, Brush: testkit.Box(100, 100, 0, 164, 164, 8)})
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(results.ReadMap(path, plan.CS16))(t)
}

func TestATapeFindsItsMapWhereverItIsWritten(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "tapes", "run.csv")
	p := &plan.Plan{
		Settings: plan.Defaults(plan.CS16), Map: teleportMap(t, root), Teleports: true,
		Start: plan.Start{Origin: physics.Vec3{Z: 36.03125}}, Inputs: []physics.Input{{Msec: 10}},
	}
	if err := os.Mkdir(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := results.SaveTape(path, p); err != nil {
		t.Fatal(err)
	}
	if text := string(testkit.Must(os.ReadFile(path))(t)); !strings.Contains(text, "# map = ../my map.bsp\n") {
		t.Errorf("the tape is:\n%s", text)
	}
	var fromJSON report.Tape
	if err := json.Unmarshal(testkit.Must(json.Marshal(report.Tape{Plan: p}))(t), &fromJSON); err != nil {
		t.Fatal(err)
	}
	for _, read := range []*plan.Plan{testkit.Must(results.ReadTape(path))(t), fromJSON.Plan} {
		if end := testkit.Must(read.Replay())(t).End().Origin; end != (physics.Vec3{X: 300, Z: 37}) {
			t.Errorf("ends at %v", end)
		}
	}
	p.Teleports = false
	if end := testkit.Must(p.Replay())(t).End().Origin; end != p.Start.Origin {
		t.Errorf("a tape without teleports ends at %v", end)
	}
}

func TestAMapSaysWhatIsNotSimulated(t *testing.T) {
	var text strings.Builder
	if err := report.WriteText(&text, report.NewMap(teleportMap(t, t.TempDir()))); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`func_pushable *2 "lift"`, "moves and is solid; left out here", "300 0 0"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in:\n%s", want, text.String())
		}
	}
}

func TestAnEntityFileBesideTheMapIsNamed(t *testing.T) {
	folder := t.TempDir()
	if warnings := teleportMap(t, folder).Warnings(); warnings != nil {
		t.Errorf("got %q", warnings)
	}
	if err := os.WriteFile(filepath.Join(folder, "my map.ent"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if warnings := report.NewMap(teleportMap(t, folder)).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], `"my map.ent" lies beside`) {
		t.Errorf("got %q", warnings)
	}
}
