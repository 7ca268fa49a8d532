package luck

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hopsolve/hopsolve/internal/base/pool"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/propose"
)

// Planner finds a way, stage by stage.
type Planner struct {
	Evaluator *evaluate.Evaluator
	Start     pilot.Stop
	Fortune
	// Safety asks for the likeliest way, and not the fastest that mostly works.
	Safety bool
	// Doubt is told of a stop that no way leads on from, for the nth time. It may change the evaluator's guides.
	Doubt func(at *pilot.Stop, nth int)
	crew.Crew

	workers []*worker
	// lucks holds that of each place in a party, and overFortune is the party's.
	lucks       []Luck
	overFortune Fortune
	// price is the seconds that a unit of risk costs.
	price  float64
	sweeps uint64
	// known is the latest part of the best way so far, which further tries vary.
	known []*party
}

// Simulated counts the frames stepped so far.
func (p *Planner) Simulated() (frames int64) {
	for _, w := range p.workers {
		frames += w.pilot.Simulated
	}
	return frames
}

func (p *Planner) prepare() {
	for range p.Workers - len(p.workers) {
		p.workers = append(p.workers, &worker{Planner: p, pilot: pilot.New(p.Evaluator.Rules, p.Evaluator.Pace), proposer: propose.New(p.Evaluator, nil)})
	}
	p.overFortune = Fortune{p.Odds, overError * p.AimError, overError * p.TimingError}
	p.lucks = make([]Luck, partySize)
	for i := range p.lucks {
		// The crowd that measures a way has the seeds from 0 up.
		p.lucks[i].Seed = evaluate.Mix(p.Seed) + Crowd + uint64(i)
	}
	fogs := make([]int, len(p.Odds))
	for i := range fogs {
		fogs[i] = i + 1
	}
	fogs = slices.DeleteFunc(fogs, func(fog int) bool { return p.Odds[fog-1] == 0 })
	slices.SortStableFunc(fogs, func(a, b int) int { return cmp.Compare(p.Odds[b-1], p.Odds[a-1]) })
	a, b := fogs[0], fogs[min(len(fogs)-1, 1)]
	for i, draw := range [][]int{{max(a, b)}, {min(a, b)}, {a, b}, {b, a}} {
		p.lucks[i].Draw = draw
	}
}

func (p *Planner) score(of *party) float64 {
	return -of.seconds - of.left - of.handicap - p.price*(of.risk+grazeRisk*of.caution)
}

// Plan returns a way, and whether it leads to the goal.
func (p *Planner) Plan(ctx context.Context) (way Way, arrives bool) {
	p.prepare()
	tip := &party{runs: slices.Repeat([]run{{Stop: p.Start}}, partySize)}
	p.workers[0].rate(tip, tip.runs)
	ahead, _ := p.Evaluator.Look(&p.Start)
	if p.price = lossPrice + lossPricePerSecond*float64(ahead.Time-ahead.Risk); p.Safety {
		p.price *= safetyFactor
	}
	stages := int((ahead.Time-ahead.Risk)/stride) + 1
	p.Meter.Expect(stages * stageWork)
	for doubts := 0; !tip.arrived && ctx.Err() == nil; {
		next, done := p.stage(ctx, tip)
		if tip = next; done {
			doubts = max(doubts-1, 0)
		} else if doubts += 2; doubts > 2*mostDoubts {
			break
		} else {
			p.Doubt(&leader(tip.runs).Stop, doubts/2-1)
			p.rateAgain(tip)
		}
		if stages--; stages >= 0 {
			p.Meter.Finish(stageWork)
		}
		for _, old := range tip.chain() {
			if old.seconds < tip.seconds-memory {
				old.runs = nil
			}
		}
	}
	p.Meter.Expect(-max(stages, 0) * stageWork)
	for _, on := range tip.chain()[1:] {
		way = append(way, on.step)
	}
	return way, tip.arrived
}

func (p *Planner) rateAgain(tip *party) {
	for _, on := range tip.chain() {
		if on.runs != nil {
			p.workers[0].rate(on, on.runs)
		}
	}
}

// stage returns the best party that is a stride beyond the tip, or else the one that got farthest and false.
func (p *Planner) stage(ctx context.Context, tip *party) (best *party, done bool) {
	mark := tip.left - stride
	if best = tip; mark < stride/2 {
		mark = -1
	}
	for try := 0; try < tries && ctx.Err() == nil; try++ {
		// The first seed is the last party from at least that long ago.
		seeds := slices.DeleteFunc(tip.chain(), func(on *party) bool { return on.runs == nil })
		if done {
			seeds = slices.DeleteFunc(best.chain(), func(on *party) bool { return on.runs == nil })
		}
		for len(seeds) > 1 && seeds[1].seconds < tip.seconds-rewind*float64(try/2+1) {
			seeds = seeds[1:]
		}
		chain := best.chain()
		p.known = chain[min(max(seeds[0].depth, 1), len(chain)):]
		end := tip.seconds + min(tip.left, 1.5*stride) + patience*float64(try+1)
		found, beyond := p.sweep(ctx, seeds, sweep{mark: mark, end: end, width: width * (try/2 + 1) * p.Effort, daring: try > 0})
		if beyond && (!done || p.score(found) > p.score(best)) || !beyond && !done && found.left < best.left {
			best, done = found, beyond
		}
		if done && p.price*(best.risk-seeds[0].risk+grazeRisk*(best.caution-seeds[0].caution)) < worrying {
			break
		}
	}
	return best, done
}

// sweep is one run of the beam. It is after a party whose cost-to-go is under mark, until the time end.
type sweep struct {
	mark, end float64
	width     int
	daring    bool
}

// sweep returns the best party beyond the mark, or else the one that got farthest and false.
func (p *Planner) sweep(ctx context.Context, seeds []*party, s sweep) (best *party, beyond bool) {
	p.sweeps++
	rounds := map[int][]*party{}
	for _, seed := range seeds {
		round := int(seed.seconds / roundTime)
		rounds[round] = append(rounds[round], seed)
	}
	best = seeds[len(seeds)-1]
	for len(rounds) > 0 && ctx.Err() == nil {
		round := slices.Min(slices.Collect(maps.Keys(rounds)))
		if float64(round)*roundTime > s.end {
			break
		}
		waiting := rounds[round]
		if delete(rounds, round); beyond {
			waiting = slices.DeleteFunc(waiting, func(on *party) bool { return p.score(on) <= p.score(best)+hopeful })
		}
		var parents []*party
		for _, on := range p.survivors(waiting, s.width) {
			switch past := on.arrived || on.left < s.mark; {
			case past && (!beyond || p.score(on) > p.score(best)), !past && !beyond && on.left < best.left:
				best, beyond = on, past
			}
			if !on.arrived && on.left >= s.mark {
				parents = append(parents, on)
			}
		}
		children := make([][]*party, len(parents))
		pool.Run(p.Workers, len(parents), func(worker, i int) {
			children[i] = p.workers[worker].expand(parents[i], evaluate.Mix(p.Seed+p.sweeps<<32), s.daring)
		})
		for _, child := range slices.Concat(children...) {
			later := max(int(child.seconds/roundTime), round+1)
			rounds[later] = append(rounds[later], child)
		}
	}
	return best, beyond
}

// survivors returns the seeds among some parties, and the best of the rest. It proves them
// from the most hopeful down, until no further one can be among those.
func (p *Planner) survivors(waiting []*party, width int) []*party {
	type ranked struct {
		*party
		crowded float64
	}
	var seeds []*party
	var queue, proven []ranked
	slices.SortStableFunc(waiting, func(a, b *party) int { return cmp.Compare(p.score(b), p.score(a)) })
	cells, niches := map[uint64]int{}, map[uint64]int{}
	for _, on := range waiting {
		if on.runs != nil {
			seeds = append(seeds, on)
			continue
		}
		queue = append(queue, ranked{on, crowding * float64(niches[on.niche]+2*cells[on.cell])})
		cells[on.cell]++
		niches[on.niche]++
	}
	worth := func(r ranked) float64 { return p.score(r.party) - r.crowded }
	better := func(a, b ranked) int { return cmp.Compare(worth(b), worth(a)) }
	slices.SortStableFunc(queue, better)
	for len(queue) > 0 && len(proven) < mostProven*width && (len(proven) < width || worth(queue[0]) > worth(proven[width-1])) {
		next := queue[:min(len(queue), max(batch, width-len(proven)))]
		pool.Run(p.Workers, len(next), func(worker, i int) { p.workers[worker].prove(next[i].party) })
		proven, queue = append(proven, next...), queue[len(next):]
		slices.SortStableFunc(proven, better)
	}
	for _, r := range proven[:min(len(proven), width)] {
		seeds = append(seeds, r.party)
	}
	return seeds
}
