package luck

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/internal/base/pool"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
)

// since returns the parties of a chain that still have their runs, from the last one that is no later than some time.
func (p *party) since(seconds float64) []*party {
	chain := slices.DeleteFunc(p.chain(), func(on *party) bool { return on.runs == nil })
	for len(chain) > 1 && chain[1].seconds <= seconds {
		chain = chain[1:]
	}
	return chain
}

// stage returns the best party that is a stride beyond the tip, or else the one that got farthest and false.
// Each way that it finds is tested on many more runs than a party has, and those that it loses join the next try's.
func (p *Planner) stage(ctx context.Context, tip *party) (best *party, done bool) {
	mark := tip.left - stride
	if best = tip; mark < stride/2 {
		mark = -1
	}
	seeds, anchor, worth, joined := tip.since(tip.seconds-rewind), tip.since(tip.seconds - 2*rewind)[0], math.Inf(-1), 0
	p.overFortune.slump = slump
	for try := 0; try < tries && ctx.Err() == nil; try++ {
		p.known = seeds[1:]
		end := tip.seconds + min(tip.left, 1.5*stride) + patience*float64(try/2+1)
		found, beyond := p.sweep(ctx, seeds, sweep{mark: mark, end: end, width: width * (try/2 + 1) * p.Effort, daring: try > 0})
		if !beyond {
			if !done && found.left < best.left {
				best = found
			}
			if !done {
				p.overFortune.slump /= 2
				seeds = best.since(tip.seconds - rewind*float64(try/2+2))
				anchor = seeds[0]
			}
			continue
		}
		way := found.chain()[anchor.depth+1:]
		lost := p.test(anchor, way)
		cost := p.price * -math.Log(1-float64(len(lost))/(testsPerRun*partySize+1))
		if value := -found.seconds - found.left - found.handicap - cost; value > worth {
			best, done, worth = found, true, value
		}
		if cost < worrying {
			break
		}
		seeds = p.replay(best.chain()[anchor.depth:], seeds[0], lost, &joined)
	}
	return best, done
}

// test plays some steps on a party's runs, each with several new lucks. It returns those that are lost, as they began.
func (p *Planner) test(from *party, way []*party) (lost []run) {
	found := make([][]run, partySize)
	pool.Run(p.Workers, partySize, func(worker, i int) {
		for test := range uint64(testsPerRun) {
			began := from.runs[i]
			began.Luck = Luck{Seed: evaluate.Mix(began.Seed + p.sweeps<<32 + test<<16)}
			r := began
			if slices.ContainsFunc(way, func(on *party) bool {
				return !r.play(p.workers[worker].pilot, &on.step, on.depth, &p.Fortune, nil) || !on.step.reaches(&r.Stop)
			}) {
				found[i] = append(found[i], began)
			}
		}
	})
	return slices.Concat(found...)
}

// replay proves a chain anew, after some lost runs have joined its first party. They
// take the places after the fixed draws, in turn, beside those who joined an earlier copy of it.
func (p *Planner) replay(chain []*party, earlier *party, lost []run, joined *int) []*party {
	first := *chain[0]
	if first.runs = slices.Clone(first.runs); earlier.depth == first.depth {
		copy(first.runs, earlier.runs)
	}
	for _, r := range lost[:min(len(lost), mostJoining)] {
		first.runs[draws+*joined%(partySize/2)] = r
		*joined++
	}
	again := []*party{&first}
	for _, on := range chain[1:] {
		next := &party{parent: again[len(again)-1], step: on.step, depth: on.depth}
		if p.workers[0].prove(next); next.runs == nil {
			break
		}
		again = append(again, next)
	}
	return again
}
