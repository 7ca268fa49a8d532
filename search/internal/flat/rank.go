package flat

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/pool"
)

// Schedule is a sequence of hops and what it is worth with heading ignored.
type Schedule struct {
	Hops            []Hop
	Distance, Speed float64
}

// Ranking is the outcome of the dynamic programme.
type Ranking struct {
	column *column
	// finals are sorted by falling speed.
	finals []label
	// frames is at least the length of any schedule.
	frames int
}

// Bound returns the most distance and the most speed of any schedule. If the
// ranking was made with Perfect skill, no plan on the course exceeds either.
func (r *Ranking) Bound() (distance, speed float64) {
	for _, l := range r.finals {
		distance, speed = max(distance, l.distance), max(speed, l.speed)
	}
	// Each piece rounds the position to float32, and a landing does so thrice.
	const halfUlp = 0x1p-24
	return distance * (1 + halfUlp*float64(r.frames+8)), speed
}

// Empty reports that the course has no schedule at all.
func (r *Ranking) Empty() bool { return len(r.finals) == 0 }

// Best returns up to count schedules that differ in their buttons, best first.
func (r *Ranking) Best(goal Goal, count int) []Schedule {
	order := slices.Clone(r.finals)
	slices.SortStableFunc(order, func(a, b label) int {
		return cmp.Compare(goal.Value(b.distance, b.speed), goal.Value(a.distance, a.speed))
	})
	var best []Schedule
	for _, l := range order {
		if len(best) == count {
			break
		}
		best = AddSchedule(best, Schedule{l.trail.hops(), l.distance, l.speed})
	}
	return best
}

// Front returns up to count schedules, spread over those that no other beats in
// both distance and speed.
func (r *Ranking) Front(count int) []Schedule {
	all := (&front{}).sweep(slices.Clone(r.finals), 1, alwaysSettled)
	var spread []Schedule
	for i := range min(count, len(all)) {
		l := all[i*len(all)/min(count, len(all))]
		spread = AddSchedule(spread, Schedule{l.trail.hops(), l.distance, l.speed})
	}
	return spread
}

// AddSchedule appends a schedule unless the list has one with the same buttons.
func AddSchedule(list []Schedule, s Schedule) []Schedule {
	sameButtons := func(a, b Hop) bool { return a.Kind == b.Kind && a.FOG == b.FOG }
	if slices.ContainsFunc(list, func(other Schedule) bool { return slices.EqualFunc(other.Hops, s.Hops, sameButtons) }) {
		return list
	}
	return append(list, s)
}

// Script spells out one of the ranking's schedules.
func (r *Ranking) Script(hops []Hop, goal Goal) *Script { return r.column.script(hops, goal) }

// node gathers the labels that are on the ground in the same state.
type node struct {
	nodeKey
	labels []label
}

// nodeKey is a state. Clock is the frame on a course limited by frames, and
// otherwise just an order in which every edge leads forward.
type nodeKey struct {
	stance       *stance
	clock, stage int
	// walks is 0 where the stay has no limit, so that stays of all lengths meet.
	walks int
}

type ranker struct {
	course *Course
	model  *model
	column *column
	origin *stance
	front  front
	// counts is 1 if the ground covered on the way is part of the distance.
	counts float64
	// walkCost makes the shortest stay win a tie. A bound has none.
	walkCost float64
	// levelCap is at most the speed cap of any jump.
	levelCap float64

	nodes      map[nodeKey]*node
	byClock    map[int][]*node
	stageClock []int
	spare      []*node
	leaving    []label
	finals     []label
}

// Rank finds the best schedules of a course without listing them all. It keeps
// up to depth runners-up behind each best one. Once ctx is done it works
// coarsely: the bound stays true, but loosens.
func Rank(ctx context.Context, course *Course, skill Skill, depth int, meter *pool.Meter) *Ranking {
	const mostLabels, hurriedLabels = 192, 2
	r := &ranker{
		course: course, model: newModel(course.Rules, skill), column: newColumn(course),
		front: front{depth: depth, most: mostLabels}, counts: float64(index(!course.measuresOneJump())),
		levelCap: math.Inf(1), nodes: map[nodeKey]*node{}, byClock: map[int][]*node{}, stageClock: []int{0},
	}
	if skill != Perfect {
		r.walkCost = 1e-6
	}
	r.origin = r.column.start()
	if first := r.column.flight(r.origin, Jump); first != nil && r.counts > 0 {
		r.levelCap = r.model.cap(&first.frames[0])
	}
	for i, stage := range course.Stages {
		r.stageClock = append(r.stageClock, r.stageClock[i]+stage.MaxFOG)
	}
	speed := float64(course.Speed)
	first := r.node(nodeKey{stance: r.origin})
	first.labels = append(first.labels, label{speed: speed, landed: speed})
	for clock := 0; len(r.nodes) > 0; clock++ {
		if ctx.Err() != nil {
			r.front.depth, r.front.most = 1, hurriedLabels
		}
		for _, n := range r.byClock[clock] {
			r.expand(n)
			delete(r.nodes, n.nodeKey)
			r.spare = append(r.spare, n)
		}
		delete(r.byClock, clock)
		if clock < course.Frames {
			meter.Finish(1)
		}
	}
	frames := course.Frames
	if frames == 0 {
		frames = r.stageClock[len(course.Stages)] + len(course.Stages)*r.column.longest
	}
	r.pruneFinals()
	return &Ranking{column: r.column, finals: r.finals, frames: frames * r.model.pieces}
}

func (r *ranker) node(key nodeKey) *node {
	n := r.nodes[key]
	if n == nil {
		if last := len(r.spare) - 1; last >= 0 {
			n, r.spare = r.spare[last], r.spare[:last]
		} else {
			n = new(node)
		}
		n.nodeKey, n.labels = key, n.labels[:0]
		r.nodes[key], r.byClock[key.clock] = n, append(r.byClock[key.clock], n)
	}
	return n
}

func (r *ranker) settled(l *label) bool {
	return l.speed <= r.levelCap || l.walks*r.model.pieces > lookback
}

// pruneFinals never merges, which would mix up the two objectives' schedules.
func (r *ranker) pruneFinals() {
	const runnersUp = 16
	r.finals = (&front{depth: runnersUp, most: math.MaxInt}).prune(r.finals, alwaysSettled)
}

func (r *ranker) finish(labels []label) {
	const pruneEvery = 1 << 14
	before := len(r.finals)
	if r.finals = append(r.finals, labels...); len(r.finals)/pruneEvery != before/pruneEvery {
		r.pruneFinals()
	}
}

func (r *ranker) expand(n *node) {
	if r.course.Frames > 0 && n.clock == r.course.Frames {
		r.finish(n.labels)
		return
	}
	n.labels = r.front.prune(n.labels, r.settled)
	stage := &r.course.Stages[n.stage]
	for _, kind := range stage.Kinds {
		if fog := n.walks + 1 + kind.lead(); stage.MaxFOG == 0 || fog >= stage.MinFOG && fog <= stage.MaxFOG {
			r.hop(n, kind)
		}
	}
	if stage.MaxFOG == 0 || n.walks+1 < stage.MaxFOG {
		r.walk(n, stage.MaxFOG > 0)
	}
}

func (r *ranker) walk(n *node, limited bool) {
	frame, to := r.column.walk(n.stance)
	next := r.node(nodeKey{to, n.clock + 1, n.stage, n.walks + index(limited)})
	for _, l := range n.labels {
		speed, covered := r.model.through(l.speed, frame)
		l.speed, l.distance, l.walks = speed, l.distance+r.counts*covered-r.walkCost, l.walks+1
		next.labels = append(next.labels, l)
	}
}

// hop sends a node's labels through one kind of flight.
func (r *ranker) hop(n *node, kind Kind) {
	f := r.column.flight(n.stance, kind)
	if f == nil {
		return
	}
	pieces, next := math.MaxInt, nodeKey{stance: f.landing}
	switch left := r.course.Frames - n.clock; {
	case r.course.Frames == 0:
		next.stage, next.clock = n.stage+1, r.stageClock[n.stage+1]
	case len(f.frames) <= left:
		next.clock = n.clock + len(f.frames)
	case kind == StandupJump && !f.frames[left-1].duck && slices.Contains(r.course.Stages[0].Kinds, Jump):
		return // Cut off before its duck, it is the plain jump.
	default:
		pieces = left * r.model.pieces
	}
	counts := max(r.counts, float64(index(kind == Measured)))
	leaving := r.front.prune(r.takeOffs(n, f), alwaysSettled)
	for i := range leaving {
		l := &leaving[i]
		hop := Hop{Kind: kind, FOG: l.walks + 1 + kind.lead(), Cut: l.flight == nil}
		speed, covered := r.model.fly(l.speed, f, pieces)
		*l = label{speed: speed, distance: l.distance + counts*covered, trail: &trail{l.trail, hop}, flight: f, landed: speed}
	}
	if pieces != math.MaxInt || next.stage == len(r.course.Stages) {
		r.finish(leaving)
		return
	}
	to := r.node(next)
	to.labels = append(to.labels, leaving...)
}

// takeOffs returns the labels once the speed cap has had its say. One that is
// too fast either brakes or is cut; a nil flight marks the second.
func (r *ranker) takeOffs(n *node, f *flight) []label {
	limit := r.model.cap(&f.frames[0])
	r.leaving = r.leaving[:0]
	for _, l := range n.labels {
		if l.flight == nil && l.walks == 0 && math.Abs(l.speed-limit) < objectives.CapMargin {
			continue // No plan may take off this near the cap, and nothing comes before.
		}
		kept := l
		kept.flight = f
		if l.speed <= limit {
			r.leaving = append(r.leaving, kept)
			continue
		}
		if cost, ok := r.braking(&l, limit*groundRounding); ok {
			kept.speed, kept.distance = limit*groundRounding, l.distance-r.counts*cost
			r.leaving = append(r.leaving, kept)
		}
		l.speed, l.flight = r.model.cutSpeed(l.speed), nil
		r.leaving = append(r.leaving, l)
	}
	return r.leaving
}

// fly returns the speed and the weighted distance after at most that many
// pieces of a flight.
func (m *model) fly(speed float64, f *flight, pieces int) (after, distance float64) {
	for i := 0; i < len(f.runs) && pieces > 0; i++ {
		r := &f.runs[i]
		var covered float64
		speed, covered = m.repeat(speed, r.events, min(r.count, pieces))
		distance += r.weight*covered + r.coast*speed
		pieces -= r.count
	}
	return speed, distance
}
