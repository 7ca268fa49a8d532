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
	err := run(&out, "", "", filepath.Join(folder, "tasks.tsv"), nil)
	if !regexp.MustCompile(`floor +finished +\d\d +90 .*\nfloor +slower .*\nfloor +not found `).MatchString(out.String()) || err == nil || err.Error() != "2 of 3 tasks fall short" {
		t.Errorf("got %v, with\n%s", err, out.String())
	}
}
