package search_test

import (
	"context"
	"fmt"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

func ExampleOverbounceHeights() {
	options := search.OverbounceHeightsOptions{Fall: search.Fall{Rules: search.DefaultRules(plan.Q3)}, MaxHeight: 40}
	heights, err := search.OverbounceHeights(context.Background(), options)
	if err != nil {
		panic(err)
	}
	fmt.Println(heights.Go, heights.Jump)
	// Output: [1 2 3 7 8 14 19 28 33] [7 14 19 27 38]
}
