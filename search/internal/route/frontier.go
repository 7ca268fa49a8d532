package route

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"

	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// frontier is the search for a first way under luck: weighted best-first, with partial expansion. Each move is dear to play, and a
// good one may lead to a dead end, so it goes on greedily where that works and backs up where it does not.
type frontier struct {
	s     *searcher
	queue entries
	// wear counts the expansions in each niche, and in each layer of cost-to-go.
	wear   map[uint64]int32
	layers map[uint64]int32
	// farthest has been expanded, and arrived is the best node that has, or nil.
	farthest, arrived *node
	turn              int
	// waived is the share of the tolls that does not count for now.
	waived float32
}

// front returns the time that is left of the way from the farthest node.
func (f *frontier) front() float32 { return f.farthest.Left - f.farthest.Risk }

// layer keeps the two ends of a teleport apart, and land from water, or the slow start beyond would never get a turn.
func (f *frontier) layer(n *node) uint64 {
	return evaluate.Hash(n.At.Scale(1.0/tuned.LayerReach), (n.Left-n.Risk)/tuned.LayerTime, float32(n.Footing))
}

// priority lets a layer fall behind ever faster, so the work that goes into avoiding a toll grows only with its root.
func (f *frontier) priority(e *entry) float32 {
	t, layer := &f.s.task.Tuning, float32(f.layers[f.layer(e.node)])
	if e.arrived {
		layer = 0
	}
	lag := max(e.Left-e.Risk-f.front()-t.Backs, 0)
	return e.Left + e.Handicap + t.Haste*(f.s.seconds(e.Clock())-f.waived*f.s.seconds(e.stop.Toll)) + tuned.LagWear*lag*lag + t.NicheWear*float32(f.wear[e.label.Niche]+e.expanded) + t.LayerWear*layer*layer
}

func (f *frontier) add(n *node) {
	e := &entry{node: n}
	e.priority = f.priority(e)
	heap.Push(&f.queue, e)
}

// take returns the best few, which stay in the queue.
func (f *frontier) take(count int) (taken []*entry, nodes []*node) {
	for len(taken) < count && len(f.queue) > 0 {
		e := heap.Pop(&f.queue).(*entry)
		switch was := e.priority; {
		case e.proof.Lost > tuned.Tolerance:
		case f.priority(e) > was+tuned.Progress:
			e.priority = f.priority(e)
			heap.Push(&f.queue, e)
		default:
			taken, nodes = append(taken, e), append(nodes, e.node)
		}
	}
	for _, e := range taken {
		heap.Push(&f.queue, e)
	}
	return taken, nodes
}

// forget drops the nodes that are too far behind to be taken again, whose spreads are large.
func (f *frontier) forget() {
	f.queue = slices.DeleteFunc(f.queue, func(e *entry) bool { return e.Left-e.Risk > f.front()+tuned.MostLag })
	heap.Init(&f.queue)
}

// waive makes a share of the tolls count for nothing. A risky way on is better than none, and can be mended.
func (f *frontier) waive(share float32) {
	if share == f.waived {
		return
	}
	f.waived = share
	for _, e := range f.queue {
		e.priority = f.priority(e)
	}
	heap.Init(&f.queue)
}

// modeFor returns other modes by turns, once the advised moves have been tried long enough at some nodes.
func (f *frontier) modeFor(nodes []*node) mode {
	turns := [...]mode{drill, explore, greedy, explore}
	if f.turn++; slices.ContainsFunc(nodes, func(n *node) bool { return f.layers[f.layer(n)] > int32(f.s.task.Tuning.Worn) }) {
		return turns[f.turn%len(turns)]
	}
	return greedy
}

func newFrontier(s *searcher) *frontier {
	return &frontier{s: s, wear: map[uint64]int32{}, layers: map[uint64]int32{}}
}

// advance works on the best few nodes. It returns one of them that has arrived, or else those that it has expanded.
func (f *frontier) advance() (arrived *node, expanded []*node) {
	s := f.s
	defer s.book(findStage)
	taken, parents := f.take(s.task.Tuning.LuckWidth)
	if at := slices.IndexFunc(parents, func(n *node) bool { return n.arrived }); at >= 0 {
		return parents[at], nil
	}
	s.begin(f.modeFor(parents))
	for _, w := range s.workers {
		w.patience /= 1 - f.waived
	}
	for _, n := range s.playFrom(parents) {
		if f.add(n); n.arrived && (f.arrived == nil || n.beats(f.arrived)) {
			f.arrived = n
		}
	}
	for _, e := range taken {
		if n := e.node; n.proof.Done {
			e.expanded++
			f.wear[n.label.Niche]++
			f.layers[f.layer(n)]++
			if expanded = append(expanded, n); (n.Left < f.farthest.Left && n.Leg == f.farthest.Leg || n.Leg > f.farthest.Leg) && s.counts(n) {
				f.farthest = n
			}
		}
	}
	return nil, expanded
}

// advanceByLuck returns the best node that arrives, or else the one that gets farthest.
func (f *finder) advanceByLuck(ctx context.Context, seeds []*node) *node {
	s, open := f.s, newFrontier(f.s)
	for _, n := range seeds {
		if s.workers[0].place(n, s.rate(n)); s.workers[0].prove(n, tuned.Tolerance) {
			open.farthest = f.farther(s.evaluator, open.farthest, n)
			open.add(n)
		}
	}
	if open.farthest == nil {
		return seeds[0].parent
	}
	patience := min(f.allowance()/2, tuned.LuckPatience)
	for progress, mark := s.log.work, open.farthest.Left; ctx.Err() == nil && s.log.work < progress+patience && len(open.queue) > 0; {
		open.waive(tuned.Waived[int64(len(tuned.Waived))*(s.log.work-progress)/patience])
		if arrived, _ := open.advance(); arrived != nil {
			return arrived
		}
		if open.farthest.Left < mark-tuned.Breakthrough/2 {
			if from := f.questionRisk(ctx, open.farthest); from != nil {
				return f.advanceByLuck(ctx, s.resume(from))
			}
			progress, mark = s.log.work, open.farthest.Left
			open.forget()
			f.show(open.farthest)
			s.log.progress.part(s.task.Meter, finding)(float64(1 - open.front()/(s.graph.ahead.Time-s.graph.ahead.Risk+1)))
		}
	}
	return cmp.Or(open.arrived, open.farthest)
}
