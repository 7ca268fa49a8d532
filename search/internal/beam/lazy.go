package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/pool"
)

// Label says where in a Lazy beam a state competes. Costs are in seconds.
type Label struct {
	// Cost is the lower the sooner the state should finish.
	Cost float32
	// Round is when its move ends. One that is past counts as the next.
	Round int32
	// Of a Cell only one state is expanded. Each that is taken from a Niche or a Layer makes the next dearer.
	Layer       int32
	Cell, Niche uint64
}

// Node is a state that has been reached.
type Node interface {
	// Labels returns its own, and if it has kept a lead on the best route so far, one among such followers.
	Labels() (own, follower *Label)
}

// Edge is a move from a node that has not been played.
type Edge interface {
	// Prediction returns the label that it should lead to, or nil if it must be played to tell.
	Prediction() *Label
	// Kind is the same for edges that are cheaper to play together.
	Kind() int
}

// Game is all that a Lazy beam knows of a game. Each worker has its own, and what it
// returns depends on its arguments alone.
type Game[N Node, E Edge] interface {
	Expand(from N, follows bool) []E
	// Play gives the nodes that each of up to Batch edges leads to.
	Play(edges []E, nodes [][]N)
}

// Batch is the most edges that a game is given at once.
const Batch = 32

// Counts is the work of a search, in edges and nodes.
type Counts struct{ Generated, Evaluated, Expanded int64 }

// Plus returns the sum.
func (c Counts) Plus(d Counts) Counts {
	return Counts{c.Generated + d.Generated, c.Evaluated + d.Evaluated, c.Expanded + d.Expanded}
}

// Crew is the workers of a search, and what they have done.
type Crew[N Node, E Edge] struct {
	games []Game[N, E]
	team  *pool.Team
	Counts
}

// NewCrew returns a crew with a worker for each game.
func NewCrew[N Node, E Edge](games ...Game[N, E]) *Crew[N, E] {
	return &Crew[N, E]{games: games, team: pool.NewTeam(len(games))}
}

// Expansion is the edges from one node.
type Expansion[E Edge] struct{ Predicted, Unpredicted []E }

// Expand returns the edges from each of some nodes, of which the first few are followers.
func (c *Crew[N, E]) Expand(nodes []N, followers int) []Expansion[E] {
	all := make([]Expansion[E], len(nodes))
	c.team.Run(len(nodes), func(worker, i int) {
		edges := c.games[worker].Expand(nodes[i], i < followers)
		own := Expansion[E]{Predicted: edges[:0]}
		for _, e := range edges {
			if e.Prediction() == nil {
				own.Unpredicted = append(own.Unpredicted, e)
			} else {
				own.Predicted = append(own.Predicted, e)
			}
		}
		all[i] = own
	})
	c.Expanded += int64(len(nodes))
	for _, own := range all {
		c.Generated += int64(len(own.Predicted) + len(own.Unpredicted))
	}
	return all
}

// Play returns the nodes that some edges lead to. It reorders the edges.
func (c *Crew[N, E]) Play(edges []E) []N { return c.playWhile(edges, func() {}) }

// playWhile has one of the workers do something else first, which would otherwise keep them all waiting.
func (c *Crew[N, E]) playWhile(edges []E, meanwhile func()) []N {
	const smallest, batchesEach = Batch / 16, 2
	slices.SortStableFunc(edges, func(a, b E) int { return cmp.Compare(a.Kind(), b.Kind()) })
	nodes, size := make([][]N, len(edges)), Batch
	for size > smallest && len(c.games) > 1 && len(edges) < batchesEach*size*len(c.games) {
		size /= 2
	}
	c.team.Run(1+(len(edges)+size-1)/size, func(worker, i int) {
		if i == 0 {
			meanwhile()
			return
		}
		from, to := (i-1)*size, min(i*size, len(edges))
		c.games[worker].Play(edges[from:to], nodes[from:to])
	})
	c.Evaluated += int64(len(edges))
	return slices.Concat(nodes...)
}

// Shape says how a Lazy beam spends its width.
type Shape struct {
	// Played is how many edges are played for each node to expand, and Followers the share of those nodes that may be followers.
	Played, Followers float32
	// A niche or a layer that has given a whole width falls behind by so much, and a niche of followers by FollowerCrowding for each.
	NicheCrowding, LayerCrowding, FollowerCrowding float32
}

// Lazy is a beam search over moves of unequal length, with lazy evaluation. An edge waits for the
// round in which it should end, and is played only if it is among the most promising then.
type Lazy[N Node, E Edge] struct {
	// Admit is shown each node that is reached, and says whether the search may go on from it.
	Admit func(N) bool
	// Worst is the cost from which nothing is played or expanded.
	Worst float32

	crew  *Crew[N, E]
	shape Shape
	round int32
	// due holds the coming rounds in order.
	due []*agenda[N, E]
	// chosen are the first edges to play in the next.
	chosen []E
	// seeds are expanded in their own rounds, whatever they cost.
	seeds                      []N
	played, expanded, followed *Census
}

// agenda holds what ends in one round.
type agenda[N, E any] struct {
	edges            Queue[E]
	nodes, followers Queue[N]
}

func ownLabel[N Node](n N) *Label {
	own, _ := n.Labels()
	return own
}

// NewLazy begins a search from at least one seed, for about some width.
func NewLazy[N Node, E Edge](crew *Crew[N, E], shape Shape, width int, seeds []N) *Lazy[N, E] {
	b := &Lazy[N, E]{
		crew: crew, shape: shape, Worst: math.MaxFloat32, played: NewCensus(width), expanded: NewCensus(width), followed: NewCensus(width),
		seeds: slices.SortedStableFunc(slices.Values(seeds), func(a, b N) int { return cmp.Compare(ownLabel(a).Round, ownLabel(b).Round) }),
	}
	b.round = ownLabel(b.seeds[0]).Round - 1
	return b
}

// Round returns the latest that has been worked through.
func (b *Lazy[N, E]) Round() int32 { return b.round }

// Done reports whether nothing is left.
func (b *Lazy[N, E]) Done() bool { return len(b.due) <= 1 && len(b.seeds) == 0 }

func (b *Lazy[N, E]) agendaOf(round int32) *agenda[N, E] {
	wait := int(max(round-b.round, 0))
	for len(b.due) <= wait {
		b.due = append(b.due, new(agenda[N, E]))
	}
	return b.due[wait]
}

// Advance works through the next round, and returns the nodes that it has expanded.
func (b *Lazy[N, E]) Advance(width int) []N {
	// Predictions are on the hopeful side, so where many fail the next best are played too.
	const mostBatches = 3
	now := b.agendaOf(b.round + 1)
	b.due[0] = nil
	b.round, b.due = b.round+1, b.due[1:]
	b.file(b.crew.Play(b.chosen), b.round)
	for batch := 1; batch < mostBatches && len(now.edges) > 0 && len(now.nodes) < width; batch++ {
		b.file(b.crew.Play(b.choose(now, width)), b.round)
	}
	nodes := now.followers.take(min(int(b.shape.Followers*float32(width)), width), b.followed, b.expanded, b.Worst, Crowding{Niche: b.shape.FollowerCrowding})
	followers := len(nodes)
	for _, n := range nodes {
		b.expanded.close(ownLabel(n).Cell)
	}
	nodes = append(nodes, now.nodes.take(width-followers, b.expanded, b.expanded, b.Worst, b.crowding(width))...)
	for ; len(b.seeds) > 0 && ownLabel(b.seeds[0]).Round <= b.round; b.seeds = b.seeds[1:] {
		if b.Admit(b.seeds[0]) {
			nodes = append(nodes, b.seeds[0])
		}
	}
	b.expand(nodes, followers, width)
	return nodes
}

// expand plays the edges of some nodes that cannot be predicted. Meanwhile it files the others, and chooses those of the next round.
func (b *Lazy[N, E]) expand(nodes []N, followers, width int) {
	var unpredicted []E
	offered := b.crew.Expand(nodes, followers)
	for _, edges := range offered {
		unpredicted = append(unpredicted, edges.Unpredicted...)
	}
	b.file(b.crew.playWhile(unpredicted, func() {
		for _, edges := range offered {
			for _, e := range edges.Predicted {
				if label := e.Prediction(); label.Cost < b.Worst {
					b.agendaOf(max(label.Round, b.round+1)).edges.Add(label, e)
				}
			}
		}
		if b.chosen = nil; len(b.due) > 1 {
			b.chosen = b.choose(b.due[1], width)
		}
	}), b.round+1)
}

// choose takes the edges of a round that are to be played next.
func (b *Lazy[N, E]) choose(from *agenda[N, E], width int) []E {
	tries := max(int(b.shape.Played*float32(width)), 1)
	b.played.forgetCells()
	return from.edges.take(tries, b.played, b.expanded, b.Worst, b.crowding(tries))
}

func (b *Lazy[N, E]) crowding(width int) Crowding {
	return Crowding{b.shape.NicheCrowding / float32(width), b.shape.LayerCrowding / float32(width)}
}

// file enters some nodes, in no round before the earliest.
func (b *Lazy[N, E]) file(nodes []N, earliest int32) {
	for _, n := range nodes {
		if !b.Admit(n) {
			continue
		}
		own, follower := n.Labels()
		due := b.agendaOf(max(own.Round, earliest))
		due.nodes.Add(own, n)
		if follower != nil {
			due.followers.Add(follower, n)
		}
	}
}
