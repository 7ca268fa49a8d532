// Command spawns measures the route search on maps without a timer: it asks for quick routes between seeded pairs of their spawn points.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"time"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

func main() {
	pairs, seed := flag.Int("pairs", 10, "pairs on each map"), flag.Uint64("seed", 1, "seed of the pairs and the searches")
	rules, tuning := flag.String("rules", string(q3.Plain), "the rules"), flag.String("tune", "", "the search's parameters, as JSON")
	flag.Parse()
	for _, path := range flag.Args() {
		course, err := results.ReadCourse(path)
		if err != nil {
			log.Fatal(err)
		}
		o := search.RouteOptions{Course: course, Quick: true, Tuning: *tuning, Atlas: new(search.Atlas)}
		o.Settings, o.Seed = course.Map.Settings(), *seed
		o.Settings.Q3 = o.Settings.Q3.Under(q3.Rules(*rules))
		t, err := measure(o, *pairs)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d of %d routes, %.0f frames as a geometric mean, %.1f s each and %.1f at most\n",
			course.Name, t.found, *pairs, math.Exp(t.logFrames/float64(t.found)), t.all.Seconds()/float64(*pairs), t.longest.Seconds())
	}
}

type tally struct {
	found        int
	logFrames    float64
	all, longest time.Duration
}

// measure logs each pair that has no route.
func measure(o search.RouteOptions, pairs int) (t tally, err error) {
	const radius, deepest = 40, 4096
	scene := plan.Plan{Settings: o.Settings, Map: o.Course.Map}
	spawns, random := scene.Layout().Spawns, rand.New(rand.NewPCG(o.Seed, 0))
	if len(spawns) < 2 {
		return t, fmt.Errorf("%s has no two spawn points", o.Course.Name)
	}
	for range pairs {
		order, began := random.Perm(len(spawns)), time.Now()
		from, to := spawns[order[0]], spawns[order[1]]
		to = scene.Q3Level().Sweep(to, to.Sub(physics.Vec3{Z: deepest})).End
		o.Course.From, o.Course.To = &from, &objectives.Place{Box: physics.Box{Min: to, Max: to}, Radius: radius}
		result, err := search.Route(context.Background(), o)
		switch t.all, t.longest = t.all+time.Since(began), max(t.longest, time.Since(began)); {
		case err == nil:
			t.found, t.logFrames = t.found+1, t.logFrames+math.Log(float64(max(result.Frames, 1)))
		case errors.Is(err, search.ErrNoPlan):
			log.Printf("--from %v,%v,%v --to %v,%v,%v: %+v", from.X, from.Y, from.Z, to.X, to.Y, to.Z, *result.Blocker)
		default:
			return t, err
		}
	}
	return t, nil
}
