package crew

import (
	"math"
	"testing"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/pool"
)

func TestAMeterAddsUpWorkersAndKeepsTheBestPlan(t *testing.T) {
	const tasks = 100
	reports, plans := 0, make([]plan.Trace, tasks)
	meter := NewMeter(func(Reading) { reports++ })
	meter.Expect(tasks / 2)
	pool.Run(8, tasks, func(_, i int) {
		meter.Offer(&plans[i], -math.Abs(float64(i-40)))
		meter.Finish(1)
	})
	if got, want := meter.Last(), (Reading{Done: tasks, Total: tasks, Best: &plans[40]}); got != want || reports != 2*tasks+1 {
		t.Errorf("got %+v in %d reports", got, reports)
	}
}

func TestANilMeterTakesAnything(t *testing.T) {
	var meter *Meter
	meter.Finish(1)
	if meter.Offer(new(plan.Trace), 1); meter.Last() != (Reading{}) {
		t.Errorf("got %+v", meter.Last())
	}
}
