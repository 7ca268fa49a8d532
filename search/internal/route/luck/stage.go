package luck

import (
	"cmp"
	"context"
	"math"
	"slices"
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
// It looks harder after some stalls. If a way still loses runs after mending, those join the party of another try.
func (p *Planner) stage(ctx context.Context, tip *party, stalls int) (best *party, done bool) {
	s := sweep{mark: tip.left - stride, patience: patience + float64(stalls/2), width: width * (stalls/3 + 1) * p.Effort, daring: stalls > 0, restless: stalls > 1}
	if s.mark < stride/2 {
		s.mark = -1
	}
	if p.overFortune.slump = 0; stalls == 0 {
		p.overFortune.slump = slump
	}
	back := rewind * float64(stalls/2+1)
	seeds, anchor, worth := tip.since(tip.seconds-back), tip.since(tip.seconds - back - rewind)[0], math.Inf(-1)
	for try := 0; try < tries && ctx.Err() == nil; try++ {
		p.known = seeds[1:]
		found, beyond := p.sweep(ctx, seeds, s)
		if !beyond {
			return cmp.Or(best, found), done
		}
		chain := found.chain()[anchor.depth:]
		tested := p.newTest(chain)
		if len(tested.lost) > testSize/manyLost && p.practise(chain...) {
			s.daring, try = true, try-1
			continue
		}
		mended := p.mend(ctx, tested)
		if again := p.replay(chain[0], mended.steps); len(again) == len(chain) {
			found = again[len(again)-1]
		}
		cost := p.price * -math.Log(1-float64(len(mended.lost))/(testSize+1))
		if value := -found.seconds - found.left - found.handicap - cost; value > worth {
			best, done, worth = found, true, value
		}
		if cost < worrying*float64(try+1) {
			break
		}
		if s.daring = true; len(mended.lost) > testSize/manyLost {
			// The party knew of so large a risk, so what lacks is breadth.
			s.width *= 2
		} else {
			seeds = p.replay(anchor.joinedBy(mended), mended.steps)
		}
	}
	return cmp.Or(best, tip), done
}

// joinedBy returns a copy of a party in which some runs that a test has lost take the places after the fixed draws.
func (p *party) joinedBy(t *test) *party {
	joined := *p
	joined.runs = slices.Clone(p.runs)
	for i, lost := range t.lost[:min(len(t.lost), mostJoining)] {
		joined.runs[draws+i] = t.before[lost][0]
	}
	return &joined
}

// replay proves some steps from a party on, for as long as any run comes through.
func (p *Planner) replay(from *party, steps []Step) []*party {
	chain := []*party{from}
	for _, step := range steps {
		last := chain[len(chain)-1]
		next := &party{parent: last, step: step, depth: last.depth + 1}
		if p.workers[0].prove(next); next.runs == nil {
			break
		}
		chain = append(chain, next)
	}
	return chain
}
