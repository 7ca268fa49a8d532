package search

import (
	"context"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/chain"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
)

// mostOdds is the longest stay that a chain leaves to chance.
const mostOdds = 10

// oddsRounding lets odds that were typed with a few digits count as whole.
const oddsRounding = 0.011

// OwnOdds returns a player's odds on some server. With autobhop, holding jump makes FOG 1 certain.
func OwnOdds(odds []float64, settings cs16.Settings) []float64 {
	if odds != nil && settings.AutoBunnyHopping > 0 {
		return []float64{1}
	}
	return odds
}

// ValidateOdds reports a list that cannot be the chance of each FOG from 1 up.
func ValidateOdds(odds []float64) error {
	total := 0.0
	for _, chance := range odds {
		if err := fault.Range("each of odds", chance, 0, 1); err != nil {
			return err
		}
		total += chance
	}
	switch {
	case len(odds) > mostOdds:
		return fault.BadInput("the odds reach FOG %d, and the limit is %d", len(odds), mostOdds)
	case total == 0:
		return fault.BadInput("the odds give no chance of a jump: a notch on every frame is a held button")
	case total > 1+oddsRounding:
		return fault.BadInput("odds add up to %.3g, but they are fractions of 1", total)
	}
	return nil
}

func (o ChainOptions) validateOdds() error {
	if o.Odds == nil {
		if o.WorstCase {
			return fault.BadInput("worst-case needs the odds of each FOG, from odds or gaps")
		}
		return nil
	}
	switch err := ValidateOdds(o.Odds); {
	case err != nil:
		return err
	case o.Frames != 0 || o.FOGs != nil || o.MaxFOG != 0 || o.Front:
		return fault.BadInput("odds and gaps leave the FOG to chance, so they cannot go with frames, fogs, max-fog or front")
	case slices.Contains(o.Moves, objectives.DuckTap):
		return fault.BadInput("odds and gaps are for jumps, so moves cannot have ducktap")
	}
	return nil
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

func (o ChainOptions) byLuck(ctx context.Context, s *chain.Search) (*ChainResult, error) {
	spread, err := s.ByLuck(ctx)
	if err != nil {
		return nil, err
	}
	result := newChainResult(spread.Trace, o.Objective, s.Bound())
	result.Luck = &Luck{
		Mean: spread.Mean, Deviation: spread.Deviation, Worst: spread.Worst, Best: spread.Best, NoMiss: 1,
		Sequences: spread.Sequences, Sampled: spread.Sampled,
	}
	if total := s.TotalOdds(); total < 1-oddsRounding {
		result.Luck.NoMiss = math.Pow(total, float64(o.Hops))
	}
	for _, advice := range spread.Advice {
		result.Luck.Advice = append(result.Luck.Advice, Advice(advice))
	}
	if !o.WorstCase {
		result.Value = spread.Mean
	}
	return result, nil
}
