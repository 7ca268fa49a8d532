package rules_test

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

var forward = physics.Input{Forward: 250}

// runAlong runs toward +X, and returns the runner and the outcome of the first frame that ends the run.
func runAlong(r *rules.Rules, runner rules.Runner, seen func(*rules.Judge, *rules.Runner)) (rules.Runner, rules.Outcome) {
	judge := r.NewJudge()
	for range 400 {
		before := runner
		outcome := judge.Advance(&before, &runner, forward)
		if seen(judge, &runner); outcome != rules.Alive {
			return runner, outcome
		}
	}
	return runner, rules.Alive
}

func TestCheckpointsCountOnlyInOrder(t *testing.T) {
	pass := func(x float32) rules.Checkpoint {
		return rules.Checkpoint{Visit: rules.Pass, Place: routetest.Goal(x).Place}
	}
	setup := server.Setup{Boxes: []physics.Box{routetest.Floor}}
	for want, order := range map[rules.Outcome][]rules.Checkpoint{
		rules.Arrived: {pass(50), routetest.Goal(400)},
		rules.Alive:   {pass(400), routetest.Goal(50)},
	} {
		r := routetest.Rules(t, objectives.TAS, setup, order...)
		if end, outcome := runAlong(r, routetest.Standing(t, r, 0, 0), func(*rules.Judge, *rules.Runner) {}); outcome != want || end.Leg == 0 {
			t.Errorf("got outcome %v in leg %d at %v, want %v", outcome, end.Leg, end.Origin, want)
		}
	}
}

func TestTheTimerStartsAsLateAndStopsAsEarlyAsCanBe(t *testing.T) {
	m := testkit.Must(world.ParseMap(testkit.GoldSrcMap(routetest.Floor,
		testkit.Entity{Keys: "classname func_button spawnflags 1 target counter_start", Brush: testkit.Box(100, 20, 20, 110, 30, 50)},
		testkit.Entity{Keys: "classname func_button spawnflags 1 target counter_off", Brush: testkit.Box(500, 20, 20, 510, 30, 50)},
	)))(t)
	// A machine can look back at a button that it has passed, and a human cannot.
	for profile, start := range map[objectives.ProfileName]float32{objectives.TAS: 173, objectives.Human: 88} {
		r := routetest.Rules(t, profile, server.Setup{Map: m},
			rules.AtButton(rules.StartTimer, m.With(world.StartButton)[0]), rules.AtButton(rules.Press, m.With(world.StopButton)[0]))
		var presses []float32
		end, outcome := runAlong(r, routetest.Standing(t, r, 0, 0), func(j *rules.Judge, runner *rules.Runner) {
			if j.Played.Use {
				presses = append(presses, runner.Origin.X)
			}
		})
		if outcome != rules.Arrived || len(presses) != 2 || math.Abs(float64(presses[0]-start)) > 6 || presses[1] > 440 || end.Clock() >= end.Frame {
			t.Errorf("%s: outcome %v, with presses at %v and %d of %d frames timed", profile, outcome, presses, end.Clock(), end.Frame)
		}
		if math.Abs(float64(end.Origin.Y)) > 0.01 {
			t.Errorf("%s: looking at the buttons led astray, to %v", profile, end.Origin)
		}
	}
}
