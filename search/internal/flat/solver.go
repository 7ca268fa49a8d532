package flat

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/beam"
)

// Care is how thoroughly a script is steered.
type Care int

// The levels of care.
const (
	// Glance is enough to compare schedules that differ by a unit.
	Glance Care = iota
	// Thorough gets the last hundredths.
	Thorough
)

// Solver steers scripts on a set of workers, each with buffers of its own.
type Solver struct {
	pool.Crew

	steerers []*steerer
}

// steerer is one worker's scratch state.
type steerer struct {
	guide    guide
	steppers []*stepper
	beam     *beam.Beam[state]
}

// Simulated returns the number of frames stepped so far.
func (s *Solver) Simulated() (frames int64) {
	for _, worker := range s.steerers {
		for _, stepper := range worker.steppers {
			frames += stepper.simulated
		}
	}
	return frames
}

// Steer returns a plan for each script, without a world, or nil where it found
// none. A script that is listed twice is searched in two different ways. Once
// ctx is done, only scripts before the first that has a plan are still steered.
func (s *Solver) Steer(ctx context.Context, scripts []*Script, care Care) []*plan.Plan {
	plans := make([]*plan.Plan, len(scripts))
	for len(s.steerers) < min(s.Workers, len(scripts)) {
		s.steerers = append(s.steerers, new(steerer))
	}
	for _, script := range scripts {
		s.Meter.Expect(script.Frames())
	}
	// Workers beyond one for each script share the frames of a beam.
	helpers := max(s.Workers/max(len(scripts), 1), 1)
	steer := func(worker, i int) {
		q := s.quality(scripts[i], care, i)
		plans[i] = s.steerers[worker].steer(ctx, scripts[i], q, min(helpers, 1+q.width/leastShare), s.Meter)
	}
	pool.Run(s.Workers, len(scripts), func(worker, i int) {
		if ctx.Err() == nil {
			steer(worker, i)
		}
	})
	for i := 0; ctx.Err() != nil && care == Glance && i < len(scripts); i++ {
		if plans[i] == nil {
			steer(0, i)
		}
		if plans[i] != nil {
			break
		}
	}
	return plans
}

// Growth multiplies both the number of thorough beams and the work of each, so
// that together they do Effort times the work.
func (s *Solver) Growth() float64 { return math.Sqrt(float64(s.Effort)) }

// slowWidening multiplies the width of a beam while a human is slow in the air.
const slowWidening = 6

// leastShare is the width of beam that pays for one more worker on each frame.
const leastShare = 1024

// quality returns how finely to search. These sizes were found by measurement:
// ten times the width gains a machine under 0.01 units, and a human about 0.05.
func (s *Solver) quality(script *Script, care Care, try int) quality {
	q := [...]quality{
		Glance:   {width: 24, steps: 6, headingCell: 0.5, turnCell: 1, offsetCell: 1},
		Thorough: {width: 72, steps: 20, headingCell: 0.2, turnCell: 1, offsetCell: 1},
	}[care]
	if profile := script.Profile; profile.Name == objectives.Human {
		q = [...]quality{
			Glance:   {width: 150, headingCell: 4, turnCell: 0.8, offsetCell: 2.5},
			Thorough: {width: 800, headingCell: 1.5, turnCell: 0.5, offsetCell: 1},
		}[care]
		q.turnCell = max(q.turnCell*min(profile.MaxTurnChange, profile.MaxTurn/2), 0.025)
	}
	if care == Thorough {
		// A machine's beam also tries more steps, which takes a quarter of the growth.
		wider := s.Growth()
		if q.steps > 0 {
			wider = math.Pow(wider, 0.75)
		}
		finer := math.Cbrt(wider)
		q.width, q.steps, q.headingCell = int(float64(q.width)*wider), int(float64(q.steps)*finer), q.headingCell/finer
		q.shift = rand.New(rand.NewPCG(s.Seed, uint64(try))).Float64()
	}
	return q
}

func (w *steerer) steer(ctx context.Context, script *Script, q quality, workers int, meter *pool.Meter) *plan.Plan {
	if w.beam == nil || len(w.steppers) < workers {
		for len(w.steppers) < workers {
			w.steppers = append(w.steppers, new(stepper))
		}
		steppers := make([]beam.Stepper[state], workers)
		for i := range steppers {
			steppers[i] = w.steppers[i]
		}
		w.beam = beam.New(steppers...)
	}
	w.guide.build(ctx, script)
	for _, stepper := range w.steppers {
		stepper.prepare(w.beam, &w.guide, q)
	}
	w.beam.Start(script.starts(&w.steppers[0].keyboard)...)
	// In a slow flight the guide is rough, so the beam must rely on itself.
	if !w.beam.Run(ctx, w.guide.slowFrames(), q.width*slowWidening, meter) || !w.beam.Run(ctx, script.Frames(), q.width, meter) {
		return nil
	}
	inputs, _ := w.beam.Inputs(w.beam.Best())
	return &plan.Plan{Settings: script.planSettings(), Start: script.start, Inputs: inputs}
}

// starts returns the states that a beam begins from.
func (s *Script) starts(k *keyboard) []state {
	v := s.start.Velocity
	start := state{vx: v.X, vy: v.Y, speed: float32(v.Horizontal()), heading: float32(radiansToCounts(math.Atan2(float64(v.Y), float64(v.X))))}
	if s.hands != nil {
		start.hands = *s.hands
	} else if s.Profile.Name == objectives.Human {
		return k.humanStarts(start)
	}
	return []state{start}
}
