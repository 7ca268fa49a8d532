package terrain

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// A bridge is a way through open air where the graph knows none. It asks only for
// room, so it leads a search to the place where the survey has missed something:
// a lift, a push, or a jump that the pace does not believe in.

// span is the best bridge on from a stretch of air.
type span struct {
	// time leaves out the climb to height, which is how high the bridge must be here.
	time, height float32
	landing      spotID
	// aided says that it passes something that may carry a player.
	aided bool
}

// beginBridge starts one that lands on a spot.
func (d *dijkstra) beginBridge(landing spotID) {
	stretch, s := landing, &d.spots[landing]
	for d.spots[stretch].afloat() {
		stretch--
	}
	d.offerSpan(stretch, span{d.ways.at(landing).time + tuned.BridgeRisk + d.tolls[landing].landing, s.z, landing, s.aided})
}

func (d *dijkstra) offerSpan(at spotID, s span) {
	old, climb := d.spans.at(at), float32(0)
	if d.outlook == Wary && old.time != never {
		// Or a summit nearby would hide each level gap.
		climb = (s.height - old.height) * tuned.BridgeClimbRisk
	}
	if s.time+climb < old.time && d.goal.Corridor.Covers(d.spots[at].at) {
		d.spans.set(at, &s)
		d.open.push(s.time, int32(^at))
	}
}

// climbRisk returns the price of getting from one height to a greater one in a stretch.
func (s *spot) climbRisk(from, to float32) float32 {
	aided := max(min(to, s.carried)-from, 0)
	return (max(to-from, 0) - (1-tuned.AidedShare)*aided) * tuned.BridgeClimbRisk
}

// costFrom returns the cost-to-go of taking a bridge from some height in its stretch.
func (g *Guide) costFrom(across *span, stretch *spot, height float32) float32 {
	// Coming down takes time too, or a long fall would be no progress.
	time := across.time + stretch.climbRisk(height, across.height) + max(height-g.spots[across.landing].z, 0)/tuned.DescentRate
	if !across.aided {
		time += tuned.UnaidedRisk
	}
	return time
}

// extendBridge offers a bridge to the spots of its stretch, and to the stretches around.
func (d *dijkstra) extendBridge(at spotID) {
	here, s := *d.spans.at(at), &d.spots[at]
	after := d.ways.at(here.landing)
	for id := at; id == at || int(id) < len(d.spots) && d.spots[id].afloat(); id++ {
		if from := &d.spots[id]; from.holds() && from.footing != teleport {
			time := d.costFrom(&here, s, from.z)
			if price := d.priceOf(from, &d.spots[here.landing], unknown); here.aided {
				time += price
			} else {
				time += tuned.UnaidedPrice * price
			}
			if d.outlook == Wary && !here.aided && !d.pace.rises(here.height-from.z) {
				// A gap that is too wide for one player may be meant for another, but nobody climbs this.
				time += tuned.BridgeRisk
			}
			if !s.aided && d.fallDamage(from, &d.spots[here.landing]) >= d.pace.Health {
				time += tuned.FatalRisk
			}
			d.offer(id, &way{
				time: time, risk: after.risk + time - after.time, next: here.landing, harm: after.harm, kept: after.kept,
				step: unknown, effort: unknown, leaps: true, joined: true,
			})
		}
	}
	// Or a player who is unsure of each leap would be led over one long bridge.
	perUnit := tuned.BridgeLengthRisk * (d.pace.LimitRisk / tuned.LimitRisk)
	if s.aided {
		perUnit *= tuned.AidedShare
	} else if d.outlook == Wary && (s.footing == void || s.footing == teleport) {
		// A mapper puts a pit beneath the jumps that are meant.
		perUnit /= 2
	}
	for _, step := range compass {
		c := d.beside(s, step)
		for id := c.first; id < c.end; id++ {
			from := &d.spots[id]
			if from.afloat() || max(from.clear, s.clear) >= min(from.ceiling, s.ceiling) {
				continue
			}
			height := min(here.height, from.ceiling)
			if s.aided && !from.aided {
				height = min(height, s.clear)
			}
			time := here.time + perUnit*from.at.Sub(s.at).Length() + s.climbRisk(height, here.height) + d.tolls[id].air
			d.offerSpan(id, span{time, max(height, from.clear), here.landing, here.aided || from.aided})
		}
	}
}

// lookAcross returns the prospect of a bridge from a point in a stretch.
func (g *Guide) lookAcross(stretch spotID, p physics.Vec3) (Prospect, bool) {
	if g.spans == nil || stretch == nowhere || g.spans.at(stretch).time == never {
		return Prospect{}, false
	}
	across := g.spans.at(stretch)
	ahead := g.prospect(across.landing)
	time := g.costFrom(across, &g.spots[stretch], p.Z)
	ahead.Time, ahead.Risk, ahead.Need, ahead.Bridged, ahead.over = time, ahead.Risk+time-ahead.Time, 0, true, stretch
	ahead.Aim = g.spots[across.landing].at.Sub(geom.Level(p)).Unit().At(0)
	return ahead, true
}
