package bench

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/hopsolve/hopsolve/internal/report"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// Measure times hop-400 on one core, then answers a few fixed questions and
// hashes their plans.
func Measure(ctx context.Context, budget search.Budget) (*report.Bench, error) {
	exact, kernel := ExactHop400(), LanesHop400(lanes.NewStepper, false)
	rates := report.Rates{Lanes: rate(kernel), GivenYaws: rate(LanesHop400(lanes.NewStepper, true)), Scalar: rate(exact)}
	hash := sha256.New()
	fmt.Fprintln(hash, exact.End(), kernel.End())
	var timings []report.Timing
	for _, q := range questions() {
		started := time.Now()
		value, trace, err := q.Answer(ctx, search.Budget{Workers: budget.Workers})
		if err != nil {
			return nil, err
		}
		timings = append(timings, report.Timing{Question: q.Name, Value: value, Seconds: time.Since(started).Seconds()})
		if err := results.WriteTrace(hash, trace); err != nil {
			return nil, err
		}
	}
	const signatureBytes = 8
	signature := hex.EncodeToString(hash.Sum(nil)[:signatureBytes])
	if ctx.Err() != nil {
		// Plans that were cut short would pass for changed answers.
		signature = ""
	}
	return report.NewBench(lanes.Kernel(), rates, timings, signature), nil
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

// question is a fixed search.
type question struct {
	// Name is its command line.
	Name   string
	Answer func(context.Context, search.Budget) (value float64, trace *plan.Trace, err error)
}

// questions returns the searches whose plans make the signature.
func questions() []question {
	human := search.DefaultRules(plan.CS16)
	tas, eightStrafes := human, human
	tas.Profile = objectives.NewProfile(objectives.TAS)
	eightStrafes.Profile = tas.Profile
	eightStrafes.Profile.Strafes = 8
	jump := func(name string, rules search.Rules, technique objectives.Technique) question {
		return question{name, func(ctx context.Context, budget search.Budget) (float64, *plan.Trace, error) {
			r, err := search.Jump(ctx, search.JumpOptions{Rules: rules, Budget: budget, Technique: technique})
			if err != nil {
				return 0, nil, err
			}
			return r.Distance, r.Trace, nil
		}}
	}
	return []question{
		{"chain --hops 5 --speed 310 --profile tas", func(ctx context.Context, budget search.Budget) (float64, *plan.Trace, error) {
			r, err := search.Chain(ctx, search.ChainOptions{Rules: tas, Budget: budget, Hops: 5, Speed: 310, Stamina: search.LandingStamina})
			if err != nil {
				return 0, nil, err
			}
			return r.Value, r.Trace, nil
		}},
		jump("jump lj --profile tas --strafes 8", eightStrafes, objectives.LongJump),
		jump("jump dcj", human, objectives.DoubleCountJump),
	}
}
