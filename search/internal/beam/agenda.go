package beam

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/internal/pool"
)

// Leap is a state that a move of many frames leads to.
type Leap[S, M any] struct {
	State S
	Move  M
	// Round is when it falls due. One that is past counts as the next.
	Round int
	// Score is as in a Candidate. Of one round's leaps in a Cell only the best
	// is kept, and each that has ever been taken from a Niche lowers the score
	// of the next.
	Score       float64
	Cell, Niche uint64
}

// Leaper plays moves from a state. Each worker has its own.
type Leaper[S, M any] interface {
	// Leap appends the children of a state, which must depend on it alone.
	Leap(parent *S, children []Leap[S, M]) []Leap[S, M]
}

// Agenda is the beam for moves of unequal length. A child waits for the round
// in which its move ends, and competes only with the others that end then.
type Agenda[S, M any] struct {
	leapers []Leaper[S, M]
	round   int
	// due holds the coming rounds in order. Of the starts, begun have fallen due.
	due     []*Sink[Leap[S, M]]
	starts  []Leap[S, M]
	begun   int
	current []Candidate[Leap[S, M]]
	broods  [][]Leap[S, M]
	taken   map[uint64]int32
	history history[M]

	order  []ranked
	trails []*Trail
}

type ranked struct {
	score float64
	item  int32
}

// NewAgenda returns an agenda that shares each round among one worker per leaper.
func NewAgenda[S, M any](leapers ...Leaper[S, M]) *Agenda[S, M] {
	return &Agenda[S, M]{leapers: leapers, taken: map[uint64]int32{}}
}

// Start forgets the last search and begins one from these states, each in its
// own round. They must be in the order of their rounds.
func (a *Agenda[S, M]) Start(starts ...Leap[S, M]) {
	a.round, a.current = starts[0].Round-1, a.current[:0]
	a.due, a.starts, a.begun = nil, starts, 0
	a.history.reset()
	clear(a.taken)
}

// Round returns the round of the survivors.
func (a *Agenda[S, M]) Round() int { return a.round }

// Candidates returns the survivors of the latest round, best first. They hold
// until the next Advance.
func (a *Agenda[S, M]) Candidates() []Candidate[Leap[S, M]] { return a.current }

// Moves returns the moves that lead to a survivor, and the index of the start
// that it came from.
func (a *Agenda[S, M]) Moves(c *Candidate[Leap[S, M]]) (moves []M, start int) {
	moves, start = a.history.unwind(c.Trail, 0)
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
		a.offer(&a.starts[a.begun], startTrail(a.begun))
	}
	if len(a.due) == 0 {
		return false
	}
	// A sink is not used again: over a long search, each would grow to the full size.
	next := a.due[0]
	a.round, a.due = a.round+1, slices.Delete(a.due, 0, 1)
	a.take(next.items, width, penalty)
	if a.history.crowded() {
		a.compact()
	}
	return true
}

func (a *Agenda[S, M]) expand() {
	// Broods are small, so that no worker waits long for another, and they are
	// merged a batch at a time, so that their memory does not grow with the width.
	const brood, batch = 8, 4096
	for parents := range slices.Chunk(a.current, batch) {
		count := (len(parents) + brood - 1) / brood
		for len(a.broods) < count {
			a.broods = append(a.broods, nil)
		}
		var ends [batch]int32
		pool.Run(len(a.leapers), count, func(worker, index int) {
			children := a.broods[index][:0]
			for i := index * brood; i < min(index*brood+brood, len(parents)); i++ {
				children = a.leapers[worker].Leap(&parents[i].State.State, children)
				ends[i] = int32(len(children))
			}
			a.broods[index] = children
		})
		from := int32(0)
		for i := range parents {
			if i%brood == 0 {
				from = 0
			}
			for ; from < ends[i]; from++ {
				a.offer(&a.broods[i/brood][from], parents[i].Trail)
			}
		}
	}
}

func (a *Agenda[S, M]) offer(leap *Leap[S, M], parent Trail) {
	wait := max(leap.Round-a.round-1, 0)
	for len(a.due) <= wait {
		sink := new(Sink[Leap[S, M]])
		sink.reset()
		a.due = append(a.due, sink)
	}
	if slot := a.due[wait].Offer(leap.Cell, leap.Score, parent); slot != nil {
		slot.State = *leap
	}
}

func (a *Agenda[S, M]) take(items []Candidate[Leap[S, M]], width int, penalty float64) {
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
			item.Trail = a.history.extend(item.Trail, item.State.Move)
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
	note := func(items []Candidate[Leap[S, M]]) {
		for i := range items {
			a.trails = append(a.trails, &items[i].Trail)
		}
	}
	note(a.current)
	for _, sink := range a.due {
		note(sink.items)
	}
	a.history.compact(len(a.trails), func(i int) *Trail { return a.trails[i] })
}
