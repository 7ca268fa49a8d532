package beam

import (
	"math"
	"math/bits"
)

// Census counts what has been taken from each cell, niche and layer. It forgets what is
// long past, so its size does not grow with a search's length.
type Census struct {
	cells, niches, layers tally
	// era sets the present cells apart from those that are forgotten.
	era uint64
}

// tally is a cache of counts, in which a key takes the place of any other with its slot.
type tally []count

type count struct{ tag, times uint32 }

// NewCensus returns one that remembers some seconds of a beam of some width.
func NewCensus(width int) *Census {
	const slotsEach, layers = 128, 1024
	size := 1 << bits.Len(uint(width*slotsEach))
	return &Census{cells: make(tally, size), niches: make(tally, size), layers: make(tally, layers)}
}

func (t tally) slot(key uint64) (*count, uint32) {
	key *= goldenRatio
	return &t[key>>40&uint64(len(t)-1)], uint32(key >> 8)
}

func (t tally) of(key uint64) uint32 {
	if c, tag := t.slot(key); c.tag == tag {
		return c.times
	}
	return 0
}

func (t tally) add(key uint64) {
	c, tag := t.slot(key)
	if c.tag != tag {
		*c = count{tag: tag}
	}
	c.times++
}

func (c *Census) forgetCells()              { c.era += goldenRatio }
func (c *Census) close(cell uint64)         { c.cells.add(cell ^ c.era) }
func (c *Census) isClosed(cell uint64) bool { return c.cells.of(cell^c.era) > 0 }

// Crowding is what each item that is taken adds to the cost of the next from its niche, and from its layer.
type Crowding struct{ Niche, Layer float32 }

// Queue holds labelled items, from which the best are taken.
type Queue[T any] []queued[T]

type queued[T any] struct {
	// key is the label's cost, with the crowding that it had when it was last looked at.
	key   float32
	label *Label
	item  T
}

// Add adds an item.
func (q *Queue[T]) Add(l *Label, item T) { *q = append(*q, queued[T]{l.Cost, l, item}) }

// Spread removes the best few items, one to a cell and spread by some crowding.
func (q *Queue[T]) Spread(count int, crowding Crowding) []T {
	c := NewCensus(count)
	return q.take(count, c, c, math.MaxFloat32, crowding)
}

// take is Spread within a longer search. It also passes over what is closed in another census, or costs the worst.
func (q *Queue[T]) take(count int, c, other *Census, worst float32, crowding Crowding) (best []T) {
	// Sorting by less than about a frame is not worth its time.
	const negligible = 0.01
	for i := len(*q)/2 - 1; i >= 0; i-- {
		q.sink(i)
	}
	for len(best) < count && len(*q) > 0 {
		first := &(*q)[0]
		l := first.label
		key := l.Cost + crowding.Niche*float32(c.niches.of(l.Niche)) + crowding.Layer*float32(c.layers.of(uint64(l.Layer)))
		if key > first.key+negligible {
			first.key = key
			q.sink(0)
			continue
		}
		if l.Cost < worst && !c.isClosed(l.Cell) && !other.isClosed(l.Cell) {
			best = append(best, first.item)
			c.close(l.Cell)
			c.niches.add(l.Niche)
			c.layers.add(uint64(l.Layer))
		}
		*first, *q = (*q)[len(*q)-1], (*q)[:len(*q)-1]
		if len(*q) > 0 {
			q.sink(0)
		}
	}
	return best
}

// sink restores the heap below an item.
func (q *Queue[T]) sink(i int) {
	heap := *q
	item := heap[i]
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].key < heap[child].key {
			child++
		}
		if heap[child].key >= item.key {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = item
}
