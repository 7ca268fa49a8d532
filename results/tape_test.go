package results_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// storedTape was written in format version 1, and must open in every later program.
const storedTape = "testdata/tape-v1.csv"

func readTapeText(t *testing.T, text string) (*plan.Plan, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tape.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return results.ReadTape(path)
}

func TestStoredTapeOpensWhole(t *testing.T) {
	want := &plan.Plan{
		Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0)},
		Start:  plan.Start{Origin: physics.Vec3{Z: 36.03125}, Velocity: physics.Vec3{X: 250}, Stamina: 655.5},
		Inputs: []physics.Input{{Msec: 10, Jump: true}, {Msec: 10, Pitch: 65536 - 2048, Yaw: 188, Forward: 176, Side: -176, Duck: true}},
	}
	want.Settings.CS16.AirAccelerate = 12.5
	if got := testkit.Must(results.ReadTape(storedTape))(t); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTapesAsPeopleSaveThem(t *testing.T) {
	text, want := string(testkit.Must(os.ReadFile(storedTape))(t)), testkit.Must(results.ReadTape(storedTape))(t)
	header, frames, _ := strings.Cut(text, "msec")
	frames = "msec" + frames
	for name, variant := range map[string]string{
		"byte-order mark": "\ufeff" + text,
		"UTF-16":          testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))(t),
		"CR LF":           strings.ReplaceAll(text, "\n", "\r\n"),
		"upper case":      strings.ToUpper(text),
		"stray spaces":    strings.NewReplacer(",", " , ", "\n", " \n ").Replace(text),
		"empty rows":      strings.ReplaceAll(text, "\n", "\n,,,,,,,\n\n"),
		"title":           "My best hop, 2026\n\n" + text,
		"tabs":            header + strings.ReplaceAll(frames, ",", "\t"),
		"decimal commas":  strings.NewReplacer(",", ";", ".", ",").Replace(text),
		"three decimals":  strings.NewReplacer("-11.25", "-11,250", "176,-176", "176,000;-176", ",", ";").Replace(text),
		"tabs and commas": header + strings.NewReplacer(",", "\t", "-11.25", "-11,250").Replace(frames),
		"quoted cells":    header + regexp.MustCompile(`[^,\n]+`).ReplaceAllString(frames, `"$0"`),
		"padded header":   strings.ReplaceAll(header, "\n", ",,,,,,,\n") + frames,
		"quoted header":   regexp.MustCompile(`(?m)^#.*`).ReplaceAllString(text, `"$0";;;`),
		"columns moved":   header + regexp.MustCompile(`(?m)^([^,]+),(.*)$`).ReplaceAllString(frames, "$2,$1"),
		"notes column":    header + strings.ReplaceAll(frames, "\n", ",note\n"),
		"pasted origin":   strings.Replace(text, "0 0 36.03125", "(0.0, 0.0, 36.03125)", 1),
	} {
		if got, err := readTapeText(t, variant); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestBadTapesAreRefusedByName(t *testing.T) {
	text := string(testkit.Must(os.ReadFile(storedTape))(t))
	for _, c := range []struct{ old, new, want string }{
		{"# game = cs16\n", "", "does not name the game"},
		{"# origin", "# orign", `line 4: unknown header key "orign": did you mean "origin"`},
		{"# origin", "origin", "line 4: a header line starts with #"},
		{"0 0 36.03125", "0 36.03125", "origin needs 3 numbers"},
		{"250 0 0", "nan 0 0", "velocity must be a finite number"},
		{"-64 8192", "64 8192", "min z (64) is above max z (0)"},
		{"655.5", "1,315", "1,315 is ambiguous"},
		{"version 1", "version 6", "newer than this program"},
		{"forward", "forwrd", `did you mean "forward"`},
		{"1.03271484", "1,03271484", "line 10: 9 cells under 8 columns"},
		{"176,-176,0,0,1", "176", "side is missing"},
		{"10,0,0", "0,0,0", "line 9: msec must be from 1 to 255"},
		{"-176", "-176.5", "side must be a whole number"},
		{",1,0\n", ",1,0\n# sv_gravity = 1\n", "belongs above the row of column names"},
		{"# fuser2", "# sv_gravity 700\n# fuser2", `line 6: this looks like a header line: write "# sv_gravity = 700"`},
		{"# fuser2", "# sv gravity = 700\n# fuser2", `write "# sv_gravity = 700"`},
		{"# velocity =", "# velocity:", `write "# velocity = 250 0 0"`},
		{"# fuser2", "# sv_airaccelerate = 1\n# fuser2", "already has another value"},
	} {
		_, err := readTapeText(t, strings.Replace(text, c.old, c.new, 1))
		if !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q: %v", c.new, c.old, err)
		}
	}
}

// A tape that is accepted replays without a panic, and survives being written.
func FuzzParseTape(f *testing.F) {
	text := string(testkit.Must(os.ReadFile(storedTape))(f))
	f.Add(text)
	f.Add(strings.NewReplacer(",", ";", ".", ",").Replace(text))
	f.Add("# game = q3\n# box = -9 -9 -9 9 9 0\n# origin = 0 0 25\nmsec,pitch,yaw,forward,side,up\n8,0,90,127,0,127\n")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := results.ParseTape(text)
		if err != nil {
			return
		}
		_, _ = first.Replay()
		var written strings.Builder
		if err := results.WriteTape(&written, first); err != nil {
			t.Fatal(err)
		}
		if second, err := results.ParseTape(written.String()); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
