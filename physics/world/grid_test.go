package world_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

func randomVec(r *rand.Rand, size float32) physics.Vec3 {
	return physics.Vec3{X: r.Float32()*2 - 1, Y: r.Float32()*2 - 1, Z: r.Float32()*2 - 1}.Scale(size)
}

// compareSweeps wanders through two worlds from each start, along surfaces and
// into them.
func compareSweeps(t *testing.T, got, want *world.World, starts []physics.Vec3) {
	t.Helper()
	r, hits := rand.New(rand.NewPCG(1, 2)), 0
	for i, a := range starts {
		for range 300 {
			hull, b := world.Hull(i)%(world.Point+1), a.Add(randomVec(r, []float32{2, 8, 30, 120}[r.IntN(4)]))
			g, w := world.Hit{End: b}, world.Hit{End: b}
			if got.Sweep(hull, a, b, &g) != want.Sweep(hull, a, b, &w) || g != w || got.Inside(hull, b) != want.Inside(hull, b) ||
				got.Contents(b) != want.Contents(b) || got.Trigger(hull, a) != want.Trigger(hull, a) ||
				want.IsIndexed() && got.NearEdge(hull, a, b, 0.01) != want.NearEdge(hull, a, b, 0.01) {
				t.Fatalf("hull %d from %v to %v: got %+v, want %+v", hull, a, b, g, w)
			}
			if w.Fraction > 0 {
				hits++
			}
			if a = w.End; w.StartSolid {
				a = b
			}
		}
	}
	if hits < len(starts) {
		t.Fatalf("only %d sweeps met anything", hits)
	}
}

func TestIndexedBoxesGiveTheSameBits(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var boxes []physics.Box
	var starts []physics.Vec3
	for range world.FewBoxes {
		corner := randomVec(r, 300)
		boxes = append(boxes, physics.Box{Min: corner, Max: corner}.Include(corner.Add(randomVec(r, 200))))
		starts = append(starts, randomVec(r, 300), randomVec(r, 300))
	}
	compareSweeps(t, world.Indexed(nil, boxes).Local(), world.New(boxes), starts)
}

func TestPrunedMapsGiveTheSameBits(t *testing.T) {
	for _, name := range []string{"bkz_goldbhop", "kz_cliffez", "surf_ski_2"} {
		m := sharedMap(t, name)
		starts := m.Spawns
		for _, f := range m.Features {
			starts = append(starts, f.Bounds.Max.Add(physics.Vec3{Z: 40}))
		}
		compareSweeps(t, world.Indexed(m, nil).Local(), world.Uncached(m), starts)
	}
}
