package route

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/terrain"
)

// hints carry what a known route has learnt over to the next pass. A runner who
// comes to one of its stops sooner, and in much the same state, is likely to be
// able to go on as it did: moves steer by position, so they can be played again.
type hints struct {
	route chain
	// nearby lists the stops around each cell of a coarse grid.
	nearby map[uint64][]int32
}

// hintReach is how far from a stop a runner is still at it.
const hintReach = 24

func hintCell(at physics.Vec3) uint64 { return hash(at.Scale(1.0 / (2 * hintReach))) }

func newHints(route chain) *hints {
	h := &hints{route: route, nearby: map[uint64][]int32{}}
	for i := range route[:len(route)-1] {
		at := terrain.Rest(&route[i].State.Player)
		for corner := range 8 {
			side := func(bit int) float32 { return float32(corner>>bit&1*2-1) * hintReach }
			cell := hintCell(at.Add(physics.Vec3{X: side(0), Y: side(1), Z: side(2)}))
			h.nearby[cell] = append(h.nearby[cell], int32(i))
		}
	}
	return h
}

// match returns the stop that a runner is most like, and how much, from 0 to 1.
func (h *hints) match(r *runner) (index int, likeness float32) {
	if h == nil {
		return 0, 0
	}
	at := terrain.Rest(&r.Player)
	for _, i := range h.nearby[hintCell(at)] {
		s := &h.route[i].State
		if s.leg != r.leg || s.OnGround != r.OnGround || s.Held() != r.Held() {
			continue
		}
		unlike := terrain.Rest(&s.Player).Sub(at).Length()/hintReach + s.Velocity.Sub(r.Velocity).Length()/120 + geom.Abs(s.Stamina-r.Stamina)/400
		if like := 1 - unlike/2; like > likeness {
			index, likeness = int(i), like
		}
	}
	return index, likeness
}

// credit returns the seconds by which to favour a runner who is like a stop of
// the known route and scores better.
func (h *hints) credit(r *runner, score float64) float64 {
	const most = 0.3
	if index, likeness := h.match(r); likeness > 0 && score > h.route[index].Score {
		return most * float64(likeness)
	}
	return 0
}

// proposeHinted plays the known route's next move, as it was and a little changed.
func (p *pilot) proposeHinted(o *situation) {
	index, likeness := p.hints.match(&o.runner)
	if likeness == 0 {
		return
	}
	for try := range 3 {
		m := p.hints.route[index+1].Move
		m.early = m.early && o.lead > 0
		if try > 0 {
			m.target = m.target.Add(o.random.offset(10).At(0))
			if m.wait > 1 {
				m.wait = uint16(float32(m.wait)*(1+0.3*o.random.around()) + 0.5)
			}
		}
		p.play(o.stop, m)
	}
}
