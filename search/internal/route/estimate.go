package route

import "context"

// Estimate returns the seconds that the survey expects a task to take, with a price on each
// doubtful step. It serves to rank tasks in one world, and proves nothing.
func Estimate(ctx context.Context, task Task) float32 { return newSurveyor(&task).first(ctx).cost() }
