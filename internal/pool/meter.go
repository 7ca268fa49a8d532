package pool

import "sync"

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
