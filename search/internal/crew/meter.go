package crew

import (
	"sync"

	"github.com/hopsolve/hopsolve/physics/plan"
)

// Reading is how far a search has come, and its best plan so far, if any.
type Reading struct {
	Done, Total int64
	Best, Try   *plan.Trace
	Value       float64
}

// Meter adds up progress from many workers. A nil Meter does nothing.
type Meter struct {
	mutex   sync.Mutex
	reading Reading
	report  func(Reading)
}

// NewMeter returns a meter that calls report from one goroutine at a time.
func NewMeter(report func(Reading)) *Meter { return &Meter{report: report} }

// Expect announces more work.
func (m *Meter) Expect(units int) { m.update(func(r *Reading) { r.Total += int64(units) }) }

// Finish counts work as done.
func (m *Meter) Finish(units int) { m.update(func(r *Reading) { r.Done += int64(units) }) }

// Offer reports a replayed plan, if it is worth more than any before it.
func (m *Meter) Offer(trace *plan.Trace, value float64) {
	m.update(func(r *Reading) {
		if trace != nil && (r.Best == nil || value > r.Value) {
			r.Best, r.Value = trace, value
		}
	})
}

// Try reports how far a search has come that has no plan yet.
func (m *Meter) Try(trace *plan.Trace) { m.update(func(r *Reading) { r.Try = trace }) }

// Last returns the latest reading, once the workers have stopped.
func (m *Meter) Last() Reading {
	if m == nil {
		return Reading{}
	}
	last := m.reading
	last.Total = max(last.Total, last.Done)
	return last
}

func (m *Meter) update(change func(*Reading)) {
	if m == nil {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	change(&m.reading)
	m.report(m.Last())
}
