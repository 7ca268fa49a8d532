package results_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// These were written in tape format 3 and course format 2, and must open in every later program.
const storedShapesTape, storedShapesCourse = "testdata/tape-v3.csv", "testdata/course-v2.toml"

func TestStoredTapeWithShapesOpensWholeAndIsWrittenBack(t *testing.T) {
	p := testkit.Must(results.ReadTape(storedShapesTape))(t)
	var written strings.Builder
	if err := results.WriteTape(&written, p); err != nil || written.String() != inCurrentVersion(string(testkit.Must(os.ReadFile(storedShapesTape))(t))) {
		t.Errorf("%v, with\n%s", err, written.String())
	}
	if end := testkit.Must(p.Replay())(t).End(); !end.Climbing || end.Origin.Z < 40 {
		t.Errorf("the player does not climb: %+v", end)
	}
}

func TestStoredCourseWithShapesOpensWhole(t *testing.T) {
	blocks := testkit.Must(results.ReadCourse(storedShapesCourse))(t).Blocks
	if len(blocks) != 8 || blocks[2].Kind != search.LadderBlock || blocks[3].Kind != search.SlopeBlock || blocks[3].Rises != "+y" {
		t.Errorf("got %+v", blocks)
	}
}

func TestBadShapesNameTheCauseAndTheLine(t *testing.T) {
	const block = "[[block]]\nmin = [0, 0, 0]\nmax = [9, 9, 9]\n"
	for text, want := range map[string]string{
		block + `kind = "slope"`:                                       "line 1: a slope needs the side",
		block + `rises = "+x"`:                                         `line 1: only a block of kind "slope" rises`,
		block + "kind = \"slope\"\nrises = \"up\"":                     `line 5: unknown direction "up"`,
		"[[block]]\nkind = 'ladder'\nmin = [0, 0, 0]\nmax = [0, 9, 9]": "line 1: a slope or a ladder must be at least 1 unit",
	} {
		if _, err := results.ParseCourse(text); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	tape, path := string(testkit.Must(os.ReadFile(storedShapesTape))(t)), filepath.Join(t.TempDir(), "tape.csv")
	for change, want := range map[[2]string]string{
		{" -x\n", "\n"}:                "line 4: unknown direction at the end of a slope",
		{"10,-45", "#DIV/0!,-45"}:      `line 10: msec must be a finite number, not "#DIV/0!"`,
		{"20 16 400", "20 16"}:         "line 3: ladder needs 6 numbers",
		{"entities = live", "map = a"}: "line 3: a ladder is for a cs16 tape without a map",
	} {
		if err := os.WriteFile(path, []byte(strings.Replace(tape, change[0], change[1], 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := results.ReadTape(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", change, err, want)
		}
	}
}
