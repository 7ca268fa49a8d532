package chain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/internal/landing"
)

// Spread is what comes of a chain whose FOGs fall by chance.
type Spread struct {
	Mean, Deviation, Worst, Best float64
	// Sequences is the number replayed, and Sampled says that they are not all.
	Sequences int
	Sampled   bool
	Advice    []Advice
	// Trace is the likeliest sequence, or for the worst case the worst.
	Trace *plan.Trace
}

// Advice is what to do in a hop once its FOG is known. It is search.Advice.
type Advice struct {
	Hop, FOG               int
	Move                   objectives.Move
	AimSpeed, LandingSpeed float64
}

// run is one sequence of FOGs, played so far.
type run struct {
	// weight is its share of the mean, and chance the log of its own odds.
	weight, chance float64
	at             Landing
	player         cs16.Player
	inputs         []physics.Input

	fog    int
	choice Choice
}

// ByLuck follows the policy down every sequence of FOGs, or a sample of them,
// steering one hop at a time so that no hop knows the next FOG.
func (s *Search) ByLuck(ctx context.Context) (*Spread, error) {
	total, odds := s.TotalOdds(), slices.Clone(s.Odds)
	for i := range odds {
		odds[i] /= total
	}
	policy := NewPolicy(s.course, s.goal, odds, s.WorstCase)
	sim, luck := cs16.NewSim(s.Settings, world.New(flat.EndlessFloor())), new(Spread)
	start := landing.New(s.Conditions, s.Speed, s.Stamina).Landed(s.Speed)
	runs, random := []*run{{weight: 1, at: policy.Start(), player: start}}, rand.New(rand.NewPCG(s.solver.Seed, 0))
	for hop := range s.Hops {
		var err error
		if runs, err = branch(policy, runs, odds); err != nil {
			return nil, err
		}
		if most := s.mostRuns(ctx); len(runs) > most {
			runs, luck.Sampled = s.thin(runs, most, random), true
		}
		played, err := s.play(ctx, sim, runs)
		if err != nil {
			return nil, err
		}
		runs, luck.Sampled = played, luck.Sampled || len(played) < len(runs)
		luck.Advice = append(luck.Advice, advise(hop, runs, len(odds))...)
	}
	chosen := s.spread(runs, luck)
	var err error
	luck.Trace, err = flat.OnFloor(&plan.Plan{
		Settings: s.PlanSettings(), Inputs: chosen.inputs, Start: plan.Start{Origin: start.Origin, Velocity: start.Velocity, Stamina: start.Stamina},
	})
	return luck, err
}

// mostRuns returns how many sequences are followed. All 243 of five hops with
// three FOGs fit, and the work stays level for longer chains.
func (s *Search) mostRuns(ctx context.Context) int {
	if ctx.Err() != nil {
		return 1
	}
	const shortChain, whole, fewest = 5, 243, 12
	most := whole
	if !s.Keyed() {
		most *= 4
	} else if s.Hops > shortChain {
		most /= 3
	}
	return max(most*shortChain/max(s.Hops, shortChain), fewest) * s.solver.Effort
}

func branch(policy *Policy, runs []*run, odds []float64) ([]*run, error) {
	var next []*run
	for _, from := range runs {
		for i, chance := range odds {
			if chance == 0 {
				continue
			}
			f, ok := *from, false
			f.weight, f.chance, f.fog = f.weight*chance, f.chance+math.Log(chance), i+1
			if f.choice, ok = policy.Choose(f.at, f.fog, f.player.Velocity, f.inputs); !ok {
				return nil, fmt.Errorf("%w: a jump at FOG %d does not leave the ground", crew.ErrNoPlan, f.fog)
			}
			next = append(next, &f)
		}
	}
	return next, nil
}

// thin draws a sample in proportion to the weights, spread evenly over how well
// the sequences are going. It always keeps the two ends, with no weight of
// their own, so that the worst and the best case stay in sight.
func (s *Search) thin(runs []*run, most int, random *rand.Rand) []*run {
	prospect := func(f *run) float64 { return s.goal.Distance*float64(f.player.Origin.X) + f.choice.Worth }
	slices.SortStableFunc(runs, func(a, b *run) int { return cmp.Compare(prospect(a), prospect(b)) })
	if most == 1 {
		one := runs[0]
		if !s.WorstCase {
			one = runs[len(runs)/2]
		}
		one.weight = 1
		return []*run{one}
	}
	var kept []*run
	share := 1 / float64(most)
	passed := random.Float64() * share
	for i, f := range runs {
		passed += f.weight
		draws := math.Floor(passed / share)
		passed, f.weight = passed-draws*share, draws*share
		if draws > 0 || i == 0 || i == len(runs)-1 {
			kept = append(kept, f)
		}
	}
	return kept
}

// play steers each run's chosen hop and runs it on the exact step. It returns the runs
// that go on, which are all of them unless ctx ends.
func (s *Search) play(ctx context.Context, sim *cs16.Sim, runs []*run) (played []*run, err error) {
	scripts := make([]*flat.Script, len(runs))
	for i, f := range runs {
		scripts[i] = f.choice.Script
	}
	for i, hop := range s.solver.Steer(ctx, scripts, steer.Quick) {
		if hop == nil {
			continue
		}
		f := runs[i]
		for _, in := range hop.Inputs {
			sim.Step(&f.player, in)
		}
		f.inputs, f.at = slices.Concat(f.inputs, hop.Inputs), f.choice.Next
		played = append(played, f)
	}
	if played == nil || len(played) < len(runs) && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: no steering keeps the profile's limits", crew.ErrNoPlan)
	}
	return played, nil
}

func advise(hop int, runs []*run, fogs int) []Advice {
	likeliest := make([]*run, fogs+1)
	for _, f := range runs {
		if other := likeliest[f.fog]; other == nil || f.chance > other.chance {
			likeliest[f.fog] = f
		}
	}
	var rows []Advice
	for fog, f := range likeliest {
		if f == nil {
			continue
		}
		row := Advice{Hop: hop + 1, FOG: fog, Move: objectives.Bhop, AimSpeed: f.choice.Aim, LandingSpeed: f.player.Velocity.Horizontal()}
		if f.player.Ducked {
			row.Move = objectives.Standup
		}
		rows = append(rows, row)
	}
	return rows
}

// spread fills in the figures, and returns the run that stands for them.
func (s *Search) spread(runs []*run, luck *Spread) *run {
	value := func(f *run) float64 {
		return s.Objective.Value(&plan.Trace{States: []plan.State{{Player: f.player}}})
	}
	byValue := func(a, b *run) int { return cmp.Compare(value(a), value(b)) }
	worst, weights, squares := slices.MinFunc(runs, byValue), 0.0, 0.0
	for _, f := range runs {
		// The ends of a sample have no weight, and may be all that there was time for.
		f.weight = max(f.weight, math.SmallestNonzeroFloat32)
		luck.Mean, weights = luck.Mean+f.weight*value(f), weights+f.weight
	}
	luck.Mean /= weights
	for _, f := range runs {
		squares += f.weight * (value(f) - luck.Mean) * (value(f) - luck.Mean)
	}
	luck.Deviation, luck.Sequences = math.Sqrt(squares/weights), len(runs)
	luck.Worst, luck.Best = value(worst), value(slices.MaxFunc(runs, byValue))
	if s.WorstCase {
		return worst
	}
	return slices.MaxFunc(runs, func(a, b *run) int { return cmp.Compare(a.chance, b.chance) })
}

// TotalOdds returns the chance that a hop is not missed.
func (o Options) TotalOdds() (total float64) {
	for _, chance := range o.Odds {
		total += chance
	}
	return total
}
