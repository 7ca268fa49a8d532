package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func ExampleChain() {
	rules := search.DefaultRules(plan.CS16)
	rules.Profile = objectives.NewProfile(objectives.TAS)
	best, err := search.Chain(context.Background(), search.ChainOptions{Rules: rules, Hops: 3, Speed: 310, Stamina: search.LandingStamina})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("FOG %v goes %.1f units in %d frames, and nothing passes %.1f\n", best.FOGs, best.Value, len(best.Trace.Inputs), best.Bound)
	// Output: FOG [2 2 2] goes 584.9 units in 177 frames, and nothing passes 585.5
}

func ExampleJump() {
	best, err := search.Jump(context.Background(), search.JumpOptions{Rules: search.DefaultRules(plan.CS16), Technique: objectives.DoubleCountJump})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("a human reaches %.0f with %d strafes, and a machine %.0f\n", best.Distance, best.Strafes, best.Machine)
	// Output: a human reaches 276 with 8 strafes, and a machine 286
}
