package search_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// limitPairs is how many pairs the property test draws. More are a sweep.
var limitPairs = flag.Int("limit-pairs", 8, "the number of seeded pairs of a strict and a loose limit")

// mostLoss is what a search may lose, in units, to one with a stricter limit.
const mostLoss = 0.1

// prestrafeTolerance is how closely a least prestrafe is found, in units/s.
const prestrafeTolerance = 3

// looserLimits draws a profile, and another that differs by one looser limit.
func looserLimits(random *rand.Rand) (strict, loose objectives.Profile) {
	between := func(low, high float64) float64 {
		return math.Round(10*low*math.Pow(high/low, random.Float64())) / 10
	}
	strict, limits := objectives.NewProfile(objectives.TAS), 2
	if random.IntN(4) > 0 {
		strict, limits = objectives.NewProfile(objectives.Human), 4
	}
	limit := random.IntN(limits)
	varies := func(i int) bool { return i == limit || i < limits && random.IntN(3) == 0 }
	if varies(0) {
		strict.Strafes = 1 + random.IntN(10)
	}
	if varies(1) {
		strict.Efficiency = between(30, 90)
	}
	if varies(2) {
		strict.MaxTurn = between(1.5, 12)
	}
	if varies(3) {
		strict.MaxTurnChange = between(0.4, 6)
	}
	switch loose = strict; limit {
	case 0:
		loose.Strafes += 1 + random.IntN(3)
	case 1:
		loose.Efficiency = min(strict.Efficiency*between(1.1, 2), 100)
	case 2:
		loose.MaxTurn *= between(1.2, 4)
	default:
		loose.MaxTurnChange *= between(1.2, 5)
	}
	return strict, loose
}

func rulesOf(profile objectives.Profile) search.Rules {
	rules := search.DefaultRules(plan.CS16)
	rules.Profile = profile
	return rules
}

func checkLooserJump(t *testing.T, technique objectives.Technique, strict, loose objectives.Profile) {
	t.Helper()
	longest := func(profile objectives.Profile) *search.JumpResult {
		return testkit.Must(search.Jump(t.Context(), search.JumpOptions{Rules: rulesOf(profile), Technique: technique}))(t)
	}
	tight, wide := longest(strict), longest(loose)
	if wide.Distance < tight.Distance-mostLoss {
		t.Errorf("%s gives %.2f with %+v, but only %.2f with %+v", technique, tight.Distance, strict, wide.Distance, loose)
	}
}

func TestLooserLimitsThatOnceLost(t *testing.T) {
	human := func(turn, change, efficiency float64) objectives.Profile {
		return objectives.Profile{Name: objectives.Human, Strafes: 8, MaxTurn: turn, MaxTurnChange: change, Efficiency: efficiency}
	}
	checkLooserJump(t, objectives.DoubleCountJump, human(3, 1.5, 50), human(5, 1.5, 50))
	checkLooserJump(t, objectives.StandupBhopJump, human(2, 1.5, 100), human(2, 7.5, 100))
}

func TestALongerRunUpNeverCostsSlackOrPrestrafe(t *testing.T) {
	for seed := range uint64(*limitPairs / 4) {
		random := rand.New(rand.NewPCG(seed, 17))
		o := search.GapOptions{Rules: search.DefaultRules(plan.CS16), Width: float64(190 + random.IntN(50)), Height: float64(random.IntN(110) - 90), Angle: float64(45 * random.IntN(4))}
		technique := []objectives.Technique{objectives.LongJump, objectives.CountJump, objectives.DoubleCountJump, objectives.BhopJump}[seed%4]
		o.RunUp = float64(20 + random.IntN(100))
		short := gapRow(t, o, technique)
		o.RunUp += float64(5 + random.IntN(60))
		long := gapRow(t, o, technique)
		for _, pair := range [][2]search.Attempt{{short.Human, long.Human}, {short.TAS, long.TAS}} {
			less, more := pair[0], pair[1]
			if more.Slack < less.Slack-mostLoss || less.LeastPrestrafe != nil && (more.LeastPrestrafe == nil || *more.LeastPrestrafe > *less.LeastPrestrafe+prestrafeTolerance) {
				t.Errorf("seed %d, %s: %+v, but with a run-up of %v only %+v", seed, technique, less, o.RunUp, more)
			}
		}
	}
}

func TestALooserLimitNeverShortensAChain(t *testing.T) {
	for seed := range uint64(*limitPairs / 2) {
		random := rand.New(rand.NewPCG(seed, 16))
		strict := search.NewChainOptions(search.Rules{}, 1+random.IntN(3), float64(200+random.IntN(150)))
		strict.Stamina, strict.Moves = search.LandingStamina, objectives.Moves()[:1+random.IntN(2)]
		loose := strict
		tight, wide := looserLimits(random)
		strict.Rules, loose.Rules = rulesOf(tight), rulesOf(wide)
		switch random.IntN(6) {
		case 0:
			loose.Rules, loose.MaxFOG = strict.Rules, 6
		case 1:
			loose.Rules, loose.Moves = strict.Rules, objectives.Moves()
		}
		less, more := testkit.Must(search.Chain(t.Context(), strict))(t), testkit.Must(search.Chain(t.Context(), loose))(t)
		if more.Value < less.Value-mostLoss {
			t.Errorf("seed %d: %.2f with %+v, but only %.2f with %+v", seed, less.Value, strict, more.Value, loose)
		}
	}
}

func TestALooserLimitNeverShortensAJump(t *testing.T) {
	for seed := range uint64(*limitPairs) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			techniques := objectives.Techniques()
			strict, loose := looserLimits(rand.New(rand.NewPCG(seed, 15)))
			checkLooserJump(t, techniques[seed%uint64(len(techniques))], strict, loose)
		})
	}
}
