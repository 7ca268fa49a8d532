// Package pool spreads independent tasks over workers. It
// imports nothing of the project, so that searches and batches can both use it.
package pool

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Size returns the number of workers asked for, where 0 means one per core.
func Size(workers int) int { return cmp.Or(workers, runtime.GOMAXPROCS(0)) }

// Run calls task for each index below count, on at most that many workers.
// The worker's number selects its scratch state; a result must depend on the
// index alone.
func Run(workers, count int, task func(worker, index int)) {
	_ = RunUntil(context.Background(), workers, count, task)
}

// RunUntil is Run, but starts no task once ctx has ended. It returns ctx's
// error if it left any out.
func RunUntil(ctx context.Context, workers, count int, task func(worker, index int)) error {
	var next atomic.Int64
	work := func(worker int) error {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			if err := ctx.Err(); err != nil {
				return err
			}
			task(worker, index)
		}
		return nil
	}
	if workers <= 1 || count <= 1 {
		return work(0)
	}
	var group errgroup.Group
	for worker := 1; worker < min(workers, count); worker++ {
		group.Go(func() error { return work(worker) })
	}
	// The caller is awake already, so it is the first worker.
	return cmp.Or(work(0), group.Wait())
}
