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
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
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
		p, judge, start := pilot.New(r, terrain.NewPace(r, server.FullHealth)), r.NewJudge(), routetest.Standing(t, r, 0, 250)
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

func TestAFleetGivesWhatEachMoveGivesAloneAndForecastsIt(t *testing.T) {
	for _, profile := range objectives.ProfileNames() {
		p, start := onFloor(t, profile, 250)
		from, _, _ := p.Record(start, pilot.Move{Action: pilot.Tap, Target: physics.Vec3{X: 300, Z: cs16.RestHeight}}, nil)
		random, moves := rand.New(rand.NewPCG(2, 6)), make([]pilot.Move, pilot.FleetSize)
		var alone []pilot.Stop
		for i := range moves {
			moves[i] = randomHop(random, &from)
			stop, _, _ := p.Record(&from, moves[i], nil)
			alone = append(alone, stop)
		}
		sorties := p.Launch(&from, moves, func(*pilot.Stop, *pilot.Move) bool { return true })
		if len(sorties) != len(moves) {
			t.Fatalf("%s: %d of %d hops over a bare floor are flown on lanes", profile, len(sorties), len(moves))
		}
		for i := range sorties {
			var forecasts []pilot.Stop
			p.Forecast(&sorties[i], func(s *pilot.Stop) { forecasts = append(forecasts, *s) })
			p.Finish(&sorties[i], func(s *pilot.Stop, _ *pilot.Move) bool {
				if s.Player != alone[i].Player || len(forecasts) != 2 || forecasts[0].Frame != s.Frame || forecasts[0].Origin.Sub(s.Origin).Length() > 0.1 {
					t.Errorf("%s: move %d ends at %v in a fleet and %v alone, in frame %d; the forecast is %v in frame %d", profile, i, s.Origin, alone[i].Origin, s.Frame, forecasts[0].Origin, forecasts[0].Frame)
				}
				return false
			})
		}
	}
}
