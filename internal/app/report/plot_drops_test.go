package report

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/app/chart"
	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/search/bounce"
)

func TestALedgeIsDrawnInItsOwnShape(t *testing.T) {
	// A ledge in the shape of an L, the floor below it, and a roof.
	level := testkit.NewQ3Map(testkit.Box(0, 0, 244, 64, 256, 260), testkit.Box(64, 0, 244, 256, 64, 260),
		testkit.Box(0, 0, -16, 256, 256, 0), testkit.Box(0, 0, 500, 256, 256, 516))
	var a OverbounceFloors
	a.Pairs = []bounce.Pair{{Upper: testkit.Box(0, 0, 260, 256, 256, 260), Lower: testkit.Box(0, 0, 0, 256, 256, 0)}}
	if c := a.charts()[0]; c.Shapes != nil || c.Boxes != nil || c.Backdrop != nil {
		t.Errorf("floors are drawn without the map: %+v", c)
	}
	a.Tape.Plan = &plan.Plan{Map: &plan.Map{Q3: testkit.Must(q3.ParseMap(level.Bytes()))(t)}}
	shapes := a.charts()[0].Shapes
	var farCorners []chart.Point
	for _, shape := range shapes {
		farCorners = append(farCorners, shape.Corners[2])
	}
	if want := []chart.Point{{X: 256, Y: 256}, {X: 64, Y: 256}, {X: 256, Y: 64}}; !slices.Equal(farCorners, want) || shapes[0].Colour == shapes[1].Colour {
		t.Errorf("the floors are %v", shapes)
	}
}
