package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func ExampleChain() {
	machine := search.Rules{Profile: objectives.Profile{Name: objectives.TAS}}
	best, err := search.Chain(context.Background(), search.ChainOptions{Rules: machine, Hops: 3, Speed: 310})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("FOG %v goes %.1f units in %d frames, and nothing passes %.1f\n", best.FOGs, best.Value, len(best.Trace.Inputs), best.Bound)
	// Output: FOG [2 2 2] goes 584.9 units in 177 frames, and nothing passes 585.5
}

func ExampleJump() {
	best, err := search.Jump(context.Background(), search.JumpOptions{Technique: objectives.DoubleCountJump})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("a human reaches %.0f with %d strafes, and a machine %.0f\n", best.Distance, best.Strafes, best.Machine)
	// Output: a human reaches 276 with 8 strafes, and a machine 286
}

// No command asks this: from rest, with a line 24 units to the right that must not be
// crossed, how fast can a human be moving toward +Y after two seconds?
func ExampleSolve() {
	best, err := search.Solve(context.Background(), search.SolveOptions{
		Rules: search.DefaultRules(plan.CS16),
		Problem: search.Problem{
			Boxes:  []physics.Box{plan.Floor(0)},
			Start:  plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}},
			Frames: 200,
			Allow:  func(m *search.Moment) bool { return m.Origin.X < 24 },
			Score:  func(m *search.Moment) float64 { return float64(m.Velocity.Y) },
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("faster than running:", best.Score > 330)
	fmt.Println("on this side of the line:", best.Trace.End().Origin.X < 24)
	fmt.Println("stopped because it had", best.Stop)
	// Output:
	// faster than running: true
	// on this side of the line: true
	// stopped because it had finished
}

func ExampleOverbounceHeights() {
	options := search.OverbounceHeightsOptions{MaxHeight: 40}
	heights, err := search.OverbounceHeights(context.Background(), options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(heights.Go, heights.Jump)
	// Output: [1 2 3 7 8 14 19 28 33] [7 14 19 27 38]
}
