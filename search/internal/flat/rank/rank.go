package rank

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// node gathers the labels that are on the ground in the same state.
type node struct {
	nodeKey
	labels []label
}

// nodeKey is a state. Clock is the frame on a course limited by frames, and
// otherwise just an order in which every edge leads forward.
type nodeKey struct {
	ground       *flat.GroundState
	clock, stage int
	// walks is 0 where the stay has no limit, so that stays of all lengths meet.
	walks int
}

type ranker struct {
	course   *flat.Course
	model    *flat.Model
	vertical *flat.Vertical
	origin   *flat.GroundState
	front    paretoFront
	// counts is 1 if the ground covered on the way is part of the distance.
	counts float64
	// bounds says that no label may be lost. Otherwise those that lag far behind are dropped.
	bounds bool
	// walkCost makes the shortest stay win a tie. A bound has none.
	walkCost float64
	// levelCap is at most the speed cap of any jump.
	levelCap float64

	// open holds the waiting nodes of each ground state, by its id.
	open [][]*node
	// layers holds the waiting nodes of each clock, in the order they were made.
	layers       [][]*node
	waiting      int
	stageClock   []int
	spare        []*node
	leaving      []label
	finals       []label
	droppedBound *label
	jumps        []jump
}

// Rank finds the best schedules of a course without listing them all. It keeps
// up to depth runners-up behind each best one. Once ctx is done it works
// coarsely: the bound stays true, but loosens.
func Rank(ctx context.Context, course *flat.Course, skill flat.Skill, depth int, meter *crew.Meter) *Ranking {
	const mostLabels, hurriedLabels = 192, 2
	r := &ranker{
		course: course, model: flat.NewModel(course.Conditions, skill), vertical: flat.NewVertical(course),
		front: paretoFront{depth: depth, most: mostLabels}, counts: float64(num.Bit(!course.MeasuresOneJump())),
		levelCap: math.Inf(1), stageClock: []int{0},
	}
	if r.bounds = skill == flat.Perfect; !r.bounds {
		r.walkCost = 1e-6
	}
	// Only a course of frames has so many states that they need saving on.
	if course.Frames > 0 {
		r.vertical.MergesLowRests, r.front.leaders = true, new(noWorths())
	}
	if r.counts > 0 {
		r.model.TopProgress = float64(course.Settings.MaxVelocity)
	}
	r.origin = r.vertical.Start()
	if first := r.vertical.Flight(r.origin, flat.Jump); first != nil && r.counts > 0 {
		r.levelCap = first.Cap
	}
	for i, stage := range course.Stages {
		r.stageClock = append(r.stageClock, r.stageClock[i]+stage.MaxFOG)
	}
	speed := float64(course.Speed)
	first := r.node(nodeKey{ground: r.origin})
	first.labels = append(first.labels, label{speed: speed, landed: speed, brakingCost: math.MaxFloat32})
	for clock := 0; r.waiting > 0; clock++ {
		if ctx.Err() != nil {
			r.front.depth, r.front.most = 1, hurriedLabels
			r.dropNodes(clock)
		}
		r.expandLayer(clock)
		if clock < course.Frames {
			meter.Finish(1)
		}
	}
	frames := course.Frames
	if frames == 0 {
		frames = r.stageClock[len(course.Stages)] + len(course.Stages)*r.vertical.Longest
	}
	r.pruneFinals()
	return &Ranking{vertical: flat.NewVertical(course), finals: r.finals, model: r.model, jumps: r.jumps, droppedBound: r.droppedBound, frames: frames * r.model.Pieces}
}

func (r *ranker) expandLayer(clock int) {
	leaders := noWorths()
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

// node finds or makes a state's node. A ground state has few that are waiting.
func (r *ranker) node(key nodeKey) *node {
	for len(r.open) <= key.ground.ID {
		r.open = append(r.open, nil)
	}
	open := &r.open[key.ground.ID]
	for _, n := range *open {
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
	*open, r.layers[key.clock] = append(*open, n), append(r.layers[key.clock], n)
	r.waiting++
	return n
}

func (r *ranker) retire(n *node) {
	open := &r.open[n.ground.ID]
	at := slices.Index(*open, n)
	*open, r.spare = slices.Delete(*open, at, at+1), append(r.spare, n)
	r.waiting--
}

// pruneFinals never merges, which would mix up the two objectives' schedules.
func (r *ranker) pruneFinals() {
	const runnersUp = 16
	r.finals = (&paretoFront{depth: runnersUp, most: math.MaxInt}).prune(r.finals)
}

func (r *ranker) finish(labels []label) {
	const pruneEvery = 1 << 14
	before := len(r.finals)
	for _, l := range labels {
		l.brakingCost = 0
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
	if r.front.leaders != nil && !r.bounds {
		n.labels = slices.DeleteFunc(n.labels, func(l label) bool { return r.front.leaders.lags(&l, 0, 0) })
	}
	if n.labels = r.front.prune(n.labels); len(n.labels) == 0 && r.front.leaders != nil {
		return
	}
	for i := range n.labels {
		n.labels[i].record()
	}
	stage := &r.course.Stages[n.stage]
	for _, kind := range stage.Kinds {
		if fog := n.walks + 1 + kind.GroundFrames(); stage.MaxFOG == 0 || fog >= stage.MinFOG && fog <= stage.MaxFOG {
			for _, f := range r.vertical.Flights(n.ground, kind) {
				r.hop(n, kind, f)
			}
		}
	}
	if r.staysLonger(n, stage) {
		r.walk(n, stage.MaxFOG > 0)
	}
}

func (r *ranker) walk(n *node, limited bool) {
	frame, to := r.vertical.Walk(n.ground)
	next := r.node(nodeKey{to, n.clock + 1, n.stage, n.walks + num.Bit(limited)})
	for _, l := range n.labels {
		speed, covered := r.model.Through(l.speed, frame)
		l.speed, l.distance, l.walks = speed, l.distance+r.counts*covered-r.walkCost, l.walks+1
		if speed <= r.levelCap && l.flight != nil || int(l.walks)*r.model.Pieces > lookback {
			l.brakingCost = 0
		} else if l.brakingCost > 0 && speed > r.levelCap {
			l.brakingCost += float32(max(covered-r.model.Tau*float64(r.model.Pieces)*r.levelCap, 0))
		}
		next.labels = append(next.labels, l)
	}
}

// hop sends a node's labels through one kind of flight.
func (r *ranker) hop(n *node, kind flat.Kind, f *flat.Flight) {
	pieces, next := math.MaxInt, nodeKey{ground: f.Landing}
	switch left := r.course.Frames - n.clock; {
	case r.course.Frames == 0:
		next.stage, next.clock = n.stage+1, r.stageClock[n.stage+1]
	case len(f.Frames) <= left:
		next.clock = n.clock + len(f.Frames)
	case kind == flat.StandupJump && !f.Frames[left-1].Duck && slices.Contains(r.course.Stages[0].Kinds, flat.Jump):
		return // Cut off before its duck, it is the plain jump.
	default:
		pieces = left * r.model.Pieces
	}
	ends := pieces != math.MaxInt || next.stage == len(r.course.Stages) || next.clock == r.course.Frames
	counts := max(r.counts, float64(num.Bit(kind == flat.Measured)))
	leaving := r.front.prune(r.takeOffs(n, f))
	for i := range leaving {
		l := &leaving[i]
		hop := flat.Hop{Kind: kind, FOG: int(l.walks) + 1 + kind.GroundFrames(), Cut: l.flight == nil}
		speed, covered := r.model.Fly(l.speed, f, pieces)
		if kind == flat.Measured {
			r.jumps = append(r.jumps, jump{f, l.speed, covered})
		}
		*l = label{speed: speed, distance: l.distance + counts*covered, last: hop, trail: l.trail, flight: f, landed: speed, inflated: l.inflated}
		if speed > r.levelCap && !ends {
			l.brakingCost = r.maxBrakingCost(speed)
		}
	}
	if ends {
		r.finish(leaving)
		return
	}
	to := r.node(next)
	to.labels = append(to.labels, leaving...)
}

// maxBrakingCost returns at least what braking from a landing speed can cost. It is
// the triangle above the cap, at the weakest brake in the air.
func (r *ranker) maxBrakingCost(speed float64) float32 {
	over, brake := speed-r.levelCap, r.model.Drives[0][1].Brake
	return float32(r.model.Tau * over * (1 + min(over/(2*brake), float64(r.vertical.Longest*r.model.Pieces))) * 1.01)
}

// takeOffs returns the labels once the speed cap has had its say. One that is
// too fast either brakes or is cut; a nil flight marks the second.
func (r *ranker) takeOffs(n *node, f *flat.Flight) []label {
	limit := f.Cap
	r.leaving = r.leaving[:0]
	for _, l := range n.labels {
		if l.flight == nil && l.walks == 0 && math.Abs(l.speed-limit) < objectives.CapMargin {
			continue // No plan may take off this near the cap, and nothing comes before.
		}
		kept := l
		kept.flight, kept.brakingCost = f, 0
		if l.speed <= limit {
			r.leaving = append(r.leaving, kept)
			continue
		}
		if cost, ok := r.braking(&l, limit*flat.GroundRounding); ok {
			kept.speed, kept.distance = limit*flat.GroundRounding, l.distance-r.counts*cost
			r.leaving = append(r.leaving, kept)
		}
		l.speed, l.flight, l.brakingCost = r.model.CutSpeed(l.speed), nil, 0
		r.leaving = append(r.leaving, l)
	}
	return r.leaving
}
