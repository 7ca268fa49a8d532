package splits

import (
	"cmp"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

// anchor has the moment of each of two tracks at one place.
type anchor [2]float64

// gate lies across a track, through its place at a moment.
type gate struct {
	moment  int
	forward physics.Vec3
}

// gateSpacing is in units. Half of a height counts, so that no hop on the spot passes a gate.
const gateSpacing = 32

func (t *track) gates() (gates []gate) {
	last := t.at[0]
	for frame := range t.frames() - 1 {
		way := t.at[frame+1].Sub(last)
		switch level := way.Horizontal(); {
		case t.paces[frame].fallen || t.state(frame).Events.Teleported:
		case level >= gateSpacing:
			gates = append(gates, gate{frame + 1, geom.Level(way).Unit().At(0)})
		case geom.Abs(way.Z) >= 2*gateSpacing:
			gates = append(gates, gate{frame + 1, physics.Vec3{Z: way.Z}.Unit()})
		default:
			continue
		}
		last = t.at[frame+1]
	}
	return gates
}

// crossing is a moment at which the other track passes a gate.
type crossing struct {
	anchor
	// worth is higher for one near the gate's middle. It becomes that of the best chain which ends here.
	worth  float64
	before *crossing
}

// anchors returns the best chain of crossings that goes forward on both tracks, between their starts and their ends.
func anchors(lead, other *track) []anchor {
	moving := other.index(func(frame int) bool {
		return !other.paces[frame].fallen && !other.state(frame).Events.Teleported && other.at[frame+1] != other.at[frame]
	})
	best := make(bestUpTo, other.frames()+1)
	for _, g := range lead.gates() {
		var found []*crossing
		middle := lead.at[g.moment]
		about, _ := slices.BinarySearch(other.length, lead.length[g.moment]/max(lead.length[lead.frames()], 1)*other.length[other.frames()])
		moving.near(middle, about, func(frame int) {
			from, to := other.at[frame].Sub(middle), other.at[frame+1].Sub(middle)
			if behind, beyond := from.Dot(g.forward), to.Dot(g.forward); behind < 0 && beyond >= 0 && from.Horizontal() < reach && geom.Abs(from.Z) < reach-gateSpacing/2 {
				c := &crossing{anchor: anchor{float64(g.moment), float64(frame) + float64(behind/(behind-beyond))}, worth: 2 - float64(from.Length())/reach}
				if c.before = best.upTo(frame - 1); c.before != nil {
					c.worth += c.before.worth
				}
				found = append(found, c)
			}
		})
		slices.SortFunc(found, func(a, b *crossing) int { return cmp.Compare(a.anchor[1], b.anchor[1]) })
		for _, c := range found {
			best.add(int(c.anchor[1]-1e-9), c)
		}
	}
	chain := []anchor{{float64(lead.frames()), float64(other.frames())}}
	for c := best.upTo(other.frames() - 2); c != nil; c = c.before {
		chain = append(chain, c.anchor)
	}
	chain = append(chain, anchor{})
	slices.Reverse(chain)
	return chain
}

// bestUpTo is a Fenwick tree of the worthiest crossing up to each frame.
type bestUpTo []*crossing

func (b bestUpTo) add(frame int, c *crossing) {
	for ; frame < len(b); frame |= frame + 1 {
		if b[frame] == nil || c.worth > b[frame].worth {
			b[frame] = c
		}
	}
}

func (b bestUpTo) upTo(frame int) (best *crossing) {
	for ; frame >= 0; frame = frame&(frame+1) - 1 {
		if c := b[frame]; c != nil && (best == nil || c.worth > best.worth) {
			best = c
		}
	}
	return best
}
