package route

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
)

func runnerAt(x float32, frame int32) *node {
	n := new(node)
	n.Origin.X, n.Frame = x, frame
	return n
}

func TestTheArchiveKeepsTheEarliestOfACell(t *testing.T) {
	a, first := newArchive(), runnerAt(0, 100)
	cell := cellOf(&first.Stop, 0)
	a.add(cell, first, evaluate.Rating{}, 0.01)
	if a.wants(cell, &runnerAt(1, 101).Stop) || !a.wants(cell, &runnerAt(1, 99).Stop) || cellOf(&runnerAt(1, 5).Stop, 0) != cell {
		t.Error("a cell does not go to the earliest runner in it")
	}
	if cellOf(&first.Stop, 3) == cell {
		t.Error("beside a mover, a later moment is the same cell")
	}
}

func TestScoutsSpreadOutFromTheMostPromising(t *testing.T) {
	a := newArchive()
	for i := range 3 {
		n := runnerAt(float32(1000*i), 0)
		a.add(cellOf(&n.Stop, 0), n, evaluate.Rating{Left: float32(3 * i)}, 0.01)
	}
	var order []float32
	for range 60 {
		if x := a.next(0.01).Origin.X; !slices.Contains(order, x) {
			order = append(order, x)
		}
	}
	if !slices.Equal(order, []float32{0, 1000, 2000}) {
		t.Errorf("the entries are first taken in the order %v", order)
	}
}
