package beam

import (
	"slices"
	"testing"
)

// A walk along a line: a stride of 1, 2 or 3 takes as many rounds, and one of 5 takes 4. One of 9 promises 4 and fails.
type (
	spot struct {
		Label
		at int32
	}
	stride struct {
		to     spot
		length int32
	}
	line struct{}
)

const lineEnd = 100

func (s *spot) Labels() (own, follower *Label) { return &s.Label, nil }
func (s *stride) Prediction() *Label           { return &s.to.Label }
func (s *stride) Kind() int                    { return int(s.length) }

func (line) Expand(from *spot, _ bool) (edges []*stride) {
	for _, length := range []int32{1, 2, 3, 5, 9} {
		at, round := from.at+length, from.Round+min(length, 4)
		edges = append(edges, &stride{spot{Label{Cost: float32(round + lineEnd - at), Round: round, Cell: uint64(at), Niche: uint64(at)}, at}, length})
	}
	return edges
}

func (line) Play(edges []*stride, nodes [][]*spot) {
	for i, e := range edges {
		if e.length != 9 {
			nodes[i] = []*spot{&e.to}
		}
	}
}

func TestALazyBeamFindsTheQuickestWayAndPlaysFewEdges(t *testing.T) {
	var first Counts
	for workers := 1; workers <= 3; workers++ {
		crew := NewCrew(slices.Repeat([]Game[*spot, *stride]{line{}}, workers)...)
		b, arrives := NewLazy(crew, Shape{Played: 1}, 2, []*spot{{}}), int32(0)
		b.Admit = func(s *spot) bool {
			if s.at >= lineEnd && arrives == 0 {
				arrives = s.Round
			}
			return true
		}
		for arrives == 0 && !b.Done() {
			b.Advance(2)
		}
		if workers == 1 {
			first = crew.Counts
		}
		if arrives != 80 || crew.Evaluated > crew.Generated*2/3 || crew.Counts != first {
			t.Errorf("%d workers arrive in round %d after %+v, and one after %+v", workers, arrives, crew.Counts, first)
		}
	}
}

func TestAQueueGivesOneOfEachCellAndSpreadsOverNiches(t *testing.T) {
	var q Queue[string]
	for name, label := range map[string]Label{
		"best": {Cost: 0, Cell: 1, Niche: 1}, "twin": {Cost: 0.1, Cell: 1, Niche: 1}, "neighbour": {Cost: 0.2, Cell: 2, Niche: 1},
		"elsewhere": {Cost: 0.9, Cell: 3, Niche: 2}, "far behind": {Cost: 5, Cell: 4, Niche: 3},
	} {
		q.Add(&label, name)
	}
	if got := q.Spread(3, Crowding{Niche: 1}); !slices.Equal(got, []string{"best", "elsewhere", "neighbour"}) {
		t.Errorf("got %v", got)
	}
}
