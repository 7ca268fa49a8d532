// Package pool spreads independent tasks over workers and reports progress.
package pool

import (
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Run calls task for each index below count, on at most that many workers.
// The worker's number selects its scratch state; a result must depend on the
// index alone. After an error no further task starts.
func Run(workers, count int, task func(worker, index int) error) error {
	var next atomic.Int64
	work := func(worker int) error {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			if err := task(worker, index); err != nil {
				next.Store(int64(count))
				return err
			}
		}
		return nil
	}
	if workers <= 1 || count <= 1 {
		return work(0)
	}
	var group errgroup.Group
	for worker := range min(workers, count) {
		group.Go(func() error { return work(worker) })
	}
	return group.Wait()
}

// Meter adds up progress from many workers. A nil Meter does nothing.
type Meter struct {
	mutex       sync.Mutex
	done, total int64
	report      func(done, total int64)
}

// NewMeter returns a meter that calls report from one goroutine at a time, or
// nil if report is nil.
func NewMeter(report func(done, total int64)) *Meter {
	if report == nil {
		return nil
	}
	return &Meter{report: report}
}

// Expect announces more work.
func (m *Meter) Expect(units int) { m.add(0, units) }

// Finish counts work as done.
func (m *Meter) Finish(units int) { m.add(units, 0) }

func (m *Meter) add(done, total int) {
	if m == nil {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done += int64(done)
	m.total += int64(total)
	m.report(m.done, max(m.total, m.done))
}
