package luck

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/pool"
)

// sweep is one run of the beam. It is after a party whose cost-to-go is under mark, until it has made no progress for patience.
type sweep struct {
	mark, patience float64
	width          int
	// daring keeps steps that lose some scouts, and restless those that dither.
	daring, restless bool
}

// sweep returns the best party beyond the mark, or else the one that got farthest for its risk, and false.
func (p *Planner) sweep(ctx context.Context, seeds []*party, s sweep) (best *party, beyond bool) {
	p.sweeps++
	rounds := map[int][]*party{}
	for _, seed := range seeds {
		round := int(seed.seconds / roundTime)
		rounds[round] = append(rounds[round], seed)
	}
	// A way that takes its time may be far behind one that takes risks, so both count as progress.
	farthest := seeds[len(seeds)-1]
	surest := farthest
	for len(rounds) > 0 && ctx.Err() == nil {
		round := slices.Min(slices.Collect(maps.Keys(rounds)))
		if float64(round)*roundTime > max(farthest.seconds, surest.seconds)+s.patience {
			break
		}
		waiting := rounds[round]
		if delete(rounds, round); best != nil {
			waiting = slices.DeleteFunc(waiting, func(on *party) bool { return p.score(on) <= p.score(best)+hopeful })
		}
		var parents []*party
		for _, on := range p.survivors(waiting, s.width) {
			if on.left < farthest.left {
				farthest = on
			}
			if on.left+p.price*on.risk < surest.left+p.price*surest.risk {
				surest = on
			}
			if !on.arrived && on.left >= s.mark {
				parents = append(parents, on)
			} else if best == nil || p.score(on) > p.score(best) {
				best = on
			}
		}
		for _, on := range parents {
			p.findStands(leader(on.runs))
		}
		children := make([][]*party, len(parents))
		pool.Run(p.Workers, len(parents), func(worker, i int) {
			children[i] = p.workers[worker].expand(parents[i], evaluate.Mix(p.Seed+p.sweeps<<32), s)
		})
		for _, child := range slices.Concat(children...) {
			later := max(int(child.seconds/roundTime), round+1)
			rounds[later] = append(rounds[later], child)
		}
	}
	return cmp.Or(best, surest), best != nil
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
