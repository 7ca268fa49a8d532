package route

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Search finds a first route, and then shortens it. A try at a record that comes to nothing is made again with the usual caution.
func Search(ctx context.Context, task Task) Result {
	log := new(logbook)
	if task.Chance != nil {
		task.Tuning.FirstWidth = task.Tuning.LuckRunUps
	}
	if task.Daring {
		daring := task
		daring.Tuning.ForRecord()
		if result := searchInPhase(ctx, daring, log); result.Reached || ctx.Err() != nil {
			return result
		}
		task.Daring = false
	}
	return searchInPhase(ctx, task, log)
}

// searchInPhase keeps out of the way of trains and the like unless nothing else is found, since
// a route that meets one works only from one moment of its round.
func searchInPhase(ctx context.Context, task Task, log *logbook) Result {
	if steady := withoutPhases(ctx, task, log); steady != nil {
		// With a bridge on its way, the movers have been seen to offer none that is surer.
		noBetter := steady.graph.hasBridge() && !steady.surveyor.pace.KeepsSpeed()
		if result := steady.run(ctx); result.Reached || result.Played != nil || ctx.Err() != nil || noBetter && result.Blocker.Kind >= terrain.Bridge {
			return result
		}
	}
	return survey(ctx, &task, log).run(ctx)
}

// withoutPhases returns a searcher that avoids whatever runs by itself, or nil if there
// is nothing of the kind, or if the graph then knows no way that is about as sure.
func withoutPhases(ctx context.Context, task Task, log *logbook) *searcher {
	sweeps := task.Game.Level.Sweeps()
	if sweeps == nil || task.Known != nil {
		return nil
	}
	steady := task
	steady.Game.Avoid, steady.steady = slices.Concat(task.Game.Avoid, sweeps), true
	s := survey(ctx, &steady, log)
	ahead := s.graph.ahead
	if !ahead.Joined || s.graph.hasBridge() && ahead.Risk > survey(ctx, &task, log).graph.ahead.Risk+tuned.SureRisk {
		return nil
	}
	return s
}
