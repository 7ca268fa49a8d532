package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/way"
)

// shortcut is a departure from a stage's easiest way, by a run that may be on another version.
type shortcut struct {
	base *stage
	way.Departure
	on *inspection
	by *plan.Trace
	// stretch goes through it, between two rests of the easiest way.
	stretch
	*ladder
	rank, saved int
}

// A shortcut saves at least leastSaving seconds, which is more than a hop takes. The fastest way is closed up to mostClosings times.
const leastSaving, mostClosings = 1, 3

func (st *stage) leastSaved() int { return leastSaving * 1000 / st.course.Msec }

// findDepartures closes those of the fastest route and searches again, until a route has none.
func (st *stage) findDepartures(ctx context.Context, workers int) {
	var closed []Move
	own := flightsOf(st.easiest, 0, len(st.easiest.States))
	cost := func(m Move) float64 {
		if slices.ContainsFunc(closed, func(crux Move) bool { return st.isLike(m, crux, closedReach) }) &&
			!slices.ContainsFunc(own, func(easy Move) bool { return st.isLike(m, easy, closedReach/4) }) {
			return math.Inf(1)
		}
		return 0
	}
	for run, round := st.fastest, 0; run != nil; round++ {
		known := len(closed)
		for _, s := range st.departuresOf(st.inspection, run) {
			if flights := flightsOf(run, s.First, s.Last+1); flights != nil {
				crux := slices.MaxFunc(flights, func(a, b Move) int { return cmp.Compare(st.demand(a), st.demand(b)) })
				if slices.ContainsFunc(flightsOf(st.easiest, s.Leave, s.Rejoin+1), func(easy Move) bool { return st.isLike(easy, crux, closedReach/2) }) {
					// The easiest way makes the same jump, after a longer run-up.
					continue
				}
				closed = append(closed, crux)
			}
			if !slices.ContainsFunc(st.shortcuts, s.repeats) {
				st.shortcuts = append(st.shortcuts, s)
			}
		}
		if run = nil; len(closed) > known && round < mostClosings {
			run = st.again(ctx, cost, 0, workers)
		}
	}
	slices.SortStableFunc(st.shortcuts, func(a, b *shortcut) int { return a.Leave - b.Leave })
}

// closedReach is how far to the side of a shortcut's hardest jump others like it are closed too.
const closedReach = 256

// isLike reports whether a flight is about as hard as another, between the same floors and near it.
func (in *inspection) isLike(m, other Move, reach float64) bool {
	near := func(off physics.Vec3) bool { return geom.Abs(off.Z) <= cs16.DuckDrop && off.Horizontal() < reach }
	const asHard = 0.8
	return near(m.From.Sub(other.From)) && near(m.To.Sub(other.To)) && in.demand(m) >= asHard*in.demand(other)
}

// flightsOf returns those that land between two frames.
func flightsOf(run *plan.Trace, first, end int) (moves []Move) {
	for _, f := range objectives.Flights(run) {
		to := f.Landing
		if port := slices.IndexFunc(run.States[f.TakeOff:f.Landing+1], func(s plan.State) bool { return s.Events.Teleported }); port >= 0 {
			to = f.TakeOff + port - 1
		}
		if f.Landing > first && f.Landing < end {
			moves = append(moves, Move{From: run.Standing(run.Before(f.TakeOff)), To: run.Standing(run.Before(to + 1))})
		}
	}
	return moves
}

func (st *stage) departuresOf(on *inspection, run *plan.Trace) (all []*shortcut) {
	// A run-up to the timer is no part of the way.
	began, runBegan := st.course.timerStart(st.easiest)+1, st.course.timerStart(run)+1
	if runBegan == len(run.States) || began == len(st.easiest.States) {
		return nil
	}
	for _, d := range way.Departures(st.easiest.States[began:], run.States[runBegan:], run.World(), st.leastSaved()*2/3) {
		d = way.Departure{Leave: began + d.Leave, Rejoin: began + d.Rejoin, Farthest: began + d.Farthest, First: runBegan + d.First, Last: runBegan + d.Last}
		all = append(all, &shortcut{base: st, Departure: d, on: on, by: run})
	}
	return all
}

// repeats reports whether two leave out mostly the same, by about the same way.
func (s *shortcut) repeats(other *shortcut) bool {
	const share, apart = 0.6, closedReach
	shared := min(s.Rejoin, other.Rejoin) - max(s.Leave, other.Leave)
	middle := s.by.States[(s.First+s.Last)/2].Origin
	return float64(shared) > share*float64(max(s.Rejoin-s.Leave, other.Rejoin-other.Leave)) && way.Distance(other.by.States[other.First:other.Last+1], middle) < apart
}

// rateShortcuts returns those that save enough.
func (c *checking) rateShortcuts(ctx context.Context, all []*shortcut) []*shortcut {
	c.each(len(all), func(i, workers int) { all[i].rate(ctx, workers) })
	return slices.DeleteFunc(all, func(s *shortcut) bool { return s.saved < s.base.leastSaved() })
}

// rate has the lowest ability that takes it play the easiest way too.
func (s *shortcut) rate(ctx context.Context, workers int) {
	st, easiest := s.base, s.base.easiest.States
	first := max(sort.Search(len(st.rests), func(i int) bool { return st.rests[i].Frames > s.Leave })-1, 0)
	end := sort.Search(len(st.rests), func(i int) bool { return st.rests[i].Frames >= s.Rejoin })
	long := st.stretchOf(first, end)
	s.stretch = long
	s.path = slices.Concat(origins(easiest[st.rests[first].Frames:s.Leave]), origins(s.by.States[s.First:s.Last+1]), origins(easiest[s.Rejoin:st.framesUntil(end)]), []physics.Vec3{s.from})
	s.frames, s.ladder = len(s.path), s.ladderOn(ctx, s.on, workers)
	s.rank = s.lowest(0)

	turn := way.Around(easiest[s.Farthest].Origin)
	passed := 0
	for passed < len(long.via) && slices.ContainsFunc(easiest[:s.Farthest], func(at plan.State) bool { return long.via[passed].Contains(at.Origin) }) {
		passed++
	}
	long.via = slices.Insert(slices.Clone(long.via), passed, turn)
	// If no attempt does both, the machine's own two runs are compared.
	s.saved = s.Rejoin - s.Leave - (s.Last - s.First)
	for rank := s.rank; rank < NotFound.Rank(); rank++ {
		if !s.does(rank, tuned.Glance) {
			continue
		}
		if round := st.attempt(ctx, &long, Abilities()[rank], tuned.Glance, workers); round.run != nil {
			// A skill's best jump is slow to line up, which should not hide the shortcut.
			if s.saved = int(math.Round(round.frames - s.attempts[rank].frames)); s.saved >= st.leastSaved() || !s.attempts[rank].atBest {
				break
			}
		}
	}
	if s.rank == NotFound.Rank() {
		run := s.on.excerpt(s.by, s.First+1, s.Last+1)
		s.rank = Machine.Rank()
		s.attempts[s.rank] = attempt{who: Machine, run: run, leadIn: len(run.States) - (s.Last - s.First)}
	}
	if ctx.Err() != nil {
		s.saved = 0
	}
}

// ladderOn returns one for some version, on which a run that goes the long way does not count.
func (s *shortcut) ladderOn(ctx context.Context, in *inspection, workers int) *ladder {
	return newLadder(func(who Ability, how tuned.Care) attempt {
		a := in.attempt(ctx, &s.stretch, who, how, workers)
		if a.run != nil && !s.leavesOut(a) {
			a.run, a.stuck = nil, nil
		}
		return a
	})
}

// isTakenBy reports whether a section's lowest skill goes this way anyhow. Then it was the machine that made a detour.
func (s *shortcut) isTakenBy(part *section) bool {
	if part.stage != s.base || part.isMissing || s.Farthest < part.rests[part.first].Frames || s.Farthest >= part.framesUntil(part.end) {
		return false
	}
	return s.rank <= part.rank && s.leavesOut(part.attempts[part.rank])
}

// leavesOut reports whether an attempt's run keeps away from what the shortcut skips.
func (s *shortcut) leavesOut(a attempt) bool {
	turn := s.base.easiest.States[s.Farthest].Origin
	return len(a.run.States) > a.leadIn && way.Distance(a.run.States[a.leadIn:], turn) >= way.Distance(s.by.States[s.First:s.Last+1], turn)/2
}

func (s *shortcut) describe(sections []*section) Shortcut {
	easiest, own := s.base.easiest.States, s.by.States[s.First:s.Last+1]
	a, jump := s.proof(s.rank, func(j objectives.RouteJump) bool {
		return way.Distance(own, j.From.Add(j.To).Scale(0.5)) < closedReach/2
	})
	row := Shortcut{From: s.by.Standing(own[0]), To: s.by.Standing(own[len(own)-1]), Skips: []int{}, SavedFrames: s.saved, Skill: a.who, Jump: jump, Trace: a.run}
	for i, part := range sections {
		if part.stage != s.base || part.isMissing {
			continue
		}
		if first, end := max(part.rests[part.first].Frames, s.Leave), min(part.framesUntil(part.end), s.Rejoin, len(easiest)); end-first > min(part.frames, s.Rejoin-s.Leave)/4 {
			row.Skips = append(row.Skips, i)
		}
	}
	return row
}
