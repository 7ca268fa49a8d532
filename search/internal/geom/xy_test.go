package geom

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
)

func TestAngleIsWithinACount(t *testing.T) {
	for want := range physics.FullTurn {
		got := Heading(float32(want) * 2 * math.Pi / physics.FullTurn).Scale(300).Angle()
		if off := int16(got - physics.Angle(want)); off < -1 || off > 1 {
			t.Fatalf("got %d, want %d", got, want)
		}
	}
}
