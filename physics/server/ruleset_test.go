package server

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// fall drops the player onto the floor at a speed that costs 62 health.
func (r *rig) fall() {
	r.Origin.Z, r.Velocity.Z = r.Origin.Z+3, -800
	r.leaveGround()
	r.wait(1)
}

func TestKreedzRemovesBreakablesAndHealingDoorsWithTheirFirstCaller(t *testing.T) {
	entities := []testkit.Entity{
		aside("classname func_breakable health 9998"), aside("classname func_breakable health 9999"),
		aside("classname func_door targetname heal dmg -1"), aside("classname func_button target heal"), aside("classname func_button target heal"),
	}
	for rules, want := range map[Ruleset][]int{Kreedz: {1, 3, 4}, Record: nil, "": nil} {
		var gone []int
		for model := 1; model <= len(entities); model++ {
			if !newRig(t, Live{Server: rules, Watch: model}, entities...).watched().Solid {
				gone = append(gone, model)
			}
		}
		m := newRig(t, Live{}, entities...).stage.setup.Map
		if spelt := (Live{Server: rules}).On(m).On(m); !slices.Equal(gone, want) || !slices.Equal(spelt.Gone, want) {
			t.Errorf("%q removes %v, and says %v", rules, gone, spelt.Gone)
		}
	}
}

func TestOnlyAHealerMakesKreedzHarmless(t *testing.T) {
	for keys, harmless := range map[string]bool{"trigger_hurt dmg -101": true, "func_door dmg -1": true, "trigger_hurt dmg -100": false} {
		for _, rules := range Rulesets() {
			r := newRig(t, Live{Server: rules}, aside("classname "+keys))
			if r.fall(); (r.Events.FallDamage == 0) != (harmless && rules == Kreedz) {
				t.Errorf("%s with %s: a fall costs %v", rules, keys, r.Events.FallDamage)
			}
		}
	}
}

func TestKreedzHurtsOnlyOnTheTimerAndRestoresHealthAfterASecond(t *testing.T) {
	r := newRig(t, Live{Server: Kreedz}, ahead("target counter_start"), around("classname trigger_hurt dmg -100"))
	if r.fall(); r.Health != 100 {
		t.Errorf("a fall before the start leaves %v", r.Health)
	}
	r.press()
	r.fall()
	if r.wait(99); r.Health != 38 {
		t.Errorf("0.99 s after a fall, in a healing trigger, the health is %v", r.Health)
	}
	if r.wait(1); r.Health != 100 {
		t.Errorf("after a second it is %v", r.Health)
	}
	for wait, want := range map[int]bool{10: true, 11: false} {
		later := *r
		later.wait(wait)
		if later.fall(); later.Events.CloseCall != want {
			t.Errorf("another fall %d frames after the recovery: %+v", wait+1, later.Events)
		}
	}
	r = newRig(t, Live{Server: Kreedz, TimerRuns: true}, ahead("target counter_start"))
	r.fall()
	if r.fall(); r.Health > 0 {
		t.Errorf("two falls in a run under way leave %v", r.Health)
	}
}

func TestDoorsHurtOnlyOnARecordServer(t *testing.T) {
	for _, rules := range Rulesets() {
		r := newRig(t, Live{Server: rules}, ahead("target x"), brush(`classname func_door targetname x dmg 30 angles "0 -2 0"`, -32, -32, 74, 32, 32, 120))
		r.press()
		if r.wait(10); (r.Health < 100) != (rules == Record) {
			t.Errorf("%s leaves %v", rules, r.Health)
		}
	}
}

func TestAGlideKeepsTheClocksOfBlocksAndHealth(t *testing.T) {
	r := newRig(t, Live{Server: Kreedz}, brush(`classname func_door angles "90 0 0"`, -32, -32, 0, 32, 32, 40))
	r.Origin.Z += 40
	r.fall()
	r.Origin.Z += 2000
	r.wait(2)
	for range 12 {
		glided := r.State
		r.wait(10)
		r.Glide(&glided, physics.Input{Msec: 10}, 10, r.Origin, r.Velocity)
		if !glided.SameWorld(&r.State) {
			t.Fatalf("a glide gives %+v, and steps %+v", glided, r.State)
		}
	}
	if r.Health != 100 || r.block.running {
		t.Errorf("the flight ends with %v health and %+v", r.Health, r.block)
	}
}

func TestThePluginTimesOnlyStandingAndRestartsAfter700Msec(t *testing.T) {
	block := brush(`classname func_door angles "90 0 0"`, 20, -64, 0, 120, 64, 40)
	stand := func(r *rig, x, z float32) {
		r.Origin, r.Velocity = physics.Vec3{X: x, Z: z + cs16.RestHeight}, physics.Vec3{}
		r.wait(1)
	}
	r := newRig(t, Live{Server: Kreedz}, block)
	r.play(40, physics.Input{Forward: 250})
	if stand(r, 70, 40); !r.Events.OnBlock || r.Events.BlockMsec != 0 {
		t.Errorf("after a graze: %+v", r.Events)
	}
	for away, want := range map[int][2]int32{67: {670, 0}, 70: {700, 0}, 71: {0, 710}, 200: {0, 0}} {
		r := newRig(t, Live{Server: Kreedz}, block)
		stand(r, 70, 40)
		stand(r, -50, 0)
		r.wait(away - 2)
		if stand(r, 70, 40); [2]int32{r.Events.BlockMsec, r.Events.RestartMsec} != want {
			t.Errorf("back after %d frames: %+v", away, r.Events)
		}
	}
}

func TestATapeWithoutAServerKeepsItsOwnBlocks(t *testing.T) {
	const door = `classname func_door angles "90 0 0" `
	for name, c := range map[string]struct {
		entities     []testkit.Entity
		heldByPlugin bool
	}{
		"23 by 64":     {[]testkit.Entity{brush(door, 0, -32, 0, 23, 32, 40)}, true},
		"8 by 50":      {[]testkit.Entity{brush(door, 0, -25, 0, 8, 25, 40)}, false},
		"trigger_once": {[]testkit.Entity{brush(door+"targetname x", 0, -32, 0, 64, 32, 40), around("classname trigger_once target x")}, false},
	} {
		for rules, want := range map[Ruleset]bool{Kreedz: c.heldByPlugin, "": !c.heldByPlugin} {
			r := newRig(t, Live{Server: rules, Blocks: StillBlocks, Watch: 1}, c.entities...)
			r.Origin.Z += 40
			if r.wait(10); (r.watched().Origin.Z == 0) != want {
				t.Errorf("%s on %q is at %v", name, rules, r.watched().Origin)
			}
		}
	}
}

func TestWhatStartsTheTimer(t *testing.T) {
	relays := []testkit.Entity{point("classname multi_manager targetname x counter_off 0 y 0 counter_start 0.1"), point("classname trigger_relay targetname z target x")}
	for name, c := range map[string]struct {
		entities       []testkit.Entity
		kreedz, record bool
	}{
		"a button":             {[]testkit.Entity{ahead("target GoGoGo")}, true, true},
		"a shot button":        {[]testkit.Entity{ahead("target counter_start health 1")}, true, false},
		"two relays":           {append(relays, ahead("target z")), true, true},
		"a relayed shot":       {append(relays, ahead("target z health 1")), false, false},
		"a zone":               {[]testkit.Entity{around("classname trigger_once target counter_start")}, true, true},
		"a zone with a button": {[]testkit.Entity{around("classname trigger_once target counter_start"), aside("classname func_button target counter_start")}, false, false},
	} {
		for rules, want := range map[Ruleset]bool{Kreedz: c.kreedz, Record: c.record} {
			r := newRig(t, Live{Server: rules}, c.entities...)
			r.play(1, physics.Input{Use: true})
			if got := r.Events.Timer != nil && r.Events.Timer.Timer == world.TimerStart; got != want {
				t.Errorf("%s on %s: %v", name, rules, got)
			}
		}
	}
}

func TestAButtonIsOutOfSightBehindAWallAndNotInItsBoard(t *testing.T) {
	for name, c := range map[string]struct {
		from, to float32
		hidden   bool
	}{"a board": {36, 60, false}, "a thin wall": {34, 35, true}, "the wall that it hangs on": {20, 40, true}} {
		r := newRig(t, Live{}, ahead("target x"), brush("classname func_wall", c.from, -200, 0, c.to, 200, 200))
		if r.play(1, physics.Input{Use: true}); r.Events.Used == nil || r.Events.ThroughWall != c.hidden {
			t.Errorf("%s: %+v", name, r.Events)
		}
	}
}

func TestPerils(t *testing.T) {
	for name, c := range map[string]struct {
		entities []testkit.Entity
		frames   int
		want     Peril
	}{
		"lava":           {[]testkit.Entity{around("classname func_water skin -5")}, 1, Lava},
		"slime":          {[]testkit.Entity{around("classname func_illusionary skin -4")}, 1, Lava},
		"harmless lava":  {[]testkit.Entity{around("classname func_water skin -5"), aside("classname func_door dmg -1")}, 1, NoPeril},
		"a dive":         {[]testkit.Entity{around("classname func_water skin -3")}, 1200, NoPeril},
		"too long a one": {[]testkit.Entity{around("classname func_water skin -3")}, 1201, Drowning},
	} {
		r := newRig(t, Live{Server: Kreedz}, c.entities...)
		if r.wait(c.frames); r.Events.Peril != c.want {
			t.Errorf("%s gives %v", name, r.Events.Peril)
		}
	}
}
