package route

import (
	"cmp"
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// frontier is the search for a first way under luck: weighted best-first, with partial expansion. Each move is dear to play, and a
// good one may lead to a dead end, so it goes on greedily where that works and backs up where it does not.
type frontier struct {
	s     *searcher
	queue entries
	// wear counts the expansions in each niche, and in each layer of cost-to-go.
	wear   map[uint64]int32
	layers map[int32]int32
	// front is the time that is left of the way from the farthest node.
	front float32
	turn  int
}

func (f *frontier) layer(n *node) int32 { return int32((n.Left - n.Risk) / tuned.LayerTime) }

// priority lets a layer fall behind ever faster, so the work that goes into avoiding a toll grows only with its root.
func (f *frontier) priority(e *entry) float32 {
	t, layer := &f.s.task.Tuning, float32(f.layers[f.layer(e.node)])
	if e.arrived {
		layer = 0
	}
	lag := max(e.Left-e.Risk-f.front-t.Backs, 0)
	return e.Left + e.Handicap + t.Haste*f.s.seconds(e.spent) + tuned.LagWear*lag*lag + t.NicheWear*float32(f.wear[e.label.Niche]+e.expanded) + t.LayerWear*layer*layer
}

func (f *frontier) add(n *node) {
	e := &entry{node: n}
	e.priority = f.priority(e)
	heap.Push(&f.queue, e)
}

// take returns the best few, which stay in the queue.
func (f *frontier) take(count int) (nodes []*node) {
	var taken []*entry
	for len(taken) < count && len(f.queue) > 0 {
		e := heap.Pop(&f.queue).(*entry)
		switch was := e.priority; {
		case e.lost > tuned.Tolerance:
		case f.priority(e) > was+tuned.Progress:
			e.priority = f.priority(e)
			heap.Push(&f.queue, e)
		default:
			e.expanded++
			f.wear[e.label.Niche]++
			f.layers[f.layer(e.node)]++
			taken, nodes = append(taken, e), append(nodes, e.node)
		}
	}
	for _, e := range taken {
		heap.Push(&f.queue, e)
	}
	return nodes
}

// forget drops the nodes that are too far behind to be taken again, whose spreads are large.
func (f *frontier) forget() {
	f.queue = slices.DeleteFunc(f.queue, func(e *entry) bool { return e.Left-e.Risk > f.front+tuned.MostLag })
	heap.Init(&f.queue)
}

// modeFor returns other modes by turns, once the advised moves have been tried long enough at some nodes.
func (f *frontier) modeFor(nodes []*node) mode {
	turns := [...]mode{drill, explore, race, explore}
	if f.turn++; slices.ContainsFunc(nodes, func(n *node) bool { return f.layers[f.layer(n)] > int32(f.s.task.Tuning.Worn) }) {
		return turns[f.turn%len(turns)]
	}
	return race
}

// advanceByLuck returns the best node that arrives, or else the one that gets farthest.
func (f *finder) advanceByLuck(ctx context.Context, seeds []*node) *node {
	s := f.s
	open := &frontier{s: s, wear: map[uint64]int32{}, layers: map[int32]int32{}, front: math.MaxFloat32}
	var arrived, farthest *node
	for _, n := range seeds {
		if s.workers[0].place(n, s.rate(n)); s.workers[0].prove(n) {
			open.add(n)
			farthest = f.farther(s.evaluator, farthest, n)
		}
	}
	if farthest == nil {
		return seeds[0].parent
	}
	for progress, mark := s.log.work, farthest.Left; ctx.Err() == nil && s.log.work < progress+min(f.allowance()/2, tuned.LuckPatience) && len(open.queue) > 0; s.book(findStage) {
		open.front = farthest.Left - farthest.Risk
		parents := open.take(s.task.Tuning.LuckWidth)
		if at := slices.IndexFunc(parents, func(n *node) bool { return n.arrived }); at >= 0 {
			return parents[at]
		}
		s.begin(open.modeFor(parents))
		var edges []*edge
		for _, own := range s.crew.Expand(parents, 0) {
			edges = append(edges, own.Unpredicted...)
		}
		for _, n := range s.crew.Play(edges) {
			if open.add(n); n.arrived && (arrived == nil || n.beats(arrived)) {
				arrived = n
			}
		}
		for _, n := range parents {
			if n.spread != nil && (n.Left < farthest.Left && n.Leg == farthest.Leg || n.Leg > farthest.Leg) && s.counts(n) {
				farthest = n
			}
		}
		if farthest.Left < mark-tuned.Breakthrough/2 {
			progress, mark = s.log.work, farthest.Left
			open.forget()
			f.show(farthest)
			s.log.progress.part(s.task.Meter, finding)(float64(1 - open.front/(s.graph.ahead.Time-s.graph.ahead.Risk+1)))
		}
	}
	return cmp.Or(arrived, farthest)
}
