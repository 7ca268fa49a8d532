package swerve

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
)

// The beam comes within hundredths of the best plan, so it is a hard test of the proof.
func TestNoSteeringLosesLessAndTheBestLosesLittleMore(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 16))
		rules := flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(objectives.TAS)}
		rules.Profile.Strafes = 1 + r.IntN(12)
		usual := seed%2 == 0
		if s := &rules.Settings; !usual {
			s.AirAccelerate, s.Gravity = []float32{2, 10, 100}[r.IntN(3)], []float32{500, 800, 1500}[r.IntN(3)]
			rules.Msec, rules.Profile.Efficiency = []uint16{5, 10, 25}[r.IntN(3)], []float64{100, 100, 60}[r.IntN(3)]
		}
		course := &flat.Course{Conditions: rules, Speed: 100 + 190*r.Float32(), Stages: []flat.Stage{{Kinds: []flat.Kind{flat.Measured}}}}
		vertical, model := flat.NewVertical(course), flat.NewModel(rules, flat.Perfect)
		flight, speed := vertical.Flight(vertical.Start(), flat.Measured), float64(course.Speed)
		_, straight := model.Fly(speed, flight, math.MaxInt)
		bound, best := straight-Loss(t.Context(), model, flight, speed), 0.0
		// The proof lets a flight begin at any heading.
		var scripts []*flat.Script
		for degrees := 0.0; degrees <= 90; degrees += 6 {
			script := vertical.Script([]flat.Hop{{Kind: flat.Measured, FOG: 1}}, flat.DistanceGoal)
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			script.Start.Velocity.X, script.Start.Velocity.Y = float32(speed*cos), float32(speed*sin)
			scripts = append(scripts, script)
		}
		for i, p := range (&steer.Solver{Crew: crew.Crew{Workers: 1, Effort: 1}}).Steer(t.Context(), scripts, steer.Quick) {
			if p != nil {
				end := objectives.Flight{Landing: len(p.Inputs) - 1, Landed: true}
				trace, _ := flat.OnFloor(p)
				if reach, _ := end.Reach(trace); scripts[i].Profile.Check(trace) == nil {
					best = max(best, reach-objectives.HullWidth)
				}
			}
		}
		if best > bound || usual && speed > 230 && rules.Profile.Strafes >= 4 && best < bound-1.3 {
			t.Errorf("seed %d, %+v from %.0f: the best plan reaches %.2f, the bound is %.2f, and %.2f unpriced", seed, rules.Profile, speed, best, bound, straight)
		}
	}
}
