package q3

import (
	"cmp"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
)

// teleportSpeed is that with which a player leaves, slipping for teleportMsec.
const teleportSpeed, teleportMsec = 400, 160

// aim works out where a pad or a teleporter sends the player. One that has nowhere to aim at does nothing.
func (a *actor) aim(rules Rules, gravity float32) {
	ports := a.class == teleporter || a.class == teleport
	switch {
	case a.class == push && a.Target == "":
		a.throw = a.Direction(func(angles physics.Vec3) entity.Axes { return entity.Axes{rules.facing(angles)} }).Scale(cmp.Or(a.speed, 1000))
		return
	case !ports && a.class != pad && a.class != velocityPad && a.class != push:
		return
	case a.targets == nil:
		a.class = marker
		return
	}
	to := a.targets[0]
	if slices.ContainsFunc(a.targets, func(other *actor) bool { return other.Origin != to.Origin || ports && other.Angles != to.Angles }) {
		a.doubt = "aims at one of several targets at random"
	}
	if ports {
		a.exit, a.throw = raised(to.Origin, 1), rules.facing(to.Angles).Scale(teleportSpeed)
		return
	}
	from := a.solid.box.Centre()
	if a.class == push {
		from = a.Origin
	}
	switch way := to.Origin.Sub(from); {
	case way.Z == 0 || gravity == 0:
		a.class = marker
	case way.Z > 0:
		a.throw = rules.throwTo(way, gravity)
	case a.class != velocityPad || !a.Flags.Has(levelAlong) || !a.Flags.Has(uprightAlong):
		a.doubt = "aims below itself, which gives no velocity"
	}
}

// throwTo returns the velocity whose flight has its top at an offset (AimAtTarget).
func (r Rules) throwTo(way physics.Vec3, gravity float32) physics.Vec3 {
	time := float32(math.Sqrt(float64(way.Z) / (0.5 * float64(gravity))))
	if r.IsDefrag() {
		time = physics.Sqrt(way.Z / (0.5 * gravity))
	}
	along, length := normalize(physics.Vec3{X: way.X, Y: way.Y}, r.engine())
	return raised(along.Scale(length/time), float32(time*gravity))
}

// keepsSpeed reports whether a teleporter of DeFRaG's does.
func (a *actor) keepsSpeed() bool {
	return a.class == teleporter && a.Flags&2 != 0 || a.class == teleport && a.Flags&1 != 0
}

// The spawn flags of a trigger_push_velocity, for the level and the upright part of the velocity.
const (
	levelAlong entity.Flags = 1 << iota
	levelAdds
	uprightAlong
	uprightAdds
	levelTwoWay
	uprightTwoWay
	neverReverses
)

// pushed returns a velocity after a trigger_push_velocity. It adds only at a fresh touch.
func (a *actor) pushed(v physics.Vec3, fresh bool) physics.Vec3 {
	part := func(old, given physics.Vec3, speed float32, along, twoWay, adds entity.Flags) physics.Vec3 {
		if a.Flags.Has(along) {
			given = old.Unit().Scale(speed)
		} else if a.Flags.Has(twoWay) && v.Sub(given).Length() > v.Add(given).Length() {
			given = given.Scale(-1)
		}
		switch sum := old.Add(given); {
		case !a.Flags.Has(adds):
			return given
		case !fresh:
			return old
		case a.Flags.Has(neverReverses) && sum.Dot(old) < 0:
			return physics.Vec3{}
		default:
			return sum
		}
	}
	level := part(physics.Vec3{X: v.X, Y: v.Y}, physics.Vec3{X: a.throw.X, Y: a.throw.Y}, a.speed, levelAlong, levelTwoWay, levelAdds)
	return level.Add(part(physics.Vec3{Z: v.Z}, physics.Vec3{Z: a.throw.Z}, float32(a.count), uprightAlong, uprightTwoWay, uprightAdds))
}

// The spawn flags of a target_speed. Each axis has a plus and a minus flag, from plusX up.
const (
	inPercent entity.Flags = 1
	addsSpeed entity.Flags = 2
	plusX     entity.Flags = 4
	launches  entity.Flags = 256
)

// sped returns a velocity after a target_speed.
func (a *actor) sped(velocity physics.Vec3) physics.Vec3 {
	v := [3]float32{velocity.X, velocity.Y, velocity.Z}
	// way is 1 or −1 on an axis with just one flag.
	var chosen [3]bool
	var way, own [3]float32
	for k := range v {
		if plus := plusX << (2 * k); a.Flags.Has(plus) {
			chosen[k], way[k] = true, 1
		}
		if minus := plusX << (2*k + 1); a.Flags.Has(minus) {
			chosen[k], way[k] = true, way[k]-1
		}
		if chosen[k] {
			own[k] = v[k]
		}
	}
	length := physics.Vec3{X: own[0], Y: own[1], Z: own[2]}.Length()
	var largest, oneWay float32
	for k := range v {
		size := a.sizeOn(chosen[k], way[k], float32(cmp.Compare(own[k], 0)), length)
		largest, oneWay = max(largest, abs(size)), oneWay+abs(way[k])
		switch {
		case !chosen[k] || a.Flags.Has(launches):
		case length == 0:
			v[k] = 0
		case a.Flags.Has(addsSpeed):
			v[k] = own[k] / length * size
		default:
			v[k] = abs(own[k]) / length * size
		}
	}
	for k := range v {
		if a.Flags.Has(launches) && way[k] != 0 {
			v[k] = way[k] * physics.Sqrt(largest*largest*oneWay)
		}
	}
	return physics.Vec3{X: v[0], Y: v[1], Z: v[2]}
}

// sizeOn returns the speed that a target_speed gives one axis, along which the player moves with some sign.
func (a *actor) sizeOn(chosen bool, way, sign, length float32) float32 {
	toward, signed := float32(1), float32(1)
	if way != 0 {
		toward, signed = way*sign, way
	} else if chosen {
		signed = sign
	}
	if a.Flags.Has(launches) {
		toward = 1
	}
	switch adds, percent := a.Flags.Has(addsSpeed), a.Flags.Has(inPercent); {
	case adds && percent:
		return length + float32(0.01*(toward*length*a.speed))
	case adds:
		return length + float32(toward*a.speed)
	case percent:
		return length * (0.01 * max(a.speed, 0)) * signed
	default:
		return max(a.speed, 0) * signed
	}
}
