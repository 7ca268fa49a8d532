package route

import (
	"container/heap"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/pilot"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// archive keeps the earliest real runner of each coarse cell of place, velocity and
// state, as in Go-Explore. It hands out the most promising first, and those that
// have been tried often fall behind, so that scouts spread out from a hold-up.
type archive struct {
	cells map[uint64]*entry
	queue entries
	// wear counts the expansions in each area.
	wear map[uint64]int32
}

type entry struct {
	*node
	evaluate.Rating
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

func newArchive() *archive { return &archive{cells: map[uint64]*entry{}, wear: map[uint64]int32{}} }

func areaOf(s *pilot.Stop) uint64 {
	return evaluate.Hash(s.Origin.Scale(1.0/tuned.AreaSize), float32(s.Leg), physics.Sqrt(s.Velocity.Length()/tuned.AreaSpeed))
}

// cellOf tells runners apart by their time too where something moves, so that waiting is news.
func cellOf(s *pilot.Stop, phase float32) uint64 {
	return evaluate.Hash(s.Origin.Scale(1.0/tuned.ArchiveSize), s.Velocity.Length()/tuned.ArchiveSpeed,
		evaluate.Heading(&s.Runner, tuned.ArchiveHeadings), s.Stamina/tuned.ArchiveStamina, evaluate.Stage(&s.Runner), float32(s.Footing),
		s.Velocity.Z/tuned.NicheRise, phase)
}

// wants reports whether a stop would be the first or the earliest in a cell.
func (a *archive) wants(cell uint64, s *pilot.Stop) bool {
	old := a.cells[cell]
	return old == nil && len(a.cells) < tuned.MostArchived || old != nil && s.Clock() < old.Clock()
}

// add keeps a node that it wants. One that replaces another takes over its wear.
func (a *archive) add(cell uint64, n *node, rating evaluate.Rating, tau float32) {
	if old := a.cells[cell]; old != nil {
		old.node, old.Rating = n, rating
		return
	}
	e := &entry{node: n, Rating: rating}
	e.priority, a.cells[cell] = a.priority(e, tau), e
	heap.Push(&a.queue, e)
}

// promise is the lower the better a node is to go on from.
func (e *entry) promise(tau float32) float32 {
	return e.Left + e.Handicap + tuned.Lateness*tau*float32(e.Clock())
}

func (a *archive) priority(e *entry, tau float32) float32 {
	// A scout is there to find out whether the guide is right to be wary.
	return e.promise(tau) - tuned.Daring*e.Risk + tuned.EntryWear*float32(e.expanded) + tuned.AreaWear*float32(a.wear[areaOf(&e.Stop)])
}

// next returns the entry to expand, and counts that against it.
func (a *archive) next(tau float32) *entry {
	for {
		e := a.queue[0]
		// Asked this way round, a priority that is no number cannot keep the loop going.
		stale := a.priority(e, tau) > e.priority+tuned.EntryWear
		if !stale {
			e.expanded++
			a.wear[areaOf(&e.Stop)]++
		}
		e.priority = a.priority(e, tau)
		if heap.Fix(&a.queue, 0); !stale {
			return e
		}
	}
}

// rerate follows a change of guides, and returns the most promising node.
func (a *archive) rerate(e *evaluate.Evaluator) *node {
	best := a.queue[0]
	for _, entry := range a.queue {
		entry.Rating, _ = e.Rate(&entry.Stop)
		entry.priority = a.priority(entry, e.Rules.Tau)
	}
	for _, entry := range a.queue {
		if entry.promise(e.Rules.Tau) < best.promise(e.Rules.Tau) {
			best = entry
		}
	}
	heap.Init(&a.queue)
	return best.node
}
