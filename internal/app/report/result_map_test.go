package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func TestAResultNoticesThatItsMapChanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "floor.bsp")
	compile := func(data []byte) {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	floor := func(top float32, entities ...testkit.Entity) []byte {
		return testkit.GoldSrcMap(testkit.Box(-100, -100, -64, 100, 100, top), entities...)
	}
	compile(floor(0))
	p := plan.Plan{Settings: plan.Defaults(plan.CS16), Map: testkit.Must(results.ReadMap(path, plan.CS16))(t), Inputs: []physics.Input{{Msec: 10}}}
	p.Start.Origin = physics.Vec3{Z: 36.03125}
	trace := testkit.Must(p.Replay())(t)
	question := testkit.Must(TestCatalogue.parse(samples(t)["route"]))(t).(*Route).Question
	route, replay := NewRoute(question, &search.RouteResult{Trace: trace, Reached: true, Hardest: -1, End: trace.End().Origin}), NewReplay(trace, nil)

	for _, test := range []struct {
		name   string
		data   []byte
		digest bool
		want   string
	}{
		{"the same", floor(0), true, ""},
		{"the same, with no digest", floor(0), false, ""},
		{"one more entity", floor(0, testkit.Entity{Keys: `"classname" "light"`}), true, "its map has changed"},
		{"a pit, with no digest", floor(-32), false, "its map has changed"},
		{"a wall, with no digest", floor(64), false, "its map has changed"},
		{"no map at all", []byte("text"), true, "its map can no longer be read"},
	} {
		compile(test.data)
		open := func(answer Answer) (Answer, error) {
			text := string(testkit.Must(json.Marshal(answer))(t))
			if !test.digest {
				text = strings.Replace(text, "map_sha256", "unknown", 1)
			}
			return TestCatalogue.parse([]byte(text))
		}
		head, sound := testkit.Must(open(route))(t).Head(), test.want == ""
		if (head.Tape.Plan != nil) != sound || (head.LostPlan() == nil) != sound || head.MapPath() != p.Map.Path ||
			!strings.Contains(strings.Join(head.Warnings, ""), test.want) {
			t.Errorf("%s: the route opens as %+v", test.name, head)
		}
		if _, err := open(replay); (err == nil) != sound || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: the replay gives %v", test.name, err)
		}
	}
}
