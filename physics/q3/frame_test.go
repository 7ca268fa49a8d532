package q3_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
)

const lab = "../../results/testdata/maps/df_lab.bsp"

func readLevel(t *testing.T, path string, settings q3.Settings) *q3.Level {
	t.Helper()
	return testkit.Must(q3.ParseMap(testkit.Must(os.ReadFile(path))(t)))(t).Level(settings, live)
}

// wander plays seeded input from above each of a level's floors in turn.
func wander(level *q3.Level, each func(start q3.State, inputs []physics.Input)) {
	random, faces := rand.New(rand.NewPCG(28, 1)), level.LevelFaces()
	for range 200 {
		face, inputs := faces[random.IntN(len(faces))], make([]physics.Input, 160)
		for i := range inputs {
			if inputs[i] = inputs[max(i-1, 0)]; i%40 == 0 {
				inputs[i] = physics.Input{Msec: 8, Yaw: physics.Angle(random.Uint32()), Forward: 127, Up: int16(127 * (random.IntN(3) - 1))}
			}
		}
		each(q3.Start(q3.Player{Origin: face[0].Add(physics.Vec3{Z: 40}), Velocity: physics.Vec3{X: 900 * (random.Float32() - 0.5)}}), inputs)
	}
}

func checkCells(t *testing.T, path string) {
	t.Helper()
	for _, rules := range []q3.Rules{q3.Plain, q3.DefragCPM} {
		settings := q3.Defaults().Under(rules)
		cached, whole := readLevel(t, path, settings), readLevel(t, path, settings)
		whole.DropCells()
		quick, plain := cached.NewSim(settings), whole.NewSim(settings)
		wander(cached, func(a q3.State, inputs []physics.Input) {
			b := a
			for frame, in := range inputs {
				quick.Frame(&a, in)
				if plain.Frame(&b, in); a != b {
					t.Fatalf("%s, frame %d: %+v, want %+v", rules, frame, a.Player, b.Player)
				}
			}
		})
	}
}

func TestCellsChangeNothing(t *testing.T) { checkCells(t, lab) }

func TestCellsChangeNothingOnRealMaps(t *testing.T) {
	for _, name := range []string{"am_thornish", "de4th_run1", "oa_spirit3"} {
		checkCells(t, testkit.Shared(t, "defrag/maps/"+name+".bsp"))
	}
}
