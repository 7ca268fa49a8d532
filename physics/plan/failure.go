package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Cause is why a run fails.
type Cause string

// The causes.
const (
	Dies         Cause = "dies"
	SentBack     Cause = "sent_back"
	FailBlock    Cause = "fail_block"
	AvoidedPlace Cause = "avoided_place"
	// Imperilled is what is not simulated: the damage of lava, slime, drowning, a beam or a brush, and a mover of Quake 3.
	Imperilled Cause = "imperilled"
	Stuck      Cause = "stuck"
	// TakesWeapon is a pickup that changes maxspeed, or costs a press of the use key.
	TakesWeapon Cause = "takes_weapon"
	// Runaway is entities that fire each other without end.
	Runaway Cause = "runaway"
	// Falls is a fall that the run does not recover from.
	Falls Cause = "falls"
	// Departs is a run that goes another way on another server.
	Departs Cause = "departs"
)

// Failure is a frame from which a run does not go on its server as its trace does, or breaks a rule of its course.
type Failure struct {
	// Frame indexes the trace's States.
	Frame int    `json:"frame"`
	Cause Cause  `json:"cause"`
	Why   string `json:"why"`
}

// String counts frames from 1, as text does.
func (f Failure) String() string { return fmt.Sprintf("frame %d: %s", f.Frame+1, f.Why) }

// Failure returns the first of a run, if it has any.
func (t *Trace) Failure() (Failure, bool) {
	if all := t.Failures(); all != nil {
		return all[0], true
	}
	return Failure{}, false
}

// Failures returns the first of each kind, in the order of their frames.
func (t *Trace) Failures() (all []Failure) {
	note := func(frame int, cause Cause, why string) {
		if frame >= 0 {
			all = append(all, Failure{frame, cause, why})
		}
	}
	live := func(happens func(LiveState) bool) int { return slices.IndexFunc(t.LiveStates, happens) }
	limit := t.Limits.BlockTime
	note(live(func(s LiveState) bool { return limit != NoBlockLimit && int(s.Events.BlockMsec) > limit.Msec() }), SentBack,
		fmt.Sprintf("the player has been on a still block for over %v s, and the plugin would end the run there", limit.Seconds()))
	note(t.firstTouch(t.Limits.Fail...), FailBlock, "the player touches a fail block of the course")
	note(t.firstTouch(t.Limits.Avoid...), AvoidedPlace, "the player touches a place to avoid")
	if frame := live(func(s LiveState) bool { return s.Events.Peril != server.NoPeril }); frame >= 0 {
		note(frame, Imperilled, describePeril(&t.LiveStates[frame].Events))
	}
	note(t.firstTouch(t.Beams()...), Imperilled, "the player crosses a laser or a beam, whose damage is not simulated")
	note(live(func(s LiveState) bool { return s.Events.Move.Stuck }), Stuck, "the player is stuck in a solid, and the game would try to free them")
	if pickup, found := t.firstPickup(); found {
		all = append(all, pickup)
	}
	note(live(func(s LiveState) bool { return s.Events.Runaway }), Runaway,
		"entities fire each other without end, which was stopped here and would hang or crash the game")
	note(live(func(s LiveState) bool { return s.Health <= 0 }), Dies, "the player dies, and the trace ends")
	slices.SortStableFunc(all, func(a, b Failure) int { return cmp.Compare(a.Frame, b.Frame) })
	return all
}

func describePeril(events *server.Events) string {
	if f := events.Unsure; f != nil {
		return fmt.Sprintf("the player meets %s, which is not simulated: it %s", f, f.Unsimulated)
	}
	return perils[events.Peril] + ", whose damage is not simulated"
}

var perils = [...]string{
	server.Lava:     "the player is in lava or slime",
	server.Drowning: "the player is short of air under water",
	server.Blade:    "the player touches a turning brush that hurts",
}

// firstTouch returns the first frame that ends with the player's hull in any of some boxes, or −1.
func (t *Trace) firstTouch(boxes ...physics.Box) int {
	if len(boxes) == 0 {
		return -1
	}
	return slices.IndexFunc(t.States, func(s State) bool {
		return slices.ContainsFunc(boxes, func(box physics.Box) bool { return t.Body().Touching(s.Hull(), box).Contains(s.Origin) })
	})
}

// Beams returns boxes that cover those of the map that hurt on the plan's server.
func (p *Plan) Beams() []physics.Box {
	m := p.CS16Map()
	if p.Live == nil || m == nil || m.Beams == nil || p.Live.Harmless(m) {
		return nil
	}
	return m.Beams
}

// drawMsec is the longest that drawing a weapon takes. The use key does nothing meanwhile.
const drawMsec = 1500

// Pickups returns the weapons of the map that the player would take. With any other speed
// than a knife's the player holds a primary weapon already, and keeps it in hand.
func (p *Plan) Pickups() []world.Weapon {
	if p.Live == nil || p.CS16Map() == nil || p.Settings.CS16.WeaponSpeed != cs16.Defaults().WeaponSpeed {
		return nil
	}
	return p.Map.CS16.Weapons
}

func (t *Trace) firstPickup() (first Failure, found bool) {
	for _, weapon := range t.Pickups() {
		frame := t.firstTouch(weapon.Bounds)
		if frame < 0 || found && frame >= first.Frame {
			continue
		}
		lost := t.pressesWhileDrawing(frame)
		var effect string
		switch {
		case weapon.ChangesSpeed && lost:
			effect = "changes maxspeed and costs the next press of the use key"
		case weapon.ChangesSpeed:
			effect = "changes maxspeed"
		case lost:
			effect = "costs the next press of the use key"
		default:
			continue
		}
		first, found = Failure{frame, TakesWeapon, fmt.Sprintf("the player picks up a weapon, %s, which %s", &weapon, effect)}, true
	}
	return first, found
}

func (t *Trace) pressesWhileDrawing(from int) bool {
	for frame, msec := from, 0; frame < len(t.LiveStates) && msec <= drawMsec; frame++ {
		if t.LiveStates[frame].Events.Used != nil {
			return true
		}
		msec += int(t.Inputs[frame].Msec)
	}
	return false
}
