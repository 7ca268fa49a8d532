package splits

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
)

// findExtraHops looks between the landings that both runs share. Where one gets there in a single hop, or in two over gaps, and the
// other takes more and is clearly later, those explain its line and its pace. On open floor more hops only come of less speed.
func (p *pair) findExtraHops(legs []leg) {
	const sameLanding = 48
	lead, other := p.tracks[p.lead], p.tracks[1-p.lead]
	last, from := [2]int{-1, -1}, 0
	for i, landing := range lead.landings {
		next, _ := slices.BinarySearchFunc(p.anchors, float64(landing), func(at anchor, moment float64) int { return cmp.Compare(at[p.lead], moment) })
		j, _ := slices.BinarySearch(other.landings, int(p.anchors[next][1-p.lead]))
		apart := func(j int) float32 { return other.at[other.landings[j]].Sub(lead.at[landing]).Length() }
		if j == len(other.landings) || j > 0 && apart(j-1) < apart(j) {
			j--
		}
		if j <= last[1] || apart(j) > sameLanding {
			continue
		}
		hops := [2]int{i - last[0], j - last[1]}
		if fewer := min(hops[0], hops[1]); hops[0] != hops[1] && (fewer == 1 || fewer == 2 && p.crossesGap(from, landing)) {
			blameHops(p.legsBetween(legs, from, landing), float64(cmp.Compare(hops[p.lead], hops[1-p.lead])))
		}
		last, from = [2]int{i, j}, landing
	}
}

// crossesGap and legsBetween take two moments of the faster run.
func (p *pair) crossesGap(from, to int) bool {
	lead := p.tracks[p.lead]
	for moment := from; moment < to && p.world != nil; moment += 4 {
		if !lead.hasFloor(physics.Vec3{X: lead.at[moment].X, Y: lead.at[moment].Y, Z: lead.at[to].Z}, lead.Body().DuckDrop()+lead.Settings.Player().StepSize, p.world) {
			return true
		}
	}
	return false
}

func (p *pair) legsBetween(legs []leg, from, to int) []leg {
	first, _ := slices.BinarySearchFunc(legs, from, func(l leg, moment int) int { return cmp.Compare(l.to[p.lead], float64(moment)) })
	end, _ := slices.BinarySearchFunc(legs, to, func(l leg, moment int) int { return cmp.Compare(l.from[p.lead], float64(moment)) })
	return legs[first:max(end, first)]
}

// blameHops is given 1 if the first run has more of them, and otherwise −1.
func blameHops(legs []leg, sign float64) {
	const leastMsec = 120
	var all ledger
	for _, l := range legs {
		all.add(l.ledger, sign)
	}
	if byHops := all[longerLine] + all[weakStrafes]; byHops < leastMsec || byHops < all.total()/2 {
		return
	}
	for i := range legs {
		l := &legs[i].ledger
		l[extraHop], l[longerLine], l[weakStrafes] = l[extraHop]+l[longerLine]+l[weakStrafes], 0, 0
	}
}
