package steer

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/beam"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Care is how thoroughly a script is steered.
type Care int

// The levels of care.
const (
	// Quick is enough to compare schedules that differ by a unit.
	Quick Care = iota
	// Thorough gets the last hundredths.
	Thorough
)

// Solver steers scripts on a set of workers, each with buffers of its own.
type Solver struct {
	crew.Crew

	steppers []*stepper
}

// Simulated returns the number of frames stepped so far.
func (s *Solver) Simulated() (frames int64) {
	for _, stepper := range s.steppers {
		frames += stepper.simulated
	}
	return frames
}

// Steer returns a plan for each script, without a world, or nil where it found
// none. A script that is listed twice is searched in two different ways. Once
// ctx is done, only scripts before the first that has a plan are still steered.
func (s *Solver) Steer(ctx context.Context, scripts []*flat.Script, care Care) []*plan.Plan {
	plans := make([]*plan.Plan, len(scripts))
	for len(s.steppers) < min(s.Workers, len(scripts)) {
		s.steppers = append(s.steppers, new(stepper))
	}
	for _, script := range scripts {
		s.Meter.Expect(len(script.Frames))
	}
	steer := func(worker, i int) {
		plans[i] = s.steppers[worker].steer(ctx, scripts[i], s.quality(scripts[i], care, i), s.Meter)
	}
	pool.Run(s.Workers, len(scripts), func(worker, i int) {
		if ctx.Err() == nil {
			steer(worker, i)
		}
	})
	for i := 0; ctx.Err() != nil && care == Quick && i < len(scripts); i++ {
		if plans[i] == nil {
			steer(0, i)
		}
		if plans[i] != nil {
			break
		}
	}
	return plans
}

// growth multiplies both the number of thorough beams and the work of each, so
// that together they do Effort times the work.
func (s *Solver) growth() float64 { return math.Sqrt(float64(s.Effort)) }

// slowWidening multiplies the width of a beam while a human is slow in the air.
const slowWidening = 6

// turnStep returns the degrees by which a human's turn rate changes in a frame, at the most.
func turnStep(p objectives.Profile) float64 { return min(p.MaxTurnChange, p.MaxTurn/2) }

// quality returns how finely to search.
func (s *Solver) quality(script *flat.Script, care Care, try int) quality {
	q := tuningFor(script.Conditions).qualities[care]
	if script.Keyed() {
		q.turnCell = max(q.turnCell*turnStep(script.Profile), finestTurnCell)
	}
	if script.Keyed() && care == Thorough && script.Frames[0].RunUp {
		q.width *= jumpWidening
	}
	if care == Quick && !script.Profile.Flawless() {
		q.width *= flawedWidening
	}
	if care == Thorough {
		// A machine's beam also tries more steps, which takes a quarter of the growth.
		wider := s.growth()
		if q.steps > 0 {
			wider = math.Pow(wider, 0.75)
		}
		finer := math.Cbrt(wider)
		q.width, q.steps, q.headingCell = int(float64(q.width)*wider), int(float64(q.steps)*finer), q.headingCell/finer
		q.shift = rand.New(rand.NewPCG(s.Seed, uint64(try))).Float64()
	}
	return q
}

func (s *stepper) steer(ctx context.Context, script *flat.Script, q quality, meter *crew.Meter) *plan.Plan {
	s.guide.build(ctx, script)
	s.start(q)
	// In a slow flight the guide is rough, so the beam must rely on itself.
	run := func(meter *crew.Meter) bool {
		return beam.Run(ctx, s, s.guide.slowFrames(), q.width*slowWidening, meter) && beam.Run(ctx, s, len(script.Frames), q.width, meter)
	}
	if !run(meter) {
		if s.mayWait = true; !run(nil) {
			return nil
		}
	}
	return &plan.Plan{Settings: script.PlanSettings(), Start: script.Start, Inputs: s.bestInputs()}
}
