package beam_test

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/search/internal/beam"
)

// walker is on a line. A stride of n takes n rounds and covers n² units.
type walker struct{ round, at int }

type strider struct{}

func (strider) Expand(from *walker, children []beam.Successor[walker, int]) []beam.Successor[walker, int] {
	for n := 1; n <= 3; n++ {
		to := walker{from.round + n, from.at + n*n}
		children = append(children, beam.Successor[walker, int]{State: to, Move: n, Round: to.round, Score: float64(to.at), Cell: uint64(to.at), Niche: uint64(to.at)})
	}
	return children
}

// The run is long enough for the history to be compacted.
func TestAgendaKeepsTheMovesOfTheBest(t *testing.T) {
	const rounds, late = 3000, 2700
	for _, lead := range []int{0, 100_000} {
		agenda := beam.NewAgenda[walker, int](strider{}, strider{})
		agenda.Start(beam.Successor[walker, int]{}, beam.Successor[walker, int]{State: walker{late, lead}, Round: late, Score: float64(lead), Cell: 1 << 40})
		for agenda.Round() < rounds {
			agenda.Advance(20, 0)
		}
		moves, start := agenda.Moves(&agenda.Candidates()[0])
		wantStart, wantMoves := 0, rounds/3
		if lead > 0 {
			wantStart, wantMoves = 1, (rounds-late)/3
		}
		if start != wantStart || !slices.Equal(moves, slices.Repeat([]int{3}, wantMoves)) {
			t.Errorf("got %d moves from start %d, want %d long strides from start %d", len(moves), start, wantMoves, wantStart)
		}
	}
}
