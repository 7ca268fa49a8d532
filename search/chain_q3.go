package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/search/internal/vq3"
)

func (o ChainOptions) validateQ3() error {
	other := slices.IndexFunc(o.Moves, func(m objectives.Move) bool { return m != objectives.Bhop })
	switch {
	case other >= 0:
		return fault.BadInput("the move %s is for cs16: q3 has only bhop", o.Moves[other])
	case o.Stamina != 0 || o.Front || o.Odds != nil || o.WorstCase:
		return fault.BadInput("fuser2, front, odds and worst-case are for cs16, not q3")
	}
	if err := fault.Range("speed", o.Speed, 0, MaxQ3Speed); err != nil {
		return err
	}
	return o.vq3().Validate(MaxPlanFrames)
}

func (o ChainOptions) vq3() vq3.Chain {
	return vq3.Chain{Rules: o.Rules.vq3(o.Objective), Speed: float32(o.Speed), Hops: o.Hops, Frames: o.Frames, MaxFOG: o.MaxFOG, FOGs: o.FOGs}
}

func chainQ3(ctx context.Context, o ChainOptions) (*ChainResult, error) {
	chain, budget := o.vq3(), o.Budget.vq3()
	// The bound is the quicker, and once ctx has ended it would be a loose one.
	bound := chain.Bound(ctx, budget.Effort)
	found := chain.Search(ctx, budget)
	if found.Plan == nil {
		return nil, fmt.Errorf("%w: no steering stays on the ground as these FOGs need", ErrNoPlan)
	}
	trace, err := onFloor(found.Plan)
	if err != nil {
		return nil, err
	}
	result := newChainResult(trace, o.Objective, bound)
	result.Simulated = found.Simulated
	return result, nil
}
