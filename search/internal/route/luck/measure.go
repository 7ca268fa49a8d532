package luck

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/pool"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Crowd is how many runs measure a way, and QuickCrowd how many do in a quick search.
const (
	Crowd      = 1000
	QuickCrowd = 300
)

// Team plays a way from one start.
type Team struct {
	// Players has one for each worker.
	Players []*Player
	Fortune
	Start pilot.Stop
}

// Record is what a crowd of runs made of a way. None of them had a part in planning it.
type Record struct {
	Runs int
	// Success is the share that finish, and Mean and Deviation are of the frames that count for those.
	Success, Mean, Deviation float64
	// Usual is the luck of the finisher nearest to the mean, or else of a run that got farthest, and Best that of the fastest.
	// Usual keeps the margins if any finisher does, and Best if one does that is no slower than the mean.
	Usual, Best Luck
	Steps       []StepRecord
}

// StepRecord is what the crowd made of one step. It is indexed by the FOG, or by 0 off the wheel.
type StepRecord [objectives.MaxTechniqueFOG + 1]Tally

// Tally counts the runs that began a step and those that came through, and sums up the latter. Speeds are in whole units/s.
type Tally struct{ Tried, Through, Ducked, Eased, Strafes, Frames, TakeOffs, Speeds int }

func (t *Tally) add(more Tally) {
	*t = Tally{
		t.Tried + more.Tried, t.Through + more.Through, t.Ducked + more.Ducked, t.Eased + more.Eased,
		t.Strafes + more.Strafes, t.Frames + more.Frames, t.TakeOffs + more.TakeOffs, t.Speeds + more.Speeds,
	}
}

// Total sums over the FOGs.
func (s *StepRecord) Total() (total Tally) {
	for _, tally := range s {
		total.add(tally)
	}
	return total
}

// outcome is how one run went.
type outcome struct {
	steps int
	clock int32
	// flawed says that it has slipped, or has a frame without margins.
	arrived, flawed bool
}

// follow plays a way to its end, or until the run is lost. It tells of each step.
func (p *Player) follow(at pilot.Stop, way Way, f *Fortune, l Luck, tell func(n, fog int, t Tally)) (o outcome) {
	r := runner{Player: p, Fortune: f, Luck: l, way: way, start: at.Rest(), at: at}
	for p.fragile = false; o.steps < len(way) && !r.at.Arrived; o.steps++ {
		began := r.at.Frame
		fog, through := r.pass(o.steps)
		if !through {
			tell(o.steps, fog, Tally{Tried: 1})
			break
		}
		tell(o.steps, fog, Tally{
			1, 1, num.Bit(r.at.Ducked), num.Bit(p.Shed > p.Frames(tuned.Easing)), int(r.at.Strafes.Count), int(r.at.Frame - began),
			int(p.TakeOff + 0.5), int(r.at.LevelVelocity().Length() + 0.5),
		})
	}
	return outcome{o.steps, r.at.Clock(), r.at.Arrived, p.fragile || r.slips > 0}
}

// Run is the input of one run, and the frame in which each step that it began is over.
type Run struct {
	Inputs  []physics.Input
	Ends    []int
	Arrives bool
}

// Run plays one.
func (t *Team) Run(way Way, l Luck) (run Run) {
	p := t.Players[0]
	p.tape = make([]physics.Input, t.Start.Frame, t.Start.Frame+1)
	run.Arrives = p.follow(t.Start, way, &t.Fortune, l, func(int, int, Tally) { run.Ends = append(run.Ends, len(p.tape)) }).arrived
	run.Inputs, p.tape = p.tape[t.Start.Frame:], nil
	return run
}

// Sketch plays each step with new luck until it works, for as long as one does. It shows where a way leads, and is nobody's run.
func (t *Team) Sketch(way Way) (run Run) {
	const tries = 40
	p, at := t.Players[0], t.Start
	p.tape = make([]physics.Input, at.Frame, at.Frame+1)
	for n, try := 0, 0; n < len(way) && try < tries && !at.Arrived; try++ {
		if next := at; p.play(&next, &way[n], &t.Fortune, Luck{Seed: uint64(try)}.slip(&t.Fortune, n)) {
			n, try, at = n+1, -1, next
		}
	}
	run.Inputs, run.Arrives, p.tape = p.tape[t.Start.Frame:at.Frame], at.Arrived, nil
	return run
}

// Measure plays a way on some runs, or once ctx has ended on a few. It tells of the share that is done.
func (t *Team) Measure(ctx context.Context, way Way, seed uint64, runs int, tell func(share float64)) Record {
	few := min(runs, 100)
	var outcomes []outcome
	luckOf := func(i int) Luck { return Luck{Seed: evaluate.Mix(seed) + uint64(i)} }
	steps := make([][]StepRecord, len(t.Players))
	for i := range steps {
		steps[i] = make([]StepRecord, len(way))
	}
	for first := 0; first == 0 || first < runs && ctx.Err() == nil; first += few {
		outcomes = append(outcomes, make([]outcome, few)...)
		pool.Run(len(t.Players), few, func(worker, i int) {
			outcomes[first+i] = t.Players[worker].follow(t.Start, way, &t.Fortune, luckOf(first+i), func(n, fog int, t Tally) { steps[worker][n][fog].add(t) })
		})
		tell(float64(len(outcomes)) / float64(runs))
	}
	record := Record{Runs: len(outcomes), Steps: steps[0]}
	for _, more := range steps[1:] {
		for n := range more {
			for fog, tally := range more[n] {
				record.Steps[n][fog].add(tally)
			}
		}
	}
	var clocks []float64
	for _, o := range outcomes {
		if o.arrived {
			clocks = append(clocks, float64(o.clock))
		}
	}
	if record.Success = float64(len(clocks)) / float64(record.Runs); clocks != nil {
		record.Mean, record.Deviation = stat.PopMeanStdDev(clocks, nil)
	}
	record.Usual, record.Best = luckOf(nearest(outcomes, record.Mean)), luckOf(fastest(outcomes, record.Mean))
	return record
}

// fastest returns the best run that keeps the margins, or the best of all if that one is slower than the mean and so no record.
func fastest(outcomes []outcome, mean float64) int {
	best := nearest(outcomes, 0)
	if float64(outcomes[best].clock) > mean {
		for i, o := range outcomes {
			if o.arrived && o.clock < outcomes[best].clock {
				best = i
			}
		}
	}
	return best
}

// nearest returns the run to show for some frames.
func nearest(outcomes []outcome, frames float64) int {
	offs := make([]float64, len(outcomes))
	for i, o := range outcomes {
		if offs[i] = math.MaxInt32*2.0 - float64(o.steps); o.arrived {
			offs[i] = math.Abs(float64(o.clock)-frames) + float64(num.Bit(o.flawed)*(math.MaxInt32/2))
		}
	}
	return floats.MinIdx(offs)
}
