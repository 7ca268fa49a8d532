package pool

import (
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
	err := Run(workers, tasks, func(worker, index int) error {
		runs[index]++
		perWorker[worker]++
		meter.Finish(1)
		return nil
	})
	if err != nil || slices.Min(runs) != 1 || slices.Max(runs) != 1 || done != tasks || total != tasks {
		t.Errorf("error %v, runs from %d to %d, progress %d of %d", err, slices.Min(runs), slices.Max(runs), done, total)
	}
}

func TestAnErrorStopsFurtherTasks(t *testing.T) {
	broken, last := errors.New("broken"), 0
	err := Run(1, 100, func(_, index int) error {
		if last = index; index == 3 {
			return broken
		}
		return nil
	})
	if !errors.Is(err, broken) || last != 3 {
		t.Errorf("error %v after task %d", err, last)
	}
}
