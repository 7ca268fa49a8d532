package entity

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
)

func TestAManagerFiresItsOwnKeysInOrderOfDelay(t *testing.T) {
	list := testkit.Must(Parse([]byte(`{ "b" "2" "targetname" "m" "a#1" "0.5" "a" "2" "origin" "1 2 3" "classname" "multi_manager" }`)))(t)
	if want := []Firing{{"a", 0.5}, {"b", 2}, {"a", 2}}; !slices.Equal(list.First("m").Schedule, want) {
		t.Errorf("got %v", list.All[0].Schedule)
	}
}

func TestAPathHoldsEachCornerOnce(t *testing.T) {
	list := testkit.Must(Parse([]byte(`{ target a } { targetname a target b } { targetname b target c } { targetname c target b }`)))(t)
	if corners, loop := list.Path(&list.All[0]); len(corners) != 3 || loop != 1 {
		t.Errorf("got %d corners, looping to %d", len(corners), loop)
	}
}

func TestDirectionsKeepTheEnginesResidues(t *testing.T) {
	for angles, want := range map[physics.Vec3]physics.Vec3{
		{Y: 90}: {X: -4.371139e-8, Y: 1}, {X: -90}: {X: -4.371139e-8, Z: 1}, {Y: -1}: {Z: 1}, {Y: -2}: {Z: -1}, {}: {X: 1},
	} {
		if got := (&Entity{Angles: angles}).Direction(AxesOf); got != want {
			t.Errorf("%v gives %v, want %v", angles, got, want)
		}
	}
}
