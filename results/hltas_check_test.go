package results_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/results"
)

func TestAScriptIsRefusedOnlyWhereItWouldNotPlay(t *testing.T) {
	brush := func(keys string, x0, y0, z0, x1, y1, z1 float32) testkit.Entity {
		return testkit.Entity{Keys: "classname " + keys, Brush: testkit.Box(x0, y0, z0, x1, y1, z1)}
	}
	train := func(y string) []testkit.Entity {
		return []testkit.Entity{
			brush("func_train target a", 0, 0, 0, 16, 64, 100),
			{Keys: `classname path_corner targetname a target b origin "100 ` + y + ` 50"`},
			{Keys: `classname path_corner targetname b target a origin "100 900 50"`},
		}
	}
	for name, c := range map[string]struct {
		entities []testkit.Entity
		height   float32
		want     string
	}{
		"blocks":        {[]testkit.Entity{brush(`func_door angles "90 0 0"`, -32, -32, 0, 32, 32, 40)}, 40, "blocks that hold still"},
		"blocks aside":  {[]testkit.Entity{brush(`func_door angles "90 0 0"`, -32, 100, 0, 32, 164, 40)}, 0, ""},
		"glass":         {[]testkit.Entity{brush("func_breakable", 100, -32, 0, 104, 32, 100)}, 0, "func_breakable *1 is in the way"},
		"glass aside":   {[]testkit.Entity{brush("func_breakable", 100, 100, 0, 104, 132, 100)}, 0, ""},
		"a healer":      {[]testkit.Entity{brush("trigger_hurt dmg -500", 0, 100, 0, 8, 108, 8)}, 700, "the player dies"},
		"a weapon":      {[]testkit.Entity{{Keys: `classname armoury_entity item 10 origin "100 0 300"`}}, 0, "the awp at 100 0 8"},
		"a pistol":      {[]testkit.Entity{{Keys: `classname weapon_deagle origin "100 0 0"`}}, 0, ""},
		"a train":       {train("0"), 0, "the phase of func_train *1"},
		"a train aside": {train("200"), 0, ""},
	} {
		m := testkit.Must(world.ParseMap(testkit.GoldSrcMap(testkit.Box(-999, -999, -16, 999, 999, 0), c.entities...)))(t)
		p := &plan.Plan{
			Settings: plan.Defaults(plan.CS16), Map: &plan.Map{CS16: m}, Live: &server.Live{Server: server.Kreedz},
			Start: plan.Start{Origin: physics.Vec3{Z: c.height + 36.03125}}, Inputs: slices.Repeat([]physics.Input{{Msec: 10, Forward: 250}}, 150),
		}
		if err := results.CheckScript(p); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
