package filekind

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/hopsolve/hopsolve/physics/fault"
)

func TestAFileIsKnownByItsContents(t *testing.T) {
	for text, want := range map[string]Kind{
		"My jump\r\n\r\n# game = cs16\r\n":                       Tape,
		"\"msec\";\"pitch\";\"yaw\"\n":                           Tape,
		"\xff\xfe#\x00g\x00a\x00m\x00e\x00=\x00q\x003\x00":       Tape,
		"# game = q3\n[[job]]\ncommand = \"chain\"\n":            Jobs,
		"name = \"x\"\n[[ Block ]]\n":                            Course,
		`{"format_version": 1, "tape": "# game = cs16\n"}`:       Result,
		"// kz\nSV_Gravity \"700\"\n":                            Config,
		"version 1\nload_command sv_cheats 1\nframes\n":          Script,
		"{\n\"classname\" \"worldspawn\"\n}\n":                   entityList,
		"{\n\"classname\" \"x\"\n{\n( 0 0 0 ) ( 1 0 0 ) (0 1 0)": mapSource,
		"command,speed,error,result_file,format_version\n":       batchTable,
		"\x1e\x00\x00\x00\x7c":                                   GoldSrcMap,
		"IBSP\x2e\x00\x00\x00":                                   Quake3Map,
		"HLDEMO\x00\x00":                                         Demo,
		"# mine\nStrafes = 6\n":                                  Hands,
		"[[jb]]\nstrafes = 6\n":                                  {},
		"12|ASD|8|0.5|90|1|2|3|0|0|0\n":                          TextRecord,
		"caf\xe9\n# game = cs16\n":                               Tape,
		"PK\x03\x04":                                             archive,
		"sv_gravity = 700\n":                                     {},
		"Some notes about the game.\n":                           {},
		"\x00\x01\x02\x03\x04":                                   {},
		"":                                                       {},
	} {
		if got := OfData([]byte(text)); got != want {
			t.Errorf("%q is %q, want %q", text, got.name, want.name)
		}
	}
}

func TestOnlyAnErrorAboutAnotherKindIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"run.toml": "# game = cs16\n", "bare.map": `{"classname" "worldspawn"}`, "run.DM_68": "\x01\x00\x00\x00"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	own := errors.New("line 3 is wrong")
	err := Explain("run.toml", own, Course, GoldSrcMap)
	if want := `run.toml is a tape, not a course or a GoldSrc map: "optimize replay" and "optimize review" read it`; !errors.Is(err, fault.ErrBadInput) || err.Error() != want {
		t.Errorf("got %v", err)
	}
	for _, path := range []string{"run.toml", filepath.Join("no", "file"), "."} {
		if err := Explain(path, own, Tape); !errors.Is(err, own) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if err := Explain("run.toml", nil, Course); err != nil || Of("run.DM_68") != quake3Demo || Of("bare.map") != mapSource {
		t.Errorf("got %v, %q for a demo and %q for a source", err, Of("run.DM_68").name, Of("bare.map").name)
	}
}
