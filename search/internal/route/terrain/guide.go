package terrain

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Guide estimates the time from anywhere in a field to one place, and on from
// there through the places that follow. It is safe for concurrent use.
type Guide struct {
	*Field
	goal    Goal
	outlook Outlook
	// ways holds the best way on from each spot.
	ways *table[way]
	// spans holds the best bridge on from each stretch of air, or is nil.
	spans *table[span]
}

// Goal is a place to get to.
type Goal struct {
	objectives.Place
	// OnGround says that it does not count in the air.
	OnGround bool
	// Heals says that it gives all the health that a player needs.
	Heals bool
	// Corridor holds the ways to it.
	Corridor *geom.Corridor
	// Counts, if set, says from which spots in the place it can be done.
	Counts func(physics.Vec3) bool
	// Price, if set, is added to each leap on the way.
	Price hop.Price
}

// way is the cost-to-go of a spot, with what the way asks of a player.
type way struct {
	// time includes risk, which is the part that is a price and no estimate.
	time, risk float32
	// next is the spot that follows, and bends indexes the corners on the way there.
	next  spotID
	bends int32
	// open is the time until the next jump, or the goal.
	open float32
	// kept is the time for which speed is of use: up to a teleport, a ladder, water, or a jump that is capped.
	kept float32
	// stairs is about how many duck taps onto high steps lie just ahead.
	stairs float32
	// need is the square of the speed, and harm the health, that the way on takes.
	need, harm float32
	// step is what it takes to get to next, and effort what the jump after open does.
	step, effort effort
	// leaps says that the step is through the air.
	leaps bool
	// joined says that the way ends in the place, and not merely near it.
	joined bool
	// aim is the direction of the way.
	aim physics.Vec3
}

const never = math.MaxFloat32

// Outlook says which steps a guide counts on.
type Outlook uint8

// The outlooks.
const (
	// Direct has the graph's own, and Bridging also crosses open air at a high price.
	Direct Outlook = iota
	Bridging
	// Wary prices each unsure leap like a bridge, so its ways have the fewest of either.
	Wary
)

// Guides returns a guide to each of the goals, to be visited in order. If ctx ends first, they have holes.
func (f *Field) Guides(ctx context.Context, goals []Goal, outlook Outlook) []*Guide {
	if outlook == Wary {
		free := *f
		free.tolls, f = nil, &free
	}
	guides := make([]*Guide, len(goals))
	var later *Guide
	for i := len(goals) - 1; i >= 0; i-- {
		g := &Guide{Field: f, goal: goals[i], outlook: outlook, ways: newTable(len(f.spots), way{time: never, next: nowhere})}
		if outlook != Direct {
			g.spans = newTable(len(f.spots), span{time: never})
		}
		g.solve(ctx, later)
		guides[i], later = g, g
	}
	return guides
}

// solve spreads out from the goal. With bridges, what that does not reach is led
// to where it comes nearest.
func (g *Guide) solve(ctx context.Context, later *Guide) {
	d := dijkstra{Guide: g, joined: true}
	for id := range g.spots {
		if distance, ok := g.distanceToGoal(spotID(id)); ok && distance <= tuned.GoalSlack*g.spacing && (g.goal.Counts == nil || g.goal.Counts(g.spots[id].position())) {
			w := way{time: distance / g.pace.Cruise, joined: true}
			if later != nil {
				w = *later.ways.at(spotID(id))
				w.time += distance / g.pace.Cruise
			}
			if w.next, w.bends, w.leaps, w.step = nowhere, 0, false, inStride; g.goal.Heals {
				w.harm = 0
			}
			d.offer(spotID(id), &w)
		}
	}
	worst := d.spread(ctx)
	d.joined = false
	for id := 0; g.spans != nil && id < len(g.spots) && goesOn(ctx, id); id++ {
		if distance, ok := g.distanceToGoal(spotID(id)); ok {
			time := worst + tuned.BridgeRisk + tuned.Detour*distance/g.pace.Cruise
			d.offer(spotID(id), &way{time: time, risk: time, next: nowhere})
		}
	}
	d.spread(ctx)
	for id := 0; id < len(g.spots) && goesOn(ctx, id); id++ {
		g.setAim(spotID(id), later)
	}
}

// distanceToGoal returns how far from the goal a player at a spot is, standing or
// ducked, and in a jump if that counts. It returns false if the spot cannot count.
func (g *Guide) distanceToGoal(id spotID) (float32, bool) {
	s := &g.spots[id]
	if !s.holds() || s.footing == teleport || g.goal.OnGround && s.footing > slope {
		return 0, false
	}
	top := s.z + g.pace.DuckDrop
	if !g.goal.OnGround {
		top += max(g.pace.Top(g.pace.best(), 0)-g.pace.Duck, 0)
	}
	return g.goal.Distance(s.at.At(min(max(g.goal.Centre().Z, s.z), top, s.ceiling))), true
}

// setAim looks a little way along, since one stride is a coarse direction.
func (g *Guide) setAim(at spotID, later *Guide) {
	w := g.ways.at(at)
	if w.time == never {
		return
	}
	from, to := g.spots[at].position(), at
	point := from
	for g.ways.at(to).next != nowhere && g.spots[to].footing != teleport && point.Sub(from).Length() < tuned.AimAhead {
		bends := &g.bends[g.ways.at(to).bends]
		to = g.ways.at(to).next
		if point = g.spots[to].position(); bends.count > 0 {
			point = bends.at[0].At(point.Z)
			break
		}
	}
	switch w.aim = point.Sub(from); {
	case to != at:
	case later != nil && w.joined && g.goal.Distance(from) == 0:
		w.aim = later.ways.at(at).aim
	default:
		w.aim = g.goal.Centre().Sub(from)
	}
	if !g.spots[at].afloat() {
		w.aim.Z = 0
	}
	w.aim = w.aim.Unit()
}
