package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
)

// savedFigures returns an answer's row as a later run reads it.
func savedFigures(t *testing.T, answer Answer) Cells {
	folder := t.TempDir()
	saved := testkit.Must(SaveJob(folder, "a.json", nil, answer))(t)
	read := testkit.Must(ReadJob(filepath.Join(folder, "a.json")))(t)
	if !slices.Equal(saved.Figures, read.Figures) {
		t.Errorf("saved %v, and read %v", saved.Figures, read.Figures)
	}
	return read.Figures
}

func TestEveryColumnIsDocumented(t *testing.T) {
	page := string(testkit.Must(os.ReadFile("../../../docs/columns.md"))(t))
	for name, data := range samples(t) {
		seen := map[string]bool{}
		for _, cell := range savedFigures(t, testkit.Must(TestCatalogue.parse(data))(t)) {
			column := cell.Name
			if seen[column] {
				t.Errorf("%s has two figures called %s", name, column)
			}
			seen[column] = true
			if first, rest, ok := strings.Cut(column, "."); ok && slices.Contains(objectives.Techniques(), objectives.Technique(first)) {
				column = "TECHNIQUE." + rest
			}
			if !strings.Contains(page, "`"+column+"`") {
				t.Errorf("docs/columns.md lacks %s, of %s", column, name)
			}
		}
	}
}

func TestEachFigureHasOneColumnUnderATrueName(t *testing.T) {
	jump := testkit.Must(TestCatalogue.parse(samples(t)["jump"]))(t).(*Jump)
	route := testkit.Must(TestCatalogue.parse(samples(t)["route"]))(t).(*Route)
	expect := func(answer Answer, want string, absent ...string) {
		t.Helper()
		got := savedFigures(t, answer)
		if !strings.Contains(got.String(), want) || slices.ContainsFunc(got, func(cell Cell) bool { return slices.Contains(absent, cell.Name) }) {
			t.Errorf("%s\nshould have %s, and none of %v", got, want, absent)
		}
	}
	jump.Technique, jump.FOG, jump.Gap = objectives.LongJump, 153, 0.25
	expect(jump, " below_bound=0.25 ", "gap", "fog", "takeoff_fog", "technique")
	jump.Technique, jump.FOG = objectives.BhopJump, 2
	expect(jump, " takeoff_fog=2 ", "fog")

	route.Hardest, route.Jumps = -1, []objectives.RouteJump{{Technique: "long jump", Gap: 240, Height: -8, Slack: new(1.5)}}
	expect(route, " jumps=1", "hardest", "hardest_jump")
	route.Hardest = 0
	expect(route, " hardest_jump=1 ", "hardest")
	expect(route, "jumps=1 hardest_technique=long jump hardest_gap=240 hardest_height=-8 hardest_slack=1.5")
}

func TestAnOlderResultShowsNoTierThatNoPluginGives(t *testing.T) {
	for _, name := range []string{"jump", "jump-all"} {
		text := strings.Replace(string(samples(t)[name]), `"sv_gravity": 800`, `"sv_gravity": 700`, 1)
		var shown strings.Builder
		_ = WriteText(&shown, testkit.Must(TestCatalogue.parse([]byte(text)))(t))
		if strings.Count(shown.String(), "No tier: sv_gravity is 700") != 1 || strings.Contains(shown.String(), "god") {
			t.Errorf("%s shows\n%s", name, &shown)
		}
	}
}
