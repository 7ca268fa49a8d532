package console

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// log notes the values given to the variable v, and what was skipped.
type log struct{ values, skipped string }

func (l *log) Command(c Command) {
	if c.Name == "v" {
		l.values += strings.Join(c.Args, "+")
	}
}

func (l *log) Warn(at Place, why string) { l.skipped += fmt.Sprintf("%v: %s\n", at, why) }

func TestCommandsRunInTheGamesOrder(t *testing.T) {
	type files = testkit.Files
	for name, c := range map[string]struct {
		game            plan.Game
		first           string
		files           files
		values, skipped string
	}{
		"syntax":      {plan.CS16, "a.cfg", files{"a.cfg": "say \"// ;v 0\"; V 1;v\"2\" // v 0\namx_cvar v 3\n/* \nv 4"}, "1234", ""},
		"comment":     {plan.CS16, "a.cfg", files{"a.cfg": "v 1 // x; exec b.cfg", "b.cfg": "v 2"}, "12", `"exec b.cfg" is run`},
		"line of one": {plan.CS16, "a.cfg", files{"a.cfg": "// x; exec b.cfg", "b.cfg": "v 2"}, "", "it is skipped"},
		"in place":    {plan.CS16, "a.cfg", files{"a.cfg": "v 1; exec b.cfg; v 3\nEXEC \"b.cfg\"", "b.cfg": "v 2"}, "1232", ""},
		"any case":    {plan.CS16, "a.cfg", files{"a.cfg": "exec Sub/B.CFG", "sub/b.cfg": "v 1"}, "1", ""},
		"itself":      {plan.CS16, "a.cfg", files{"a.cfg": "v 1\nexec ./a.cfg\nv 2"}, "12", `a.cfg: line 2: "./a.cfg" is already running`},
		"loop":        {plan.CS16, "a.cfg", files{"a.cfg": "exec b.cfg; v 2", "b.cfg": "exec a.cfg; v 1"}, "12", `b.cfg: line 1: "a.cfg" is already running`},
		"missing":     {plan.CS16, "a.cfg", files{"a.cfg": "exec b.cfg; v 1"}, "1", `exec "b.cfg" is skipped, with any setting in it: the file is missing`},
		"folder":      {plan.CS16, "a.cfg", files{"a.cfg": "exec b.cfg", "b.cfg/c": ""}, "", "missing"},
		"binary":      {plan.CS16, "a.cfg", files{"a.cfg": "exec b.cfg; v 1", "b.cfg": "PK\x03\x04\x00"}, "1", "is an archive"},
		"empty":       {plan.CS16, "a.cfg", files{"a.cfg": "\n"}, "", "is empty"},
		"outside":     {plan.CS16, "s/a.cfg", files{"s/a.cfg": "exec ../b.cfg", "b.cfg": "v 1"}, "", "leaves its folder"},
		"backslash":   {plan.CS16, "a.cfg", files{"a.cfg": `exec s\b.cfg`, "s/b.cfg": "v 1"}, "", "refuses a path"},
		"no ending":   {plan.CS16, "a.cfg", files{"a.cfg": "exec b", "b.cfg": "v 1"}, "", "ends in .cfg"},
		"from root":   {plan.CS16, "a.cfg", files{"a.cfg": "exec s/b.cfg", "s/b.cfg": "exec c.cfg; exec d.cfg", "c.cfg": "v 1", "s/c.cfg": "v 0", "s/d.cfg": "v 2"}, "12", ""},
		"game's":      {plan.CS16, "cstrike/s/a.cfg", files{"cstrike/s/a.cfg": "exec b.cfg", "cstrike/b.cfg": "v 1", "cstrike/s/b.cfg": "v 0"}, "1", ""},
		"plugin's":    {plan.CS16, "x/addons/amx/a.cfg", files{"x/addons/amx/a.cfg": "exec addons/kz/b.cfg", "x/addons/kz/b.cfg": "v 1"}, "1", ""},
		"no parent":   {plan.CS16, "s/a.cfg", files{"s/a.cfg": "exec b.cfg", "b.cfg": "v 1"}, "", "missing"},
		"alias":       {plan.CS16, "a.cfg", files{"a.cfg": "alias x \"v 1; x\"\nalias y \"v 0\"\nx"}, "1", `line 3: "x" is already running`},
		"q3 exec":     {plan.Q3, "defrag/a.cfg", files{"defrag/a.cfg": `exec s\b; execq c`, "defrag/s/b.cfg": "seta v 1", "baseq3/c.cfg": "v 2"}, "12", ""},
		"q3 vstr":     {plan.Q3, "a.cfg", files{"a.cfg": "set d1 \"set v 1; set nextmap vstr d2\"\nset d2 \"set v 0\"\nvstr d1"}, "1", ""},
		"q3 comment":  {plan.Q3, "a.cfg", files{"a.cfg": "//*** x\nv 1\n/* v 0\nv 0 */ v 2\nexec b"}, "12", "line 5"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.InFolder(t, c.files)
			var got log
			testkit.Must(Run(filepath.FromSlash(c.first), c.game, &got))(t)
			if got.values != c.values || !strings.Contains(got.skipped, c.skipped) || c.skipped == "" && got.skipped != "" {
				t.Errorf("got %+v, want the values %q and %q", got, c.values, c.skipped)
			}
		})
	}
}

func TestEachFileIsListedOnce(t *testing.T) {
	testkit.InFolder(t, testkit.Files{"a.cfg": "exec b.cfg; exec b.cfg; exec c.cfg", "b.cfg": "exec a.cfg"})
	if got := fmt.Sprint(testkit.Must(Run("a.cfg", plan.CS16, new(log)))(t)); got != "[a.cfg b.cfg]" {
		t.Error(got)
	}
}

func TestAConfigThatMultipliesIsRefused(t *testing.T) {
	files := testkit.Files{"long.cfg": strings.Repeat("exec filler.cfg\n", 20), "filler.cfg": strings.Repeat("/", 1<<20)}
	for i := range 40 {
		files[fmt.Sprintf("%d.cfg", i)] = fmt.Sprintf("exec %d.cfg; exec %[1]d.cfg", i+1)
	}
	testkit.InFolder(t, files)
	for first, want := range map[string]string{"0.cfg": "limit of 1000", "long.cfg": "limit of 16 MiB"} {
		if _, err := Run(first, plan.CS16, new(log)); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", first, err)
		}
	}
}
