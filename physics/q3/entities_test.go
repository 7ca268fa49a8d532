package q3_test

import (
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
)

var crate = physics.Box{Min: physics.Vec3{X: -32, Y: -32, Z: 100}, Max: physics.Vec3{X: 32, Y: 32, Z: 164}}

func withCrate(keys string) testkit.Q3Map {
	source := testkit.NewQ3Map(ground)
	source.Entities = []testkit.Q3Entity{{Keys: keys, Box: crate}}
	return source
}

// dropOn returns the hit of a fall at x = y = 0, and the height of what it met.
func dropOn(m *q3.Level) (q3.Hit, float32) {
	hit := m.Sweep(physics.Vec3{Z: 512 + q3.RestHeight}, physics.Vec3{Z: -512 + q3.RestHeight})
	return hit, hit.End.Z - q3.RestHeight
}

func TestEntitiesBlockAsTheScopeSays(t *testing.T) {
	for keys, want := range map[string]struct{ atRest, live float32 }{
		`"ClassName" "func_static"`:                           {164, 164},
		`"classname" "func_static" "origin" "0 0 10"`:         {174, 174},
		`"classname" "func_static" "origin" "100 0 0"`:        {},
		`"classname" "func_static" "notfree" "1"`:             {},
		`"classname" "func_door" "angle" "-1"`:                {atRest: 164},
		`"classname" "func_door" "angle" "-1" "spawnflags" 1`: {atRest: 164 + 66 - 8},
		`"classname" "func_button"`:                           {atRest: 164},
		`"classname" "func_plat"`:                             {atRest: 164 - 66 + 8},
		`"classname" "func_plat" "lip" "0"`:                   {atRest: 164 - 66},
		`"classname" "func_plat" "height" "100"`:              {atRest: 64},
		`"classname" "func_bobbing"`:                          {},
		`"classname" "trigger_multiple"`:                      {},
	} {
		for scope, want := range map[q3.EntityScope]float32{q3.NoEntities: 0, q3.SolidEntities: want.atRest, q3.LiveEntities: want.live} {
			if _, top := dropOn(levelOf(t, withCrate(keys), q3.Scope{Entities: scope})); top != want {
				t.Errorf("%s, scope %d: lands at %v, want %v", keys, scope, top, want)
			}
		}
	}
}

func TestAMoverIsShunnedWhereverItCanBe(t *testing.T) {
	for keys, want := range map[string][2]float32{
		`"classname" "func_door" "angle" "-1"`:   {100, 164 + 66 - 8},
		`"classname" "func_plat" "height" "100"`: {0, 164},
		`"classname" "func_bobbing"`:             {100 - 32, 164 + 32},
	} {
		level := levelOf(t, withCrate(keys), live)
		if len(level.Shunned) != 1 || level.Shunned[0].Bounds.Min.Z > want[0] || level.Shunned[0].Bounds.Max.Z < want[1] {
			t.Fatalf("%s: shuns %+v, want the heights %v", keys, level.Shunned, want)
		}
		sim, state := level.NewSim(q3.Defaults()), q3.Start(q3.Player{Origin: physics.Vec3{Z: want[1]}})
		if sim.Frame(&state, physics.Input{Msec: 8}); sim.Events.Unsure != level.Shunned[0] {
			t.Errorf("%s: a frame in its way is not in doubt", keys)
		}
	}
}

func TestDamagedEntitiesLeaveTheWorld(t *testing.T) {
	const models = 7
	lostModel := withCrate(`"classname" "func_static"`).Lumps()
	lostModel[models] = lostModel[models][:10]
	for want, data := range map[string][]byte{"has no value": withCrate(`"classname"`).Bytes(), "refers to model 1": lostModel.Bytes()} {
		m := testkit.Must(q3.ParseMap(data))(t)
		if _, top := dropOn(m.Level(q3.Defaults(), live)); top != 0 || !strings.Contains(m.Entities.Unreadable, want) {
			t.Errorf("lands at %v with %+v, want %q", top, m.Entities, want)
		}
	}
}

func TestAHitKnowsTheNoOverbounceFlag(t *testing.T) {
	source := testkit.NewQ3Map(ground)
	plain, _ := dropOn(levelOf(t, source, live))
	source.Flagged = []physics.Box{crate}
	if flagged, _ := dropOn(levelOf(t, source, live)); plain.NoOverbounce() || !flagged.NoOverbounce() {
		t.Errorf("got %+v and %+v", plain, flagged)
	}
}
