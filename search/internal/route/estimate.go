package route

import (
	"context"

	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

// Estimate returns the seconds that the survey expects a task to take, with a price on each
// doubtful step. It serves to rank tasks in one world, and proves nothing.
func Estimate(ctx context.Context, task Task) float32 { return newSurveyor(&task).first(ctx).cost() }

// Survey returns the field of a task, with its doors open.
func Survey(ctx context.Context, task Task) *terrain.Field {
	s := newSurveyor(&task)
	closed := s.widen(ctx)
	if doors := s.gates(doorsOnly); doors != nil {
		return s.survey(ctx, s.spacing(), doors, nil).field
	}
	return closed.field
}
