package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// sinkingCourse has five blocks of seeded heights and speeds, above a floor that kills.
func sinkingCourse(t *testing.T, seed uint64) search.Course {
	random, x := rand.New(rand.NewPCG(seed, 0)), float32(20)
	parts := []testkit.Entity{{Keys: "classname func_wall", Brush: testkit.Box(-100, -48, 0, x, 48, 100)}}
	for range 5 {
		x += 60 + 40*random.Float32()
		keys := fmt.Sprintf(`classname func_door angles "90 0 0" speed %d wait 1`, 100+random.IntN(150))
		parts = append(parts, testkit.Entity{Keys: keys, Brush: testkit.Box(x, -32, 0, x+48, 32, 92+16*random.Float32())})
		x += 48
	}
	course := builtMap(t, append(parts,
		testkit.Entity{Keys: "classname func_wall", Brush: testkit.Box(x+80, -48, 0, x+200, 48, 100)},
		testkit.Entity{Keys: "classname trigger_hurt dmg 1000", Brush: testkit.Box(20, -48, 0, x+80, 48, 20)})...)
	course.From, course.To = &physics.Vec3{X: -60, Z: 140}, boxPlace(x+80, -48, 100, x+200, 48, 140)
	return course
}

func TestRoutesOverSinkingBlocksHoldWithUnevenServerFrames(t *testing.T) {
	for seed := range uint64(8) {
		o := quickRoute(objectives.ProfileNames()[seed%2], sinkingCourse(t, seed))
		o.Server = server.Record
		r := findRoute(t, o)
		if hold := r.Trace.HoldsUnevenly(100); hold != 100 || r.UnevenSuccess == nil || *r.UnevenSuccess != 1 || r.NeedsPhase != nil {
			t.Errorf("course %d: %d of 100 replays arrive, and it needs the phase of %v", seed, hold, r.NeedsPhase)
		}
	}
}

func TestTapesThatFellOnARealServerFallWithUnevenFrames(t *testing.T) {
	for _, name := range []string{"early", "late"} {
		tape := testkit.Must(results.ReadTape(testkit.Shared(t, "cases/server/sinking-"+name+"-landing.tape.csv")))(t)
		if hold := testkit.Must(tape.Replay())(t).HoldsUnevenly(100); hold > 90 {
			t.Errorf("the %s landing holds in %d of 100 replays", name, hold)
		}
	}
}

func TestARouteNeedsAPhaseOnlyIfThereIsNoOtherWay(t *testing.T) {
	ferry := []testkit.Entity{
		wall(1100, -48, -16, 1300, 48, 0), brush("classname func_train target near speed 250", 410, -48, -8, 500, 48, 0),
		{Keys: `classname path_corner targetname near target far origin "455 0 -4"`}, {Keys: `classname path_corner targetname far target near origin "1045 0 -4"`},
	}
	wayRound := []testkit.Entity{wall(300, 48, -16, 364, 700, 0), wall(364, 636, -16, 1236, 700, 0), wall(1236, 48, -16, 1300, 700, 0)}
	for _, more := range [][]testkit.Entity{nil, wayRound} {
		o := corridor(t, 0, slices.Concat(ferry, more)...)
		o.Course.To = boxPlace(1150, -48, 0, 1300, 48, 40)
		if r := findRoute(t, o); (r.NeedsPhase == nil) != (more != nil) {
			t.Errorf("with %d more floors it needs the phase of %v", len(more), r.NeedsPhase)
		}
	}
}
