package batch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/fault"
)

func TestOnlyABatchsTableIsReplaced(t *testing.T) {
	f, o := testkit.Must(load(t, fog+"speed = [290, 310]"))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 2, 0, 0)
	path, table := filepath.Join(o.Folder, tableName), read(t, o.Folder, tableName)
	lines := strings.SplitAfter(table, "\n")
	for text, why := range map[string]string{
		"": "", table[:len(table)-20]: "", lines[0] + lines[2] + lines[1]: "", table + ",,,,,,\n": "",
		"\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(table): "",

		"name,score\nme,3\n":                       `no column "command"`,
		"PK\x03\x04\x00\x00":                       "binary",
		table + ",,,275.5,,,\n":                    "line 4 is no job's",
		table + "my note":                          "line 4",
		strings.ReplaceAll(table, "\n", ",mine\n"): `column "mine" was added`,
		strings.NewReplacer("command,", "command,seen,", "fog,290", "fog,,290", "fog,310", "fog,yes,310").Replace(table): `column "seen" was added`,
		strings.ReplaceAll(table, ".json,1", ".json,2"):                                                                  "upgrade",
	} {
		write(t, path, text)
		tally, err := f.Run(t.Context(), o)
		if why == "" && (err != nil || read(t, path) != table) {
			t.Errorf("%q was not replaced: %v", text, err)
		}
		if why != "" && (!errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), why) || tally.Skipped > 0 || read(t, path) != text) {
			t.Errorf("%q gives %v, want %s", text, err, why)
		}
	}
}

func TestATableIsStillABatchsWithoutItsResults(t *testing.T) {
	f, o := testkit.Must(load(t, fog+"speed = 290"))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 1, 0, 0)
	_ = os.Remove(resultsIn(t, o.Folder)[0])
	_ = expect(t, testkit.Must(load(t, fog+"speed = 300\nfuser2 = 0"))(t), o, 1, 0, 0)
}

func TestATableThatAppearsDuringARunIsKept(t *testing.T) {
	f, o := testkit.Must(load(t, fog+"speed = 290"))(t), Options{Folder: t.TempDir()}
	path := filepath.Join(o.Folder, tableName)
	o.Progress = func(Tally, error) { write(t, path, "my,own\n") }
	if tally, err := f.Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "results are saved") || tally.Table != "" || read(t, path) != "my,own\n" {
		t.Errorf("got %+v and %v", tally, err)
	}
	// A shard writes no table, so this one is not in its way.
	o.Shard = Shard{0, 1}
	_ = expect(t, f, o, 0, 1, 0)
}

func TestAnEditedTableIsKeptBesideTheNewOne(t *testing.T) {
	f, o := testkit.Must(load(t, fog+"speed = 290"))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 1, 0, 0)
	path, table := filepath.Join(o.Folder, tableName), read(t, o.Folder, tableName)
	for _, c := range []struct{ text, kept string }{
		{table, ""},
		{strings.ReplaceAll(table, ",", ";"), ""},
		{strings.Replace(table, "fog,290,", "fog,290 (mine),", 1), "results-edited.csv"},
		{strings.Replace(table, ",,fog_", ",a note,fog_", 1), "results-edited2.csv"},
	} {
		write(t, path, c.text)
		kept := testkit.Must(f.Run(t.Context(), o))(t).EditedTable
		if (kept == "") != (c.kept == "") || kept != "" && read(t, o.Folder, c.kept) != c.text || read(t, path) != table {
			t.Errorf("%q is kept as %q, want %q", c.text, kept, c.kept)
		}
	}
}
