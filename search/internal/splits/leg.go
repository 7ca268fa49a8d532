package splits

import (
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// ledger has the milliseconds that each cause costs the first of two runs.
type ledger [causes]float64

func (l *ledger) add(other ledger, share float64) {
	for c := range l {
		l[c] += share * other[c]
	}
}

func (l *ledger) total() (sum float64) {
	for _, msec := range l {
		sum += msec
	}
	return sum
}

// greatest returns the cause that goes farthest in the direction of a sign.
func (l *ledger) greatest(sign float64) (most cause) {
	for c := range causes {
		if sign*l[c] > sign*l[most] {
			most = c
		}
	}
	return most
}

// part is what one track does from one anchor to another, its falls apart.
type part struct {
	*track
	from, to float64
	// fallen is the milliseconds of its falls, and msec the rest.
	fallen, msec float64
	// way is the length that is gone, and owed the debt of a mean frame.
	way       float64
	owed      ledger
	teleports int
}

func (t *track) part(from, to float64) part {
	p, sum := part{track: t, from: from, to: to}, ledger{}
	t.within(from, to, func(frame int, msec float64) {
		if t.paces[frame].fallen {
			p.fallen += msec
			return
		}
		p.msec, p.way = p.msec+msec, p.way+t.speed(frame)*msec/1000
		for c, owed := range t.paces[frame].debt {
			sum[c] += float64(owed) * msec
		}
		if t.state(frame).Events.Teleported {
			p.teleports++
		}
	})
	p.owed.add(sum, 1/max(p.msec, 1))
	return p
}

func (p part) meanSpeed() float64 { return 1000 * p.way / max(p.msec, 1e-9) }

// account splits the difference in time between two parts.
func account(a, b part, w *world.World) (l ledger) {
	l[fall] = a.fallen - b.fallen
	sign, slow, fast := 1.0, a, b
	if a.msec < b.msec {
		sign, slow, fast = -1, b, a
	}
	lost := slow.msec - fast.msec
	if goApart(slow, fast, w) {
		l[otherWay] = sign * lost
		return l
	}
	// Length that more speed makes up for, or the reverse, costs nothing.
	pace := max(fast.meanSpeed(), stillSpeed)
	line := min(max(1000*(slow.way-fast.way)/pace, 0), lost)
	l[longerLine] = sign * line
	l.add(slow.slowness(pace, fast.owed), sign*(lost-line))
	return l
}

// slowness returns the share of each cause in the speed that a part lacks of some pace. In the air those are what it owes more than the other run.
func (p part) slowness(pace float64, otherOwes ledger) ledger {
	var more, l ledger
	for c := range more {
		more[c] = max(p.owed[c]-otherOwes[c], 0)
	}
	p.within(p.from, p.to, func(frame int, msec float64) {
		if own := &p.paces[frame]; !own.fallen {
			l[own.own] += max(pace-p.speed(frame), 0) * msec
		}
	})
	shares := l.shares()
	inAir := shares[weakStrafes]
	shares[weakStrafes] = 0
	shares.add(more.shares(), inAir)
	return shares
}

// shares add up to 1. Where nothing is known, the strafes are to blame.
func (l *ledger) shares() (shares ledger) {
	if l.total() == 0 {
		return ledger{weakStrafes: 1}
	}
	shares.add(*l, 1/l.total())
	return shares
}

// goApart reports whether two parts take different ways, and not just different lines over one floor. The world may be nil.
func goApart(a, b part, w *world.World) bool {
	// Without a world, only ways that lie farApart are taken for different ones.
	const leastWay, farApart, samples = 2 * reach, 400, 12
	if a.teleports != b.teleports || min(a.way, b.way) < leastWay {
		return a.teleports != b.teleports
	}
	for i := range samples {
		here, there := a.along(float64(i)/samples), b.along(float64(i)/samples)
		for j := range samples + 1 {
			if other := b.along(float64(j) / samples); other.Sub(here).Length() < there.Sub(here).Length() {
				there = other
			}
		}
		if apart := there.Sub(here); apart.Length() > reach && (w == nil && apart.Length() > farApart || w != nil && !a.sharesFloor(here, there, w)) {
			return true
		}
	}
	return false
}

// along returns the place after a share of the part's way.
func (p part) along(share float64) physics.Vec3 {
	from, to := between(p.length, p.from), between(p.length, p.to)
	moment, _ := slices.BinarySearch(p.length, from+share*(to-from))
	return p.place(min(max(float64(moment), p.from), p.to))
}

// sharesFloor reports whether two places are in sight of each other, with safe ground half way between.
func (p part) sharesFloor(a, b physics.Vec3, w *world.World) bool {
	return math.Abs(float64(a.Z-b.Z)) < reach && !w.Sweep(world.Point, a, b, new(world.Hit)) && p.hasFloor(a.Add(b).Scale(0.5), reach, w)
}

// hasFloor reports whether a ducked player finds safe ground within some depth below a point.
func (t *track) hasFloor(at physics.Vec3, depth float32, w *world.World) bool {
	var hit world.Hit
	return w.Sweep(world.Ducked, at, at.Sub(physics.Vec3{Z: depth}), &hit) && w.Trigger(world.Ducked, hit.End) == nil &&
		!slices.ContainsFunc(t.Limits.Fail, func(box physics.Box) bool { return t.Body().Touching(world.Ducked, box).Contains(hit.End) })
}
