package q3_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/q3"
)

func TestStepDoesNotAllocate(t *testing.T) {
	wall := physics.Box{Min: physics.Vec3{X: 40, Y: -500}, Max: physics.Vec3{X: 80, Y: 500, Z: 200}}
	sim := q3.NewSim(q3.Defaults(), q3.NewWorld([]physics.Box{ground, wall}))
	allocations := testing.AllocsPerRun(5, func() {
		p := q3.Player{Origin: physics.Vec3{Z: q3.RestHeight}}
		for frame := range 200 {
			sim.Step(&p, physics.Input{Msec: 8, Yaw: 3000, Forward: 127, Up: int16(frame % 2 * 127)})
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// The table comes from the library's sine, which must round alike everywhere.
func TestDirectionsAreTheSameOnEveryPlatform(t *testing.T) {
	sum := crc32.NewIEEE()
	if err := binary.Write(sum, binary.LittleEndian, q3.Plain.Directions()[:]); err != nil {
		t.Fatal(err)
	}
	if got, want := sum.Sum32(), uint32(0x9f0cd3dc); got != want {
		t.Errorf("checksum %#x, want %#x", got, want)
	}
}

// A world of one box takes shortcuts, which a box far overhead switches off.
func TestFlatFloorShortcutsChangeNothing(t *testing.T) {
	floor := physics.Box{Min: physics.Vec3{X: -60, Y: -60, Z: -64}, Max: physics.Vec3{X: 60, Y: 60, Z: 1.3}}
	overhead := physics.Box{Min: physics.Vec3{Z: 9000}, Max: physics.Vec3{X: 1, Y: 1, Z: 9001}}
	quick, plain := q3.NewSim(q3.Defaults(), q3.NewWorld([]physics.Box{floor})), q3.NewSim(q3.Defaults(), q3.NewWorld([]physics.Box{floor, overhead}))
	random := rand.New(rand.NewPCG(3, 46))
	for range 500 {
		a := q3.Player{Origin: physics.Vec3{Z: 24 + 4*random.Float32()}}
		b, in := a, physics.Input{}
		for frame := range 200 {
			if frame%20 == 0 {
				in = physics.Input{Msec: uint16(1 + random.IntN(20)), Yaw: physics.Angle(random.Uint32()), Forward: 127, Up: int16(random.IntN(60) - 40)}
			}
			quick.Step(&a, in)
			if plain.Step(&b, in); a != b {
				t.Fatalf("frame %d: %+v, want %+v", frame, a, b)
			}
		}
	}
}
