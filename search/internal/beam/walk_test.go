package beam

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
)

// wanderer steps along a line, and its score has many ties.
type wanderer struct{}

func (wanderer) Expand(frame int, parents []Candidate[int], children *Sink[int]) {
	for _, parent := range parents {
		for step := -3; step <= 3; step++ {
			at := parent.State + step
			score := parent.Score + float64((at*at+frame*step)%5)
			if child := children.Offer(uint64(at), score, parent.Trail); child != nil {
				child.State, child.Input = at, physics.Input{Forward: int16(step)}
			}
		}
	}
}

func TestSurvivorsAndHistoryDoNotDependOnWorkers(t *testing.T) {
	const frames, width = 300, 400
	starts := []int{-500, 0, 500}
	var want []physics.Input
	for _, workers := range []int{1, 2, 5} {
		b := New(slices.Repeat([]Stepper[int]{wanderer{}}, workers)...)
		b.Start(starts...)
		if !Run(t.Context(), b, frames, width, nil) || len(b.Candidates()) != width {
			t.Fatalf("%d survivors", len(b.Candidates()))
		}
		if len(b.history.links) > frames*width/2 {
			t.Errorf("the history holds %d links, so it was never compacted", len(b.history.links))
		}
		for i := range b.Candidates() {
			inputs, start := b.Inputs(&b.Candidates()[i])
			at := starts[start]
			for _, in := range inputs {
				at += int(in.Forward)
			}
			if at != b.Candidates()[i].State {
				t.Fatalf("survivor %d is at %d, but its inputs lead to %d", i, b.Candidates()[i].State, at)
			}
		}
		if got, _ := b.Inputs(b.Best()); want == nil {
			want = got
		} else if !slices.Equal(got, want) {
			t.Errorf("%d workers find another plan than one", workers)
		}
	}
}
