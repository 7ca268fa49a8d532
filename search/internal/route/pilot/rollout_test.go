package pilot_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

func randomHop(random *rand.Rand, from *pilot.Stop) pilot.Move {
	m := pilot.Move{
		Action: pilot.Jump + pilot.Action(random.IntN(2)), Style: pilot.Style(random.IntN(4)), Wait: uint16(random.IntN(3)),
		Early: random.IntN(4) > 0, Crouch: from.Ducked && random.IntN(2) == 0,
		Target: physics.Vec3{X: 500*random.Float32() - 200, Y: 400*random.Float32() - 200, Z: cs16.RestHeight},
	}
	m.Corners.Count = uint8(random.IntN(3))
	for i := range m.Corners.At {
		m.Corners.At[i].X, m.Corners.At[i].Y = from.Origin.X+100*random.Float32(), from.Origin.Y+100*random.Float32()
	}
	return m
}

// A walk of many hops among ramps, ladders and walls is checked against its own tape, played on the exact step alone.
func TestFlightsOnLanesHaveTheBitsOfTheExactStep(t *testing.T) {
	m := world.Build([]world.Shape{{Box: testkit.Box(60, -200, 0, 90, -40, 40), Rises: "+x"}, {Box: testkit.Box(-120, 100, 0, -100, 140, 150)}})
	setup := server.Setup{Map: m, Boxes: []physics.Box{routetest.Floor, testkit.Box(150, 40, 0, 200, 120, 90), testkit.Box(-200, -200, 90, -60, -60, 100)}}
	for _, profile := range objectives.ProfileNames() {
		r, random := routetest.Rules(t, profile, setup, routetest.Goal(1200)), rand.New(rand.NewPCG(1, 6))
		p, judge, start := pilot.New(r), r.NewJudge(), routetest.Standing(t, r, 0, 250)
		for range 150 {
			from, tape := pilot.Stop{Runner: start}, []physics.Input{}
			for range 6 {
				to, longer, ok := p.Record(&from, randomHop(random, &from), tape)
				if !ok || to.Footing != pilot.Ground {
					break
				}
				runner := start
				for i, in := range longer {
					if judge.Advance(new(runner), &runner, in) == rules.Failed {
						t.Fatalf("%s: frame %d is not allowed", profile, i)
					}
				}
				if runner.Sway = to.Sway; runner.Player != to.Player || runner.Grip != to.Grip || runner.Strafes != to.Strafes || runner.Frame != to.Frame {
					t.Fatalf("%s: the stop is %+v, and its tape ends at %+v", profile, to.Player, runner.Player)
				}
				from, tape = to, longer
			}
		}
	}
}

func TestRolloutsSideBySideGiveWhatEachGivesAlone(t *testing.T) {
	for _, profile := range objectives.ProfileNames() {
		p, start := onFloor(t, profile, 250)
		random := rand.New(rand.NewPCG(2, 6))
		var rollouts []pilot.Rollout
		var alone []pilot.Stop
		for range pilot.Lanes {
			from, _, _ := p.Record(start, randomHop(random, start), nil)
			m := randomHop(random, &from)
			m.Straight = uint8(random.IntN(8))
			if stop, _, ok := p.Record(&from, m, nil); ok {
				rollouts, alone = append(rollouts, pilot.Rollout{From: &from, Move: &m}), append(alone, stop)
			}
		}
		same := 0
		p.PlayAll(rollouts, func(i int, s *pilot.Stop, _ *pilot.Move) bool {
			if s.Player == alone[i].Player && s.Frame == alone[i].Frame {
				same++
			}
			return false
		})
		if same != len(rollouts) || same < pilot.Lanes/2 {
			t.Errorf("%s: %d of %d rollouts end as they do alone", profile, same, len(rollouts))
		}
	}
}
