package rank

import (
	"math/rand/v2"
	"testing"
)

func TestSortingLosesNoLabelAndLeavesThemInOrder(t *testing.T) {
	r, front := rand.New(rand.NewPCG(1, 0)), new(paretoFront)
	for count := range 100 {
		labels := make([]label, count)
		for i := range labels {
			labels[i] = label{speed: float64(r.IntN(9)), distance: float64(r.IntN(9)), inflated: r.IntN(4) == 0, walks: int32(i)}
		}
		front.sort(labels)
		seen := map[int32]bool{}
		for i := range labels {
			if seen[labels[i].walks] = true; i > 0 && labels[i].before(&labels[i-1]) || len(seen) != i+1 {
				t.Fatalf("%d labels are sorted to %v", count, labels)
			}
		}
	}
}
