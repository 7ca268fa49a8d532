package terrain

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// Region is the spots that the graph leads to from some points, with how it gets to each.
type Region struct {
	*Field
	// leaving lists the edges by where they begin.
	leaving [][]*edge
	// before holds the spot from which each is entered, itself for a first one, or nowhere.
	before []spotID
}

// Reach returns the region that some points of rest lead to. If it is to be sure, it leaves out the leaps that may not work.
func (f *Field) Reach(points []physics.Vec3, sure bool) *Region {
	r := &Region{Field: f, leaving: make([][]*edge, len(f.spots)), before: slices.Repeat([]spotID{nowhere}, len(f.spots))}
	for i := range f.edges {
		e := &f.edges[i]
		if !sure || e.risk == 0 && f.spots[e.from].footing != ramp && f.fallDamage(&f.spots[e.from], &f.spots[e.to]) < f.pace.Health {
			r.leaving[e.from] = append(r.leaving[e.from], e)
		}
	}
	open := f.spotsBelow(points)
	for _, id := range open {
		r.before[id] = id
	}
	for i := 0; i < len(open); i++ {
		for _, to := range r.next(open[i]) {
			if r.before[to] == nowhere {
				r.before[to], open = open[i], append(open, to)
			}
		}
	}
	return r
}

func (f *Field) spotsBelow(points []physics.Vec3) (ids []spotID) {
	for _, p := range points {
		id := f.below(p)
		if id == nowhere {
			// A spawn may hang in the air.
			id = f.stretchAt(p)
		}
		if id != nowhere && f.spots[id].holds() {
			ids = append(ids, id)
		}
	}
	return ids
}

func (r *Region) next(id spotID) (ids []spotID) {
	for _, e := range r.leaving[id] {
		ids = append(ids, e.to)
	}
	for _, to := range r.walks[id] {
		if to != nowhere && r.spots[id].footing != teleport {
			ids = append(ids, to)
		}
	}
	return ids
}

// Footholds returns its points of rest within a radius of a point, from above.
func (r *Region) Footholds(p physics.Vec3, radius float32) (points []physics.Vec3) {
	r.within(p, radius, func(id spotID, s *spot) {
		if r.before[id] != nowhere && s.footing != teleport {
			points = append(points, s.position())
		}
	})
	return points
}

// Trap is a part of a region from which the graph knows no way home.
type Trap struct {
	// Way leads into it, from a floor outside to one inside.
	Way []physics.Vec3
	// Spots counts those that lie beyond its entrance.
	Spots int
}

// Home is the spots that lead to some points by any leap, or to something that may carry a player.
type Home struct {
	*Field
	leads []bool
}

// Home returns that of some points of rest.
func (f *Field) Home(points []physics.Vec3) Home {
	h, open := Home{f, make([]bool, len(f.spots))}, []spotID(nil)
	add := func(id spotID) {
		if id != nowhere && !h.leads[id] {
			h.leads[id], open = true, append(open, id)
		}
	}
	for _, id := range f.spotsBelow(points) {
		add(id)
	}
	for id := range f.spots {
		if s := &f.spots[id]; s.aided && s.holds() {
			add(spotID(id))
		}
	}
	for i := 0; i < len(open); i++ {
		for _, e := range f.arriving(open[i]) {
			add(e.from)
		}
		for _, from := range f.walks[open[i]] {
			if from != nowhere && f.spots[from].footing != teleport {
				add(from)
			}
		}
	}
	return h
}

// Holds reports whether a point of rest leads there.
func (h Home) Holds(p physics.Vec3) bool {
	id := h.below(p)
	return id != nowhere && h.leads[id]
}

// Traps returns those of a region, the largest first.
func (r *Region) Traps(home Home) (traps []Trap) {
	seen := slices.Clone(home.leads)
	stands := func(id spotID) bool { return r.spots[id].footing == floor || r.spots[id].footing == slope }
	for id, from := range r.before {
		if from == nowhere || seen[id] || !stands(spotID(id)) {
			continue
		}
		way, at := []physics.Vec3{}, spotID(id)
		for ; r.before[at] != at && (!home.leads[at] || !stands(at)); at = r.before[at] {
			if stands(at) {
				// This one is nearer the entrance.
				way, id = way[:0], int(at)
			}
			way = append(way, r.spots[at].position())
		}
		way = append(way, r.spots[at].position())
		slices.Reverse(way)
		open := []spotID{spotID(id)}
		for i := 0; i < len(open); i++ {
			for _, to := range r.next(open[i]) {
				if !seen[to] {
					seen[to], open = true, append(open, to)
				}
			}
		}
		seen[id], traps = true, append(traps, Trap{way, len(open)})
	}
	slices.SortStableFunc(traps, func(a, b Trap) int { return cmp.Compare(b.Spots, a.Spots) })
	return traps
}
