package platform

import (
	"math"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

func TestPlatformsAreAsFarApartAsTheWidthSays(t *testing.T) {
	rules := flat.Conditions{Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(objectives.TAS)}
	course := &flat.Course{Conditions: rules, Speed: 250, Gap: &flat.Gap{Height: 10}, Stages: []flat.Stage{{Kinds: []flat.Kind{flat.Measured}}}}
	script := course.Script([]flat.Hop{{Kind: flat.Measured, FOG: 5}}, flat.DistanceGoal)
	p := &plan.Plan{Inputs: slices.Repeat([]physics.Input{{Msec: 10, Forward: 250}}, len(script.Frames))}
	c := Gap{Across: flat.Direction{X: 1}, Height: 10, Pit: 40}.Cross(script, p)
	boxes := c.Boxes(c.Near, c.Near+100)
	near, far, pit := boxes[0], boxes[1], boxes[2]
	if width := float64(far.Min.X - near.Max.X); math.Abs(width-c.Width(c.Near, c.Near+100)) > 1e-3 || near.Max.Z != 0 || far.Max.Z != 10 || pit.Max.Z != -40 {
		t.Errorf("got %v", boxes)
	}
	if edge := c.Edge(); edge < objectives.EdgeMargin || edge > 2*objectives.EdgeMargin {
		t.Errorf("the take-off is %v from the edge", edge)
	}
}

func TestTheHullReachesFartherTowardACorner(t *testing.T) {
	if got := (Gap{Across: flat.NewDirection(physics.FullTurn / 8)}).Overhang(); math.Abs(got-16*math.Sqrt2) > 1e-9 {
		t.Errorf("got %v", got)
	}
}
