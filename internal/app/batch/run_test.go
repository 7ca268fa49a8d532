package batch

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/search"
)

const eightJobs = fog + "speed = { from = 290, to = 340, step = 10 }\n[[job]]\ncommand = 'chain'\nframes = 20\nspeed = [250, 260]\nprofile = 'tas'"

func expect(t *testing.T, f *File, options Options, done, skipped, failed int) error {
	t.Helper()
	tally, err := f.Run(t.Context(), options)
	if tally.Done != done || tally.Skipped != skipped || tally.Failed != failed || (err != nil) != (failed > 0) {
		t.Fatalf("got %+v and %v, want %d done, %d skipped, %d failed", tally, err, done, skipped, failed)
	}
	return err
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	return string(testkit.Must(os.ReadFile(filepath.Join(path...)))(t))
}

func resultsIn(t *testing.T, folder string) []string {
	return testkit.Must(filepath.Glob(filepath.Join(folder, "*.json")))(t)
}

func column(t *testing.T, folder, name string) (cells []string) {
	t.Helper()
	rows := testkit.Must(csv.NewReader(strings.NewReader(read(t, folder, tableName))).ReadAll())(t)
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func TestRunningAgainMendsOnlyWhatIsDamaged(t *testing.T) {
	f, o := testkit.Must(load(t, eightJobs))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 8, 0, 0)
	table, files := read(t, o.Folder, tableName), resultsIn(t, o.Folder)
	if got := strings.Join(column(t, o.Folder, "best_fog"), ","); got != "1,2,2,2,2,2,," {
		t.Errorf("best_fog is %s", got)
	}
	_ = expect(t, f, o, 0, 8, 0)

	whole := read(t, files[0])
	write(t, files[0], strings.Replace(whole, `"seed": 0`, `"seed": 1`, 1))
	write(t, files[1], read(t, files[1])[:500])
	write(t, files[2], "")
	write(t, files[3], read(t, files[7]))
	_ = os.Remove(files[4])
	write(t, files[5], strings.ReplaceAll(read(t, files[5]), "\n", "\r\n"))
	old, young := write(t, filepath.Join(o.Folder, ".hopsolve-1.tmp"), "{"), write(t, filepath.Join(o.Folder, ".hopsolve-2.tmp"), "{")
	_ = os.Chtimes(old, time.Time{}, time.Now().Add(-time.Hour))
	_ = expect(t, f, o, 5, 3, 0)
	if read(t, files[0]) != whole || read(t, o.Folder, tableName) != table {
		t.Error("the mended folder differs")
	}
	if left := testkit.Must(filepath.Glob(filepath.Join(o.Folder, "*.tmp")))(t); !slices.Equal(left, []string{young}) {
		t.Errorf("temporary files left: %v", left)
	}
}

func TestShardsShareAFolder(t *testing.T) {
	f, plain, shared := testkit.Must(load(t, eightJobs))(t), t.TempDir(), t.TempDir()
	_ = expect(t, f, Options{Folder: plain, Workers: 1}, 8, 0, 0)
	var group sync.WaitGroup
	// The last one overlaps with the others, as a task that Slurm has requeued may.
	for _, shard := range []Shard{{0, 3}, {1, 3}, {2, 3}, {0, 1}} {
		group.Go(func() {
			if tally, err := f.Run(t.Context(), Options{Folder: shared, Shard: shard}); err != nil || tally.Table != "" {
				t.Errorf("shard %v: %+v, %v", shard, tally, err)
			}
		})
	}
	group.Wait()
	_ = expect(t, f, Options{Folder: shared}, 0, 8, 0)
	if read(t, plain, tableName) != read(t, shared, tableName) {
		t.Error("the tables differ")
	}
}

func TestAFailureStopsNothingElse(t *testing.T) {
	f, o := testkit.Must(load(t, eightJobs))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 8, 0, 0)
	files := resultsIn(t, o.Folder)
	// One result cannot be written, as on a full disk, and one must not be.
	const newer = `{"format_version": 2, "command": 7}`
	write(t, files[1], newer)
	_ = errors.Join(os.Remove(files[0]), os.Mkdir(files[0], 0o755), os.Remove(files[2]))
	if err := expect(t, f, o, 1, 5, 2); errors.Is(err, search.ErrBadInput) || errors.Is(err, search.ErrNoPlan) {
		t.Errorf("%v has the wrong exit status", err)
	}
	if problems := column(t, o.Folder, "error"); !strings.Contains(problems[6], "cannot write") || !strings.Contains(problems[7], "format version 2") {
		t.Errorf("the errors are %q", problems)
	}
	if read(t, files[1]) != newer {
		t.Error("a newer result was replaced")
	}
}

func TestAnInterruptedRunGoesOn(t *testing.T) {
	f, o := testkit.Must(load(t, eightJobs))(t), Options{Folder: t.TempDir(), Workers: 1}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	tally, err := f.Run(ctx, Options{Folder: o.Folder, Workers: 1, Progress: func(tally Tally, _ error) {
		if tally.Done == 3 {
			interrupt()
		}
	}})
	if err == nil || tally.Failed > 0 || tally.Table != "" {
		t.Fatalf("got %+v and %v", tally, err)
	}
	_ = expect(t, f, o, 5, 3, 0)
}

func TestARepeatedJobIsDoneOnce(t *testing.T) {
	f, o := testkit.Must(load(t, fog+"speed = [310, 310.0, '310']\nworkers = [1, 2]"))(t), Options{Folder: t.TempDir(), Workers: 6}
	_ = expect(t, f, o, 1, 5, 0)
	if rows := len(column(t, o.Folder, "speed")); rows != 6 {
		t.Errorf("%d rows", rows)
	}
}

const (
	tapeHeader = "# game = cs16\n# origin = 0 0 100\nmsec,pitch,yaw,forward,side,up,jump,duck\n"
	idleFrame  = "10,0,0,0,0,0,0,0\n"
)

func TestAChangedInputIsANewJob(t *testing.T) {
	const tape = tapeHeader + idleFrame
	f, _ := Read(write(t, filepath.Join(t.TempDir(), "jobs.toml"), "[[job]]\ncommand = 'replay'\nfile = '=Tape.csv'"))
	path, o := filepath.Join(filepath.Dir(f.path), "=Tape.csv"), Options{Folder: t.TempDir()}
	write(t, path, tape)
	_ = expect(t, f, o, 1, 0, 0)
	write(t, path, tape+idleFrame)
	_ = expect(t, f, o, 1, 0, 0)
	if got := column(t, o.Folder, "frames")[0] + " " + column(t, o.Folder, "file")[0]; got != "2 '=Tape.csv" {
		t.Errorf("got %s", got)
	}
}

func TestCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"-12.5": "-12.5", "drop-bj": "drop-bj", "1 2 2": "1 2 2", "=1+1": "'=1+1", " @a": " '@a", "-1+a": "'-1+a", "-inf": "'-inf", "a;=b\t+c": "a;'=b\t'+c",
	} {
		if got := asText(cell); got != want || unguarded(got) != cell {
			t.Errorf("%q becomes %q, want %q, and is read as %q", cell, got, want, unguarded(got))
		}
	}
}

// The names and contents of results must stay valid, or an upgrade would redo a user's work.
func TestFolderOfVersion1(t *testing.T) {
	f, o := testkit.Must(Read("testdata/jobs-v1.toml"))(t), Options{Folder: t.TempDir()}
	if err := os.CopyFS(o.Folder, os.DirFS("testdata/folder-v1")); err != nil {
		t.Fatal(err)
	}
	_ = expect(t, f, o, 0, 5, 0)
	if read(t, o.Folder, tableName) != read(t, "testdata/folder-v1", tableName) {
		t.Error("the table differs")
	}
	var page bytes.Buffer
	if err := report.WriteHTML(&page, testkit.Must(ReadFolder(o.Folder, "best_speed"))(t)); err != nil || !strings.Contains(page.String(), "best_speed by ") {
		t.Errorf("the page has no plot of the sweep: %v", err)
	}
}

func TestEveryCommandsResultCanBeOpened(t *testing.T) {
	for _, q := range question.All() {
		path := write(t, filepath.Join(t.TempDir(), "result.json"), `{"format_version": 1, "command": "`+q.Name+`"}`)
		if _, err := question.Catalogue().ReadResult(path); err != nil && !strings.Contains(err.Error(), "incomplete") {
			t.Error(err)
		}
	}
}

func TestATableWithTheColumnsOfAnOlderReleaseIsReplaced(t *testing.T) {
	f, o := testkit.Must(load(t, "[[job]]\ncommand = 'chain'\nhops = 1\nspeed = 310\nprofile = 'tas'"))(t), Options{Folder: t.TempDir()}
	_ = expect(t, f, o, 1, 0, 0)
	table := read(t, o.Folder, tableName)
	if strings.Contains(table, ",gap,") || !strings.Contains(table, ",below_bound,") {
		t.Fatalf("the table is\n%s", table)
	}
	write(t, filepath.Join(o.Folder, tableName), strings.Replace(table, ",below_bound,", ",gap,", 1))
	if err := expect(t, f, o, 0, 1, 0); err != nil || read(t, o.Folder, tableName) != table {
		t.Errorf("got %v and\n%s", err, read(t, o.Folder, tableName))
	}
}

func TestAListOfEntitiesBesideAMapMakesANewJob(t *testing.T) {
	folder, o := t.TempDir(), Options{Folder: t.TempDir()}
	write(t, filepath.Join(folder, "a.bsp"), string(testkit.GoldSrcMap(testkit.Box(-99, -99, -16, 99, 99, 0))))
	f := testkit.Must(Read(write(t, filepath.Join(folder, "jobs.toml"), "[[job]]\ncommand = 'map'\nfile = 'a.bsp'")))(t)
	_ = expect(t, f, o, 1, 0, 0)
	write(t, filepath.Join(folder, "a.ent"), "{\n\"classname\" \"worldspawn\"\n}\n")
	_ = expect(t, f, o, 1, 0, 0)
	_ = expect(t, f, o, 0, 1, 0)
}
