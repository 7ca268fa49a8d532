package snap

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// CPM's other pushes are so large that they can snap to hundreds of steps. A few of each kind are sampled.
const samples = 6

// With returns the pushes of one key alone to a side, which hold until the next call. There are none outside the air of CPM.
func (a *Aim) With(keys Keys, to Side) []Push {
	a.count = 0
	speed := physics.Vec3{X: a.x, Y: a.y}.Horizontal()
	if !a.cpmAir || speed <= q3.SideSpeed {
		return nil
	}
	// A side key gains most where the push just fills the headroom, and forward from the first full push on.
	first, last := a.best, a.best+(quarterTurn-a.best)/3
	if keys == SideAlone {
		first, last = quarterTurn-0.8*q3.SideSpeed/speed*countsPerRadian, quarterTurn-0.2*q3.SideSpeed/speed*countsPerRadian
	}
	for i := range samples {
		a.addAlone(keys, physics.Angle(int(a.heading+float64(to)*math.Ceil(first+1+(last-first)*float64(i)/(samples-1)))))
	}
	return a.pushes[:a.count]
}

func (a *Aim) addAlone(keys Keys, direction physics.Angle) {
	d := a.directions[direction]
	v := q3.CPMPush(physics.Vec3{X: a.x, Y: a.y}, physics.Vec3{X: d.X, Y: d.Y}, a.wish, a.seconds, keys == ForwardAlone, keys == SideAlone)
	p := Push{direction, keys, v.X, v.Y, v.X}
	if a.snaps {
		p.X, p.Y = snap(p.X), snap(p.Y)
	}
	a.keep(p)
}
