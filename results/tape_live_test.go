package results_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// storedLiveTape was written in format version 2, and must open in every later program.
const storedLiveTape = "testdata/tape-v2.csv"

// liveTapeText names its map from the package's folder.
func liveTapeText(t *testing.T) string {
	return strings.Replace(string(testkit.Must(os.ReadFile(storedLiveTape))(t)), "maps/", "testdata/maps/", 1)
}

func TestStoredLiveTapeOpensWholeAndIsWrittenBack(t *testing.T) {
	p := testkit.Must(results.ReadTape(storedLiveTape))(t)
	want := server.Live{Blocks: server.StillBlocks, Health: 75, Gone: []int{60, 61}, Watch: 51}
	if !reflect.DeepEqual(*p.Live, want) || !p.Inputs[0].Use || p.Inputs[1].Use {
		t.Fatalf("got %+v and %+v", p.Live, p.Inputs)
	}
	if first := testkit.Must(p.Replay())(t).LiveStates[0]; first.Health != 75 || first.Events.Used.Model != 50 {
		t.Errorf("the first frame is %+v", first)
	}
	var written strings.Builder
	p.Map.Path = "maps/live_lab.bsp"
	if err := results.WriteTape(&written, p); err != nil || withoutDigest(written.String()) != inCurrentVersion(string(testkit.Must(os.ReadFile(storedLiveTape))(t))) {
		t.Errorf("%v:\n%s", err, written.String())
	}
}

func TestBadLiveHeadersAreRefusedByLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"= live", "= alive", `line 4: unknown kind of entities "alive": did you mean "live"`},
		{"# entities = live\n", "", `line 4: blocks is for a live world: add "# entities = live"`},
		{"= still", "= stil", `line 5: unknown kind of blocks`},
		{"*61", "*610", "line 6: gone: no entity of the map has the model *610"},
		{"*61", "glass", `line 6: gone needs the brush model of an entity, such as *7, not "glass"`},
		{"= 75", "= 0", "line 7: health must be at least 1"},
		{"# health =", "# health", `write "# health = 75"`},
		{"*51", "*51 *52", "line 8: watch takes one model"},
		{"duck,use", "duck,uses", `did you mean "use"`},
		{"0,0,1\n", "0,0,2\n", "line 12: use must be from 0 to 1"},
	} {
		_, err := results.ParseTape(strings.Replace(liveTapeText(t), c.old, c.new, 1))
		if !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q: %v", c.new, c.old, err)
		}
	}
}

func TestWhatVersionOneSkippedIsStillSkipped(t *testing.T) {
	text := string(testkit.Must(os.ReadFile(storedTape))(t))
	header, frames, _ := strings.Cut(text, "duck\n")
	noted := "# blocks 3\n# fail 2\n" + header + "duck,use\n" + strings.ReplaceAll(frames, "\n", ",practice\n") + "# health = fine\n# server = mine\n"
	if got, want := testkit.Must(results.ParseTape(noted))(t), testkit.Must(results.ParseTape(text))(t); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
