package geom_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
)

func TestACorridorHoldsWhatIsNearItsPathAndNothingPastItsReach(t *testing.T) {
	for _, at := range []physics.Vec3{{}, {X: -1, Y: 63, Z: -640}, {X: 1000.5, Y: -31, Z: 64}} {
		c := geom.NewCorridor([]physics.Vec3{at})
		for _, side := range []physics.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Z: -1}} {
			if !c.Contains(at.AddScaled(128, side)) || c.Contains(at.AddScaled(geom.CorridorReach, side)) {
				t.Errorf("around %v it has the wrong reach toward %v", at, side)
			}
		}
	}
	if !(*geom.Corridor)(nil).Contains(physics.Vec3{X: 1e5}) {
		t.Error("no corridor should be everywhere")
	}
}
