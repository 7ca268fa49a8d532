// Package beam is the beam search that every game and question shares. It keeps the best
// candidate of each cell, then the best cells, and remembers the input that led to each.
// A Beam does that for structs, a Sieve for columns, and an Agenda for moves of many frames.
//
// The survivors and their order never depend on the number of workers.
package beam

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Candidate is a state and how it was reached.
type Candidate[S any] struct {
	State S
	// Score estimates the worth of the best plan through this state. Higher wins.
	Score float64
	// Input is the frame that led here.
	Input physics.Input
	// Trail identifies the earlier frames. It holds until the next Advance.
	Trail Trail
	cell  uint64
}

// Stepper advances candidates by one frame. Each worker has its own.
type Stepper[S any] interface {
	// Expand offers the children of the parents, parent by parent. A parent's
	// children must not depend on which other parents come with it.
	Expand(frame int, parents []Candidate[S], children *Sink[S])
}

// Beam holds the candidates of the latest frame. Its buffers are reused from
// one frame and one search to the next.
type Beam[S any] struct {
	steppers []Stepper[S]
	sinks    []*Sink[S]
	current  []Candidate[S]
	scores   []float64
	history  History[physics.Input]
	frame    int
}

// New returns a beam that shares each frame among one worker per stepper.
func New[S any](steppers ...Stepper[S]) *Beam[S] {
	b := &Beam[S]{steppers: steppers}
	for range steppers {
		b.sinks = append(b.sinks, new(Sink[S]))
	}
	return b
}

// Start forgets the last search and begins one from these states.
func (b *Beam[S]) Start(states ...S) {
	b.frame, b.current = 0, b.current[:0]
	b.history.Reset()
	for i, state := range states {
		b.current = append(b.current, Candidate[S]{State: state, Trail: StartTrail(i)})
	}
}

// Candidates returns the survivors of the latest frame. They hold until the
// next Advance.
func (b *Beam[S]) Candidates() []Candidate[S] { return b.current }

// Frame returns the number of frames advanced.
func (b *Beam[S]) Frame() int { return b.frame }

// Best returns the survivor with the highest score.
func (b *Beam[S]) Best() *Candidate[S] {
	best := &b.current[0]
	for i := range b.current {
		if b.current[i].Score > best.Score {
			best = &b.current[i]
		}
	}
	return best
}

// Inputs returns the frames that lead to a survivor, and the index of the
// start that it came from.
func (b *Beam[S]) Inputs(c *Candidate[S]) (inputs []physics.Input, start int) {
	return b.history.Unwind(c.Trail, b.frame)
}

// leastShare is the fewest parents worth waking a worker for.
const leastShare = 64

// Advance moves on by a frame and keeps at most width candidates. If there
// are no children it returns false and changes nothing.
func (b *Beam[S]) Advance(width int) bool {
	children := b.sinks[0]
	if shares := min(len(b.steppers), len(b.current)/leastShare); shares > 1 {
		b.expandShared(shares)
	} else {
		children.reset()
		b.steppers[0].Expand(b.frame, b.current, children)
	}
	if len(children.items) == 0 {
		return false
	}
	b.keepBest(children.items, width)
	b.frame++
	return true
}

func (b *Beam[S]) expandShared(shares int) {
	pool.Run(shares, shares, func(_, share int) {
		from, to := share*len(b.current)/shares, (share+1)*len(b.current)/shares
		b.sinks[share].reset()
		b.steppers[share].Expand(b.frame, b.current[from:to], b.sinks[share])
	})
	// Merging in the parents' order gives what one worker would have found.
	for _, sink := range b.sinks[1:shares] {
		for i := range sink.items {
			item := &sink.items[i]
			if slot := b.sinks[0].Offer(item.cell, item.Score, item.Trail); slot != nil {
				*slot = *item
			}
		}
	}
}

func (b *Beam[S]) keepBest(children []Candidate[S], width int) {
	all, cutoff, ties := len(children) <= width, 0.0, 0
	if !all {
		b.scores = b.scores[:0]
		for i := range children {
			b.scores = append(b.scores, children[i].Score)
		}
		cutoff, ties = highest(b.scores, width)
	}
	b.current = b.current[:0]
	for i := range children {
		child := &children[i]
		if !all && child.Score <= cutoff {
			if child.Score < cutoff || ties == 0 {
				continue
			}
			ties--
		}
		child.Trail = b.history.Extend(child.Trail, child.Input)
		b.current = append(b.current, *child)
	}
	if b.history.Crowded() {
		b.history.Compact(len(b.current), func(i int) *Trail { return &b.current[i].Trail })
	}
}
