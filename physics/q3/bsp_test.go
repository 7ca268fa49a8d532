package q3_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/q3"
)

var ground = physics.Box{Min: physics.Vec3{X: -4096, Y: -4096, Z: -64}, Max: physics.Vec3{X: 4096, Y: 4096}}

func TestMapCollidesLikeItsBoxes(t *testing.T) {
	wall := physics.Box{Min: physics.Vec3{X: 100, Y: -64}, Max: physics.Vec3{X: 132, Y: 64, Z: 200}}
	m := testkit.Must(q3.ParseMap(testkit.NewQ3Map(ground, wall).Bytes()))(t)
	from, to := physics.Vec3{Z: 30}, physics.Vec3{X: 200, Z: 30}
	got, want := m.Sweep(from, to), q3.NewWorld([]physics.Box{ground, wall}).Sweep(from, to)
	if got != want || got.End.X != 100-q3.HalfWidth-0.125 || m.SolidPatches != 0 {
		t.Errorf("hit %+v, want %+v, and %d patches", got, want, m.SolidPatches)
	}
}

func TestShadersDecideWhatBlocks(t *testing.T) {
	source := testkit.NewQ3Map(ground)
	source.Patches, source.Contents = 2, 0x20
	water := testkit.Must(q3.ParseMap(source.Bytes()))(t)
	if under := (physics.Vec3{Z: -10}); water.Sweep(under, under).Trapped || water.Playable(under) || water.SolidPatches != 0 {
		t.Error("water must be liquid and not solid, as a brush and as a patch")
	}
	source.Contents = 0x10000
	if clip := testkit.Must(q3.ParseMap(source.Bytes()))(t); !clip.Sweep(physics.Vec3{}, physics.Vec3{}).Trapped || clip.SolidPatches != 2 {
		t.Error("player clip must block, as a brush and as a patch")
	}
}

func TestSlickGroundHasNoFriction(t *testing.T) {
	source := testkit.NewQ3Map(ground)
	source.Surface = 0x2
	sim := q3.NewSim(q3.Defaults(), &testkit.Must(q3.ParseMap(source.Bytes()))(t).World)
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
		"unzip":                    []byte("PK\x03\x04"),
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
	source.Patches, source.Entities = 1, withCrate(`"classname" "func_plat"`).Entities
	f.Add(source.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := q3.ParseMap(data)
		if err != nil {
			if !errors.Is(err, fault.ErrBadInput) {
				t.Fatalf("%v is not marked as bad input", err)
			}
			return
		}
		m = m.WithEntities()
		sim, p := q3.NewSim(q3.Defaults(), &m.World), q3.Player{Origin: physics.Vec3{Z: 30}}
		for range 8 {
			sim.Step(&p, physics.Input{Msec: 50, Forward: 127})
		}
		m.Playable(p.Origin)
		m.LevelFaces()
		if !(p.Origin.Length() < 1000) {
			t.Fatalf("the player ended at %v", p.Origin)
		}
	})
}
