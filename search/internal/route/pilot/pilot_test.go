package pilot_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
)

func onFloor(t *testing.T, profile objectives.ProfileName, speed float32) (*pilot.Pilot, *pilot.Stop) {
	r := routetest.Rules(t, profile, server.Setup{Boxes: []physics.Box{routetest.Floor}}, routetest.Goal(1200))
	return pilot.New(r), &pilot.Stop{Runner: routetest.Standing(t, r, 0, speed)}
}

func TestAFlightThatShedsLengthLandsByItsTarget(t *testing.T) {
	for _, profile := range objectives.ProfileNames() {
		for _, style := range []pilot.Style{pilot.Brake, pilot.CurveLeft, pilot.CurveRight} {
			p, from := onFloor(t, profile, 250)
			target := physics.Vec3{X: 140, Y: 20, Z: cs16.RestHeight}
			if to, _, ok := p.Record(from, pilot.Move{Action: pilot.Jump, Style: style, Target: target}, nil); !ok || to.Origin.Sub(target).Length() > 32 {
				t.Errorf("%s in style %d lands at %v", profile, style, to.Origin)
			}
		}
	}
}

func TestEachStopComesWithAMoveThatRecordsIt(t *testing.T) {
	p, from := onFloor(t, objectives.TAS, 250)
	var stops []pilot.Stop
	var moves []pilot.Move
	p.Play(from, pilot.Move{Action: pilot.Tap, Target: physics.Vec3{X: 300, Z: cs16.RestHeight}}, func(s *pilot.Stop, m *pilot.Move) bool {
		stops, moves = append(stops, *s), append(moves, *m)
		return true
	})
	if len(stops) != 2 || stops[0].Ducked || !stops[1].Ducked {
		t.Fatalf("got %d stops, and want a standing one and then a ducked one", len(stops))
	}
	for i, m := range moves {
		_, tape, _ := p.Record(from, m, []physics.Input{})
		judge, runner := p.NewJudge(), from.Runner
		for _, in := range tape {
			judge.Advance(new(runner), &runner, in)
		}
		if runner.Player != stops[i].Player {
			t.Errorf("the tape of stop %d ends at %v, not %v", i, runner.Origin, stops[i].Origin)
		}
	}
}

func TestAnEarlyJumpBrakesToTheCapBeforeItLands(t *testing.T) {
	p, from := onFloor(t, objectives.TAS, 290)
	jump := pilot.Move{Action: pilot.Jump, Target: physics.Vec3{X: 900, Z: cs16.RestHeight}}
	landed, _, _ := p.Record(from, jump, nil)
	jump.Early = true
	if second, _, ok := p.Record(&landed, jump, nil); !ok || landed.LevelVelocity().Length() < 350 || second.LevelVelocity().Length() < 360 {
		t.Errorf("after a landing at %v, the next is at %v", landed.Velocity, second.Velocity)
	}
}

func TestAScriptIsPlayedFromItsOwnStartByAnyHands(t *testing.T) {
	for _, profile := range objectives.ProfileNames() {
		p, from := onFloor(t, profile, 200)
		script := &pilot.Script{Inputs: []physics.Input{{Yaw: 9000}, {Yaw: 9800}}, Along: geom.XY{X: 1}, Tolerance: 0.05}
		to, tape, ok := p.Record(from, pilot.Move{Action: pilot.Replay, Script: script, Spot: geom.XY{X: -73.3, Y: 20}}, []physics.Input{})
		if !ok || geom.Abs(to.Origin.X+73.3) > 0.05 || to.Frame > 200 {
			t.Fatalf("%s gets to %v in %d frames", profile, to.Origin, to.Frame)
		}
		replay := plan.Plan{
			Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{routetest.Floor}, Start: plan.Start{Origin: from.Origin, Velocity: from.Velocity}, Inputs: tape,
		}
		if err := objectives.NewProfile(profile).Check(testkit.Must(replay.Replay())(t)); err != nil {
			t.Errorf("%s: %v", profile, err)
		}
	}
}

func TestEveryStopOfAnyMoveAmongRampsCanBePlayedAgain(t *testing.T) {
	m := world.Build([]world.Shape{
		{Box: testkit.Box(60, -200, 0, 90, 200, 40), Rises: "+x"}, {Box: testkit.Box(-300, 40, 0, 300, 120, 150), Rises: "+y"},
	})
	r := routetest.Rules(t, objectives.TAS, server.Setup{Map: m, Boxes: []physics.Box{routetest.Floor}}, routetest.Goal(1200))
	p, random := pilot.New(r), rand.New(rand.NewPCG(1, 2))
	from, later := &pilot.Stop{Runner: routetest.Standing(t, r, 0, 250)}, 0
	for range 2000 {
		move := pilot.Move{
			Action: pilot.Jump + pilot.Action(random.IntN(2)), Style: pilot.Style(random.IntN(4)), Wait: uint16(random.IntN(12)),
			Target: physics.Vec3{X: 300 * random.Float32(), Y: 200 * random.Float32(), Z: 160 * random.Float32()},
		}
		var stops []pilot.Stop
		var moves []pilot.Move
		p.Play(from, move, func(s *pilot.Stop, m *pilot.Move) bool {
			stops, moves = append(stops, *s), append(moves, *m)
			return true
		})
		for i := range moves {
			if again, _, ok := p.Record(from, moves[i], nil); !ok || again.Player != stops[i].Player {
				t.Fatalf("stop %d of %+v is at %v, and then at %v", i, move, stops[i].Origin, again.Origin)
			}
		}
		later += max(len(moves)-1, 0)
	}
	if later < 100 {
		t.Errorf("only %d stops came after another", later)
	}
}
