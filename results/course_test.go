package results_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

const sampleCourse = "testdata/course-v1.toml"

func TestSampleCourseOpens(t *testing.T) {
	want := search.Course{
		Name: "sample", From: &physics.Vec3{X: -100, Z: 36.03125},
		To:  &objectives.Place{Box: testkit.Box(314, -80, 18, 476, 80, 36.53125)},
		Via: []objectives.Place{{Box: testkit.Box(170, 0, 36, 170, 0, 36), Radius: 48}},
		Blocks: []search.Block{
			{Box: testkit.Box(-160, -64, -80, 0, 64, 0), Kind: search.SolidBlock},
			{Box: testkit.Box(130, -32, -80, 210, 32, 0.5), Kind: search.BhopBlock},
			{Name: "far", Box: testkit.Box(330, -64, -80, 460, 64, 0), Kind: search.SolidBlock},
			{Box: testkit.Box(0, -64, -80, 330, 64, -60), Kind: search.FailBlock},
		},
	}
	if got := testkit.Must(results.ReadCourse(sampleCourse))(t); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestACourseCanBeSpeltInManyWays(t *testing.T) {
	const plain = "start = [1, 2, 0]\n[goal]\npoint = [5, 6, 36]\n[[block]]\nmin = [0, 0, -8.5]\nmax = [64, 64, 0]\n"
	want := testkit.Must(results.ParseCourse(plain))(t)
	for _, text := range []string{
		"My course\n\n" + plain,
		strings.ToUpper(plain),
		"```toml\n" + plain + "```",
		"start = \"1 2 0\"\ngoal = [5, 6, 36]\nblock = [{ min = \"0; 0; -8,5\", size = [64, 64, 8.5] }]",
		"start = “1, 2, 0”\ngoal.point = [5, 6, 36]\ngoal.radius = 40\n[[ Block ]]\n  min = [0, 0, −8.5]\n  max = [6_4, 64, 0]",
	} {
		if got, err := results.ParseCourse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestBadCoursesNameTheCauseAndTheLine(t *testing.T) {
	const block = "[[block]]\nname = \"pad\"\nmin = [0, 0, 0]\nmax = [9, 9, 9]\n"
	for text, want := range map[string]string{
		"stert = [0, 0, 0]\n" + block:                       `line 1: unknown key "stert": did you mean "start"?`,
		block + "knid = \"bhop\"":                           `line 5: unknown key "knid": did you mean "kind"?`,
		block + "kind = \"bhpo\"":                           `line 5: unknown kind "bhpo": did you mean "bhop"?`,
		"\n[[blocks]]":                                      `line 2: unknown table "blocks": did you mean "block"?`,
		"goal = \"pod\"\n" + block:                          `line 1: unknown block "pod": did you mean "pad"?`,
		"goal = \"pad\"\n" + block + block:                  `line 1: 2 blocks are named "pad"`,
		block + "start = [0, 0, 0]":                         "line 5: start belongs at the top",
		block + "MIN = [1, 1, 1]":                           "line 5: min is already set on line 3",
		"[[block]]\nmin = [0, 0, 0]":                        "line 1: this block needs min, and one of max and size",
		"[[block]]\nmin = [0, 0]\nmax = [1, 1, 1]":          "line 2: min needs 3 numbers",
		"[[block]]\nmin = [0, 0, nan]\nmax = [1, 1, 1]":     "line 2: min must be a finite number",
		"[[block]]\nmin = [0, 5, 0]\nmax = [1, 1, 1]":       "line 3: this block ends at y = 1",
		"[[block]]\nmin = [0, 0, 0]\nmax = [1e6, 1, 1]":     "line 3: x must be from -20000 to 20000",
		"name = \"x\"\nstart = 0 0 0":                       "line 2: ",
		"format = 4\ncolour = 1":                            "line 1: course format 4 is newer",
		"goal = \"pad\"\n" + block + "[goal]\nblock='pad'":  "line 6: goal is already set on line 1",
		block + "[[via]]\npoint = [0, 0, 0]\nblock = 'pad'": "line 5: a via is one of",
		"": "no [[block]]",
	} {
		if _, err := results.ParseCourse(text); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestExampleCoursesHaveRoutes(t *testing.T) {
	paths := testkit.Must(filepath.Glob("../examples/*.toml"))(t)
	routed := 0
	for _, path := range paths {
		if !strings.Contains(string(testkit.Must(os.ReadFile(path))(t)), "start = ") {
			continue
		}
		course := testkit.Must(results.ReadCourse(path))(t)
		o := search.RouteOptions{Rules: search.DefaultRules(course.OwnGame()), Course: course, Quick: true}
		if filepath.Base(path) == "fall.toml" {
			continue // It needs a jumpbug, and has a test of its own.
		}
		var card strings.Builder
		if err := report.WriteText(&card, report.NewRoute(o, testkit.Must(search.Route(t.Context(), o))(t))); err != nil {
			t.Fatal(err)
		}
		if routed++; !strings.Contains(card.String(), "  hardest  ") {
			t.Errorf("%s names no hardest jump:\n%s", path, card.String())
		}
	}
	if routed < 3 {
		t.Errorf("only %d example courses", routed)
	}
}

func FuzzParseCourse(f *testing.F) {
	f.Add(string(testkit.Must(os.ReadFile(sampleCourse))(f)))
	f.Add("title\ngoal.min = '1 2 3'\ngoal.size = [[1], 2, 3]\nblock = [{ min = [0, 0, 0], max = [1, 1, 1], name = 'a' }]\nstart = 'a'")
	f.Fuzz(func(t *testing.T, text string) {
		course, err := results.ParseCourse(text)
		if err == nil {
			err = search.RouteOptions{Rules: search.DefaultRules(plan.CS16), Course: course}.Validate()
		}
		if err != nil && !errors.Is(err, search.ErrBadInput) {
			t.Fatalf("%v is not marked as bad input", err)
		}
	})
}
