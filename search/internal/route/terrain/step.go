package terrain

import (
	"iter"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// StepKind says how a step is made.
type StepKind uint8

// The kinds of step, from the surest to the least sure.
const (
	Teleport StepKind = iota
	Walk
	Leap
	// FastLeap needs speed that has been built up.
	FastLeap
	// Bridge is one for which the graph knows no means.
	Bridge
	// Walled leads through a solid, where not even a bridge gets to the goal.
	Walled
)

// Step is a part of a guide's way, between two points of rest.
type Step struct {
	From, To physics.Vec3
	Kind     StepKind
	// Speed is what a fast leap needs, and Damage what the landing costs.
	Speed, Damage float32
	// Risk is the guide's price on it.
	Risk float32
	// Heals says that From is at a healer.
	Heals bool
	// Ahead is the prospect from From.
	Ahead Prospect

	effort effort
	// time is the cost-to-go before it.
	time float32
}

// Steps yields the way from a prospect to the guide's goal.
func (g *Guide) Steps(from Prospect) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		at := from.node
		for ; g.ways.at(at).next != nowhere; at = g.ways.at(at).next {
			if !yield(g.step(at)) {
				return
			}
		}
		if p := g.spots[at].position(); !g.ways.at(at).joined {
			yield(Step{From: p, To: g.goal.Nearest(p), Kind: Walled, effort: unknown, time: g.ways.at(at).time})
		}
	}
}

// After returns the prospect from where the way of the guide before ends.
func (g *Guide) After(before *Guide, from Prospect) Prospect {
	at := from.node
	for before.ways.at(at).next != nowhere {
		at = before.ways.at(at).next
	}
	return g.prospect(at)
}

func (g *Guide) step(at spotID) Step {
	w := g.ways.at(at)
	from, to := &g.spots[at], &g.spots[w.next]
	s := Step{From: from.position(), To: to.position(), Kind: Leap, Ahead: g.prospect(at), Heals: from.heals, Risk: w.risk - g.ways.at(w.next).risk, effort: w.step, time: w.time}
	switch {
	case from.footing == teleport:
		s.Kind, s.effort = Teleport, inStride
	case !w.leaps:
		s.Kind = Walk
	case w.step == fast:
		s.Kind, s.Speed = FastLeap, physics.Sqrt(w.need)
	case w.step == unknown:
		s.Kind = Bridge
	}
	if w.leaps && !g.breaksFall(w.next) {
		s.Damage = g.fallDamage(from, to)
	}
	return s
}

// Obstacle returns the least sure step just ahead of a point and its prospect.
func (g *Guide) Obstacle(at physics.Vec3, from Prospect) Step {
	if from == (Prospect{}) {
		return Step{From: at, To: g.goal.Nearest(at), Kind: Walled}
	}
	if from.over != from.node {
		return Step{From: at, To: g.spots[from.node].position(), Kind: Bridge}
	}
	hardest := Step{From: at, To: g.goal.Nearest(at), Kind: Walk}
	for s := range g.Steps(from) {
		switch {
		case s.time < from.Time-tuned.ObstacleTime:
			return hardest
		case s.Damage >= g.pace.Health:
			return s
		case s.Kind > hardest.Kind || s.Kind == hardest.Kind && s.effort > hardest.effort:
			hardest = s
		case s.Kind == Walk && hardest.Kind == Walk && s.From.Sub(at).Length() < tuned.AimAhead/2:
			hardest.To = s.To
		}
	}
	return hardest
}

// CanRise reports whether a step is one that is walked, or a flight that gets high enough.
func (f *Field) CanRise(s Step) bool {
	return s.Kind < Bridge || f.pace.rises(s.To.Z-s.From.Z)
}

// FirstGap returns a bridge up to the first floor that it passes over at about its own level.
func (f *Field) FirstGap(s Step) Step {
	way, fallen := geom.Level(s.To.Sub(s.From)), false
	for gone := f.spacing; s.Kind == Bridge && gone < way.Length(); gone += f.spacing {
		c, level := f.columnAt(geom.Level(s.From).AddScaled(gone, way.Unit())), nowhere
		for id := c.first; id < c.end; id++ {
			if on := &f.spots[id]; on.holds() && on.plain() && geom.Abs(on.z-s.From.Z) < f.pace.StepSize {
				level = id
			}
		}
		if level != nowhere && fallen {
			if s.To = f.spots[level].position(); gone < f.pace.Reach(f.pace.best(), 0)+f.spacing {
				s.Kind = Leap
			}
			break
		}
		fallen = level == nowhere
	}
	return s
}

// toll is the seconds that penalties add to a walk onto a spot, and to a bridge over it or onto it.
type toll struct{ walk, air, landing float32 }

func (f *Field) addToll(id spotID, more toll) {
	old := f.tolls[id]
	f.tolls[id] = toll{old.walk + more.walk, old.air + more.air, old.landing + more.landing}
}

// within calls visit for the spots that are at most so far from a point, seen from above.
func (f *Field) within(p physics.Vec3, radius float32, visit func(spotID, *spot)) {
	f.around(geom.Level(p), int(radius/f.spacing), func(id spotID, s *spot) {
		if s.at.Sub(geom.Level(p)).Length() <= radius {
			visit(id, s)
		}
	})
}

// Penalty is a price on a step and those like it. Spread, from 1 up, widens what is alike.
type Penalty struct {
	Step
	Seconds, Spread float32
}

// Penalize makes some steps cost more. The guides must be made anew.
func (f *Field) Penalize(d Penalty) {
	step, seconds := d.Step, d.Seconds
	radius := max(d.Spread*tuned.AlikeLeap, tuned.AlikeShare*geom.Level(step.To.Sub(step.From)).Length())
	alike := func(a, b physics.Vec3) bool {
		return geom.Level(a.Sub(b)).Length() < radius && geom.Abs(a.Z-b.Z) < f.pace.StepSize/2
	}
	switch step.Kind {
	case Walk:
		f.within(step.To, d.Spread*tuned.AlikeWalk, func(id spotID, s *spot) {
			if geom.Abs(s.z-step.To.Z) < holdGap {
				f.addToll(id, toll{walk: seconds * f.spacing / tuned.AlikeWalk})
			}
		})
	case Leap, FastLeap:
		if f.sharesEdges {
			f.edges, f.sharesEdges = slices.Clone(f.edges), false
		}
		f.within(step.To, radius, func(id spotID, s *spot) {
			for i, edges := 0, f.arriving(id); i < len(edges); i++ {
				from := &f.spots[edges[i].from]
				// Ramps have no one height.
				if s.footing == ramp || alike(s.position(), step.To) {
					if from.footing == ramp && from.position().Sub(step.From).Length() < 2*radius || alike(from.position(), step.From) {
						edges[i].risk += seconds
					}
				}
			}
		})
	case Bridge:
		middle := step.From.Add(step.To).Scale(0.5)
		f.within(middle, tuned.AlikeBridge, func(id spotID, s *spot) {
			if s.clear < max(step.From.Z, step.To.Z)+holdGap && s.ceiling > min(step.From.Z, step.To.Z) {
				f.addToll(id, toll{air: seconds * f.spacing / tuned.AlikeBridge})
			}
		})
		f.within(step.To, tuned.AlikeBridge, func(id spotID, s *spot) {
			if geom.Abs(s.z-step.To.Z) < holdGap {
				f.addToll(id, toll{landing: seconds})
			}
		})
	}
}

// Link is a way that the exact step has shown to work.
type Link struct {
	From, To physics.Vec3
	Seconds  float32
}

// Learn adds links to the graph. The guides must be made anew.
func (f *Field) Learn(links []Link) {
	known := batch{edges: slices.Clip(f.edges), bends: f.bends[1:]}
	for _, l := range links {
		if from, to := f.below(l.From), f.below(l.To); from != nowhere && to != nowhere && from != to {
			known.edges = append(known.edges, edge{from: from, to: to, leap: leap{time: l.Seconds, effort: capped}})
		}
	}
	f.index([]batch{known})
}

// Floors returns the points of level floor within a radius of a point, from above.
func (f *Field) Floors(p physics.Vec3, radius float32) (points []physics.Vec3) {
	f.within(p, radius, func(_ spotID, s *spot) {
		if s.footing == floor && !s.low {
			points = append(points, s.position())
		}
	})
	return points
}

// SlopeAt reports whether the ground slopes at or beside a point of rest.
func (f *Field) SlopeAt(p physics.Vec3) (slopes bool) {
	f.around(geom.Level(p), 1, func(_ spotID, s *spot) {
		slopes = slopes || s.footing == slope && geom.Abs(s.z-p.Z) < holdGap
	})
	return slopes
}
