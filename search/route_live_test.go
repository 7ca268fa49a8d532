package search_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// blockCourse has two sinking blocks above a floor that kills.
func blockCourse(t *testing.T) search.Course {
	const block = `classname func_door angles "90 0 0" speed 150 wait 1`
	course := builtMap(t,
		testkit.Entity{Keys: "classname func_wall", Brush: testkit.Box(-100, -48, 0, 20, 48, 100)},
		testkit.Entity{Keys: block, Brush: testkit.Box(140, -32, 0, 204, 32, 100)},
		testkit.Entity{Keys: block, Brush: testkit.Box(330, -32, 0, 394, 32, 100)},
		testkit.Entity{Keys: "classname func_wall", Brush: testkit.Box(520, -48, 0, 640, 48, 100)},
		testkit.Entity{Keys: "classname trigger_hurt dmg 1000", Brush: testkit.Box(20, -48, 0, 520, 48, 20)},
	)
	course.From, course.To = &physics.Vec3{X: -60, Z: 140}, boxPlace(520, -48, 100, 640, 48, 140)
	return course
}

func TestRouteSaysWhatItsBlocksMustDo(t *testing.T) {
	for _, blocks := range server.KindsOfBlocks() {
		o := quickRoute(objectives.TAS, blockCourse(t))
		o.Blocks = blocks
		r, still := findRoute(t, o), blocks == server.StillBlocks
		if r.NeedsStillBlocks != still || (len(r.Movers) == 0) != still || r.LowestHealth != 100 {
			t.Errorf("%s: needs still blocks %v, meets %v, health %v", blocks, r.NeedsStillBlocks, r.Movers, r.LowestHealth)
		}
		var script strings.Builder
		err := results.WriteHLTAS(&script, r.Trace.Plan, r.Start)
		if (err != nil) != still || (script.Len() == 0) != still || still && !strings.Contains(err.Error(), "blocks that hold still") {
			t.Errorf("%s: %v in\n%.900s", blocks, err, script.String())
		}
	}
}

func TestRouteCountsOnlyRealDamageAndNeverDies(t *testing.T) {
	drop := func(height float32, more ...testkit.Entity) search.RouteOptions {
		course := builtMap(t, append(more, testkit.Entity{Keys: "classname func_wall", Brush: testkit.Box(-100, -48, height-8, -60, 48, height)})...)
		course.From, course.To = &physics.Vec3{X: -80, Z: height + 40}, boxPlace(0, -48, 0, 400, 48, 40)
		return quickRoute(objectives.TAS, course)
	}
	if r := findRoute(t, drop(400)); len(r.Injuries) != 1 || r.LowestHealth != 100-r.Injuries[0].Damage || r.LowestHealth > 50 {
		t.Errorf("a fall of 400 leaves %v after %v", r.LowestHealth, r.Injuries)
	}
	puddle := testkit.Entity{Keys: "classname func_water skin -3", Brush: testkit.Box(-100, -48, 0, 400, 48, 4)}
	if r := findRoute(t, drop(700, puddle)); len(r.Injuries) != 0 || r.LowestHealth != 100 {
		t.Errorf("a fall into water leaves %v", r.LowestHealth)
	}
	fatal := drop(700)
	if r, err := search.Route(t.Context(), fatal); !errors.Is(err, search.ErrNoPlan) || r.LowestHealth != 100 {
		t.Errorf("a fatal fall gives %v", err)
	}
	fatal.Health = 500
	if r := findRoute(t, fatal); r.LowestHealth > 400 {
		t.Errorf("from 500 it leaves %v", r.LowestHealth)
	}
}
