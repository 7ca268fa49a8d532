package route

import (
	"cmp"
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// archive keeps the earliest node of each coarse cell of place, velocity and state, as in Go-Explore
// (Ecoffet and others, 2019). It hands out the most promising first, and those that have been tried
// often fall behind, so that the explorer spreads out from a stall.
type archive struct {
	s     *searcher
	cells map[uint64]*entry
	queue entries
	// wear counts the expansions in each area.
	wear map[uint64]int32
}

type entry struct {
	*node
	cell     uint64
	expanded int32
	// priority is as it was when the entry was queued.
	priority float32
}

// entries is a heap, the lowest priority first.
type entries []*entry

func (q entries) Len() int           { return len(q) }
func (q entries) Less(i, j int) bool { return q[i].priority < q[j].priority }
func (q entries) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *entries) Push(e any)        { *q = append(*q, e.(*entry)) }
func (q *entries) Pop() (last any) {
	*q, last = (*q)[:len(*q)-1], (*q)[len(*q)-1]
	return last
}

func newArchive(s *searcher) *archive {
	return &archive{s: s, cells: map[uint64]*entry{}, wear: map[uint64]int32{}}
}

func areaOf(n *node) uint64 {
	return evaluate.Hash(n.At.Scale(1.0/tuned.AreaSize), float32(n.Leg), physics.Sqrt(n.Velocity.Length()/tuned.AreaSpeed))
}

// cellOf tells nodes apart by their time too where something moves, so that waiting is news.
func (a *archive) cellOf(n *node) uint64 {
	phase := float32(0)
	if a.s.graph.nearMover(n.At) {
		phase = 1 + a.s.seconds(n.Frame)/tuned.ArchivePhase
	}
	return evaluate.Hash(n.At.Scale(1.0/tuned.ArchiveSize), n.Velocity.Length()/tuned.ArchiveSpeed, n.Heading(tuned.ArchiveHeadings),
		n.Stamina/tuned.NicheStamina, n.Stage(), float32(n.Footing), n.Velocity.Z/tuned.NicheRise, phase)
}

// add keeps a node that is the first or the earliest in its cell, and reports whether it is the first.
// One that replaces another takes over its wear.
func (a *archive) add(n *node) (first bool) {
	cell := a.cellOf(n)
	old := a.cells[cell]
	switch {
	case old != nil && n.Clock() < old.Clock():
		old.node = n
	case old == nil:
		if len(a.cells) == tuned.MostArchived {
			a.thin()
		}
		e := &entry{node: n, cell: cell}
		e.priority, a.cells[cell] = a.priority(e), e
		heap.Push(&a.queue, e)
	}
	return old == nil
}

// thin forgets the less hopeful half, which makes room for what lies beyond.
func (a *archive) thin() {
	slices.SortStableFunc(a.queue, func(x, y *entry) int { return cmp.Compare(a.hope(x.node), a.hope(y.node)) })
	half := len(a.queue) / 2
	for _, e := range a.queue[half:] {
		delete(a.cells, e.cell)
	}
	a.queue = slices.Delete(a.queue, half, len(a.queue))
	heap.Init(&a.queue)
}

// keep adds the stops of a try.
func (a *archive) keep(end *node) {
	for _, n := range end.since(math.MaxInt32) {
		n.Rating = a.s.rate(n)
		a.add(n)
	}
}

// promise is the lower the better a node is to go on from.
func (a *archive) promise(n *node) float32 {
	return n.Left + n.Handicap + tuned.Lateness*a.s.seconds(n.stop.Clock())
}

// hope is promise to the explorer, which is there to find out whether the guide is right to be wary.
func (a *archive) hope(n *node) float32 { return a.promise(n) - tuned.Daring*n.Risk }

func (a *archive) priority(e *entry) float32 {
	return a.hope(e.node) + tuned.EntryWear*float32(e.expanded) + tuned.AreaWear*float32(a.wear[areaOf(e.node)])
}

// next returns the node to expand, and counts that against it.
func (a *archive) next() *node {
	for {
		e := a.queue[0]
		// Asked this way round, a priority that is no number cannot keep the loop going.
		stale := a.priority(e) > e.priority+tuned.EntryWear
		if !stale {
			e.expanded++
			a.wear[areaOf(e.node)]++
		}
		e.priority = a.priority(e)
		heap.Fix(&a.queue, 0)
		if !stale {
			return e.node
		}
	}
}

// rerate follows a change of guides, and returns the most promising node.
func (a *archive) rerate() *node {
	var best *node
	for _, e := range a.queue {
		e.Rating = a.s.rate(e.node)
		e.priority = a.priority(e)
		if best == nil || a.promise(e.node) < a.promise(best) && a.s.counts(e.node) {
			best = e.node
		}
	}
	heap.Init(&a.queue)
	return best
}

// explore plays advised and wild moves from the archive for some work. It returns
// the first node in a new cell whose cost-to-go is below a mark, or nil.
func (a *archive) explore(ctx context.Context, mark float32, work int64) (found *node) {
	s, least := a.s, mark
	for limit := s.log.work + work; s.task.Tuning.Explore && found == nil && s.log.work < limit && ctx.Err() == nil; s.book(exploreStage) {
		s.begin(explore)
		var parents []*node
		for range tuned.ExploredAtOnce {
			// A node's moves follow from the seed, so a second turn in one batch would give nothing new.
			if n := a.next(); !slices.Contains(parents, n) {
				parents = append(parents, n)
			}
		}
		for _, n := range s.playFrom(parents) {
			if n.arrived {
				s.book(exploreStage)
				return n
			}
			if cost := n.Left + n.Handicap; a.add(n) && n.Left < mark && cost < least && n.Footing != pilot.Air {
				found, least = n, cost
			}
		}
	}
	return found
}
