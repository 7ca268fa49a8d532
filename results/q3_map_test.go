package results_test

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
)

func TestATapeMeetsPatchesUnlessItWasStoredWithoutThem(t *testing.T) {
	source := testkit.NewQ3Map(plan.Floor(0))
	source.Patches = []physics.Box{testkit.Box(-64, -64, 0, 64, 64, 8)}
	testkit.InFolder(t, testkit.Files{"curves.bsp": string(source.Bytes())})
	text := "# game = q3\n# map = curves.bsp\n# origin = 0 0 33\nmsec,pitch,yaw,forward,side,up\n" + strings.Repeat("8,0,0,0,0,0\n", 200)
	for banner, want := range map[string]struct {
		z        float32
		warnings int
	}{"": {32, 0}, "# hopsolve tape, format version 4\n": {24, 1}} {
		tape := testkit.Must(results.ParseTape(banner + text))(t)
		if err := results.SaveTape("again.csv", tape); err != nil {
			t.Fatal(err)
		}
		trace := testkit.Must(testkit.Must(results.ReadTape("again.csv"))(t).Replay())(t)
		if z, warnings := trace.End().Origin.Z, report.NewReplay(trace, nil).Warnings; z < want.z || z > want.z+1 || len(warnings) != want.warnings {
			t.Errorf("%q ends at %v, with warnings %q", banner, z, warnings)
		}
		tape.Boxes = source.Boxes
		if _, err := tape.Replay(); err == nil || !strings.Contains(err.Error(), "not both") {
			t.Errorf("a map with boxes gave %v", err)
		}
	}
}

func TestAnArchiveGivesTheMapThatIsNamed(t *testing.T) {
	low, high := string(testkit.NewQ3Map(plan.Floor(0)).Bytes()), string(testkit.NewQ3Map(testkit.Box(-9, -9, 0, 9, 9, 64)).Bytes())
	two := testkit.Pk3(testkit.Files{"maps/Low.BSP": low, `maps\high.bsp`: high, "../x": ""})
	testkit.InFolder(t, testkit.Files{
		"one.pk3": testkit.Pk3(testkit.Files{"maps/a.bsp": high}), "two.pk3": two, "cut.pk3": two[:len(two)-9],
		"none.pk3": testkit.Pk3(testkit.Files{"a.txt": ""}), "bad.pk3": testkit.Pk3(testkit.Files{"maps/a.bsp": low[:200]}),
	})
	for name, top := range map[string]float32{"one.pk3": 65, "two.pk3:low": 1, "two.pk3:HIGH": 65, "two.pk3:maps/high.bsp": 65} {
		m := testkit.Must(results.ReadMap(name, results.GameOfMap(name)))(t)
		if err := results.SaveTape("t.csv", &plan.Plan{Settings: m.Settings(), Map: m, Inputs: []physics.Input{{Msec: 8}}}); err != nil {
			t.Fatal(err)
		}
		if got := testkit.Must(results.ReadTape("t.csv"))(t).Layout().Bounds.Max.Z; got != top {
			t.Errorf("%s reaches up to %v, want %v", name, got, top)
		}
	}
	for name, want := range map[string]string{
		"two.pk3": "holds 2 maps (high, low)", "two.pk3:lov": "low", "none.pk3": "holds no map", "cut.pk3": "cannot read the archive", "bad.pk3": "damaged",
	} {
		if _, err := results.ReadMap(name, plan.Q3); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", name, err, want)
		}
	}
	archive := testkit.Must(results.OpenArchive("one.pk3"))(t)
	defer archive.Close()
	if _, err := archive.Read("maps/a.bsp", 100); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("an entry past its limit gave %v", err)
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
	if err := results.SaveTape("again.csv", p); err != nil || withoutDigest(string(testkit.Must(os.ReadFile("again.csv"))(t))) != strings.Replace(inCurrentVersion(stored), "# origin", "# world = brushes\n# origin", 1) {
		t.Errorf("%v, or another text", err)
	}
}

func TestStoredQuake3CourseOpensWhole(t *testing.T) {
	if course := testkit.Must(results.ReadCourse("testdata/course-v3.toml"))(t); course.OwnGame() != plan.Q3 || len(course.Blocks) != 4 {
		t.Errorf("got %+v", course)
	}
}

func TestADefragServersConfigGivesItsRules(t *testing.T) {
	testkit.InFolder(t, testkit.Files{"a.cfg": "seta df_promode 1\nset DF_OB_KillOBs 1\n"})
	config, settings := testkit.Must(results.LoadConfig("a.cfg", plan.Q3))(t), plan.Defaults(plan.Q3)
	if err := config.Apply(&settings); err != nil || config.Warnings != nil || settings.Q3.Rules != "defrag-cpm" || settings.Q3.KillOBs != 1 {
		t.Errorf("%v: %+v, with %v", err, settings.Q3, config.Warnings)
	}
}
