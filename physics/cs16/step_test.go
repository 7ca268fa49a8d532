package cs16_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

func TestRandomPlayAmongBoxesNeverSticksOrAllocates(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	boxes := []physics.Box{plan.Floor(0)}
	for range 15 {
		low := physics.Vec3{X: 40 + 200*r.Float32(), Y: 300*r.Float32() - 150, Z: 60 * r.Float32() * float32(r.IntN(2))}
		boxes = append(boxes, physics.Box{Min: low, Max: low.Add(physics.Vec3{X: 60, Y: 60, Z: 5 + 40*r.Float32()})})
	}
	sim, collisions := cs16.NewSim(cs16.Defaults(), world.New(boxes)), 0
	allocations := testing.AllocsPerRun(50, func() {
		p, in := cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}}, physics.Input{Forward: 250}
		for range 300 {
			in.Msec, in.Yaw = uint16(1+r.IntN(60)), in.Yaw+physics.Angle(r.IntN(2001)-1000)
			in.Jump, in.Duck = r.IntN(9) == 0, in.Duck != (r.IntN(20) == 0)
			if sim.Step(&p, in); sim.Events.Stuck {
				t.Fatalf("stuck at %v", p.Origin)
			}
			if sim.Events.Collided {
				collisions++
			}
		}
	})
	if allocations != 0 || collisions < 1000 {
		t.Errorf("%v allocations a run, %d collisions in all", allocations, collisions)
	}
}
