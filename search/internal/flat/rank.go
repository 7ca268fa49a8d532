package flat

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/objectives"
)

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

	// layers holds the waiting nodes of each clock, in the order they were made.
	layers     [][]*node
	waiting    int
	stageClock []int
	spare      []*node
	leaving    []label
	finals     []label
	skimped    *label
}

// Rank finds the best schedules of a course without listing them all. It keeps
// up to depth runners-up behind each best one. Once ctx is done it works
// coarsely: the bound stays true, but loosens.
func Rank(ctx context.Context, course *Course, skill Skill, depth int, meter *pool.Meter) *Ranking {
	const mostLabels, hurriedLabels = 192, 2
	r := &ranker{
		course: course, model: newModel(course.Rules, skill), column: newColumn(course),
		front: front{depth: depth, most: mostLabels}, counts: float64(index(!course.measuresOneJump())),
		levelCap: math.Inf(1), stageClock: []int{0},
	}
	if skill != Perfect {
		r.walkCost = 1e-6
	}
	// Only a course of frames has so many states that they need saving on.
	if course.Frames > 0 {
		r.column.lumps, r.front.leaders = true, new(noLead())
	}
	if r.counts > 0 {
		r.model.topProgress = float64(course.Settings.MaxVelocity)
	}
	r.origin = r.column.start()
	if first := r.column.flight(r.origin, Jump); first != nil && r.counts > 0 {
		r.levelCap = first.cap
	}
	for i, stage := range course.Stages {
		r.stageClock = append(r.stageClock, r.stageClock[i]+stage.MaxFOG)
	}
	speed := float64(course.Speed)
	first := r.node(nodeKey{stance: r.origin})
	first.labels = append(first.labels, label{speed: speed, landed: speed, owes: math.MaxFloat32})
	for clock := 0; r.waiting > 0; clock++ {
		if ctx.Err() != nil {
			r.front.depth, r.front.most = 1, hurriedLabels
			r.skimp(clock)
		}
		r.expandLayer(clock)
		if clock < course.Frames {
			meter.Finish(1)
		}
	}
	frames := course.Frames
	if frames == 0 {
		frames = r.stageClock[len(course.Stages)] + len(course.Stages)*r.column.longest
	}
	r.pruneFinals()
	return &Ranking{column: newColumn(course), finals: r.finals, skimped: r.skimped, frames: frames * r.model.pieces}
}

func (r *ranker) expandLayer(clock int) {
	leaders := noLead()
	for _, n := range r.layers[clock] {
		r.expand(n)
		leaders.add(n.labels)
		r.retire(n)
	}
	r.layers[clock] = nil
	if r.front.leaders == nil {
		return
	}
	// Another state can be this much better than it looks, through its stamina or
	// the timing of its hops.
	const hiddenWorth = 40
	for p, worth := range leaders {
		r.front.leaders[p] = worth - hiddenWorth
	}
}

// node finds or makes a state's node. A stance has few that are waiting.
func (r *ranker) node(key nodeKey) *node {
	for _, n := range key.stance.waiting {
		if n.nodeKey == key {
			return n
		}
	}
	var n *node
	if last := len(r.spare) - 1; last >= 0 {
		n, r.spare = r.spare[last], r.spare[:last]
	} else {
		n = new(node)
	}
	for len(r.layers) <= key.clock {
		r.layers = append(r.layers, nil)
	}
	n.nodeKey, n.labels = key, n.labels[:0]
	key.stance.waiting, r.layers[key.clock] = append(key.stance.waiting, n), append(r.layers[key.clock], n)
	r.waiting++
	return n
}

func (r *ranker) retire(n *node) {
	at := slices.Index(n.stance.waiting, n)
	n.stance.waiting, r.spare = slices.Delete(n.stance.waiting, at, at+1), append(r.spare, n)
	r.waiting--
}

// pruneFinals never merges, which would mix up the two objectives' schedules.
func (r *ranker) pruneFinals() {
	const runnersUp = 16
	r.finals = (&front{depth: runnersUp, most: math.MaxInt}).prune(r.finals)
}

func (r *ranker) finish(labels []label) {
	const pruneEvery = 1 << 14
	before := len(r.finals)
	for _, l := range labels {
		l.owes = 0
		r.finals = append(r.finals, l)
	}
	if len(r.finals)/pruneEvery != before/pruneEvery {
		r.pruneFinals()
	}
}

func (r *ranker) expand(n *node) {
	if r.course.Frames > 0 && n.clock == r.course.Frames {
		r.finish(n.labels)
		return
	}
	n.labels = r.front.prune(n.labels)
	for i := range n.labels {
		n.labels[i].record()
	}
	stage := &r.course.Stages[n.stage]
	for _, kind := range stage.Kinds {
		if fog := n.walks + 1 + kind.lead(); stage.MaxFOG == 0 || fog >= stage.MinFOG && fog <= stage.MaxFOG {
			for _, f := range r.column.flights(n.stance, kind) {
				r.hop(n, kind, f)
			}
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
		if speed <= r.levelCap && l.flight != nil || int(l.walks)*r.model.pieces > lookback {
			l.owes = 0
		} else if l.owes > 0 && speed > r.levelCap {
			l.owes += float32(max(covered-r.model.tau*float64(r.model.pieces)*r.levelCap, 0))
		}
		next.labels = append(next.labels, l)
	}
}

// hop sends a node's labels through one kind of flight.
func (r *ranker) hop(n *node, kind Kind, f *flight) {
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
	ends := pieces != math.MaxInt || next.stage == len(r.course.Stages) || next.clock == r.course.Frames
	counts := max(r.counts, float64(index(kind == Measured)))
	leaving := r.front.prune(r.takeOffs(n, f))
	for i := range leaving {
		l := &leaving[i]
		hop := Hop{Kind: kind, FOG: int(l.walks) + 1 + kind.lead(), Cut: l.flight == nil}
		speed, covered := r.model.fly(l.speed, f, pieces)
		*l = label{speed: speed, distance: l.distance + counts*covered, last: hop, trail: l.trail, flight: f, landed: speed, flattered: l.flattered}
		if speed > r.levelCap && !ends {
			l.owes = r.mostOwed(speed)
		}
	}
	if ends {
		r.finish(leaving)
		return
	}
	to := r.node(next)
	to.labels = append(to.labels, leaving...)
}

// mostOwed returns at least what braking from a landing speed can cost. It is
// the triangle above the cap, at the weakest brake in the air.
func (r *ranker) mostOwed(speed float64) float32 {
	over, brake := speed-r.levelCap, r.model.drives[0][1].brake
	return float32(r.model.tau * over * (1 + min(over/(2*brake), float64(r.column.longest*r.model.pieces))) * 1.01)
}

// takeOffs returns the labels once the speed cap has had its say. One that is
// too fast either brakes or is cut; a nil flight marks the second.
func (r *ranker) takeOffs(n *node, f *flight) []label {
	limit := f.cap
	r.leaving = r.leaving[:0]
	for _, l := range n.labels {
		if l.flight == nil && l.walks == 0 && math.Abs(l.speed-limit) < objectives.CapMargin {
			continue // No plan may take off this near the cap, and nothing comes before.
		}
		kept := l
		kept.flight, kept.owes = f, 0
		if l.speed <= limit {
			r.leaving = append(r.leaving, kept)
			continue
		}
		if cost, ok := r.braking(&l, limit*groundRounding); ok {
			kept.speed, kept.distance = limit*groundRounding, l.distance-r.counts*cost
			r.leaving = append(r.leaving, kept)
		}
		l.speed, l.flight, l.owes = r.model.cutSpeed(l.speed), nil, 0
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
		speed, covered = m.repeat(speed, r, min(r.count, pieces))
		distance += r.weight*covered + r.coast*speed
		pieces -= r.count
	}
	return speed, distance
}
