package server

import (
	"cmp"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// kind is how an entity acts.
type kind uint8

const (
	// A fixture does nothing, though it can be removed.
	fixture kind = iota
	// The movers keep their alarms on clocks of their own.
	door
	button
	lift
	train
	rotating
	breakable

	toggleWall
	conveyor
	push
	gravity
	friction
	teleport
	hurt
	multiple
	manager
	multisource
)

func (k kind) isMover() bool { return k >= door && k <= breakable }

var kinds = map[string]kind{
	"func_door": door, "func_door_rotating": door, "func_water": door, "func_button": button, "func_plat": lift,
	"func_train": train, "func_rotating": rotating, "func_breakable": breakable, "func_wall_toggle": toggleWall,
	"func_conveyor": conveyor, "trigger_push": push, "trigger_gravity": gravity, "func_friction": friction,
	"trigger_teleport": teleport, "trigger_hurt": hurt, "trigger_multiple": multiple, "trigger_once": multiple,
	"multi_manager": manager, "multisource": multisource,
}

// actorID indexes a Level's actors, which are in file order.
type actorID uint16

// actor is what never changes about an entity that can matter to the player.
// What does change is its body.
type actor struct {
	*entity.Entity
	id   actorID
	kind kind
	// feature is nil if the player cannot meet it.
	feature *world.Feature
	solid   bool
	// held says that it is a block that the plugin holds still.
	held bool
	// disarmed says that it is a trigger that the plugin keeps from firing such a block.
	disarmed bool
	timing   timing

	// turns says that its body's position is its angles, and not its origin.
	// Otherwise its axes are fixed.
	turns bool
	axes  *entity.Axes
	// home and out are the ends of a door's, a button's or a lift's trip.
	home, out   physics.Vec3
	speed, wait float32
	// velocity is that of a push or a conveyor, or a rotating brush's in degrees.
	velocity physics.Vec3
	// corners are a train's path, and loop the one after the last, or −1.
	corners []corner
	loop    int
	// destination is where a teleport leads.
	destination *entity.Entity

	// targets are used when it fires, after victims have been removed.
	targets, victims []*actor
	// namesakes bear the same name.
	namesakes []*actor
	// schedule holds a manager's targets, for each entry of its Schedule.
	schedule [][]*actor
	master   *actor
	// inputs are the entities that a multisource has a bit for.
	inputs []*entity.Entity

	// travel holds its body's position, and reach, around its origin, the origin of
	// any player that it touches.
	travel, reach physics.Box
	// slot is its place in a timetable, or −1.
	slot int
}

// corner is a stop on a train's path.
type corner struct {
	*entity.Entity
	// at is the train's origin there.
	at      physics.Vec3
	targets []*actor
}

// What replaces a missing key or a value of 0.
const (
	defaultSpeed, defaultButtonSpeed, defaultLiftSpeed = 100, 40, 150
	defaultButtonWait, defaultTriggerWait              = 1, 0.2
	defaultButtonLip                                   = 4
)

func newActor(e *entity.Entity, list *entity.List) *actor {
	a := &actor{Entity: e, kind: kinds[e.Class], home: e.Origin, out: e.Origin, speed: cmp.Or(e.Speed, defaultSpeed), wait: e.Wait, slot: -1}
	switch along := e.Direction(entity.AxesOf); a.kind {
	case door:
		a.out = e.Slid(along, e.Lip)
		if a.turns = e.Class == "func_door_rotating"; a.turns {
			a.home, a.out = e.Angles, e.Angles.Add(e.Turn(e.Distance))
		}
		if e.Flags.Has(entity.DoorStartsOpen) {
			a.home, a.out = a.out, a.home
		}
	case button:
		a.speed, a.wait = cmp.Or(e.Speed, defaultButtonSpeed), cmp.Or(e.Wait, defaultButtonWait)
		if out := e.Slid(along, cmp.Or(e.Lip, defaultButtonLip)); !e.Flags.Has(entity.ButtonStaysPut) && out.Sub(a.home).Length() >= 1 {
			a.out = out
		}
	case lift:
		a.speed = cmp.Or(e.Speed, defaultLiftSpeed)
		a.home.Z -= e.LiftHeight()
	case train:
		var path []*entity.Entity
		path, a.loop = list.Path(e)
		for _, c := range path {
			a.corners = append(a.corners, corner{Entity: c, at: c.Origin.Sub(e.Bounds.Centre())})
		}
	case rotating:
		a.turns, a.home, a.out, a.velocity = true, e.Angles, e.Angles, e.Turn(e.Speed)
	case push, conveyor:
		a.velocity = along.Scale(a.speed)
	case teleport:
		a.destination = list.First(e.Target)
	case multiple:
		if a.wait = cmp.Or(e.Wait, defaultTriggerWait); e.Class == "trigger_once" {
			a.wait = -1
		}
	}
	if angles := e.SpawnAngles(); !a.turns && angles != (physics.Vec3{}) {
		a.axes = new(entity.AxesOf(angles))
	}
	a.measure()
	return a
}

// measure finds the actor's travel and reach.
func (a *actor) measure() {
	a.travel = physics.Box{Min: a.home, Max: a.home}.Include(a.out)
	if a.corners != nil {
		a.travel = physics.Box{Min: a.corners[0].at, Max: a.corners[0].at}
	}
	for _, c := range a.corners {
		a.travel = a.travel.Include(c.at)
	}
	// A compiled hull can stick out a little from its brush's bounds.
	bevel := physics.Vec3{X: 2, Y: 2, Z: 2}
	a.reach = a.Bounds.Widen(world.Standing.HalfSize().Add(bevel))
	if !a.turns && a.axes == nil {
		return
	}
	low, high := a.reach.Min, a.reach.Max
	far := physics.Vec3{X: max(-low.X, high.X), Y: max(-low.Y, high.Y), Z: max(-low.Z, high.Z)}
	if a.Angles.X == 0 && a.Angles.Z == 0 && (!a.turns || a.Turn(1).Y != 0) {
		radius := float32(far.Horizontal())
		a.reach = physics.Box{Min: physics.Vec3{X: -radius, Y: -radius, Z: low.Z}, Max: physics.Vec3{X: radius, Y: radius, Z: high.Z}}
		return
	}
	radius := far.Length()
	a.reach = physics.Box{}.Widen(physics.Vec3{X: radius, Y: radius, Z: radius})
}

// spawn returns the body with which the actor comes into the world.
func (a *actor) spawn() body {
	const trainStart, rotatingStart = 0.1, 1.5
	b := body{id: a.id, position: a.home, speed: a.speed}
	switch a.kind {
	case lift:
		if a.Name != "" {
			b.position, b.phase = a.out, parked
		}
	case train:
		if a.corners != nil {
			b.position = a.corners[0].at
		}
		if a.Name == "" {
			b.phase, b.alarm = waiting, trainStart
		}
	case rotating:
		if a.Flags.Has(entity.RotatingStartsOn) {
			b.alarm = rotatingStart
		}
	case toggleWall:
		b.off = a.Flags.Has(entity.WallStartsOff)
	case push, hurt:
		b.off = a.Flags.Has(entity.TriggerStartsOff)
	}
	return b
}

// origin returns where the actor's model stands.
func (a *actor) origin(b *body) physics.Vec3 {
	if a.turns {
		return a.Origin
	}
	return b.position
}

// bounds returns those of the model, moved by the origin.
func (a *actor) bounds(b *body) physics.Box { return moved(a.Bounds, a.origin(b)) }

func moved(box physics.Box, by physics.Vec3) physics.Box {
	return physics.Box{Min: box.Min.Add(by), Max: box.Max.Add(by)}
}

// takesUseKey reports whether the player's use key can find the actor.
func (a *actor) takesUseKey() bool {
	return a.kind == button && a.Health <= 0 || a.kind == door && a.Flags.Has(entity.DoorUseOnly)
}

func (a *actor) has(role world.Role) bool { return a.feature != nil && a.feature.Role == role }
