package luck

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Record is what a crowd of runs made of a way. None of them had a part in planning it.
type Record struct {
	// Runs is Crowd, unless time ran out.
	Runs int
	// Success is the share that finish, and Mean and Deviation are of the frames that count for those.
	Success, Mean, Deviation float64
	// Usual is the luck of the finisher nearest to the mean, or else of a run that got farthest.
	Usual Luck
	Steps []StepRecord
}

// StepRecord is what the crowd made of one step.
type StepRecord struct {
	// Tried counts the runs that began it, and Lost those that did not come through.
	Tried, Lost int
	// Landings is indexed by the FOG, or by 0 off the wheel.
	Landings [objectives.MaxTechniqueFOG + 1]Landings
}

// Landings sums up the runs that came through a step.
type Landings struct {
	Count, Ducked int
	Speeds        float64
}

type landing struct {
	fog    int
	ducked bool
	speed  float32
}

// outcome is how one run went. It came through a step for each landing.
type outcome struct {
	landings []landing
	arrived  bool
	clock    int32
}

// follow plays a way to its end, or until the run is lost.
func (w *worker) follow(way Way, l Luck, tape *[]physics.Input) (o outcome) {
	r := run{Stop: w.Start, Luck: l}
	for n := 0; n < len(way)+lastTries && len(way) > 0 && !r.Arrived; n++ {
		step := &way[min(n, len(way)-1)]
		if r.next = nil; n+1 < len(way) {
			r.next = &way[n+1]
		}
		if !r.play(w.pilot, step, n+1, &w.Fortune, tape) || !step.reaches(&r.Stop) {
			break
		}
		o.landings = append(o.landings, landing{r.fog, r.Ducked, r.LevelVelocity().Length()})
	}
	o.arrived, o.clock = r.Arrived, r.Clock()
	return o
}

// Tape returns the input of one run, and whether it arrives.
func (p *Planner) Tape(way Way, l Luck) (inputs []physics.Input, arrives bool) {
	tape := make([]physics.Input, p.Start.Frame, p.Start.Frame+1)
	o := p.workers[0].follow(way, l, &tape)
	return tape[p.Start.Frame:], o.arrived
}

// Measure plays a way on the crowd, or once ctx has ended on a few of it.
func (p *Planner) Measure(ctx context.Context, way Way) Record {
	const few = 50
	var outcomes []outcome
	luckOf := func(i int) Luck { return Luck{Seed: evaluate.Mix(p.Seed) + uint64(i)} }
	for first := 0; first == 0 || first < Crowd && ctx.Err() == nil; first += few {
		outcomes = append(outcomes, make([]outcome, few)...)
		pool.Run(p.Workers, few, func(worker, i int) { outcomes[first+i] = p.workers[worker].follow(way, luckOf(first+i), nil) })
	}
	record := Record{Runs: len(outcomes), Steps: make([]StepRecord, len(way))}
	var clocks []float64
	for _, o := range outcomes {
		record.add(o)
		if o.arrived {
			clocks = append(clocks, float64(o.clock))
		}
	}
	if record.Success = float64(len(clocks)) / float64(record.Runs); clocks != nil {
		record.Mean, record.Deviation = stat.PopMeanStdDev(clocks, nil)
	}
	least := math.Inf(1)
	for i, o := range outcomes {
		off := math.MaxInt32 - float64(len(o.landings))
		if o.arrived {
			off = math.Abs(float64(o.clock) - record.Mean)
		}
		if off < least {
			least, record.Usual = off, luckOf(i)
		}
	}
	return record
}

func (r *Record) add(o outcome) {
	through := min(len(o.landings), len(r.Steps))
	for n, l := range o.landings[:through] {
		sum := &r.Steps[n].Landings[l.fog]
		r.Steps[n].Tried++
		sum.Count, sum.Ducked, sum.Speeds = sum.Count+1, sum.Ducked+num.Bit(l.ducked), sum.Speeds+float64(l.speed)
	}
	if !o.arrived && len(r.Steps) > 0 {
		last := &r.Steps[min(through, len(r.Steps)-1)]
		last.Tried, last.Lost = last.Tried+num.Bit(through < len(r.Steps)), last.Lost+1
	}
}
