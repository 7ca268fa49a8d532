package pool

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEveryTaskRunsOnceWithItsWorkersOwnState(t *testing.T) {
	const workers, tasks = 8, 1000
	var done, total int64
	meter := NewMeter(func(d, all int64) { done, total = d, all })
	meter.Expect(tasks)
	runs, perWorker := make([]int, tasks), make([]int, workers)
	Run(workers, tasks, func(worker, index int) {
		runs[index]++
		perWorker[worker]++
		meter.Finish(1)
	})
	if slices.Min(runs) != 1 || slices.Max(runs) != 1 || done != tasks || total != tasks {
		t.Errorf("runs from %d to %d, progress %d of %d", slices.Min(runs), slices.Max(runs), done, total)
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
