package batch

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search/pool"
)

// checking is what Check has seen so far.
type checking struct {
	lock sync.Mutex
	// bad holds the error of each job that stops the run, by its index.
	bad map[int]error
	// families holds the first bad job of each that has a pattern's files, or −1 once it has a good one.
	families map[string]int
	matched  map[int]error
	// warned is a set, since many jobs repeat a warning.
	warned map[string]bool
}

// Check looks at every job without searching, and reports the first bad one. A bad file that a pattern has matched is left to
// fail in its own job, unless all of them do: then the fault is rather the job's.
func (f *File) Check(ctx context.Context, workers int) error {
	going, stop := context.WithCancel(ctx)
	defer stop()
	c := checking{bad: map[int]error{}, families: map[string]int{}, matched: map[int]error{}, warned: map[string]bool{}}
	f.outputs = map[string]job{}
	_ = pool.RunUntil(going, pool.Size(workers), f.jobs, func(_, index int) {
		j := f.job(index)
		task, err := j.prepare(1)
		if err == nil && len(j.inputs(task)) > 0 {
			_, err = j.identify(task)
		}
		if c.note(j, index, task, err) {
			stop()
		}
	})
	if going.Err() == nil {
		for _, index := range c.families {
			if index >= 0 {
				c.bad[index] = c.matched[index]
			}
		}
	}
	if f.warnings = slices.Sorted(maps.Keys(c.warned)); len(c.bad) > 0 {
		return fault.BadInput("%s: %w", f.path, c.bad[slices.Min(slices.Collect(maps.Keys(c.bad)))])
	}
	return ctx.Err()
}

// note reports whether a job's error stops the run.
func (c *checking) note(j job, index int, task *question.Prepared, err error) bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	if j.isMatched() {
		first, known := c.families[j.family()]
		switch {
		case err == nil:
			c.families[j.family()] = -1
		case !known || index < first:
			c.families[j.family()], c.matched[index] = index, err
			fallthrough
		default:
			return false
		}
	}
	if err == nil {
		err = j.file.claim(j, task)
	}
	if err != nil {
		c.bad[index] = err
		return true
	}
	for _, warning := range task.Warnings() {
		c.warned[warning] = true
	}
	return false
}

// Inputs returns the job file, and after Check the files that its jobs read.
func (f *File) Inputs() []string { return append(slices.Sorted(maps.Keys(f.inputs.files)), f.path) }
