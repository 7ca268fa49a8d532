package server

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// rig is a player at x = y = 0 on a wide floor, among some entities.
type rig struct {
	*Server
	State
}

func newRig(t *testing.T, live Live, entities ...testkit.Entity) *rig {
	t.Helper()
	m := testkit.Must(world.ParseMap(testkit.GoldSrcMap(testkit.Box(-4000, -4000, -64, 4000, 4000, 0), entities...)))(t)
	level := testkit.Must(NewLevel(Setup{Map: m, Live: &live}))(t)
	return &rig{level.NewServer(cs16.Defaults()), level.Start(cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}})}
}

// play repeats an input, at 10 ms a frame.
func (r *rig) play(frames int, in physics.Input) {
	in.Msec = 10
	for range frames {
		r.Frame(&r.State, in)
	}
}

func (r *rig) wait(frames int)  { r.play(frames, physics.Input{}) }
func (r *rig) watched() Watched { return r.Watched(&r.State) }

// press taps the use key, looking along +X.
func (r *rig) press() {
	r.play(1, physics.Input{Use: true})
	r.wait(1)
}

func brush(keys string, x0, y0, z0, x1, y1, z1 float32) testkit.Entity {
	return testkit.Entity{Keys: keys, Brush: testkit.Box(x0, y0, z0, x1, y1, z1)}
}

func point(keys string) testkit.Entity { return testkit.Entity{Keys: keys} }

// ahead is a button that press reaches, around a trigger that the player starts
// in, and aside something out of the way.
func ahead(keys string) testkit.Entity {
	return brush("classname func_button spawnflags 1 wait 0.1 "+keys, 40, -8, 40, 56, 8, 60)
}
func around(keys string) testkit.Entity { return brush(keys, -20, -20, 0, 20, 20, 100) }
func aside(keys string) testkit.Entity  { return brush(keys, 500, 500, 0, 564, 564, 100) }
