package batch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

func pageOf(t *testing.T, sweeps *report.Sweeps) string {
	var page strings.Builder
	if err := report.WriteHTML(&page, sweeps); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// drawing returns options that keep what a run draws.
func drawing(t *testing.T, drawn **report.Sweeps) Options {
	return Options{Folder: t.TempDir(), Draw: func(sweeps *report.Sweeps) error { *drawn = sweeps; return nil }}
}

func TestThePageIsTheTableAfterAnInputIsChangedBack(t *testing.T) {
	f := testkit.Must(Read(write(t, filepath.Join(t.TempDir(), "jobs.toml"), "[[job]]\ncommand = 'replay'\nfile = 'tape.csv'")))(t)
	var drawn *report.Sweeps
	o := drawing(t, &drawn)
	for run, frames := range []int{1, 2, 1} {
		write(t, filepath.Join(filepath.Dir(f.path), "tape.csv"), tapeHeader+strings.Repeat(idleFrame, frames))
		_ = expect(t, f, o, 1-run/2, run/2, 0)
	}
	shown := testkit.Must(ReadFolder(o.Folder, ""))(t)
	if len(shown.Jobs) != 1 || shown.Jobs[0].Figures.Get("frames") != "1" || shown.Others != 1 || shown.Warnings != nil {
		t.Errorf("the folder shows %+v", shown)
	}
	if pageOf(t, drawn) != pageOf(t, shown) {
		t.Error("the run draws another page than the folder shows")
	}

	_ = os.Remove(filepath.Join(o.Folder, tableName))
	o.Shard = Shard{0, 1}
	_ = expect(t, f, o, 0, 1, 0)
	if pageOf(t, drawn) != pageOf(t, shown) {
		t.Error("a shard draws another page")
	}
	warnings := testkit.Must(ReadFolder(o.Folder, ""))(t).Warnings
	if !slices.EqualFunc(warnings, []string{"several versions", "there is no results.csv"}, strings.Contains) {
		t.Errorf("without a table the warnings are %q", warnings)
	}
}

func TestATableThatWasSavedAgain(t *testing.T) {
	f, o := testkit.Must(load(t, fog+"speed = [290, 310]"))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 2, 0, 0)
	path, table := filepath.Join(o.Folder, tableName), read(t, o.Folder, tableName)
	for text, warnings := range map[string]int{"\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(table): 0, "my,own\n": 1, "": 1} {
		write(t, path, text)
		if shown := testkit.Must(ReadFolder(o.Folder, ""))(t); len(shown.Jobs) != 2 || len(shown.Warnings) != warnings {
			t.Errorf("%q shows %d jobs and %q", text, len(shown.Jobs), shown.Warnings)
		}
	}
	write(t, path, strings.ReplaceAll(table, ".json,1", ".json,2"))
	if _, err := ReadFolder(o.Folder, ""); !errors.Is(err, report.ErrNewerFormat) {
		t.Errorf("a newer table gives %v", err)
	}
}

func TestJobsWithoutAResultAreOnThePage(t *testing.T) {
	f := testkit.Must(load(t, fog+"speed = [290, 300, 310, 320]\nfuser2 = 0"))(t)
	var drawn *report.Sweeps
	o := drawing(t, &drawn)
	o.Shard = Shard{0, 2}
	_ = expect(t, f, o, 2, 0, 0)
	if len(drawn.Jobs) != 2 || len(drawn.Missing) != 2 || !strings.Contains(pageOf(t, drawn), "no result for 2 of 4 jobs") {
		t.Errorf("one shard of two draws %+v", drawn)
	}
	o.Shard = Shard{}
	_ = expect(t, f, o, 2, 2, 0)

	files := resultsIn(t, o.Folder)
	_ = errors.Join(os.Remove(files[0]), os.Mkdir(files[0], 0o755))
	_ = expect(t, f, o, 0, 3, 1)
	page := pageOf(t, drawn)
	if !strings.Contains(page, "<td>fog fuser2=0 speed=290</td><td>cannot write") || page != pageOf(t, testkit.Must(ReadFolder(o.Folder, ""))(t)) {
		t.Errorf("the failure is not on both pages: %+v", drawn.Failed)
	}

	_ = os.Remove(files[1])
	write(t, files[2], "{")
	page = pageOf(t, testkit.Must(ReadFolder(o.Folder, ""))(t))
	for _, want := range []string{"no result for 3 of 4 jobs", filepath.Base(files[1]) + " is not in the folder", filepath.Base(files[2]) + ": it is damaged"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestANewerResultIsLeftOut(t *testing.T) {
	f, o := testkit.Must(load(t, fog+"speed = [290, 310]"))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 2, 0, 0)
	const newer = `{"format_version": 2, "command": 7}`
	files := resultsIn(t, o.Folder)
	write(t, files[0], newer)
	namesIt := func(warning string) bool {
		return strings.Contains(warning, files[0]) && strings.Contains(warning, "upgrade")
	}
	for _, missing := range []int{1, 0} {
		if shown := testkit.Must(ReadFolder(o.Folder, ""))(t); len(shown.Jobs) != 1 || len(shown.Missing) != missing || !slices.ContainsFunc(shown.Warnings, namesIt) {
			t.Errorf("the folder shows %+v", shown)
		}
		_ = os.Remove(filepath.Join(o.Folder, tableName))
	}
	write(t, files[1], newer)
	if _, err := ReadFolder(o.Folder, ""); !errors.Is(err, report.ErrNewerFormat) {
		t.Errorf("nothing but newer results gives %v", err)
	}
}

func FuzzParseTable(f *testing.F) {
	f.Add("command,speed,error,result_file,format_version\nfog,310,,fog_0123456789abcdef.json,1\nfog,'-1,no plan,,1\n")
	f.Add("format_version;result_file;error;command\n2;;;\n")
	f.Add("command\terror\n\"")
	f.Fuzz(func(t *testing.T, text string) {
		_ = oldTable{folder: "testdata/folder-v1"}.findAdditions(text)
		rows, _ := parseTable(text)
		for _, r := range rows {
			if r.file == "" && r.Reason == "" {
				t.Fatalf("%+v has neither a result nor a reason", r)
			}
		}
	})
}
