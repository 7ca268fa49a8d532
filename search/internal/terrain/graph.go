package terrain

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// graph joins the spots that can be reached from the start.
type graph struct {
	// nodeOf maps a spot to its node, or to 0 while it has none.
	nodeOf []int32
	nodes  []node
	// airEdges[0] and nodes[0] stand for none.
	airEdges []airEdge
}

type node struct {
	spot spotID
	// walks holds the neighbour in each direction of the compass.
	walks [len(compass)]spotID
	// arrivals is the first of the leaps that end here.
	arrivals int32
	explored bool
}

// airEdge is a way through the air from one node to another.
type airEdge struct {
	from, to int32
	// next is another leap to the same node.
	next   int32
	time   float32
	effort effort
	// corners are the ends of walls that it bends around.
	corners corners
}

var compass = [8][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Speeds that do not follow from the pace.
const (
	crawlSpeed, swimSpeed, ladderSpeed = 130, 190, 300
	// teleportTime allows for getting up to speed again.
	teleportTime = 0.5
)

// maxAirEdges keeps the graph of a vast and rugged map under a gigabyte.
const maxAirEdges = 20_000_000

func (f *Field) node(id spotID) int32 {
	if f.nodeOf[id] == 0 {
		f.nodeOf[id] = int32(len(f.nodes))
		f.nodes = append(f.nodes, node{spot: id})
	}
	return f.nodeOf[id]
}

// Explore joins up the spots that can be reached from some origins. It stops a
// good way after it has come to each of the places, unless there are none.
func (f *Field) Explore(ctx context.Context, origins []physics.Vec3, places []objectives.Place) {
	f.graph = graph{nodeOf: make([]int32, len(f.spots)), nodes: make([]node, 1), airEdges: make([]airEdge, 1)}
	var open queue
	var times []float32
	reach := func(to int32, time float32) {
		for int(to) >= len(times) {
			times = append(times, math.MaxFloat32)
		}
		if time < times[to] {
			times[to] = time
			open.push(time, to)
		}
	}
	for _, origin := range origins {
		if id := f.below(origin); id != nowhere {
			reach(f.node(id), 0)
		}
	}
	missing, enough := append([]objectives.Place(nil), places...), float32(math.MaxFloat32)
	for count := 0; len(open) > 0 && goesOn(ctx, count); count++ {
		time, at := open.pop()
		if time > enough || len(f.airEdges) > maxAirEdges {
			break
		}
		if f.nodes[at].explored {
			continue
		}
		s, firstLeap := &f.spots[f.nodes[at].spot], len(f.airEdges)
		for i := len(missing) - 1; i >= 0; i-- {
			if f.distanceTo(missing[i], s, true) == 0 {
				if missing = append(missing[:i], missing[i+1:]...); len(missing) == 0 {
					enough = 1.25*time + 2
				}
			}
		}
		f.explore(at)
		for _, id := range f.nodes[at].walks {
			if id != nowhere {
				reach(f.node(id), time+f.walkTime(s, &f.spots[id]))
			}
		}
		for _, l := range f.airEdges[firstLeap:] {
			reach(l.to, time+l.time)
		}
	}
}

// goesOn looks at ctx in every thousandth turn of a loop.
func goesOn(ctx context.Context, turn int) bool { return turn%1024 != 0 || ctx.Err() == nil }

// Explored returns how many spots have been joined up.
func (f *Field) Explored() int { return len(f.nodes) - 1 }

// distanceTo returns how far from a place a player at a spot is, standing or
// ducked, and in the air above it if that counts.
func (f *Field) distanceTo(place objectives.Place, s *spot, inAir bool) float32 {
	top := s.z + cs16.DuckDrop
	if inAir {
		top += max(f.pace.Top(f.pace.best(), 0)-f.pace.Duck, 0)
	}
	return place.Distance(s.at.At(min(max(place.Centre().Z, s.z), top, s.ceiling)))
}

// explore finds the ways out of a node.
func (f *Field) explore(at int32) {
	id := f.nodes[at].spot
	s, walks, atEdge := &f.spots[id], [len(compass)]spotID{}, false
	for i, step := range compass {
		walks[i] = nowhere
		if s.footing != teleport {
			walks[i] = f.neighbour(s, step)
		}
		atEdge = atEdge || walks[i] == nowhere
	}
	f.nodes[at].walks, f.nodes[at].explored = walks, true
	if s.footing == teleport {
		if exit := f.below(f.exits[id].Add(physics.Vec3{Z: cs16.DuckDrop + 1})); exit != nowhere {
			f.join(exit, airEdge{from: at, time: teleportTime, effort: capped})
		}
		return
	}
	c := f.columns[s.column]
	for _, other := range [...]spotID{id - 1, id + 1} {
		if other >= c.first && other < c.end && f.spots[other].ceiling == s.ceiling && f.holds(&f.spots[other]) &&
			f.spots[other].z-s.z <= 2*holdGap {
			f.join(other, airEdge{from: at, time: f.walkTime(s, &f.spots[other]), effort: capped})
		}
	}
	if atEdge && (s.footing != water || id+1 == c.end || f.spots[id+1].footing != water) {
		for i := range rayCount {
			if walks[(i+rayCount/16)*8/rayCount%8] == nowhere {
				f.castRay(ray{node: at, from: s, start: s.at, over: s, lid: never, brink: never, direction: i})
			}
		}
	}
}

// neighbour returns the spot that one step across the grid leads to.
func (f *Field) neighbour(from *spot, step [2]int) spotID {
	c := f.column(int(from.column)%f.width+step[0], int(from.column)/f.width+step[1])
	best, least := nowhere, float32(math.MaxFloat32)
	for id := c.first; id < c.end; id++ {
		to := &f.spots[id]
		rise := geom.Abs(to.z - from.z)
		if f.holds(to) && rise <= f.stepLimit(from, to) && rise < least && to.ceiling > from.z && from.ceiling > to.z {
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
		return b.at.Sub(a.at).Length() / SteepestRamp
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
		return 1.0 / swimSpeed
	case s.footing == ladder:
		return 1.0 / ladderSpeed
	case f.crawls(s):
		return 1 / f.pace.crawl()
	case s.low():
		return 1.0 / crawlSpeed
	default:
		return 1 / f.pace.Cruise
	}
}

func (f *Field) walkTime(from, to *spot) float32 {
	slowness := (f.slowness(from) + f.slowness(to)) / 2
	if from.afloat() || to.afloat() {
		return to.at.At(to.z).Sub(from.at.At(from.z)).Length() * slowness
	}
	rate := float32(climbRate)
	if from.footing == ramp || to.footing == ramp {
		rate = surfClimbRate
	}
	return to.at.Sub(from.at).Length()*slowness + max(to.z-from.z, 0)/rate
}

// join adds a leap. A node's leaps are added together, so if there is one
// between the two already it is the latest, and the quicker stays.
func (f *Field) join(to spotID, l airEdge) {
	l.to = f.node(to)
	latest := f.nodes[l.to].arrivals
	if twin := &f.airEdges[latest]; twin.from == l.from {
		if l.next = twin.next; l.time < twin.time {
			*twin = l
		}
		return
	}
	l.next, f.nodes[l.to].arrivals = latest, int32(len(f.airEdges))
	f.airEdges = append(f.airEdges, l)
}
