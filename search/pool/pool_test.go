package pool

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEveryTaskRunsOnceWithItsWorkersOwnState(t *testing.T) {
	const workers, tasks = 8, 1000
	runs, perWorker := make([]int, tasks), make([]int, workers)
	Run(workers, tasks, func(worker, index int) {
		runs[index]++
		perWorker[worker]++
	})
	if slices.Min(runs) != 1 || slices.Max(runs) != 1 {
		t.Errorf("runs from %d to %d", slices.Min(runs), slices.Max(runs))
	}
}

func TestNoTaskStartsOnceTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	last := 0
	err := RunUntil(ctx, 1, 100, func(_, index int) {
		if last = index; index == 3 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || last != 3 {
		t.Errorf("error %v after task %d", err, last)
	}
}
