package steer

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// mostPolished strafes keep Nelder-Mead to a size at which it converges. With
// more, strafes are too short to have a shape.
const mostPolished = 10

// polish reshapes the turn of each strafe of a measured jump, which the beam
// chose from a grid. It returns nil if the jump has no strafes to shape, or the
// context ends first.
func polish(ctx context.Context, s *flat.Script, p *plan.Plan) *plan.Plan {
	r := newReshaper(s, p)
	if len(r.strafes) == 0 || len(r.strafes) > mostPolished || s.Profile.Efficiency < 100 {
		return nil
	}
	const evaluationsPerBump, firstDegrees = 60, 0.15
	bumps := make([]float64, bumpsPerStrafe*len(r.strafes))
	result, err := optimize.Minimize(
		optimize.Problem{
			Func:   func(bumps []float64) float64 { return -r.reach(bumps) },
			Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
		},
		bumps,
		&optimize.Settings{FuncEvaluations: evaluationsPerBump * len(bumps), Converger: optimize.NeverTerminate{}},
		&optimize.NelderMead{SimplexSize: firstDegrees})
	if err != nil {
		return nil
	}
	r.reach(result.X)
	polished := *p
	polished.Inputs = r.inputs
	return &polished
}

// bumpsPerStrafe is the number of half sine waves added to a strafe's turn rate.
const bumpsPerStrafe = 2

// reshaper plays a measured jump with its turn rates changed.
type reshaper struct {
	script           *flat.Script
	original, inputs []physics.Input
	lane             flat.Lane
	velocity         physics.Vec3
	// strafes holds the first frame of each, and waves each frame's sines.
	strafes []int
	waves   [][bumpsPerStrafe]float64
}

func newReshaper(s *flat.Script, p *plan.Plan) *reshaper {
	r := &reshaper{script: s, original: p.Inputs, inputs: slices.Clone(p.Inputs), lane: s.NewLane(), waves: make([][bumpsPerStrafe]float64, len(p.Inputs))}
	var key objectives.Keys
	for i, in := range p.Inputs {
		if i < s.JumpFrame() {
			r.lane.Step(in, s.Frames[i].Events)
		} else if keys := objectives.KeysOf(in); keys != 0 && keys != key && i > 1 {
			r.strafes, key = append(r.strafes, i), keys
		}
	}
	r.velocity = r.lane.Velocity()
	for n, first := range r.strafes {
		end := len(p.Inputs)
		if n+1 < len(r.strafes) {
			end = r.strafes[n+1]
		}
		for i := first; i < end; i++ {
			for wave := range bumpsPerStrafe {
				r.waves[i][wave] = math.Sin(float64(wave+1)*math.Pi*(float64(i-first)+0.5)/float64(end-first)) / physics.DegreesPerCount
			}
		}
	}
	return r
}

// reach fills r.inputs for these bumps, in degrees a frame, and returns what the
// flight is worth.
func (r *reshaper) reach(bumps []float64) float64 {
	s, turn := r.script, func(inputs []physics.Input, i int) int { return int(int16(inputs[i].Yaw - inputs[i-1].Yaw)) }
	hands := s.Hands()
	r.lane.Place(flat.Point{}, r.velocity)
	reach, strafe := 0.0, -1
	for i := s.JumpFrame(); i < len(r.inputs); i++ {
		if strafe+1 < len(r.strafes) && r.strafes[strafe+1] == i {
			strafe++
		}
		if strafe >= 0 {
			rate := turn(r.original, i)
			for wave, height := range r.waves[i] {
				rate += int(math.Round(height * bumps[bumpsPerStrafe*strafe+wave]))
			}
			r.inputs[i].Yaw = hands.Turn(objectives.GripAfter(r.inputs[:i]), int32(int16(rate)))
		}
		from := r.lane.At().X
		r.lane.Step(r.inputs[i], s.Frames[i].Events)
		reach += s.Frames[i].Weight*(r.lane.At().X-from) + s.Frames[i].Coast*float64(r.lane.Velocity().X)
	}
	return reach
}
