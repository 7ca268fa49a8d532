package terrain

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/pool"
)

// graph joins the spots of a field.
type graph struct {
	// walks holds each spot's neighbour in each direction of the compass.
	walks [][len(compass)]spotID
	// edges are in the order of where they end: those to a spot begin at arrivals[spot].
	edges    []edge
	arrivals []int32
	// sharesEdges says that they must be copied before any is changed.
	sharesEdges bool
	// bends holds the corners of the edges. The first stands for none.
	bends []corners
	// tolls holds the seconds that penalties add to a step at some spots.
	tolls map[spotID]toll
}

// edge is a way from one spot to another that is no step across the grid.
type edge struct {
	from, to spotID
	leap
	bends int32
}

var compass = [8][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// maxEdges keeps the graph of a vast and rugged map under half a gigabyte.
const maxEdges = 5_000_000

// batch is the edges out of some spots, found apart from the others.
type batch struct {
	*Field
	edges []edge
	bends []corners
	// latest holds, for each spot, the index of the latest edge to it.
	latest []int32
	// hubs holds the spot that stands for all the teleports to a place.
	hubs map[physics.Vec3]spotID
}

// connect finds the ways out of every spot.
func (f *Field) connect(ctx context.Context, workers int) {
	const batchSize = 1024
	f.walks, f.tolls = make([][len(compass)]spotID, len(f.spots)), map[spotID]toll{}
	hubs := map[physics.Vec3]spotID{}
	for _, id := range slices.Sorted(maps.Keys(f.exits)) {
		hubs[f.exits[id]] = id
	}
	batches, latest := make([]batch, (len(f.spots)+batchSize-1)/batchSize), make([][]int32, workers)
	// Edges are gathered in one buffer for each worker, so that a batch keeps no spare room.
	buffers := make([][]edge, workers)
	// Each batch has its share, so that what is left out does not depend on the workers.
	most := max(maxEdges/max(len(batches), 1)*4, 1)
	pool.Run(workers, len(batches), func(worker, i int) {
		if latest[worker] == nil {
			latest[worker] = make([]int32, len(f.spots))
		}
		b := &batches[i]
		*b = batch{Field: f, edges: buffers[worker][:0], latest: latest[worker], hubs: hubs}
		for id := spotID(i * batchSize); int(id) < min((i+1)*batchSize, len(f.spots)); id++ {
			b.findWalks(id)
			if f.spots[id].holds() && len(b.edges) < most && ctx.Err() == nil {
				b.findEdges(id)
			}
		}
		buffers[worker], b.edges = b.edges, slices.Clone(b.edges)
	})
	f.index(batches)
}

// index sorts the edges by where they end.
func (f *Field) index(batches []batch) {
	f.arrivals = make([]int32, len(f.spots)+1)
	bends := 1
	for i := range batches {
		bends += len(batches[i].bends)
		for _, e := range batches[i].edges {
			f.arrivals[e.to]++
		}
	}
	for id := range f.spots {
		f.arrivals[id+1] += f.arrivals[id]
	}
	f.edges, f.bends = make([]edge, f.arrivals[len(f.spots)]), make([]corners, 1, bends)
	for i := range batches {
		earlier := int32(len(f.bends) - 1)
		f.bends = append(f.bends, batches[i].bends...)
		for _, e := range batches[i].edges {
			if e.bends > 0 {
				e.bends += earlier
			}
			f.arrivals[e.to]--
			f.edges[f.arrivals[e.to]] = e
		}
		batches[i] = batch{}
	}
}

// arriving returns the edges that end at a spot.
func (f *Field) arriving(id spotID) []edge { return f.edges[f.arrivals[id]:f.arrivals[id+1]] }

// goesOn looks at ctx in every thousandth turn of a loop.
func goesOn(ctx context.Context, turn int) bool { return turn%1024 != 0 || ctx.Err() == nil }

func (b *batch) findWalks(id spotID) {
	for i, step := range compass {
		if b.walks[id][i] = nowhere; b.spots[id].holds() {
			b.walks[id][i] = b.neighbour(&b.spots[id], step)
		}
	}
}

// findEdges finds the other ways out of a spot.
func (b *batch) findEdges(id spotID) {
	s := &b.spots[id]
	if s.footing == teleport {
		b.followTeleport(id)
		return
	}
	c := b.columns[s.column]
	for _, other := range [...]spotID{id - 1, id + 1} {
		if other < c.first || other == c.end || !b.spots[other].holds() {
			continue
		}
		to := &b.spots[other]
		inStretch := to.ceiling == s.ceiling && to.z-s.z <= 2*holdGap
		// A standing player's head is higher than a ducked one's by the whole of the difference in size.
		overhead := to.footing == teleport && to.z == s.ceiling && to.z-s.z <= b.pace.Top(b.pace.best(), 0)+b.pace.DuckDrop
		if inStretch || overhead {
			b.join(id, other, leap{time: b.walkTime(s, to), effort: capped}, corners{})
		}
	}
	if s.boost > 0 && !s.afloat() {
		b.castFrom(id, s.position().Add(physics.Vec3{Z: s.boost}), id, floor, b.pace.FallTime(s.boost))
	}
	if s.footing == water && id+1 < c.end && b.spots[id+1].footing == water {
		return
	}
	// Ladders and ramps are edges all over, so they have fewer rays, as has a fine field.
	stride := 1
	if s.footing == ladder || s.footing == ramp {
		stride = 3
	}
	if b.spacing < tuned.Spacing {
		stride++
	}
	for i := int(id) % stride; i < rayCount; i += stride {
		if b.endsToward(id, (i+rayCount/16)*8/rayCount%8) {
			b.castRay(newRay(id, s, i))
		}
	}
}

// endsToward reports whether a spot is at an edge, even one that can be walked off.
func (f *Field) endsToward(id spotID, direction int) bool {
	if f.walks[id][direction] == nowhere {
		return true
	}
	from, to := &f.spots[id], &f.spots[f.walks[id][direction]]
	if from.footing == ramp || from.afloat() {
		return to.footing == teleport
	}
	return to.footing == teleport || to.footing == ramp || to.afloat() || to.z < from.z-f.pace.StepSize/3
}

// followTeleport joins a teleport to where its players come down.
func (b *batch) followTeleport(id spotID) {
	exit := b.exits[id].Add(physics.Vec3{Z: b.pace.Shape.Feet(world.Ducked) + 1})
	if hub := b.hubs[b.exits[id]]; hub != id {
		b.join(id, hub, leap{effort: capped}, corners{})
		return
	}
	if b.landings != nil {
		for _, l := range b.landings(b.spots[id].position().Add(physics.Vec3{Z: 1})) {
			if to := b.below(l.To); to != nowhere && b.spots[to].footing != teleport {
				b.join(id, to, leap{time: l.Seconds, effort: capped}, corners{})
			}
		}
		return
	}
	under := b.below(exit)
	if under != nowhere {
		b.join(id, under, leap{time: tuned.TeleportTime, effort: capped}, corners{})
	}
	if over := b.stretchAt(exit); over != nowhere && (under == nowhere || exit.Z-b.spots[under].z > 4*holdGap) {
		b.castFrom(id, exit, over, teleport, 0)
	}
}

// castFrom joins a spot to what is in reach of a point in the air, as if that had some
// footing. The spot puts a player there in so many seconds.
func (b *batch) castFrom(source spotID, p physics.Vec3, over spotID, as footing, seconds float32) {
	from, first := b.spots[over], len(b.edges)
	from.at, from.z, from.footing = geom.Level(p), p.Z, as
	for i := range rayCount {
		r := newRay(source, &from, i)
		r.over, r.hurdle = &b.spots[over], capped
		b.castRay(r)
	}
	for i := first; i < len(b.edges); i++ {
		b.edges[i].time += seconds
	}
}

// neighbour returns the spot that one step across the grid leads to.
func (f *Field) neighbour(from *spot, step [2]int) spotID {
	c := f.beside(from, step)
	best, least := nowhere, float32(math.MaxFloat32)
	for id := c.first; id < c.end; id++ {
		to := &f.spots[id]
		rise := geom.Abs(to.z - from.z)
		if to.holds() && rise <= f.stepLimit(from, to) && rise < least && to.ceiling > from.z && from.ceiling > to.z {
			best, least = id, rise
		}
	}
	return best
}

// stepLimit returns how much two neighbours can differ in height and still be one floor.
func (f *Field) stepLimit(a, b *spot) float32 {
	switch {
	case a.afloat() || b.afloat():
		return holdGap
	case a.footing == ramp && b.footing == ramp:
		return b.at.Sub(a.at).Length() / world.SteepestRamp
	case a.footing == slope || b.footing == slope:
		return max(f.pace.StepSize, 1.03*b.at.Sub(a.at).Length())
	default:
		return f.pace.StepSize
	}
}

// slowness returns the seconds that a unit takes at a spot.
func (f *Field) slowness(s *spot) float32 {
	switch {
	case s.footing == water:
		return 1.0 / tuned.SwimSpeed
	case s.footing == ladder:
		return 1.0 / tuned.LadderSpeed
	case f.crawls(s):
		return 1 / f.pace.Crawl
	case s.low:
		return 1.0 / tuned.CrawlSpeed
	default:
		return 1 / f.pace.Cruise
	}
}

func (f *Field) walkTime(from, to *spot) float32 {
	slowness := (f.slowness(from) + f.slowness(to)) / 2
	if from.afloat() || to.afloat() {
		return to.position().Sub(from.position()).Length() * slowness
	}
	rate := float32(tuned.ClimbRate)
	if from.footing == ramp || to.footing == ramp {
		rate = tuned.SurfClimbRate
	}
	return to.at.Sub(from.at).Length()*slowness + max(to.z-from.z, 0)/rate
}

// join adds an edge, unless there is a better one between the two.
func (b *batch) join(from, to spotID, l leap, bends corners) {
	at := int(b.latest[to])
	if at >= len(b.edges) || b.edges[at].from != from || b.edges[at].to != to {
		at, b.latest[to], b.edges = len(b.edges), int32(len(b.edges)), append(b.edges, edge{})
	} else if twin := &b.edges[at]; twin.time+twin.risk <= l.time+l.risk {
		return
	}
	if b.edges[at] = (edge{from: from, to: to, leap: l}); bends.count > 0 {
		// The edges of one ray share its corners.
		if len(b.bends) == 0 || b.bends[len(b.bends)-1] != bends {
			b.bends = append(b.bends, bends)
		}
		b.edges[at].bends = int32(len(b.bends))
	}
}
