package bsp_test

import (
	"math"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/bsp"
)

func TestOnlyTheLumpsAskedForMustBeWhole(t *testing.T) {
	data := testkit.GoldSrcMap(testkit.Box(0, 0, 0, 8, 9, 10))
	models := testkit.Must(bsp.Open(data, bsp.Models))(t)[bsp.Models]
	if models.Count() != 1 || models.Record(0).Vec(12) != (physics.Vec3{X: 8, Y: 9, Z: 10}) || !models.Has(0, 1) || models.Has(1, 1) || models.Has(-1, 1) {
		t.Errorf("the models are %v", models.Data)
	}
	cut := data[:len(data)-1]
	if _, err := bsp.Open(cut, bsp.Planes); err != nil {
		t.Error(err)
	}
	if _, err := bsp.Open(cut, bsp.Models); err == nil || !strings.Contains(err.Error(), "cut off: its models") {
		t.Errorf("got %v", err)
	}
}

func TestNaNIsWithinNoLimit(t *testing.T) {
	if bsp.Within(physics.Vec3{Y: float32(math.NaN())}, 1) || bsp.Within(physics.Vec3{Z: -2}, 1) || !bsp.Within(physics.Vec3{X: -1}, 1) {
		t.Error("Within is wrong")
	}
}
