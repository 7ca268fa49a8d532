package q3_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
)

var ground = physics.Box{Min: physics.Vec3{X: -4096, Y: -4096, Z: -64}, Max: physics.Vec3{X: 4096, Y: 4096}}

var live = q3.Scope{Entities: q3.LiveEntities}

func levelOf(t *testing.T, source testkit.Q3Map, scope q3.Scope) *q3.Level {
	t.Helper()
	return testkit.Must(q3.ParseMap(source.Bytes()))(t).Level(q3.Defaults(), scope)
}

func TestMapCollidesLikeItsBoxes(t *testing.T) {
	wall := physics.Box{Min: physics.Vec3{X: 100, Y: -64}, Max: physics.Vec3{X: 132, Y: 64, Z: 200}}
	from, to := physics.Vec3{Z: 30}, physics.Vec3{X: 200, Z: 30}
	got, want := levelOf(t, testkit.NewQ3Map(ground, wall), live).Sweep(from, to), q3.BoxLevel(q3.Defaults(), []physics.Box{ground, wall}).Sweep(from, to)
	if got != want || got.End.X != 100-q3.HalfWidth-0.125 {
		t.Errorf("hit %+v, want %+v", got, want)
	}
}

func TestShadersDecideWhatBlocks(t *testing.T) {
	source := testkit.NewQ3Map(ground)
	source.Patches, source.Contents = []physics.Box{crate}, 0x20
	water := levelOf(t, source, live)
	if hit, _ := dropOn(water); hit.Fraction < 1 || water.Playable(physics.Vec3{Z: -10}) {
		t.Error("water must be liquid and not solid, as a brush and as a patch")
	}
	source.Contents = 0x10000
	_, whole := dropOn(levelOf(t, source, live))
	if _, brushes := dropOn(levelOf(t, source, q3.Scope{BrushesOnly: true})); whole != crate.Max.Z || brushes != 0 {
		t.Errorf("player clip blocks at %v, and without patches at %v", whole, brushes)
	}
}

func TestSlickGroundHasNoFriction(t *testing.T) {
	source := testkit.NewQ3Map(ground)
	source.Surface = 0x2
	sim := levelOf(t, source, live).NewSim(q3.Defaults())
	p := q3.Player{Origin: physics.Vec3{Z: q3.RestHeight}, Velocity: physics.Vec3{X: 200}}
	sim.Step(&p, physics.Input{Msec: 8, Forward: 127})
	// It gains 2.56 as in the air, and 0.1 from the frame's gravity, turned level.
	if want := (physics.Vec3{X: 203}); p.Velocity != want || !p.OnGround {
		t.Errorf("velocity %v, want %v on the ground", p.Velocity, want)
	}
}

func TestBadMapsAreRefusedByName(t *testing.T) {
	good := testkit.NewQ3Map(ground).Bytes()
	edited := func(lump, field int, value int32) []byte {
		lumps := testkit.NewQ3Map(ground).Lumps()
		lumps[lump][field] = value
		return lumps.Bytes()
	}
	for want, data := range map[string][]byte{
		"does not begin with IBSP": []byte("hello"),
		"GoldSrc":                  {30, 0, 0, 0},
		"cut short":                good[:100],
		"version 47":               append([]byte("IBSP\x2f"), good[5:]...),
		"not within the file":      good[:len(good)-4],
		"reaches node 0 twice":     edited(3, 1, 0),
		"refers to leaf 8":         edited(3, 2, -9),
		"refers to brush 5":        edited(6, 0, 5),
		"refers to shader 3":       edited(8, 2, 3),
		"six sides":                edited(8, 1, 5),
		"plane 0":                  edited(2, 3, -1),
	} {
		if _, err := q3.ParseMap(data); !errors.Is(err, fault.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input that says %q", err, want)
		}
	}
}

func FuzzParseMap(f *testing.F) {
	source := testkit.NewQ3Map(ground, physics.Box{Min: physics.Vec3{X: 20}, Max: physics.Vec3{X: 40, Y: 40, Z: 8}})
	source.Patches, source.Entities = []physics.Box{crate}, withCrate(`"classname" "func_plat"`).Entities
	f.Add(source.Bytes())
	f.Add(testkit.Must(os.ReadFile(lab))(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := q3.ParseMap(data)
		if err != nil {
			if !errors.Is(err, fault.ErrBadInput) {
				t.Fatalf("%v is not marked as bad input", err)
			}
			return
		}
		settings := q3.Defaults().Under(m.OwnRules())
		level, p := m.Level(settings, live), q3.Start(q3.Player{Origin: physics.Vec3{Z: 30}})
		sim := level.NewSim(settings)
		for range 8 {
			sim.Frame(&p, physics.Input{Msec: 50, Forward: 127})
		}
		level.Playable(p.Origin)
		level.LevelFaces()
		if !(p.Origin.Length() < 1e9) {
			t.Fatalf("the player ended at %v", p.Origin)
		}
	})
}
