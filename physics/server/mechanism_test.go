package server

import (
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

func TestMechanismsSayWhatOpensAWay(t *testing.T) {
	r := newRig(t, Live{},
		brush(`classname func_door targetname gate angles "0 -1 0"`, 200, -50, 0, 208, 50, 100),
		point("classname multi_manager targetname relay gate 0.5"), ahead("target relay"),
		brush(`classname func_door targetname sealed angles "0 -1 0"`, 300, -50, 0, 308, 50, 100),
		brush("classname func_breakable health 10", 400, -50, 0, 404, 50, 100),
		aside("classname func_breakable material 7"),
		aside(`classname trigger_push angles "0 -1 0" speed 1500`), aside(`classname trigger_push angles "0 -2 0"`),
		aside("classname trigger_hurt dmg -100"),
	)
	all := r.stage.Mechanisms()
	if len(all) != 4 {
		t.Fatalf("got %+v", all)
	}
	door, glass, pad, healer := all[0], all[1], all[2], all[3]
	if len(door.Switches) != 1 || !door.Switches[0].ByUse || !door.Upright || door.Carries || !glass.Shootable || pad.Push.Z != 1500 || !healer.Heals {
		t.Errorf("got %+v", all)
	}
	inDoor := physics.Vec3{X: 204, Z: cs16.RestHeight}
	if !r.stage.World().Inside(world.Standing, inDoor) || r.stage.Opened(all[:1]).Inside(world.Standing, inDoor) {
		t.Error("the door is not in the way until it is opened, and only then")
	}
}
