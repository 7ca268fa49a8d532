package server

import (
	"fmt"
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
)

// The recorded traces, which package results replays, check most rules. These are
// the ones that no trace reaches.

func TestFallDamageIsCutToWholePoints(t *testing.T) {
	for speed, want := range map[float32]float32{0: 0, 500: 0, 504.7: 0, 504.9: 1, 640: 29, 980: 100} {
		if got := FallDamage(speed); got != want {
			t.Errorf("%v units/s costs %v, want %v", speed, got, want)
		}
	}
}

func TestUseSwitchesTriggersAndConveyors(t *testing.T) {
	r := newRig(t, Live{}, ahead("target x"), around("classname trigger_hurt targetname x dmg 20 spawnflags 2"))
	if r.wait(10); r.Health != 100 {
		t.Errorf("a hurt that is off leaves %v", r.Health)
	}
	if r.press(); r.Health != 90 {
		t.Errorf("switched on, it leaves %v", r.Health)
	}
	r = newRig(t, Live{}, ahead("target x"), brush("classname func_conveyor targetname x speed 10", -99, -99, 0, 30, 99, 1))
	r.Origin.Z++
	if r.wait(3); r.Forces.Base.X != 10 {
		t.Errorf("the conveyor carries at %v", r.Forces.Base)
	}
	if r.press(); r.Forces.Base.X != -10 {
		t.Errorf("reversed, it carries at %v", r.Forces.Base)
	}
}

func TestEntitiesAreRemoved(t *testing.T) {
	for name, r := range map[string]*rig{
		"by killtarget": newRig(t, Live{Watch: 1}, aside("classname func_wall targetname x"), ahead("killtarget x")),
		"as gone":       newRig(t, Live{Watch: 1, Gone: []int{1}}, aside("classname func_breakable")),
		"by flag 2048":  newRig(t, Live{Watch: 1}, aside("classname func_wall spawnflags 2048")),
		"as off":        newRig(t, Live{Watch: 1, Blocks: StillBlocks}, aside("classname func_wall_toggle spawnflags 1")),
	} {
		if r.press(); r.watched().Solid || r.World(&r.State).Inside(r.Hull(), physics.Vec3{X: 530, Y: 530, Z: 50}) {
			t.Errorf("%s: it is still solid", name)
		}
	}
}

func TestDoorsFireAtBothEndsAndStartOpen(t *testing.T) {
	r := newRig(t, Live{Watch: 1}, aside("classname func_wall_toggle targetname wall"), ahead("target door"),
		brush(`classname func_door targetname door target wall angles "0 -1 0" wait 1 speed 200`, 200, 0, 0, 210, 64, 100))
	for _, step := range []struct {
		frames int
		solid  bool
	}{{40, true}, {20, false}, {130, false}, {20, true}} {
		if step.frames == 40 {
			r.press()
		}
		if r.wait(step.frames); r.watched().Solid != step.solid {
			t.Fatalf("at %.2f s the wall is solid: %v", r.time-5, !step.solid)
		}
	}
	r = newRig(t, Live{Watch: 1}, aside(`classname func_door targetname door spawnflags 1 angles "0 -1 0" wait -1 lip 8`), ahead("target door"))
	if z := r.watched().Origin.Z; z != 92 {
		t.Errorf("an open door starts at %v", z)
	}
	r.press()
	if r.wait(500); r.watched().Origin.Z != 0 {
		t.Errorf("it ends at %v", r.watched().Origin)
	}
}

func TestAMasterNeedsEveryBit(t *testing.T) {
	r := newRig(t, Live{}, around("classname trigger_teleport target far master gate"), point(`classname info_target targetname far origin "900 0 0"`),
		point("classname multisource targetname gate"), ahead("target gate wait -1"), around("classname trigger_once target gate"))
	if r.wait(5); r.Origin.X != 0 {
		t.Fatal("one bit of two opens the master")
	}
	if r.press(); r.Origin.X != 900 {
		t.Errorf("with both the player is at %v", r.Origin)
	}
}

func TestATimerStopsOnlyOnceItHasStarted(t *testing.T) {
	r := newRig(t, Live{Watch: 1}, ahead("target counter_off master stop"), point("classname multisource targetname stop globalstate g"),
		brush("classname func_button spawnflags 1 target counter_start", -56, -8, 40, -40, 8, 60))
	if r.press(); r.watched().Pressed {
		t.Error("the stop button goes in before the start")
	}
	r.play(1, physics.Input{Use: true, Yaw: physics.FullTurn / 2})
	r.wait(1)
	if r.press(); !r.watched().Pressed {
		t.Error("the stop button stays shut")
	}
}

func TestUseStopsAndRestartsMovers(t *testing.T) {
	for name, entities := range map[string][]testkit.Entity{
		"train": {
			aside("classname func_train targetname x target a"), point(`classname path_corner targetname a target b origin "500 500 50"`),
			point(`classname path_corner targetname b origin "3000 500 50"`),
		},
		"rotating": {brush(`classname func_rotating targetname x speed 90 origin "500 500 50"`, -8, -8, -8, 8, 8, 8)},
	} {
		r := newRig(t, Live{Watch: 1}, append(entities, ahead("target x"))...)
		for round, wantMoving := range []bool{true, false, true} {
			r.press()
			r.wait(20)
			before := r.watched()
			if r.wait(1); (r.watched() != before) != wantMoving {
				t.Errorf("after %d uses the %s moves: %v", round+1, name, !wantMoving)
			}
		}
	}
}

func TestATrainThatIsBlockedHurtsEveryHalfSecondAndFallsBehind(t *testing.T) {
	entities := []testkit.Entity{
		brush("classname func_train target a dmg 5", -50, -50, -4, 50, 50, 4),
		point(`classname path_corner targetname a target b origin "0 0 1750"`), point(`classname path_corner targetname b origin "0 0 4"`),
	}
	under, free := newRig(t, Live{Watch: 1}, entities...), newRig(t, Live{Watch: 1}, entities...)
	free.Origin.X = 300
	for under.Health == 100 {
		under.wait(1)
		free.wait(1)
	}
	under.wait(120)
	free.wait(120)
	if z := under.watched().Origin.Z; under.Health != 85 || math.Abs(float64(z-76.5)) > 1 || free.watched().Origin.Z != 4 {
		t.Errorf("health %v under a train at %v; left alone it is at %v", under.Health, z, free.watched().Origin.Z)
	}
}

func TestStillBlocksHoldAndAreTimedFromTheFirstTouch(t *testing.T) {
	for name, entities := range map[string][]testkit.Entity{
		"touched":   {brush(`classname func_door angles "90 0 0"`, -32, -32, 0, 32, 32, 40)},
		"triggered": {brush(`classname func_door angles "90 0 0" targetname x`, -32, -32, 0, 32, 32, 40), around("classname trigger_multiple target x")},
		"button":    {brush(`classname func_button angles "90 0 0" spawnflags 256`, -32, -32, 0, 32, 32, 40)},
	} {
		for _, blocks := range KindsOfBlocks() {
			r := newRig(t, Live{Blocks: blocks, Watch: 1}, entities...)
			r.Origin.Z += 40
			r.wait(21)
			if still := blocks == StillBlocks; (r.watched().Origin.Z == 0) != still || r.Events.OnBlock != still || still && r.Events.BlockMsec != 200 {
				t.Errorf("%s, %s: the block is at %v after %+v", name, blocks, r.watched().Origin, r.Events)
			}
		}
	}
}

func TestLoopsOfFiringEnd(t *testing.T) {
	for name, entities := range map[string][]testkit.Entity{
		"a door that fires itself": {aside("classname func_door targetname x target x spawnflags 32 lip 64")},
		"managers that multiply":   {point("classname multi_manager targetname x spawnflags 1 x 0 x#1 0 x#2 0.01")},
		"a path of no length": {
			aside("classname func_train targetname x target a"), point("classname path_corner targetname a target a"),
		},
	} {
		r := newRig(t, Live{}, append(entities, ahead("target x"), aside("classname func_wall_toggle targetname x"))...)
		r.play(1, physics.Input{Use: true})
		if !r.Events.Runaway {
			t.Errorf("%s: nothing was stopped", name)
		}
		if r.wait(100); len(r.bodies.list()) > maxExtras+len(r.stage.actors) {
			t.Errorf("%s: %d bodies are awake", name, len(r.bodies.list()))
		}
	}
}

func TestMoreBusyEntitiesThanAStateHolds(t *testing.T) {
	const doors = 3 * awakeInState
	entities := []testkit.Entity{}
	for i := range doors {
		entities = append(entities, aside(fmt.Sprintf(`classname func_door targetname x angles "0 -1 0" wait -1 speed %d`, 100+doors-i)))
	}
	r := newRig(t, Live{Watch: doors}, append(entities, ahead("target x"))...)
	r.press()
	early := r.State
	if r.wait(200); r.watched().Origin.Z != 100 || len(r.bodies.list()) != 0 {
		t.Errorf("the last door is at %v, and %d are awake", r.watched().Origin, len(r.bodies.list()))
	}
	if z := r.Watched(&early).Origin.Z; z <= 0 || z > 3 {
		t.Errorf("in an earlier copy of the state it is now at %v", z)
	}
}
