package world

import "github.com/hopsolve/hopsolve/physics/entity"

// featureOf returns what a brush entity is to a player. Its role is "" if it is nothing.
func featureOf(e *entity.Entity) Feature {
	unless := func(flags entity.Flags, f Feature) Feature {
		if e.Flags.Has(flags) {
			return Feature{}
		}
		return f
	}
	switch e.Class {
	case "func_wall", "button_target", "func_healthcharger", "func_recharge":
		return Feature{Role: Wall}
	case "func_button":
		return button(e)
	case "func_breakable":
		return Feature{Role: Wall, Acts: "breaks"}
	case "func_door", "func_water":
		if e.Skin != 0 {
			return volume(e)
		}
		if e.IsBlockDoor(entity.EnginePadding) {
			return unless(entity.Passable, Feature{Role: Block, Acts: "sinks"})
		}
		return unless(entity.Passable, Feature{Role: Wall, Acts: "opens"})
	case "func_illusionary":
		return volume(e)
	case "func_ladder":
		return Feature{Role: Ladder}
	case "momentary_door":
		return Feature{Role: Wall, Unsimulated: "opens"}
	case "func_door_rotating":
		door := Feature{Role: Wall, Acts: "opens"}
		if !e.Flags.Has(entity.DoorOneWay | entity.DoorRolls | entity.DoorPitches) {
			door.Unsimulated = "swings away from the player"
		}
		return unless(entity.Passable, door)
	case "func_rotating":
		return unless(entity.RotatingNotSolid, rotating(e))
	case "func_wall_toggle":
		return unless(entity.Passable, Feature{Role: Block, Acts: "comes and goes", startsOff: e.Flags.Has(entity.WallStartsOff)})
	case "func_conveyor":
		return unless(entity.ConveyorNotSolid, Feature{Role: Wall, Acts: "carries the player"})
	case "func_train":
		return unless(entity.Passable, Feature{Role: Mover, Acts: "follows a path"})
	case "func_plat":
		return Feature{Role: Mover, Acts: "lifts the player"}
	case "func_tracktrain", "func_vehicle", "func_pendulum":
		return unless(entity.Passable, Feature{Role: Absent, Unsimulated: "moves and is solid"})
	case "func_platrot", "func_pushable", "func_trackchange", "func_trackautochange", "func_guntarget":
		return Feature{Role: Absent, Unsimulated: "moves and is solid"}
	case "func_rot_button", "momentary_rot_button":
		return Feature{Role: Absent, Unsimulated: "turns when used"}
	case "func_friction":
		return Feature{Role: Trigger, Acts: "changes friction"}
	case "trigger_teleport":
		return unless(entity.TriggerNoPlayers, teleport(e))
	case "trigger_push":
		return Feature{Role: Trigger, Acts: "pushes the player"}
	case "trigger_gravity":
		return Feature{Role: Trigger, Acts: "changes gravity"}
	case "trigger_hurt":
		return unless(entity.HurtNoPlayers, hurt(e))
	case "trigger_multiple", "trigger_once":
		return unless(entity.TriggerNoPlayers, Feature{Role: Trigger, Acts: "fires its target"})
	default:
		return Feature{}
	}
}

func button(e *entity.Entity) Feature {
	switch end := timerNamed(e.Target); {
	case end != "":
		return Feature{Role: end.buttonRole(), Timer: end, Shot: e.Health > 0}
	case e.Flags.Has(entity.ButtonTouchOnly) && !e.Flags.Has(entity.ButtonStaysPut|entity.Toggles):
		return Feature{Role: Block, Acts: "sinks"}
	case e.Health > 0:
		return Feature{Role: Wall, Acts: "is a button", Unsimulated: "is pressed by a shot", Shot: true}
	default:
		return Feature{Role: Wall, Acts: "is a button"}
	}
}

func volume(e *entity.Entity) Feature {
	switch skin := Contents(e.Skin); {
	case skin == ladderSkin:
		return Feature{Role: Ladder}
	case skin.Hurts():
		return Feature{Role: Liquid, Unsimulated: "hurts"}
	case skin < Empty:
		return Feature{Role: Liquid}
	default:
		return Feature{}
	}
}

func rotating(e *entity.Entity) Feature {
	f := Feature{Role: Wall, Acts: "turns"}
	switch {
	case e.Flags.Has(entity.RotatingGathersSpeed):
		f.Unsimulated = "gathers speed slowly"
	case e.Flags.Has(entity.RotatingHurts):
		f.Unsimulated = "hurts when touched"
	}
	return f
}

func teleport(e *entity.Entity) Feature {
	f := Feature{Role: Teleport}
	if e.Master != "" {
		f.Acts = "is switched on and off"
	}
	if e.HasLandmark || e.Flags.Has(entity.TeleportTurnsVelocity) {
		f.Unsimulated = "keeps the player's offset or turns the velocity, on ReGameDLL"
	}
	return f
}

// lethalDamage is a hurt trigger's damage per second that counts as a hazard.
const lethalDamage = 100

func hurt(e *entity.Entity) Feature {
	switch {
	case e.Damage >= lethalDamage && e.Name == "" && e.Flags == 0:
		return Feature{Role: Hazard}
	case e.Damage < 0:
		return Feature{Role: Trigger, Acts: "heals"}
	default:
		return Feature{Role: Trigger, Acts: "hurts"}
	}
}

// markForeignFiring notes the features that may be set off, directly or down a
// chain, by an entity whose firing is not simulated.
func (m *Map) markForeignFiring() {
	list, seen := entity.Of(m), map[string]bool{}
	for i := range list.All {
		source := &list.All[i]
		names, simulated := list.Fires(source)
		for ; !simulated && len(names) > 0; names = names[1:] {
			if seen[names[0]] {
				continue
			}
			seen[names[0]] = true
			for _, index := range list.Named(names[0]) {
				fired := &list.All[index]
				onward, _ := list.Fires(fired)
				names = append(names, onward...)
				m.mark(fired, "is set off by a "+source.Class)
			}
		}
	}
	for i := range list.All {
		e := &list.All[i]
		if master := list.First(e.Master); master != nil && (master.HasGlobalState || seen[e.Master]) {
			m.mark(e, "is switched by entities that are not simulated")
		}
	}
}

// mark notes something unsimulated about an entity that does more than stand there.
func (m *Map) mark(e *entity.Entity, unsimulated string) {
	if e.Feature == entity.NoFeature {
		return
	}
	if f := &m.Features[e.Feature]; f.Acts != "" && f.Unsimulated == "" {
		f.Unsimulated = unsimulated
	}
}
