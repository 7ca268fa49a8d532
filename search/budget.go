package search

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/internal/flat/steer"
	"github.com/hopsolve/hopsolve/search/pool"
)

// Limits of a Budget.
const (
	MaxWorkers = 1024
	maxEffort  = 64
)

// Budget says how a search may work. The zero value is a good default.
type Budget struct {
	// Workers is the number of goroutines, or 0 for one per core. No plan
	// depends on it.
	Workers int `json:"-"`
	// Seed selects among equally good ways to search.
	Seed uint64 `json:"seed"`
	// Effort multiplies the work done, for the last hundredths. 0 means 1.
	Effort int `json:"effort,omitempty"`
	// Observe, if set, is told of the search's progress and its best plan so far,
	// from one goroutine at a time. The search waits for it.
	Observe func(Event) `json:"-"`
}

// Event is the state of a search that is under way, or has just stopped.
type Event struct {
	// Done and Total are in units of the search's own. The total can grow.
	Done, Total int64
	// Best is the best plan so far, replayed, and must not be changed. It is nil until
	// there is one, and in a search that has no single plan.
	Best *plan.Trace
	// Try is how far a route has come while there is no Best, or nil. It must not be changed either.
	Try *plan.Trace
	// Value is what Best is worth, and higher is better: a distance, a speed, a gap's
	// slack, a score, or minus a route's frames.
	Value float64
	// Stop is set in the last event, whose Best is the plan of the result.
	Stop StopReason
}

// StopReason says why a search ended.
type StopReason string

// The reasons.
const (
	// Finished says that the search did all of its work.
	Finished StopReason = "finished"
	// GaveUp says that it did so, and found no way to its goal.
	GaveUp StopReason = "gave_up"
	// TimeUp and Cancelled say that the context ended first, by its deadline or otherwise.
	TimeUp    StopReason = "time_up"
	Cancelled StopReason = "cancelled"
)

// CutShort reports whether the search ended before its work did. It then states no verdict.
func (r StopReason) CutShort() bool { return r == TimeUp || r == Cancelled }

// Work says what a search did to get its answer.
type Work struct {
	// FramesSimulated counts those stepped, over all candidates.
	FramesSimulated int64 `json:"frames_simulated"`
	// Stop is empty only in a saved result that is older than this field.
	Stop StopReason `json:"stop_reason,omitempty"`
}

// Validate reports a value that is out of range.
func (b Budget) Validate() error {
	return fault.First(fault.Range("workers", b.Workers, 0, MaxWorkers), fault.Range("effort", b.Effort, 0, maxEffort))
}

// job is one call of a search, from its budget to its last event.
type job struct {
	crew.Crew
	observe func(Event)
}

func (b Budget) begin() job {
	j := job{crew.Crew{Workers: pool.Size(b.Workers), Effort: max(b.Effort, 1), Seed: b.Seed}, b.Observe}
	if b.Observe == nil {
		return j
	}
	j.Meter = crew.NewMeter(func(r crew.Reading) {
		b.Observe(Event{Done: r.Done, Total: r.Total, Best: r.Best, Try: r.Try, Value: r.Value})
	})
	return j
}

func (j job) solver() *steer.Solver { return &steer.Solver{Crew: j.Crew} }

// overtime is how long after its context has ended a job still begins searches, which then
// hurry to a rough plan.
const overtime = 50 * time.Millisecond

// sideBySide runs independent searches, each with a share of the workers, and returns the
// frames that they simulated. Past the overtime, all but the first are left out.
func (j job) sideBySide(ctx context.Context, count int, search func(i int, solver *steer.Solver)) (simulated int64) {
	j.Meter.Expect(count)
	var late atomic.Bool
	defer context.AfterFunc(ctx, func() { time.AfterFunc(overtime, func() { late.Store(true) }) })()
	frames := make([]int64, count)
	pool.Run(j.Workers, count, func(_, i int) {
		defer j.Meter.Finish(1)
		if i > 0 && late.Load() {
			return
		}
		solver := &steer.Solver{Crew: crew.Crew{Workers: max(j.Workers/count, 1), Effort: j.Effort, Seed: j.Seed}}
		search(i, solver)
		frames[i] = solver.Simulated()
	})
	for _, some := range frames {
		simulated += some
	}
	return simulated
}

// outcome is how a search came out.
type outcome struct {
	simulated int64
	best      *plan.Trace
	value     float64
	gaveUp    bool
}

// end sends the last event.
func (j job) end(ctx context.Context, o outcome) Work {
	work := newWork(ctx, o)
	if last := j.Meter.Last(); j.observe != nil {
		j.observe(Event{Done: last.Done, Total: last.Total, Best: o.best, Value: o.value, Stop: work.Stop})
	}
	return work
}

// fail sends the last event of a search that has no result, and returns its error.
func (j job) fail(ctx context.Context, err error) error {
	j.end(ctx, outcome{gaveUp: true})
	return unlessCutShort(ctx, err)
}

// unlessCutShort drops the reason for having no plan, if the true one is that time ran out.
func unlessCutShort(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ErrNoPlan) {
		return fmt.Errorf("%w: the search was cut short, which proves nothing", ErrNoPlan)
	}
	return err
}

func newWork(ctx context.Context, o outcome) Work {
	work := Work{FramesSimulated: o.simulated, Stop: Finished}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		work.Stop = TimeUp
	case ctx.Err() != nil:
		work.Stop = Cancelled
	case o.gaveUp:
		work.Stop = GaveUp
	}
	return work
}
