package beam

import (
	"math"
	"math/bits"

	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Sieve picks the survivors among candidates that are held as columns, which it knows
// only by their index. It has no branch that depends on them. So it lets two cells that
// hash alike compete as one, which its size makes rare.
type Sieve struct {
	// slots holds the best entry of each cell, or 0, and taken lists those in use.
	slots  []entry
	taken  []uint32
	shift  uint
	added  int
	best   entry
	top    []entry
	niches []Cell
	bonus  float32
}

// entry has a Rank in its upper half, and in its lower one the complement of an index.
type entry uint64

func (e entry) index() int32 { return int32(^e) }

// Rank is a score as a whole number in the same order.
type Rank uint32

// RankOf returns the rank of a score.
func RankOf(score float32) Rank {
	pattern := math.Float32bits(score)
	return Rank(pattern ^ (uint32(int32(pattern)>>31) | 1<<31))
}

func (e entry) score() float32 {
	rank := uint32(e >> 32)
	return math.Float32frombits(rank ^ (uint32(int32(^rank)>>31) | 1<<31))
}

// Cell is the hash of a cell.
type Cell uint32

// With adds one coordinate to a cell.
func (c Cell) With(coordinate int32) Cell {
	const goldenRatio = 0x9e3779b1
	return (c + Cell(coordinate)) * goldenRatio
}

// Begin starts a frame of which width candidates are to survive.
func (s *Sieve) Begin(width int) {
	const slotsPerSurvivor = 16
	size := bits.Len(uint(width*slotsPerSurvivor - 1))
	if len(s.slots) < 1<<size {
		s.slots, s.taken = make([]entry, 1<<size), make([]uint32, 0, 1<<size+1)
	}
	s.shift, s.added, s.best, s.niches, s.bonus = uint(32-size), 0, 0, nil, 0
}

// Add takes the next candidates. Of two equal ones the earlier wins.
func (s *Sieve) Add(ranks []Rank, cells []Cell) {
	slots, taken, count, best, shift := s.slots, s.taken[:cap(s.taken)], len(s.taken), s.best, s.shift&31
	index, cells := entry(^uint32(s.added)), cells[:len(ranks)]
	for i, rank := range ranks {
		slot, e := uint32(cells[i])>>shift, entry(rank)<<32|index
		old := slots[slot]
		slots[slot], taken[count], best = max(old, e), slot, max(best, e)
		count += num.Bit(old == 0)
		index--
	}
	s.taken, s.added, s.best = taken[:count], s.added+len(ranks), best
}

// Best returns the highest score so far. Some candidate must have been added.
func (s *Sieve) Best() float32 { return s.best.score() }

// Favour raises the best candidate of each niche by a bonus, in the coming Pick. A niche holds many cells.
func (s *Sieve) Favour(niches []Cell, bonus float32) { s.niches, s.bonus = niches, bonus }

// Pick ends the frame. It appends the indices of the survivors, the best first, and
// returns the lowest score that one of them may have.
func (s *Sieve) Pick(width int, picks []int32) (_ []int32, worst float32) {
	s.top = s.top[:0]
	for _, slot := range s.taken {
		s.top, s.slots[slot] = append(s.top, s.slots[slot]), 0
	}
	if s.taken = s.taken[:0]; len(s.top) > width {
		s.raiseNiches()
		highestFirst(s.top, width)
	}
	first, lowest := len(picks), s.best
	for _, e := range s.top[:min(width, len(s.top))] {
		if picks, lowest = append(picks, e.index()), min(lowest, e); e.index() == s.best.index() {
			picks[first], picks[len(picks)-1] = e.index(), picks[first]
		}
	}
	return picks, lowest.score() - s.bonus
}

func (s *Sieve) raiseNiches() {
	if s.niches == nil {
		return
	}
	for _, e := range s.top {
		slot := &s.slots[uint32(s.niches[e.index()])>>(s.shift&31)]
		*slot = max(*slot, e)
	}
	for i, e := range s.top {
		if slot := &s.slots[uint32(s.niches[e.index()])>>(s.shift&31)]; *slot == e {
			*slot, s.top[i] = 0, entry(RankOf(e.score()+s.bonus))<<32|entry(uint32(e))
		}
	}
}

// highestFirst moves the n highest of some different entries to the front.
func highestFirst(entries []entry, n int) {
	for n > 0 && n < len(entries) {
		a, b, c := entries[0], entries[len(entries)/2], entries[len(entries)-1]
		pivot, above := max(min(a, b), min(max(a, b), c)), 0
		if len(entries) == 2 {
			pivot = min(a, c)
		}
		for i, e := range entries {
			entries[i], entries[above] = entries[above], e
			above += num.Bit(e > pivot)
		}
		if above >= n {
			entries = entries[:above]
		} else {
			entries, n = entries[above:], n-above
		}
	}
}
