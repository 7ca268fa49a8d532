package route

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
)

// Search finds a first route, and then shortens it. A route that meets a train or the like works only from
// one moment of its round, so it keeps out of their way unless nothing else is found.
func Search(ctx context.Context, task Task) Result {
	sweeps := task.Game.Level.Sweeps()
	if sweeps == nil || task.Known != nil {
		return search(ctx, task)
	}
	if task.Atlas == nil {
		task.Atlas = new(terrain.Atlas[SurveyKey])
	}
	steady := task
	steady.Game.Avoid, steady.steady = slices.Concat(task.Game.Avoid, sweeps), true
	c := newSurveyor(&steady).first(ctx)
	if c.ahead.Risk > tuned.SureRisk && c.ahead.Risk > newSurveyor(&task).first(ctx).ahead.Risk+tuned.SureRisk || !c.ahead.Joined {
		return search(ctx, task)
	}
	first := search(ctx, steady)
	if first.Reached || first.Played != nil || ctx.Err() != nil {
		return first
	}
	second := search(ctx, task)
	second.Simulated += first.Simulated
	return second
}
