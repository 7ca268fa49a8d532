package q3

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/entity"
	"github.com/hopsolve/hopsolve/physics/world"
)

// class says what an entity does.
type class uint8

const (
	// unknown entities are dropped. A marker can be aimed at, and does nothing.
	unknown class = iota
	marker
	wall
	mover
	// These act when they are touched.
	multiple
	pad
	teleporter
	hurt
	velocityPad
	haste
	suit
	// These act when they are used.
	relay
	delay
	give
	push
	teleport
	kill
	// The rest is DeFRaG's.
	startTimer
	stopTimer
	checkpoint
	speedChange
	score
	scoreFilter
	reset
	strip
	// opaque ones are known to act, in a way that is not simulated.
	opaque
)

var classes = map[string]class{
	"func_static": wall, "func_door": mover, "func_plat": mover, "func_button": mover, "func_train": mover, "func_bobbing": mover,
	"func_rotating": mover, "func_pendulum": mover,
	"trigger_multiple": multiple, "trigger_push": pad, "trigger_teleport": teleporter, "trigger_hurt": hurt, "trigger_push_velocity": velocityPad,
	"item_haste": haste, "item_enviro": suit, "item_flight": opaque, "target_multimanager": opaque,
	"target_relay": relay, "target_delay": delay, "target_give": give, "target_push": push, "target_teleporter": teleport, "target_kill": kill,
	"target_startTimer": startTimer, "target_stopTimer": stopTimer, "target_checkpoint": checkpoint, "target_speed": speedChange,
	"target_score": score, "target_fragsFilter": scoreFilter, "target_init": reset, "target_remove_powerups": strip,
	"info_notnull": marker, "info_camp": marker, "misc_teleporter_dest": marker, "misc_portal_camera": marker, "path_corner": marker,
	"target_position": marker, "target_location": marker, "target_print": marker, "target_smallprint": marker, "target_speaker": marker,
}

func (r Rules) classOf(name string) class {
	c := classes[name]
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case !r.IsDefrag() && (c == velocityPad || c >= startTimer && c != score && c != strip && name != "item_flight"):
		return unknown
	case hasPrefix("shooter_"):
		return opaque
	case c == unknown && slices.ContainsFunc([]string{"info_player_", "weapon_", "ammo_", "item_", "holdable_"}, hasPrefix):
		return marker
	default:
		return c
	}
}

// actor is an entity of a level.
type actor struct {
	*spawned
	class class
	// id indexes the level's actors, and bit the marks of a State: those of what is spent, or of checkpoints.
	id, bit int
	targets []*actor
	// solid is its brush model, if any. For a mover or an item, only the box counts.
	solid static
	// wait is in milliseconds. With none, a trigger fires once.
	wait  int32
	speed float32
	count int32
	// throw is the velocity that it gives, and exit where it puts the player.
	throw, exit physics.Vec3
	// doubt says what it does in the game and not here, if anything.
	doubt   string
	feature *world.Feature
}

// The spawn flags that several classes share.
const (
	forATeam entity.Flags = 1 | 2
	atRandom entity.Flags = 4
)

// cast makes the level's actors.
func (l *Level) cast(m *Map, gravity float32) {
	named := map[string][]*actor{}
	for i := range m.spawned {
		e := &m.spawned[i]
		a := &actor{spawned: e, class: l.rules.classOf(e.Class), id: len(l.actors)}
		if a.class == unknown || m.isLeftOut(e, l.rules) {
			continue
		}
		if e.IsBrush {
			a.place(m.shapesOf(e.Model, l.rules.engine()))
		}
		if l.actors = append(l.actors, a); e.Name != "" {
			named[e.Name] = append(named[e.Name], a)
		}
	}
	for _, a := range l.actors {
		a.targets = named[a.Target]
		a.readKeys(l.rules)
		a.aim(l.rules, gravity)
	}
	spent, checkpoints := 0, 0
	for _, a := range l.actors {
		switch {
		case a.class == checkpoint:
			a.bit, checkpoints = min(checkpoints, mostCheckpoints-1), checkpoints+1
		case a.class == multiple && len(a.effects()) == 0 && a.doubt == "":
			// It would only take up room in a State.
			a.class = marker
		case a.class == mover && a.IsBrush:
			a.solid = static{box: a.sweepOf(), blockers: a.solid.blockers}
		case a.class == multiple && a.wait <= 0 || a.isItem():
			if a.bit, spent = min(spent, mostSpent-1), spent+1; spent > mostSpent {
				a.doubt = fmt.Sprintf("acts once, and only %d such are told apart", mostSpent)
			}
		}
	}
}

func (a *actor) place(all shapes) {
	a.solid = static{box: grown(moved(a.Bounds, a.Origin), 1), origin: a.Origin, all: all, blockers: all.with(blocking), wet: len(all.with(liquids)) > 0}
	if a.class == wall {
		// The game links it before it has its origin, and never again.
		a.solid.box = grown(a.Bounds, 1)
	}
}

func (a *actor) readKeys(rules Rules) {
	const slowHurt, startsOff, forSpectators = 16, 1, 1
	msec := func(seconds float32) int32 { return int32(min(1000*seconds, math.MaxInt32/4)) }
	count := int32(a.keys.Number("count", 0))
	switch a.speed, a.count = a.Speed, count; a.class {
	case multiple:
		if a.wait = msec(a.keys.Number("wait", 0.5)); a.Flags&forATeam != 0 {
			a.class = marker
		}
	case relay:
		if a.Flags&forATeam != 0 {
			a.class = marker
		} else if a.Flags&atRandom != 0 && len(a.targets) > 1 {
			a.doubt = "fires one of its targets at random"
		}
	case delay:
		if a.wait = msec(cmp.Or(a.keys.Number("delay", a.Wait), 1)); a.keys.Number("random", 0) != 0 {
			a.doubt = "fires after a random time"
		}
	case hurt:
		if a.count, a.wait = cmp.Or(int32(a.Damage), 5), 100; a.Flags&slowHurt != 0 {
			a.wait = 1000
		}
		if a.Flags&startsOff != 0 && !rules.IsDefrag() {
			a.class = marker
		}
	case teleporter:
		if a.Flags&forSpectators != 0 {
			a.class = marker
		}
	case haste, suit:
		a.wait = msec(float32(cmp.Or(count, 30)))
	case speedChange:
		a.speed = a.keys.Number("speed", 100)
	case score:
		a.count = cmp.Or(count, 1)
	case scoreFilter:
		a.count = int32(a.keys.Number("frags", 1))
	case opaque:
		a.doubt = "sets off a " + a.Class
	}
}

// isItem reports whether it is a powerup that lies about. One with a name waits to be given.
func (a *actor) isItem() bool { return (a.class == haste || a.class == suit) && a.Name == "" }

func (a *actor) isTouched() bool {
	return a.isItem() || a.IsBrush && (a.class >= multiple && a.class <= velocityPad || a.class == mover && len(a.solid.blockers) > 0)
}

// passesOn reports whether it uses its targets.
func (a *actor) passesOn() bool {
	return slices.Contains([]class{multiple, relay, delay, give, scoreFilter, reset}, a.class)
}

// effects returns all that a touch or a use may lead to and that matters, itself included.
func (a *actor) effects() []*actor {
	// longest bounds the work on a map whose entities all fire each other.
	const longest = 256
	chain := []*actor{a}
	for i := 0; i < len(chain); i++ {
		for j := 0; chain[i].passesOn() && j < min(len(chain[i].targets), longest) && len(chain) < longest; j++ {
			if next := chain[i].targets[j]; !slices.Contains(chain, next) {
				chain = append(chain, next)
			}
		}
	}
	return slices.DeleteFunc(chain, func(e *actor) bool {
		return e.doubt == "" && (e.class <= multiple || e.class == relay || e.class == delay || e.class == give)
	})
}
