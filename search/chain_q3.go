package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/flat"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search/internal/vq3"
	"github.com/hopsolve/hopsolve/search/pool"
)

func (o ChainOptions) validateQ3() error {
	other := slices.IndexFunc(o.Moves, func(m objectives.Move) bool { return m != objectives.Bhop })
	switch {
	case other >= 0:
		return fault.BadInput("the move %s is for cs16: q3 has only bhop", o.Moves[other])
	case o.Stamina != 0 || o.Front || o.Odds != nil || o.WorstCase:
		return fault.BadInput("fuser2, front, odds and worst-case are for cs16, not q3")
	}
	if err := fault.Range("speed", o.Speed, 0, maxQ3Speed); err != nil {
		return err
	}
	return o.vq3().Validate(maxPlanFrames)
}

func (o ChainOptions) vq3() vq3.Chain {
	return vq3.Chain{Setup: o.Rules.vq3(o.Objective), Speed: float32(o.Speed), Hops: o.Hops, Frames: o.Frames, MaxFOG: o.MaxFOG, FOGs: o.FOGs}
}

func (o ChainOptions) findQ3(ctx context.Context, job job) (*ChainResult, error) {
	chain := o.vq3()
	var bound float64
	var found vq3.Found
	// Side by side, so that a time limit leaves neither without its share.
	tasks := []func(){func() { bound = chain.Bound(ctx, job.Effort) }, func() { found = chain.Search(ctx, job.Crew) }}
	pool.Run(job.Workers, len(tasks), func(_, i int) {
		tasks[i]()
	})
	if found.Plan == nil {
		return nil, fmt.Errorf("%w: no steering stays on the ground as these FOGs need", ErrNoPlan)
	}
	trace, err := flat.OnFloor(found.Plan)
	if err == nil {
		err = o.Profile.Check(trace)
	}
	if err != nil {
		return nil, err
	}
	result := newChainResult(trace, o.Objective, bound)
	result.FramesSimulated = found.Simulated
	return result, nil
}
