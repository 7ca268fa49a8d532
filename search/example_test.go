package search_test

import (
	"context"
	"fmt"
	"log"
	"slices"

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

// A price on each jump gives the route with the fewest: here it takes the long way round, which has none.
func ExampleRoute_fewestJumps() {
	floor := func(x0, y0, x1, y1 float32) search.Block {
		return search.Block{Kind: search.SolidBlock, Box: physics.Box{Min: physics.Vec3{X: x0, Y: y0, Z: -64}, Max: physics.Vec3{X: x1, Y: y1}}}
	}
	options := search.RouteOptions{Quick: true, Course: search.Course{
		Blocks: []search.Block{floor(-200, 0, 0, 600), floor(0, 500, 220, 600), floor(220, 0, 420, 600)},
		From:   &physics.Vec3{X: -150, Y: 50, Z: cs16.RestHeight},
		To:     &objectives.Place{Box: physics.Box{Min: physics.Vec3{X: 220}, Max: physics.Vec3{X: 420, Y: 100, Z: 64}}},
	}}
	for _, price := range []float64{0, 10} {
		options.Cost = func(m search.Move) float64 {
			if m.Jumped {
				return price
			}
			return 0
		}
		route, err := search.Route(context.Background(), options)
		if err != nil {
			log.Fatal(err)
		}
		jumps := slices.ContainsFunc(route.Trace.States, func(s plan.State) bool { return s.Events.Jumped })
		fmt.Printf("at %v s a jump, it jumps: %v\n", price, jumps)
	}
	// Output:
	// at 0 s a jump, it jumps: true
	// at 10 s a jump, it jumps: false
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
