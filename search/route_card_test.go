package search_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

func TestHardestIsTheLongGapAndNotTheStairs(t *testing.T) {
	r := findRoute(t, quickRoute(objectives.TAS, search.Course{
		Blocks: []search.Block{solid(-400, -64, -40, 0, 64, 0), solid(235, -64, -40, 700, 64, 0), solid(500, -64, 0, 700, 64, 32), solid(560, -64, 0, 700, 64, 64)},
		From:   &physics.Vec3{X: -300, Z: 40}, To: boxPlace(544, -64, 80, 700, 64, 101),
	}))
	if hardest := r.Jumps[r.Hardest]; hardest.Gap < 235 || hardest.Demand < 0.8 || hardest.Demand > 1 {
		t.Errorf("the hardest is %+v", hardest)
	}
}

func TestRouteListsWhatItSkipsAndAvoidClosesTheShortcut(t *testing.T) {
	block := func(x, y float32) search.Block {
		return search.Block{Box: testkit.Box(x, y, -40, x+64, y+64, 0), Kind: search.BhopBlock}
	}
	o := quickRoute(objectives.TAS, search.Course{
		Blocks: []search.Block{solid(-200, -32, -40, 0, 300, 0), block(130, -32), block(130, 236), solid(330, -32, -40, 500, 300, 0)},
		From:   &physics.Vec3{X: -150, Z: 40}, To: boxPlace(400, -32, 0, 500, 32, 40),
	})
	for _, skipped := range []float32{268, 0} {
		if r := findRoute(t, o); len(r.Skips) != 1 || !slices.Equal(r.Skips[0].Blocks, []physics.Vec3{{X: 162, Y: skipped}}) {
			t.Errorf("avoiding %v, it skips %+v", o.Course.Avoid, r.Skips)
		}
		o.Course.Avoid = []objectives.Place{*boxPlace(130, -32, 0, 194, 32, 100)}
	}
}

func TestRouteListsAStageThatItNeverSees(t *testing.T) {
	r := findRoute(t, quickRoute(objectives.TAS, builtMap(t, wall(0, 900, -16, 100, 1000, 0),
		brush("classname trigger_teleport target second", 0, 800, -16, 100, 900, 0),
		testkit.Entity{Keys: `classname info_teleport_destination targetname second origin "50 950 10"`},
		brush("classname func_button spawnflags 1 target counter_start", -20, 48, 20, 0, 56, 60),
		brush("classname func_button spawnflags 1 target counter_off", 380, 48, 20, 400, 56, 60),
	)))
	if len(r.Skips) != 1 || !slices.Equal(r.Skips[0].Stages, []physics.Vec3{{X: 50, Y: 950, Z: 10}}) {
		t.Errorf("it skips %+v", r.Skips)
	}
}

func TestTheBlockerIsTheRealObstacleAndTheTryEndsThere(t *testing.T) {
	course := pitCourse()
	course.Blocks = append(course.Blocks, solid(900, -64, -80, 1000, 64, 0))
	course.To = boxPlace(900, -64, 0, 1000, 64, 40)
	r, err := search.Route(t.Context(), quickRoute(objectives.TAS, course))
	if !errors.Is(err, search.ErrNoPlan) {
		t.Fatal(err)
	}
	if b := r.Blocker; b.From.X < 450 || b.From.X > 476 || b.To.X < 884 || b.To.X > 910 || r.End.X < 460 || !strings.Contains(b.Why, "beyond a jump") {
		t.Errorf("the try ends at %v, for %+v", r.End, b)
	}
}

func TestPlacesOutsideAMapAreRefused(t *testing.T) {
	for want, place := range map[string]*objectives.Place{
		"is outside built":  boxPlace(5000, 0, 0, 5100, 100, 40),
		"is inside a solid": boxPlace(240, -10, 40, 260, 10, 60),
	} {
		o := corridor(t, 0, wall(200, -48, 0, 300, 48, 200))
		goal, via := o, o
		goal.Course.To, via.Course.Via = place, []objectives.Place{*place}
		for _, err := range []error{goal.Validate(), via.Validate()} {
			if !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want bad input with %q", err, want)
			}
		}
	}
}

func TestTheBlockerIsTheGapAndNotTheFirstOfManyHardClimbs(t *testing.T) {
	file := testkit.Must(os.ReadFile(testkit.Shared(t, "maps/corpus/bhop_minimountain.bsp")))(t)
	// The game drops an entity of an unknown class, which takes away the five blocks.
	level := testkit.Must(world.ParseMap(bytes.ReplaceAll(file, []byte(`"func_door"`), []byte(`"info_null"`))))(t)
	r, err := search.Route(t.Context(), quickRoute(objectives.Human, search.Course{Name: "no blocks", Map: &plan.Map{CS16: level}}))
	if !errors.Is(err, search.ErrNoPlan) {
		t.Fatal(err)
	}
	if b := r.Blocker; b.From.Z != b.To.Z || b.To.X > -860 || b.From.X < -600 {
		t.Errorf("the missing step is %+v", b)
	}
}
