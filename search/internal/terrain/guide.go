package terrain

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// Guide estimates the time from anywhere in a field to one place, and on from
// there through the places that follow. It is safe for concurrent use.
type Guide struct {
	*Field
	place objectives.Place
	// ways holds the best way on from each node.
	ways []way
}

type way struct {
	time float32
	// next is the node that follows, and airEdge the leap to it, if it is one.
	next, airEdge int32
	// open is the time until speed above the cap is lost, at a jump or the goal,
	// and effort what that jump takes.
	open   float32
	effort effort
	// joined says that the way ends in the place, and not merely near it.
	joined bool
	// aim is the direction of the way, and slowness the seconds per unit along it.
	aim      physics.Vec3
	slowness float32
}

const never = math.MaxFloat32

// Guides returns a guide to each of the places, to be visited in order. The
// last must be reached on the ground. If ctx ends first, the guides have holes.
func (f *Field) Guides(ctx context.Context, places []objectives.Place) []*Guide {
	guides := make([]*Guide, len(places))
	var later *Guide
	for i := len(places) - 1; i >= 0; i-- {
		guides[i] = &Guide{Field: f, place: places[i], ways: make([]way, len(f.nodes))}
		guides[i].solve(ctx, later)
		later = guides[i]
	}
	return guides
}

// detour is how many times slower than open floor an unknown way is taken to be.
const detour = 5

// solve spreads out from the place. What that does not reach is led to where
// it comes nearest.
func (g *Guide) solve(ctx context.Context, later *Guide) {
	for i := range g.ways {
		g.ways[i].time = never
	}
	var open queue
	worst := float32(0)
	for _, joined := range []bool{true, false} {
		for at := 1; at < len(g.nodes); at++ {
			s := &g.spots[g.nodes[at].spot]
			if !g.nodes[at].explored || g.ways[at].time != never || s.footing == teleport || (s.afloat() || s.footing == ramp) && later == nil {
				continue
			}
			distance := g.distanceTo(g.place, s, later != nil)
			w := way{time: distance / g.pace.Cruise, joined: joined}
			switch {
			case !joined:
				w.time = worst + detour*w.time
			case distance > 0.75*g.spacing:
				continue
			case later != nil:
				w = later.ways[at]
				w.time, w.next, w.airEdge = w.time+distance/g.pace.Cruise, 0, 0
			}
			g.ways[at] = w
			open.push(w.time, int32(at))
		}
		worst = g.spread(ctx, &open, joined)
	}
	for at := 0; at < len(g.ways) && goesOn(ctx, at); at++ {
		g.setAim(int32(at), later)
	}
}

// strides are the straight walks that the estimate is made of, as steps of the
// compass. The long ones keep it from favouring the grid's own directions.
var strides = func() (all [][]int) {
	for straight := 0; straight < len(compass); straight += 2 {
		all = append(all, []int{straight}, []int{straight + 1})
		for _, slant := range []int{straight + 1, (straight + 7) % 8} {
			all = append(all, []int{straight, slant}, []int{straight, slant, straight}, []int{slant, straight, slant},
				[]int{straight, straight, slant, straight, straight})
		}
	}
	return all
}()

// spread is Dijkstra's search, backward. It returns the longest time.
func (g *Guide) spread(ctx context.Context, open *queue, joined bool) (longest float32) {
	offer := func(from int32, w way) {
		if old := &g.ways[from]; w.time < old.time && (joined || !old.joined) && g.nodes[from].explored {
			*old = w
			open.push(w.time, from)
		}
	}
	for count := 0; len(*open) > 0 && goesOn(ctx, count); count++ {
		time, at := open.pop()
		here := g.ways[at]
		if time > here.time {
			continue
		}
		longest = time
		to := &g.spots[g.nodes[at].spot]
		walk := func(from int32) {
			cost := g.walkTime(&g.spots[g.nodes[from].spot], to)
			offer(from, way{time: time + cost, next: at, open: here.open + cost, effort: here.effort, joined: here.joined})
		}
		for i := g.nodes[at].arrivals; i != 0; i = g.airEdges[i].next {
			l := &g.airEdges[i]
			w := way{time: time + l.time, next: at, airEdge: i, effort: l.effort, joined: here.joined}
			if l.effort == inStride {
				w.open, w.effort = here.open+l.time, here.effort
			}
			offer(l.from, w)
		}
		if to.footing == teleport {
			for _, step := range compass {
				if id := g.neighbour(to, step); id != nowhere && g.spots[id].footing != teleport && g.nodeOf[id] != 0 {
					walk(g.nodeOf[id])
				}
			}
		}
		for _, stride := range strides {
			if from := g.follow(at, stride); from != 0 {
				walk(from)
			}
		}
	}
	return longest
}

// follow returns the node at the end of a stride, or 0.
func (g *Guide) follow(at int32, stride []int) int32 {
	for i, step := range stride {
		// A stride is timed by its ends, so it must not pass under a whole lintel.
		if i > 0 && g.crawls(&g.spots[g.nodes[at].spot]) {
			return 0
		}
		id := g.nodes[at].walks[step]
		if id == nowhere || !g.nodes[at].explored || g.spots[id].footing == teleport {
			return 0
		}
		at = g.nodeOf[id]
	}
	return at
}

func (g *Guide) position(at int32) physics.Vec3 {
	s := &g.spots[g.nodes[at].spot]
	return s.at.At(s.z)
}

// setAim looks a little way along, since one stride is a coarse direction.
func (g *Guide) setAim(at int32, later *Guide) {
	const ahead = 56
	w := &g.ways[at]
	if w.time == never {
		return
	}
	s, from, to := &g.spots[g.nodes[at].spot], g.position(at), at
	point := from
	for g.ways[to].next != 0 && g.spots[g.nodes[to].spot].footing != teleport && point.Sub(from).Length() < ahead {
		bends := g.airEdges[g.ways[to].airEdge].corners
		to = g.ways[to].next
		if point = g.position(to); bends.count > 0 {
			point = bends.at[0].At(point.Z)
			break
		}
	}
	w.aim, w.slowness = point.Sub(from), g.slowness(s)
	switch {
	case to != at:
	case later != nil && w.joined && g.place.Distance(from) == 0:
		w.aim = later.ways[at].aim
	default:
		w.aim = g.place.Centre().Sub(from)
	}
	if !s.afloat() {
		w.aim.Z = 0
	}
	w.aim = w.aim.Unit()
}

// Prospect is what lies ahead of a player.
type Prospect struct {
	// Time is the estimate, and Aim the direction to set off in.
	Time float32
	Aim  physics.Vec3
	// Open is the time for which speed above the cap is of use.
	Open float32
	// Rested says that the jump after that needs the stamina timer run down.
	Rested bool
	// Joined says that the graph knows a way.
	Joined bool

	node int32
}

// Rest returns the height of a player's origin in a field's terms.
func Rest(p *cs16.Player) physics.Vec3 {
	at := p.Origin
	if !p.Ducked {
		at.Z -= cs16.DuckDrop
	}
	return at
}

// Look returns the prospect from a point of rest, or false off the graph.
func (g *Guide) Look(p physics.Vec3) (Prospect, bool) {
	best, least := int32(0), float32(never)
	visit := func(id spotID, s *spot) {
		rise, at := p.Z-s.z, g.nodeOf[id]
		if at == 0 || g.ways[at].time == never || s.footing == teleport || s.ceiling < p.Z-holdGap {
			return
		}
		if rise < -holdGap || s.footing == floor && rise < -g.pace.StepSize {
			return
		}
		if distance := s.at.Sub(geom.Level(p)).Length() + 2*geom.Abs(rise); distance < least {
			best, least = at, distance
		}
	}
	if g.around(geom.Level(p), 0, visit); least > 3*g.spacing {
		g.around(geom.Level(p), 1, visit)
	}
	if best == 0 {
		return Prospect{}, false
	}
	w := &g.ways[best]
	ahead := w.aim.Dot(p.Sub(g.position(best))) * w.slowness
	return Prospect{max(w.time-ahead, 0), w.aim, max(w.open-ahead, 0), w.effort >= rested, w.joined && w.effort != hopeless, best}, true
}

// Waypoint is a spot on a guide's way with the time from it, or a corner in the air.
type Waypoint struct {
	At    physics.Vec3
	Time  float32
	InAir bool
	// Back says that the corner is a turn back. Its height is that of the landing.
	Back bool
	// Crawl says that only a duck on the ground gets a player there.
	Crawl bool
}

// Path appends the turning points of the way from a prospect, until it is that
// long or comes to a teleport.
func (g *Guide) Path(from Prospect, length float32, points []Waypoint) []Waypoint {
	for at := from.node; length > 0 && g.spots[g.nodes[at].spot].footing != teleport; {
		next := g.ways[at].next
		if next == 0 {
			return points
		}
		bends := &g.airEdges[g.ways[at].airEdge].corners
		height := g.position(at).Z
		if bends.back {
			height = g.position(next).Z
		}
		for _, corner := range bends.at[:bends.count] {
			points = append(points, Waypoint{At: corner.At(height), InAir: true, Back: bends.back})
		}
		points = append(points, Waypoint{At: g.position(next), Time: g.ways[next].time, Crawl: g.crawls(&g.spots[g.nodes[next].spot])})
		length -= geom.Level(g.position(next).Sub(g.position(at))).Length()
		at = next
	}
	return points
}

// Doubt makes the next leap on the way from a prospect, and those like it, cost
// more. It reports false if the way has none. The guides must be made anew.
func (g *Guide) Doubt(from Prospect, seconds float32) bool {
	const within, alike = 1.5, 80
	var hardest *airEdge
	for at := from.node; at != 0 && g.ways[at].time > from.Time-within; at = g.ways[at].next {
		if i := g.ways[at].airEdge; i != 0 && (hardest == nil || g.airEdges[i].effort > hardest.effort) {
			hardest = &g.airEdges[i]
		}
	}
	if hardest == nil {
		return false
	}
	near := func(a, b int32) bool {
		d := g.position(a).Sub(g.position(b))
		return geom.Level(d).Length() < alike && geom.Abs(d.Z) < 8
	}
	for i := range g.airEdges[1:] {
		if l := &g.airEdges[i+1]; near(l.to, hardest.to) && near(l.from, hardest.from) {
			l.time += seconds
		}
	}
	return true
}
