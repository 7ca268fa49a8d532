package beam

import "math/bits"

// Sink keeps the best child offered for each cell, in the order in which the
// cells were first seen.
type Sink[S any] struct {
	items []Candidate[S]
	slots []slot
	shift uint
	// era marks the slots of this frame, so that none needs clearing.
	era uint32
	// Each worker writes to its own Sink; this keeps two off one cache line.
	_ [64]byte
}

type slot struct {
	cell  uint64
	score float64
	item  int32
	era   uint32
}

const goldenRatio = 0x9e3779b97f4a7c15

const firstSlots = 1 << 10

func (s *Sink[S]) reset() {
	s.items = s.items[:0]
	if s.era++; s.slots == nil || s.era == 0 {
		s.resize(firstSlots)
	}
}

func (s *Sink[S]) resize(size int) {
	s.slots, s.shift, s.era = make([]slot, size), uint(64-bits.TrailingZeros(uint(size))), 1
	for i := range s.items {
		item := &s.items[i]
		*s.find(item.cell) = slot{item.cell, item.Score, int32(i), s.era}
	}
}

func (s *Sink[S]) find(cell uint64) *slot {
	for i := cell * goldenRatio >> (s.shift & 63); ; i = (i + 1) & uint64(len(s.slots)-1) {
		if at := &s.slots[i]; at.era != s.era || at.cell == cell {
			return at
		}
	}
}

// Offer proposes a child of the candidate with that trail. If it is the best
// of its cell so far, Offer returns the Candidate whose State and Input the
// caller must fill before the next Offer. Otherwise it returns nil.
func (s *Sink[S]) Offer(cell uint64, score float64, parent Trail) *Candidate[S] {
	at := s.find(cell)
	if at.era == s.era {
		if score <= at.score {
			return nil
		}
		item := &s.items[at.item]
		at.score, item.Score, item.Trail = score, score, parent
		return item
	}
	*at = slot{cell, score, int32(len(s.items)), s.era}
	s.items = append(s.items, Candidate[S]{Score: score, Trail: parent, cell: cell})
	if 2*len(s.items) > len(s.slots) {
		s.resize(2 * len(s.slots))
	}
	return &s.items[len(s.items)-1]
}

// highest returns the nth highest score, and how many scores equal to it are
// among the n highest. It reorders the scores.
func highest(scores []float64, n int) (cutoff float64, ties int) {
	for low, high := 0, len(scores)-1; low < high; {
		pivot, i, j := scores[(low+high)/2], low, high
		for i <= j {
			for scores[i] > pivot {
				i++
			}
			for scores[j] < pivot {
				j--
			}
			if i <= j {
				scores[i], scores[j] = scores[j], scores[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case n-1 <= j:
			high = j
		case n-1 >= i:
			low = i
		default:
			low = high
		}
	}
	cutoff = scores[n-1]
	for _, score := range scores[:n] {
		if score == cutoff {
			ties++
		}
	}
	return cutoff, ties
}
