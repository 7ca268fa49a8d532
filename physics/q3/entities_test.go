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
func dropOn(m *q3.Map) (q3.Hit, float32) {
	hit := m.Sweep(physics.Vec3{Z: 512 + q3.RestHeight}, physics.Vec3{Z: -512 + q3.RestHeight})
	return hit, hit.End.Z - q3.RestHeight
}

func TestSolidEntitiesBlockWhereTheyRest(t *testing.T) {
	for keys, want := range map[string]struct {
		top      float32
		entities q3.Entities
	}{
		`"ClassName" "func_static"`:                           {164, q3.Entities{Still: 1}},
		`"classname" "func_static" "origin" "0 0 10"`:         {174, q3.Entities{Still: 1}},
		`"classname" "func_static" "origin" "100 0 0"`:        {0, q3.Entities{Still: 1}},
		`"classname" "func_static" "notfree" "1"`:             {},
		`"classname" "func_door" "angle" "-1"`:                {164, q3.Entities{Resting: 1}},
		`"classname" "func_door" "angle" "-1" "spawnflags" 1`: {164 + 66 - 8, q3.Entities{Resting: 1}},
		`"classname" "func_button"`:                           {164, q3.Entities{Resting: 1}},
		`"classname" "func_plat"`:                             {164 - 66 + 8, q3.Entities{Resting: 1}},
		`"classname" "func_plat" "lip" "0"`:                   {164 - 66, q3.Entities{Resting: 1}},
		`"classname" "func_plat" "height" "100"`:              {64, q3.Entities{Resting: 1}},
		`"classname" "func_bobbing"`:                          {0, q3.Entities{Moving: 1}},
		`"classname" "trigger_multiple"`:                      {},
	} {
		m := testkit.Must(q3.ParseMap(withCrate(keys).Bytes()))(t)
		whole := m.WithEntities()
		_, bare := dropOn(m)
		_, top := dropOn(whole)
		inside := physics.Vec3{Z: max(want.top, 64)}
		if top != want.top || bare != 0 || m.Entities != want.entities || whole.Sweep(inside, inside).Trapped != (want.top > 0) {
			t.Errorf("%s: lands at %v, and at %v in the world alone, with %+v", keys, top, bare, m.Entities)
		}
	}
}

func TestDamagedEntitiesLeaveTheWorld(t *testing.T) {
	const models = 7
	lostModel := withCrate(`"classname" "func_static"`).Lumps()
	lostModel[models] = lostModel[models][:10]
	for want, data := range map[string][]byte{"has no value": withCrate(`"classname"`).Bytes(), "refers to model 1": lostModel.Bytes()} {
		m := testkit.Must(q3.ParseMap(data))(t)
		if _, top := dropOn(m.WithEntities()); top != 0 || !strings.Contains(m.Entities.Unreadable, want) {
			t.Errorf("lands at %v with %+v, want %q", top, m.Entities, want)
		}
	}
}

func TestAHitKnowsTheNoOverbounceFlag(t *testing.T) {
	source := testkit.NewQ3Map(ground)
	plain, _ := dropOn(testkit.Must(q3.ParseMap(source.Bytes()))(t))
	source.Flagged = []physics.Box{crate}
	if flagged, _ := dropOn(testkit.Must(q3.ParseMap(source.Bytes()))(t)); plain.NoOverbounce() || !flagged.NoOverbounce() {
		t.Errorf("got %+v and %+v", plain, flagged)
	}
}
