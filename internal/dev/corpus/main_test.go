//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEachTaskIsRunAndJudged(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"floor.toml": "start = [0, 0, 0]\n[[block]]\nmin = [-64, -64, -16]\nmax = [200, 64, 0]\n",
		"tasks.tsv":  "file\trules\tto\treleased\nfloor.toml\tsurf\t100,0,36\t90\nfloor.toml\tstock\t100,0,36\t5\nfloor.toml\tstock\t900,0,36\t\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	tas := []string{"--profile", "tas", "--quick"}
	e := experiment{table: filepath.Join(folder, "tasks.tsv"), maps: allMaps, seeds: 2, jobs: 2, cache: t.TempDir(), new: side{flags: tas}}
	e.old.flags = append([]string{"--moves", "bhop"}, tas...)
	err := e.run(&out)
	rows := `floor +tuning +90 +2/2 +\d\d .*\n *floor +tuning +5 +2/2 .*\n *floor +held-out +0 +0/2 (?s:.*)\ntuning, 2 maps: frames [-+]`
	if !regexp.MustCompile(rows).MatchString(out.String()) || err == nil || err.Error() != "1 of 3 tasks fall short, the first floor" {
		t.Errorf("got %v, with\n%s", err, out.String())
	}
}

func TestTheChangeIsPairedBySeedAndAveragedByMap(t *testing.T) {
	took := func(frames int, seconds float64) run { return run{Reached: true, Frames: frames, CPUSeconds: seconds} }
	rows := []row{
		{task{set: tuningMaps}, []run{took(100, 2), {}}, []run{took(90, 1), took(500, 9)}},
		{task{set: tuningMaps}, []run{took(1000, 8), took(2000, 4)}, []run{took(1000, 4), took(2000, 2)}},
		{task{set: heldOutMaps}, []run{took(100, 1)}, []run{took(300, 1)}},
	}
	var out strings.Builder
	reportChange(&out, tuningMaps, rows)
	if want := "tuning, 2 maps: frames -5.13% (95%: -51.42 to +85.28), CPU ×0.50 (0.50 to 0.50)\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
