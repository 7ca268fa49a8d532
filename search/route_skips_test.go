package search

import (
	"reflect"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
)

func TestOnlySkipsThatMatterAreListed(t *testing.T) {
	trace := &plan.Trace{Plan: &plan.Plan{}}
	block := func(x, y float32) {
		trace.Limits.Bhop = append(trace.Limits.Bhop, testkit.Box(x-32, y-32, -16, x+32, y+32, 0))
	}
	var jumps []objectives.RouteJump
	for x := float32(0); x < 2000; x += 200 {
		block(x, 0)
		trace.States = append(trace.States, plan.State{})
		at := &trace.States[len(jumps)]
		at.Origin, at.OnGround = physics.Vec3{X: x, Z: 36}, true
		jumps = append(jumps, objectives.RouteJump{LandingFrame: len(jumps) + 1, From: at.Origin, To: physics.Vec3{X: x + 200, Z: 36}})
	}
	// One alone, a row that leads far off the way, and a pair that is no part of it.
	for _, at := range [][2]float32{{500, 100}, {1300, 200}, {1300, 400}, {1300, 600}, {0, 3000}, {200, 3000}} {
		block(at[0], at[1])
	}
	want := []Skip{{Jump: 6, Blocks: []physics.Vec3{{X: 1300, Y: 200}, {X: 1300, Y: 400}, {X: 1300, Y: 600}}}}
	if got := new(Course).skips(trace, jumps, 0); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := new(Course).skips(trace, jumps, 9); len(got) != 0 {
		t.Errorf("a run-up skips %+v", got)
	}
}
