package results_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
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

func TestATapeFindsAMapOfAnyName(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems refuse some of these names")
	}
	data := testkit.GoldSrcMap(testkit.Box(-512, -512, -16, 512, 512, 0))
	for name, line := range map[string]string{
		" a.bsp": "map = ./ a.bsp", `"a".bsp`: `map = ./"a".bsp`, ",a;b.bsp": "map = ./,a;b.bsp", "#é=100%20.bsp": "map = #é=100%20.bsp",
		"a\n# sv_gravity = 1\n.bsp": "map_escaped = a%0A%23%20sv_gravity%20=%201%0A.bsp", "a\r/b.bsp": "map_escaped = a%0D/b.bsp",
		"a.bsp ": "map_escaped = a.bsp%20", "a.bsp;": "map_escaped = a.bsp%3B", `a\b%.bsp`: "map_escaped = a%5Cb%25.bsp",
		"\xe9.bsp": "map_escaped = %E9.bsp", "a\u00a0\ufeff.bsp": "map_escaped = a%C2%A0%EF%BB%BF.bsp", "\ta\x1a.bsp": "map_escaped = ./%09a%1A.bsp",
	} {
		testkit.InFolder(t, testkit.Files{name: string(data)})
		p := &plan.Plan{Settings: plan.Defaults(plan.CS16), Map: testkit.Must(results.ReadMap(name, plan.CS16))(t)}
		var fromJSON report.Tape
		if err := errors.Join(results.SaveTape("run.csv", p), json.Unmarshal(testkit.Must(json.Marshal(report.Tape{Plan: p}))(t), &fromJSON)); err != nil {
			t.Fatal(err)
		}
		text, read := string(testkit.Must(os.ReadFile("run.csv"))(t)), testkit.Must(results.ReadTape("run.csv"))(t)
		if !strings.Contains(text, "# "+line+"\n") || read.Map.Path != p.Map.Path || fromJSON.Map.Path != p.Map.Path || read.Settings != p.Settings {
			t.Errorf("%q is read as %q and %q, from:\n%s", name, read.Map.Path, fromJSON.Map.Path, text)
		}
	}
}

func TestAMapSaysWhatIsNotSimulated(t *testing.T) {
	var text strings.Builder
	if err := report.WriteText(&text, report.NewMap(teleportMap(t, t.TempDir()), plan.Defaults(plan.CS16))); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`func_pushable *2 "lift"`, "moves and is solid; left out here", "300 0 0"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in:\n%s", want, text.String())
		}
	}
}

func TestAnEntityFileIsUsedAndItsTapeReplaysTheSameAnywhere(t *testing.T) {
	const ent = `{ "classname" "worldspawn" }
{ "classname" "trigger_teleport" "target" "there" "model" "*1" }
{ "classname" "info_target" "targetname" "there" "origin" "-200 0 0" }`
	testkit.InFolder(t, nil)
	save := func(name string, m *plan.Map) {
		p := &plan.Plan{
			Settings: plan.Defaults(plan.CS16), Map: m, Teleports: true,
			Start: plan.Start{Origin: physics.Vec3{Z: 36.03125}}, Inputs: []physics.Input{{Msec: 10}},
		}
		if err := results.SaveTape(name, p); err != nil {
			t.Fatal(err)
		}
	}
	write := func(text string) {
		if err := os.WriteFile("my map.ent", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	check := func(tape string, x float32, warning string) {
		t.Helper()
		p := testkit.Must(results.ReadTape(tape))(t)
		if end, said := testkit.Must(p.Replay())(t).End(), strings.Join(p.Map.Warnings(), ""); end.Origin.X != x || !strings.Contains(said, warning) {
			t.Errorf("%s ends at %v, with %q", tape, end.Origin, said)
		}
	}
	save("own.csv", teleportMap(t, "."))
	write("\ufeff" + ent + strings.Repeat("\r\n// enough for several lines of a tape", 50))
	m := teleportMap(t, ".")
	if warnings := report.NewMap(m, m.Settings()).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], `those of "my map.ent"`) {
		t.Errorf("got %q", warnings)
	}
	save("ent.csv", m)
	check("own.csv", 300, `"my map.ent" lies beside the map and is not read`)
	check("ent.csv", -200, `those of "my map.ent"`)
	write("{ broken")
	check("ent.csv", -200, "is not read")
	if _, err := results.ReadMap("my map.bsp", plan.CS16); err == nil || !strings.Contains(err.Error(), "my map.ent replaces") {
		t.Errorf("a broken file gives %v", err)
	}
	if err := os.Remove("my map.ent"); err != nil {
		t.Fatal(err)
	}
	check("ent.csv", -200, "that the tape holds")
}
