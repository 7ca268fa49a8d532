package batch

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
)

func TestAListThatMayBeOneValueGetsAWarning(t *testing.T) {
	read := func(command, line string) *File {
		return testkit.Must(Read(write(t, filepath.Join(t.TempDir(), "jobs.toml"), "[[job]]\n"+line+"\ncommand = "+command)))(t)
	}
	const gap, review, route = "'gap'\nwidth = 200", "'review'\nfile = 'a.dem'", "'route'\nfile = 'a.bsp'"
	for _, c := range []struct{ command, line, meant string }{
		{"'scroll'", "gaps = [2, 2, 3]", `gaps = "2,2,3"`},
		{"['scroll', 'chain']", "Gaps = ['2', '3']", `gaps = "2,3"`},
		{"'chain'", "odds = [0.5, 0.5]", `odds = "0.5,0.5"`},
		{"'chain'", "fogs = [1, 2, 2]", `fogs = "1,2,2"`},
		{"'chain'", "moves = ['bhop', 'standup']", `moves = "bhop,standup"`},
		{gap, "technique = ['lj', 'cj']", `technique = "lj,cj"`},
		{review, "jumps = [3, 7]", `jumps = "3,7"`},
		{route, "from = [0, -8, 36]", `from = "0,-8,36"`},
		{route, "via = [0, 0, 36]", `via = "0,0,36"`},
		{route, "avoid = ['0,0,36', '9 0 36']", `avoid = [["0,0,36", "9 0 36"]]`},
		{"'scroll'", "gaps = [2]", ""},
		{"'scroll'", "gaps = ['2', '2,3']", ""},
		{"'scroll'", "gaps = { from = 2, to = 4, step = 1 }", ""},
		{"'chain'", "hops = [3, 5]", ""},
		{"'jump'", "technique = ['lj', 'cj']", ""},
		{route, "to = ['0,0,36', '9,0,36']", ""},
	} {
		f := read(c.command, c.line)
		if c.meant == "" {
			if f.Warnings() != nil {
				t.Errorf("%s: %q", c.line, f.Warnings())
			}
			continue
		}
		if len(f.Warnings()) != 1 || !strings.Contains(f.Warnings()[0], "line 2: ") || !strings.Contains(f.Warnings()[0], "write "+c.meant) {
			t.Errorf("%s: %q, want %s", c.line, f.Warnings(), c.meant)
			continue
		}
		// Both spellings that the warning offers do as it says.
		if one := read(c.command, c.meant); one.Warnings() != nil || one.tables[0].jobs != 1 {
			t.Errorf("%s is %q, with %q", c.meant, one.listed(), one.Warnings())
		}
		if _, line, ok := strings.Cut(f.Warnings()[0], "warning, "); ok {
			if same := read(c.command, line); same.Warnings() != nil || strings.Join(same.listed(), "\n") != strings.Join(f.listed(), "\n") {
				t.Errorf("%s is %q, with %q", line, same.listed(), same.Warnings())
			}
		}
	}
}
