package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// mostOdds is the longest stay that a chain leaves to chance.
const mostOdds = 10

// oddsRounding lets odds that were typed with a few digits count as whole.
const oddsRounding = 0.011

func (o ChainOptions) validateOdds() error {
	if o.Odds == nil {
		if o.WorstCase {
			return fault.BadInput("worst-case needs the odds of each FOG, from odds or gaps")
		}
		return nil
	}
	for _, chance := range o.Odds {
		if err := fault.Range("each of odds", chance, 0, 1); err != nil {
			return err
		}
	}
	switch total := sum(o.Odds); {
	case len(o.Odds) > mostOdds:
		return fault.BadInput("the odds reach FOG %d, and the limit is %d", len(o.Odds), mostOdds)
	case total == 0:
		return fault.BadInput("the odds give no chance of a jump: a notch on every frame is a held button")
	case total > 1+oddsRounding:
		return fault.BadInput("odds add up to %.3g, but they are fractions of 1", total)
	case o.Frames != 0 || o.FOGs != nil || o.MaxFOG != 0 || o.Front:
		return fault.BadInput("odds and gaps leave the FOG to chance, so they cannot go with frames, fogs, max-fog or front")
	case slices.Contains(o.Moves, objectives.DuckTap):
		return fault.BadInput("odds and gaps are for jumps, so moves cannot have ducktap")
	}
	return nil
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// withoutCertainOdds turns odds that leave nothing to chance into fixed FOGs.
func (o ChainOptions) withoutCertainOdds() ChainOptions {
	if i := slices.Index(o.Odds, 1); i >= 0 {
		o.FOGs, o.Odds = slices.Repeat([]int{i + 1}, o.Hops), nil
	}
	return o
}

// Luck is the spread of a chain whose FOGs fall by chance, given that no jump
// is missed.
type Luck struct {
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
	Worst     float64 `json:"worst"`
	Best      float64 `json:"best"`
	// NoMiss is the chance that every jump comes.
	NoMiss float64 `json:"no_miss"`
	// Sequences is the number replayed. If Sampled is set they are not all, and
	// the figures are estimates.
	Sequences int  `json:"sequences"`
	Sampled   bool `json:"sampled"`
	// Advice has a row for each hop and each FOG before it.
	Advice []Advice `json:"advice"`
}

// Advice is what to do in a hop once its FOG is known, on the likeliest way there.
type Advice struct {
	// Hop counts from 1.
	Hop  int             `json:"hop"`
	FOG  int             `json:"fog"`
	Move objectives.Move `json:"move"`
	// AimSpeed is the speed not to pass at the landing, or 0 for none.
	// LandingSpeed is what the plan lands with.
	AimSpeed     float64 `json:"aim_speed"`
	LandingSpeed float64 `json:"landing_speed"`
}

// fate is one sequence of FOGs, played so far.
type fate struct {
	// weight is its share of the mean, and chance the log of its own odds.
	weight, chance float64
	at             flat.Landing
	player         cs16.Player
	inputs         []physics.Input

	fog    int
	choice flat.Choice
}

// byLuck follows the policy down every sequence of FOGs, or a sample of them,
// steering one hop at a time so that no hop knows the next FOG.
func (s *chainSearch) byLuck(ctx context.Context) (*ChainResult, error) {
	total, odds := sum(s.Odds), slices.Clone(s.Odds)
	for i := range odds {
		odds[i] /= total
	}
	policy := flat.NewPolicy(s.course, s.goal, odds, s.WorstCase)
	l := newLander(FOGOptions{s.Rules, s.Speed, s.Stamina})
	luck := &Luck{NoMiss: 1}
	if total < 1-oddsRounding {
		luck.NoMiss = math.Pow(total, float64(s.Hops))
	}
	start := l.landed(s.Speed)
	fates, random := []*fate{{weight: 1, at: policy.Start(), player: start}}, rand.New(rand.NewPCG(s.Seed, 0))
	for hop := range s.Hops {
		var err error
		if fates, err = branch(policy, fates, odds); err != nil {
			return nil, err
		}
		if most := s.mostFates(ctx); len(fates) > most {
			fates, luck.Sampled = s.thin(fates, most, random), true
		}
		if err := s.play(ctx, l.sim, fates); err != nil {
			return nil, err
		}
		luck.Advice = append(luck.Advice, advise(hop, fates)...)
	}
	chosen := s.spread(fates, luck)
	trace, err := onFloor(&plan.Plan{
		Settings: s.Settings, Inputs: chosen.inputs, Start: plan.Start{Origin: start.Origin, Velocity: start.Velocity, Stamina: start.Stamina},
	})
	if err != nil {
		return nil, err
	}
	result := newChainResult(trace, s.Objective, s.bound())
	if result.Luck = luck; !s.WorstCase {
		result.Value = luck.Mean
	}
	return result, nil
}

// mostFates returns how many sequences are followed. All 243 of five hops with
// three FOGs fit, and the work stays level for longer chains.
func (s *chainSearch) mostFates(ctx context.Context) int {
	if ctx.Err() != nil {
		return 1
	}
	const shortChain, whole, fewest = 5, 243, 12
	most := whole
	if s.Profile.Name != objectives.Human {
		most *= 4
	} else if s.Hops > shortChain {
		most /= 3
	}
	return max(most*shortChain/max(s.Hops, shortChain), fewest) * s.solver.Effort
}

func branch(policy *flat.Policy, fates []*fate, odds []float64) ([]*fate, error) {
	var next []*fate
	for _, from := range fates {
		for i, chance := range odds {
			if chance == 0 {
				continue
			}
			f, ok := *from, false
			f.weight, f.chance, f.fog = f.weight*chance, f.chance+math.Log(chance), i+1
			if f.choice, ok = policy.Choose(f.at, f.fog, f.player.Velocity, f.inputs); !ok {
				return nil, fmt.Errorf("%w: a jump at FOG %d does not leave the ground", ErrNoPlan, f.fog)
			}
			next = append(next, &f)
		}
	}
	return next, nil
}

// thin draws a sample in proportion to the weights, spread evenly over how well
// the sequences are going. It always keeps the two ends, with no weight of
// their own, so that the worst and the best case stay in sight.
func (s *chainSearch) thin(fates []*fate, most int, random *rand.Rand) []*fate {
	outlook := func(f *fate) float64 { return s.goal.Distance*float64(f.player.Origin.X) + f.choice.Worth }
	slices.SortStableFunc(fates, func(a, b *fate) int { return cmp.Compare(outlook(a), outlook(b)) })
	if most == 1 {
		fates[0].weight = 1
		return fates[:1]
	}
	var kept []*fate
	share := 1 / float64(most)
	passed := random.Float64() * share
	for i, f := range fates {
		passed += f.weight
		draws := math.Floor(passed / share)
		passed, f.weight = passed-draws*share, draws*share
		if draws > 0 || i == 0 || i == len(fates)-1 {
			kept = append(kept, f)
		}
	}
	return kept
}

// play steers each fate's chosen hop and runs it on the exact step.
func (s *chainSearch) play(ctx context.Context, sim *cs16.Sim, fates []*fate) error {
	scripts := make([]*flat.Script, len(fates))
	for i, f := range fates {
		scripts[i] = f.choice.Script
	}
	// Every fate needs its hop, and there are few once ctx has ended.
	for i, hop := range s.solver.Steer(context.WithoutCancel(ctx), scripts, flat.Glance) {
		if hop == nil {
			return fmt.Errorf("%w: no steering keeps the profile's limits", ErrNoPlan)
		}
		f := fates[i]
		for _, in := range hop.Inputs {
			sim.Step(&f.player, in)
		}
		f.inputs, f.at = slices.Concat(f.inputs, hop.Inputs), f.choice.Next
	}
	return nil
}

func advise(hop int, fates []*fate) []Advice {
	var likeliest [mostOdds + 1]*fate
	for _, f := range fates {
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

// spread fills in the figures, and returns the fate that stands for them.
func (s *chainSearch) spread(fates []*fate, luck *Luck) *fate {
	value := func(f *fate) float64 {
		return s.Objective.Value(&plan.Trace{States: []plan.State{{Player: f.player}}})
	}
	byValue := func(a, b *fate) int { return cmp.Compare(value(a), value(b)) }
	worst, weights, squares := slices.MinFunc(fates, byValue), 0.0, 0.0
	for _, f := range fates {
		luck.Mean, weights = luck.Mean+f.weight*value(f), weights+f.weight
	}
	luck.Mean /= weights
	for _, f := range fates {
		squares += f.weight * (value(f) - luck.Mean) * (value(f) - luck.Mean)
	}
	luck.Deviation, luck.Sequences = math.Sqrt(squares/weights), len(fates)
	luck.Worst, luck.Best = value(worst), value(slices.MaxFunc(fates, byValue))
	if s.WorstCase {
		return worst
	}
	return slices.MaxFunc(fates, func(a, b *fate) int { return cmp.Compare(a.chance, b.chance) })
}
