package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func idleRun(t *testing.T, frames int) *plan.Trace {
	text := "# game = cs16\n# origin = 0 0 36.03125\nmsec,pitch,yaw,forward,side,up,jump,duck\n" + strings.Repeat("10,0,0,0,0,0,0,0\n", frames)
	return testkit.Must(testkit.Must(results.ParseTape(text))(t).Replay())(t)
}

func expectFiles(t *testing.T, want ...string) {
	t.Helper()
	if got := testkit.Must(filepath.Glob("*"))(t); !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestTheLatestBestReachesTheDiskAndSparesAnOlderTape(t *testing.T) {
	testkit.InFolder(t, testkit.Files{"run.csv": "older"})
	out := outputs{tape: "run.csv"}
	var d *draft
	// Time here is the bubble's own, so nothing waits.
	synctest.Test(t, func(t *testing.T) {
		d = startDraft(out, work{}, newProgress(""))
		defer d.stop()
		for _, frames := range []int{9, 5} {
			d.offer(search.Event{Best: idleRun(t, frames+1)})
			d.offer(search.Event{Best: idleRun(t, frames)})
			d.offer(search.Event{Try: idleRun(t, 1)})
			time.Sleep(2 * draftPeriod)
			synctest.Wait()
			if got := len(testkit.Must(results.ReadTape("run-try.csv"))(t).Inputs); got != frames {
				t.Errorf("the draft has %d frames, want %d", got, frames)
			}
		}
	})
	if older := testkit.Must(os.ReadFile("run.csv"))(t); string(older) != "older" {
		t.Errorf("the older tape is now %q", older)
	}
	if err := out.saveTapes(new(cobra.Command), &report.Header{Tape: report.Tape{Plan: idleRun(t, 4).Plan}}, d.file()); err != nil {
		t.Fatal(err)
	}
	expectFiles(t, "run.csv")
}

func TestAnInterruptedSearchReplacesNothing(t *testing.T) {
	testkit.InFolder(t, testkit.Files{"lj.csv": "older"})
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	root := newRoot()
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	root.SetArgs([]string{"jump", "lj", "--tape", "lj.csv", "--html", "lj.html"})
	if err := root.ExecuteContext(ctx); err != nil {
		t.Fatal(err)
	}
	expectFiles(t, "lj-try.csv", "lj.csv", "lj.html")
	if older := testkit.Must(os.ReadFile("lj.csv"))(t); string(older) != "older" {
		t.Errorf("the older tape is now %q", older)
	}
}

func TestNothingObservesASearchThatNobodyWatches(t *testing.T) {
	if observer(nil, startDraft(outputs{html: "page.html"}, work{}, nil)) != nil {
		t.Error("it has an observer")
	}
}
