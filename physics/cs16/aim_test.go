package cs16_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/physics/cs16"
)

func TestNoMoveValuesPushNearerToAnAngle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		angle := (2*random.Float64() - 1) * math.Pi
		if round%3 == 0 {
			angle = float64(round%8)*math.Pi/4 + float64(round%5)*1e-4
		}
		miss := func(forward, side int16) float64 {
			return math.Abs(math.Remainder(cs16.MoveAngle(forward, side)-angle, 2*math.Pi))
		}
		sin, cos := math.Sincos(angle)
		forward, side := cs16.MoveToward(angle)
		for size := 1.0; size <= cs16.MaxMove; size++ {
			scale := size / max(math.Abs(sin), math.Abs(cos))
			if f, s := int16(math.Round(cos*scale)), int16(math.Round(-sin*scale)); miss(f, s) < miss(forward, side)-1e-12 {
				t.Fatalf("%v: %d %d is nearer than %d %d", angle, f, s, forward, side)
			}
		}
		if largest := max(forward, -forward, side, -side); largest <= cs16.MaxMove/2 || largest > cs16.MaxMove {
			t.Fatalf("%v: %d %d", angle, forward, side)
		}
	}
}
