package luck

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/pool"
)

// A party is too small to meet a risk of one in a few hundred. So each stage's way is tested
// on many more runs, and mended one step at a time for as long as that loses fewer of them.

// test is some steps, played on many runs.
type test struct {
	steps []Step
	// depth is that of the first step, and arrives says that a run must arrive by the last.
	depth   int
	arrives bool
	// before holds, for each run, how it began each step that it got to.
	before [][]run
	// lost lists the runs that did not come through.
	lost []int
}

// newTest plays a chain's steps on the runs of its first party, each with several new lucks.
func (p *Planner) newTest(chain []*party) *test {
	t := &test{depth: chain[0].depth + 1, arrives: chain[len(chain)-1].arrived, before: make([][]run, testSize)}
	for _, on := range chain[1:] {
		t.steps = append(t.steps, on.step)
	}
	for i := range t.before {
		r := chain[0].runs[i%partySize]
		if i >= draws {
			r.Luck = Luck{Seed: evaluate.Mix(r.Seed + p.sweeps<<32 + uint64(i)<<16)}
		}
		t.before[i] = []run{r}
	}
	return p.retest(t, t.steps, 0)
}

// retest plays other steps, which differ only from some index on.
func (p *Planner) retest(old *test, steps []Step, from int) *test {
	t := &test{steps: steps, depth: old.depth, arrives: old.arrives, before: make([][]run, testSize)}
	through := make([]bool, testSize)
	pool.Run(p.Workers, testSize, func(worker, i int) {
		if t.before[i] = old.before[i]; len(t.before[i]) <= from {
			return
		}
		t.before[i] = append(make([]run, 0, len(steps)+1), t.before[i][:from+1]...)
		r := t.before[i][from]
		for n := from; n < len(steps); n++ {
			if !p.workers[worker].passes(&r, t, &steps[n], n) {
				return
			}
			t.before[i] = append(t.before[i], r)
		}
		through[i] = true
	})
	for i := range through {
		if !through[i] {
			t.lost = append(t.lost, i)
		}
	}
	return t
}

// passes plays a run through a step that stands at some index of a test.
func (w *worker) passes(r *run, t *test, s *Step, index int) bool {
	return r.play(w.pilot, s, t.depth+index, &w.Fortune, nil) && s.reaches(&r.Stop) && (r.Arrived || !t.arrives || index+1 < len(t.steps))
}

// patch is another step at some index of a test, and how many more of a sample it brings through.
type patch struct {
	steps []Step
	index int
	saves float64
}

// mend returns the test of the safest steps that it finds.
func (p *Planner) mend(ctx context.Context, t *test) *test {
	for round, idle := uint64(0), 0; len(t.lost) > 0 && round < mendRounds && idle <= len(t.lost)*manyLost/testSize && ctx.Err() == nil; round++ {
		patches := make([]patch, mendPatches)
		pool.Run(p.Workers, len(patches), func(worker, i int) {
			patches[i] = p.workers[worker].patch(t, rand.New(rand.NewPCG(p.Seed+p.sweeps<<32+round, uint64(i))))
		})
		slices.SortStableFunc(patches, func(a, b patch) int { return cmp.Compare(b.saves, a.saves) })
		idle++
		for _, tried := range patches[:mendTests] {
			if tried.saves <= 0 {
				break
			}
			steps := slices.Clone(t.steps)
			steps[tried.index] = tried.steps[tried.index]
			if next := p.retest(t, steps, tried.index); len(next.lost) < len(t.lost) {
				t, idle = next, 0
			}
		}
	}
	return t
}

// patch varies a step at or just before the loss of some run, and tries it on lost runs and on a few others.
func (w *worker) patch(t *test, dice *rand.Rand) patch {
	index := max(len(t.before[t.lost[dice.IntN(len(t.lost))]])-1-dice.IntN(mendReach), 0)
	tried := patch{steps: slices.Clone(t.steps), index: index}
	step, end := &tried.steps[index], min(index+mendReach+1, len(t.steps))
	model := slices.IndexFunc(t.before, func(before []run) bool { return len(before) > index && !before[index].Arrived })
	if model < 0 {
		return tried
	}
	r := t.before[model][index]
	if *step = w.varied(*step, dice); !w.lead(step, &r, t.depth+index, &w.Fortune) {
		return tried
	}
	passes := func(i int) bool {
		r := t.before[i][index]
		for n := index; n < end; n++ {
			if !w.passes(&r, t, &tried.steps[n], n) {
				return false
			}
		}
		return true
	}
	sample := 0
	for _, i := range t.lost {
		if got := len(t.before[i]); got > index && got <= end && sample < mendSample {
			sample, tried.saves = sample+1, tried.saves+float64(num.Bit(passes(i)))
		}
	}
	// Any change saves some lost runs by chance, so what counts is to save most and lose no other.
	tried.saves -= float64(sample) / 2
	for i := 0; i < 2*mendSample && tried.saves > 0; i++ {
		if i := dice.IntN(testSize); len(t.before[i]) > end && !passes(i) {
			tried.saves = 0
		}
	}
	return tried
}
