package beam

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/search/pool"
)

// Successor is a state that a move of many frames leads to.
type Successor[S, M any] struct {
	State S
	Move  M
	// Round is when it falls due. One that is past counts as the next.
	Round int
	// Score is as in a Candidate. Of one round's successors in a Cell only the best
	// is kept, and each that has ever been taken from a Niche lowers the score
	// of the next.
	Score       float64
	Cell, Niche uint64
}

// Expander plays moves from a state. Each worker has its own.
type Expander[S, M any] interface {
	// Expand appends the children of a state, which must depend on it alone.
	Expand(parent *S, children []Successor[S, M]) []Successor[S, M]
}

// Agenda is the beam for moves of unequal length. A child waits for the round
// in which its move ends, and competes only with the others that end then.
type Agenda[S, M any] struct {
	expanders []Expander[S, M]
	team      *pool.Team
	round     int
	// due holds the coming rounds in order. Of the starts, begun have fallen due.
	due, spare []*Sink[Successor[S, M]]
	starts     []Successor[S, M]
	begun      int
	current    []Candidate[Successor[S, M]]
	broods     [][]Successor[S, M]
	taken      map[uint64]int32
	history    History[M]

	order  []ranked
	trails []*Trail
}

type ranked struct {
	score float64
	item  int32
}

// NewAgenda returns an agenda that shares each round among one worker per expander.
func NewAgenda[S, M any](expanders ...Expander[S, M]) *Agenda[S, M] {
	return &Agenda[S, M]{expanders: expanders, team: pool.NewTeam(len(expanders)), taken: map[uint64]int32{}}
}

// Start forgets the last search and begins one from these states, each in its
// own round. They must be in the order of their rounds.
func (a *Agenda[S, M]) Start(starts ...Successor[S, M]) {
	a.round, a.current = starts[0].Round-1, a.current[:0]
	a.due, a.starts, a.begun = nil, starts, 0
	a.history.Reset()
	clear(a.taken)
}

// Round returns the round of the survivors.
func (a *Agenda[S, M]) Round() int { return a.round }

// Candidates returns the survivors of the latest round, best first. They hold
// until the next Advance.
func (a *Agenda[S, M]) Candidates() []Candidate[Successor[S, M]] { return a.current }

// Moves returns the moves that lead to a survivor, and the index of the start
// that it came from.
func (a *Agenda[S, M]) Moves(c *Candidate[Successor[S, M]]) (moves []M, start int) {
	moves, start = a.history.Unwind(c.Trail, 0)
	// The first link is that of the start itself.
	return moves[1:], start
}

// Advance plays the survivors' moves, then takes at most width states from the
// next round. Each state that a niche has given costs the next one the penalty,
// so a search that is held up spreads out. Advance returns false when no state
// is left.
func (a *Agenda[S, M]) Advance(width int, penalty float64) bool {
	a.expand()
	for ; a.begun < len(a.starts) && (len(a.due) == 0 || a.starts[a.begun].Round <= a.round+1); a.begun++ {
		a.offer(&a.starts[a.begun], StartTrail(a.begun))
	}
	if len(a.due) == 0 {
		return false
	}
	next := a.due[0]
	a.round, a.due = a.round+1, slices.Delete(a.due, 0, 1)
	a.take(next.items, width, penalty)
	// Over a long search every sink that is used again would grow to the full size, so only small ones are.
	const mostSpare, mostItems = 64, 256
	if len(a.spare) < mostSpare && cap(next.items) <= mostItems {
		a.spare = append(a.spare, next)
	}
	if a.history.Crowded() {
		a.compact()
	}
	return true
}

func (a *Agenda[S, M]) expand() {
	// Children are merged a chunk of parents at a time, so that their memory does not grow with the width.
	const chunk = 512
	for parents := range slices.Chunk(a.current, chunk) {
		for len(a.broods) < len(parents) {
			a.broods = append(a.broods, nil)
		}
		a.team.Run(len(parents), func(worker, i int) {
			a.broods[i] = a.expanders[worker].Expand(&parents[i].State.State, a.broods[i][:0])
		})
		for i := range parents {
			for j := range a.broods[i] {
				a.offer(&a.broods[i][j], parents[i].Trail)
			}
		}
	}
}

func (a *Agenda[S, M]) offer(next *Successor[S, M], parent Trail) {
	wait := max(next.Round-a.round-1, 0)
	for len(a.due) <= wait {
		sink := new(Sink[Successor[S, M]])
		if last := len(a.spare) - 1; last >= 0 {
			sink, a.spare = a.spare[last], a.spare[:last]
		}
		sink.reset()
		a.due = append(a.due, sink)
	}
	if slot := a.due[wait].Offer(next.Cell, next.Score, parent); slot != nil {
		slot.State = *next
	}
}

func (a *Agenda[S, M]) take(items []Candidate[Successor[S, M]], width int, penalty float64) {
	byScore := func(x, y ranked) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return int(x.item - y.item)
	}
	a.order = a.order[:0]
	for i := range items {
		a.order = append(a.order, ranked{items[i].Score, int32(i)})
	}
	slices.SortFunc(a.order, byScore)
	for i := range a.order {
		niche := items[a.order[i].item].State.Niche
		a.order[i].score -= penalty * float64(a.taken[niche])
		a.taken[niche]++
	}
	slices.SortFunc(a.order, byScore)
	a.current = a.current[:0]
	for rank, r := range a.order {
		item := &items[r.item]
		if rank < width {
			item.Trail = a.history.Extend(item.Trail, item.State.Move)
			a.current = append(a.current, *item)
		} else if left := a.taken[item.State.Niche] - 1; left > 0 {
			a.taken[item.State.Niche] = left
		} else {
			delete(a.taken, item.State.Niche)
		}
	}
}

func (a *Agenda[S, M]) compact() {
	a.trails = a.trails[:0]
	note := func(items []Candidate[Successor[S, M]]) {
		for i := range items {
			a.trails = append(a.trails, &items[i].Trail)
		}
	}
	note(a.current)
	for _, sink := range a.due {
		note(sink.items)
	}
	a.history.Compact(len(a.trails), func(i int) *Trail { return a.trails[i] })
}
