package beam

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestASieveKeepsTheBestOfTheBestCells(t *testing.T) {
	var s Sieve
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		width, count := 8+r.IntN(50), 1+r.IntN(300)
		scores, ranks, cells := make([]float32, count), make([]Rank, count), make([]Cell, count)
		winners := map[int32]int32{}
		for i := range int32(count) {
			// Neighbouring cells never hash alike, and whole scores make ties.
			cell := r.Int32N(40)
			scores[i] = float32(r.IntN(60) - 30)
			ranks[i], cells[i] = RankOf(scores[i]), Cell(0).With(cell)
			if old, taken := winners[cell]; !taken || scores[i] > scores[old] {
				winners[cell] = i
			}
		}
		var want []int32
		for _, i := range winners {
			want = append(want, i)
		}
		better := func(a, b int32) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) }
		slices.SortFunc(want, better)
		want = want[:min(width, len(want))]

		s.Begin(width)
		s.Add(ranks[:count/2], cells[:count/2])
		s.Add(ranks[count/2:], cells[count/2:])
		got, worst := s.Pick(width, nil)
		if got[0] != want[0] || s.Best() != scores[want[0]] || worst != scores[want[len(want)-1]] || !slices.Equal(slices.SortedFunc(slices.Values(got), better), want) {
			t.Fatalf("seed %d: picked %v down to %v, and not %v", seed, got, worst, want)
		}
	}
}

func TestTheBestOfANicheOutlivesBetterCopiesInAnother(t *testing.T) {
	var s Sieve
	cell := func(i int32) Cell { return Cell(0).With(i) }
	s.Begin(2)
	s.Add([]Rank{RankOf(5), RankOf(4.9), RankOf(4.5)}, []Cell{cell(0), cell(1), cell(2)})
	s.Favour([]Cell{cell(0), cell(0), cell(1)}, 1)
	if got, _ := s.Pick(2, nil); !slices.Equal(got, []int32{0, 2}) {
		t.Errorf("picked %v", got)
	}
}
