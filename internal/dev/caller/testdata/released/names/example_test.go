// These are the Go names that the first release's manual shows, used as it tells.
package names_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

var (
	_ = []any{
		search.FOG, search.Scroll, search.Chain, search.Jump, search.Gap, search.Overbounce, search.Review,
		search.Route, search.Improve, search.Jumpbug, search.Solve,
		objectives.Hands{}, objectives.Strafes{}, objectives.Approach{}, objectives.Profile.Check, objectives.Flight.Measure,
		plan.Settings{}, plan.Start{}, (*plan.Plan).Replay, (*plan.Trace).StartAt,
	}
	_ func(search.Rules, search.Course) search.RouteOptions                = search.NewRouteOptions
	_ func(objectives.Profile, *plan.Trace) (search.ImproveOptions, error) = search.NewImproveOptions
)

func must[T any](result T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func Example_chain() {
	var options search.ChainOptions = search.NewChainOptions(search.DefaultRules(plan.CS16), 1, 310)
	var last search.StopReason
	options.Budget.Observe = func(e search.Event) { last = e.Stop }
	var landed *search.ChainResult = must(search.Chain(context.Background(), options))
	options.Stamina = 0
	rested := must(search.Chain(context.Background(), options))
	fmt.Printf("%.0f after a landing, %.0f rested, %s and %s\n", landed.Value, rested.Value, landed.Work.Stop, last)
	// Output: 174 after a landing, 225 rested, finished and finished
}

func Example_fog() {
	fmt.Println(must(search.FOG(context.Background(), search.NewFOGOptions(search.DefaultRules(plan.CS16), 305))).BestFOG)
	// Output: 2
}

func Example_fall() {
	options := search.OverbounceHeightsOptions{Fall: search.NewFall(search.DefaultRules(plan.Q3)), MaxHeight: 1024}
	list := must(search.OverbounceHeights(context.Background(), options))
	fmt.Println(options.Speed, len(list.Go), len(list.Jump))
	// Output: 320 49 37
}
