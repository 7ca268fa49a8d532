package terrain

import (
	"context"

	"github.com/hopsolve/hopsolve/search/internal/num"

	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// dijkstra spreads a guide's ways backward from its goal. Each way carries the
// speed and the health that it needs, so an edge is priced by what follows it.
type dijkstra struct {
	*Guide
	// open holds spots, and the stretches of bridges as the complements of their ids.
	open queue
	// joined is that of the ways being spread.
	joined bool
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

func (d *dijkstra) offer(from spotID, w *way) {
	if old := d.ways.at(from); w.time < old.time && (d.joined || !old.joined) && d.inCorridor(&d.spots[from]) {
		d.ways.set(from, w)
		d.open.push(w.time, int32(from))
	}
}

// inCorridor holds of any teleport, whose spot may lie far below where it is touched.
func (d *dijkstra) inCorridor(s *spot) bool {
	return d.goal.Corridor == nil || s.footing == teleport || d.goal.Corridor.Contains(s.position())
}

// spread returns the longest time.
func (d *dijkstra) spread(ctx context.Context) (longest float32) {
	for count := 0; len(d.open) > 0 && goesOn(ctx, count); count++ {
		switch time, at := d.open.pop(); {
		case at < 0 && time <= d.spans.at(spotID(^at)).time:
			d.extendBridge(spotID(^at))
		case at >= 0 && time <= d.ways.at(spotID(at)).time:
			longest = time
			d.settle(spotID(at))
		}
	}
	return longest
}

// settle offers the way on from a spot to all that lead to it.
func (d *dijkstra) settle(at spotID) {
	for _, e := range d.arriving(at) {
		if d.outlook == Wary || d.ways.at(at).time+e.time+e.risk < d.ways.at(e.from).time {
			d.extend(&e, true)
		}
	}
	to, toll := &d.spots[at], d.tolls[at].walk
	for _, stride := range strides {
		if from := d.follow(at, stride); from != nowhere && d.ways.at(at).time < d.ways.at(from).time {
			d.extend(&edge{from: from, to: at, leap: leap{time: d.walkTime(&d.spots[from], to), risk: toll}}, false)
		}
	}
	if d.spans != nil && d.joined {
		d.beginBridge(at)
	}
}

// extend offers the way that begins with an edge.
func (d *dijkstra) extend(e *edge, leaps bool) {
	from, to, after := &d.spots[e.from], &d.spots[e.to], d.ways.at(e.to)
	w := way{next: e.to, bends: e.bends, step: e.effort, effort: e.effort, harm: after.harm, leaps: leaps, joined: after.joined}
	risk := e.risk
	if d.outlook == Wary && leaps && d.isUnsure(e) {
		risk = tuned.BridgeRisk + tuned.UnaidedRisk
	}
	if after.need > 0 || e.need > 0 || to.footing == ramp {
		var price float32
		w.need, price = d.speedBefore(e, after.need)
		risk += price
	}
	if leaps {
		damage := d.fallDamage(from, to)
		risk += damage * tuned.DamageRisk
		if d.breaksFall(e.to) {
			damage = 0
		}
		if w.harm += damage; damage >= d.pace.Health {
			risk += tuned.FatalRisk
		}
	}
	if d.pace.Recovers {
		w.harm = max(w.harm-after.harm, after.harm)
	}
	if from.heals && w.harm < d.pace.FullHealth {
		w.harm = 0
	}
	if e.effort == inStride {
		w.open, w.effort = after.open+e.time, after.effort
		// A long walk is quicker in hops.
		w.stairs = max(after.stairs-e.time, 0) + float32(num.Bit(leaps && to.z > from.z+d.pace.StepSize))
	}
	recovery := float32(0)
	if from.footing >= teleport || !d.pace.Uncapped && from.footing <= slope && (e.effort != inStride || !d.pace.Taps) {
		recovery = tuned.JumpRecovery * after.kept * tuned.RecoveryTime / (after.kept + tuned.RecoveryTime)
	} else {
		w.kept = after.kept + e.time
	}
	w.time, w.risk = after.time+e.time+recovery+risk, after.risk+risk
	if leaps && d.goal.Price != nil {
		w.time += d.priceOf(from, to, e.effort)
	}
	d.offer(e.from, &w)
}

// priceOf leaves out what a player's flight cannot begin with: a teleport, a ramp, and a climb or a swim.
func (g *Guide) priceOf(from, to *spot, how effort) float32 {
	if g.goal.Price == nil || from.footing == teleport || from.footing == ramp || from.afloat() && from.column == to.column {
		return 0
	}
	return g.goal.Price(hop.Flight{From: from.position(), To: to.position(), Jumped: how > inStride})
}

// isUnsure reports whether tries have failed at a leap, or whether it is at the limit or onto a ramp where that is not the game.
func (d *dijkstra) isUnsure(e *edge) bool {
	if d.pace.KeepsSpeed() {
		return e.risk >= tuned.FirstPenalty
	}
	return e.risk > d.pace.LimitRisk/2 || d.spots[e.to].footing == ramp && d.spots[e.from].footing != ramp
}

// speedBefore returns the square of the speed that is needed before an edge, given
// that after it, and a price for what of that cannot be had.
func (d *dijkstra) speedBefore(e *edge, after float32) (need, risk float32) {
	from, to, pace := &d.spots[e.from], &d.spots[e.to], d.pace
	need = after - tuned.SustainedGain*pace.Gain*e.time
	if to.footing == ramp {
		// A ramp trades height for speed.
		need += 2 * pace.Gravity * (to.z - from.z)
		if from.footing != ramp {
			risk = tuned.RampRisk
		}
	}
	need = max(need, e.need)
	usual := pace.Cap * pace.Cap
	switch {
	case from.footing == ramp:
		return need, risk
	case need <= usual:
		return 0, risk
	case pace.Uncapped && from.footing <= slope:
		return need, risk
	case !pace.KeepsSpeed() && need > tuned.Unheard*tuned.Unheard*pace.Cruise*pace.Cruise:
		// Or any pebble's steep side would be a way over each gap.
		risk += tuned.BridgeRisk + tuned.UnaidedRisk
		fallthrough
	default:
		return 0, risk + tuned.MissingSpeedRisk*pace.TimeToGain(need-usual)
	}
}

// follow returns the spot at the end of a stride, or nowhere.
func (d *dijkstra) follow(at spotID, stride []int) spotID {
	for i, step := range stride {
		// A stride is timed by its ends, so it must not pass over anything dearer.
		if s := &d.spots[at]; i > 0 && (d.crawls(s) || len(d.tolls) > 0 && d.tolls[at].walk > 0) {
			return nowhere
		}
		if at = d.walks[at][step]; at == nowhere || d.spots[at].footing == teleport {
			return nowhere
		}
	}
	return at
}
