package bench

import (
	"context"
	"fmt"
	"time"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/search"
)

// Measure times two searches and hop-400 on one core, then answers one question of each kind and
// hashes their plans.
func Measure(ctx context.Context, budget search.Budget) (*report.Bench, error) {
	exact, kernel := ExactHop400(), LanesHop400(lanes.NewStepper, false)
	rates := report.Rates{Lanes: rate(kernel), GivenYaws: rate(LanesHop400(lanes.NewStepper, true)), Scalar: rate(exact)}
	rates.FlatSearch, rates.Route = searchRate(ctx, timedChain()), searchRate(ctx, timedRoute())
	hashes := fmt.Appendln(nil, exact.End(), kernel.End())
	var timings []report.Timing
	for _, s := range fixedSearches() {
		started := time.Now()
		best, err := s.run(ctx, search.Budget{Workers: budget.Workers})
		if ctx.Err() != nil {
			// Plans that were cut short would pass for changed answers.
			return report.NewBench(lanes.Kernel(), rates, timings, ""), nil
		}
		if err != nil {
			return nil, err
		}
		timings = append(timings, report.Timing{Question: s.name, Value: best.value, Seconds: time.Since(started).Seconds()})
		hash, err := best.hash()
		if err != nil {
			return nil, err
		}
		hashes = append(hashes, hash...)
	}
	return report.NewBench(lanes.Kernel(), rates, timings, digest(hashes)), nil
}

// searchRate returns the best frames per second of a few whole searches on one worker, or 0 if they fail.
func searchRate(ctx context.Context, s fixedSearch) (best float64) {
	const runs = 3
	for range runs {
		started := time.Now()
		if found, err := s.run(ctx, search.Budget{Workers: 1}); err == nil {
			best = max(best, float64(found.frames)/time.Since(started).Seconds())
		}
	}
	return best
}

// rate returns the frames per second of the fastest of a few spells, which is
// the one that other programs disturbed least.
func rate(work Workload) (best float64) {
	const spells, spell = 5, 40 * time.Millisecond
	for range spells {
		frames, started := 0, time.Now()
		for time.Since(started) < spell {
			frames += work.Run()
		}
		best = max(best, float64(frames)/time.Since(started).Seconds())
	}
	return best
}
