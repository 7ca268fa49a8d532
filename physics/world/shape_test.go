package world_test

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

func TestASlopeRisesTowardItsSideAndHoldsTheHullByItsCorner(t *testing.T) {
	for i, side := range world.Sides() {
		w := world.Indexed(world.Build([]world.Shape{{Box: testkit.Box(-100, -100, 0, 100, 100, 100), Rises: side}}), nil)
		at := [...]physics.Vec3{{X: 40}, {X: -40}, {Y: 40}, {Y: -40}}[i]
		var hit world.Hit
		w.Sweep(world.Standing, at.Add(physics.Vec3{Z: 300}), at, &hit)
		// The hull's front is 156 along a slope of one half.
		if math.Abs(float64(hit.End.Z)-(78+36)) > 0.05 || hit.Normal.Dot(at) >= 0 || w.OnRamp(world.Standing, hit.End) {
			t.Errorf("%s stops the hull at %v, with the normal %v", side, hit.End, hit.Normal)
		}
	}
}

func TestALadderIsTouchedAndNotSolid(t *testing.T) {
	w := world.Indexed(world.Build([]world.Shape{{Box: testkit.Box(0, -16, 0, 4, 16, 200)}}), nil)
	at := physics.Vec3{X: -15, Z: 100}
	ladder := w.Ladder(world.Standing, at)
	if ladder == nil || w.Inside(world.Standing, at) {
		t.Fatal("the hull is in a solid, or on no ladder")
	}
	if normal, ok := ladder.Face(at); !ok || normal != (physics.Vec3{X: -1}) {
		t.Errorf("its face is %v", normal)
	}
}
