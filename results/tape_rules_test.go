package results_test

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// storedRulesTape was written in format version 5, and must open in every later program.
const storedRulesTape = "testdata/tape-v5.csv"

// inCurrentVersion returns a tape's text as it is written today.
func inCurrentVersion(text string) string {
	return regexp.MustCompile(`format version \d`).ReplaceAllString(text, "format version 5")
}

// withoutDigest takes out the comment that stored tapes lack.
func withoutDigest(text string) string {
	return regexp.MustCompile(`# made on the map with SHA-256 \w{64}\n`).ReplaceAllString(text, "")
}

func TestStoredTapeWithRulesOpensWholeAndIsWrittenBack(t *testing.T) {
	p := testkit.Must(results.ReadTape(storedRulesTape))(t)
	if p.Live.Server != server.Kreedz || !p.Live.TimerRuns || len(p.Map.CS16.Features) != 1 {
		t.Errorf("got %+v, on a map with %d features", p.Live, len(p.Map.CS16.Features))
	}
	want := []plan.Failure{{Frame: 0, Cause: plan.AvoidedPlace}, {Frame: 1, Cause: plan.FailBlock}, {Frame: 2, Cause: plan.SentBack}}
	same := func(a, b plan.Failure) bool { return a.Frame == b.Frame && a.Cause == b.Cause }
	if got := testkit.Must(p.Replay())(t).Failures(); !slices.EqualFunc(got, want, same) {
		t.Errorf("it fails with %v", got)
	}
	// The writer spells out what the server means.
	p.Map.Path, p.Live.Blocks, p.Live.Gone = "maps/live_lab.bsp", "", nil
	var written strings.Builder
	if err := results.WriteTape(&written, p); err != nil || withoutDigest(written.String()) != inCurrentVersion(string(testkit.Must(os.ReadFile(storedRulesTape))(t))) {
		t.Errorf("%v:\n%s", err, written.String())
	}
}

func TestBadRulesAreRefusedByLine(t *testing.T) {
	text := strings.Replace(string(testkit.Must(os.ReadFile(storedRulesTape))(t)), "maps/", "testdata/maps/", 1)
	for _, c := range []struct{ old, new, want string }{
		{"= kreedz", "= kreeds", `line 5: unknown server "kreeds": did you mean "kreedz"`},
		{"# entities = live\n", "", `line 4: server is for a live world`},
		{"= running", "= 1", "line 6: unknown state of the timer"},
		{"bhop = -64", "bhop = -65", "line 10: bhop marks a box"},
		{"fail = 0 ", "fail = ", "line 11: fail"},
		{"block_time = 0.01", "block_time = -1", "line 13: block_time must be from 0"},
		{"# block_time =", "# block_time", `write "# block_time = 0.01"`},
		{"# ent = ", "# ent = ?", "line 16: ent needs the text of a .ent file"},
	} {
		_, err := results.ParseTape(strings.Replace(text, c.old, c.new, 1))
		if !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q: %v", c.new, c.old, err)
		}
	}
}
