package studio

import (
	"cmp"
	"context"
	"sync"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// desk holds the latest job of each question.
type desk struct {
	shelf question.Shelf

	lock    sync.Mutex
	jobs    map[string]*job
	started int
}

// job is a question that is being answered, or has been.
type job struct {
	number  int
	values  values
	command string
	filling filling
	stop    context.CancelFunc
	ended   chan struct{}

	lock sync.Mutex
	progress
}

// progress is what a job has so far.
type progress struct {
	// done is the share of the work.
	done float64
	// best is the best plan so far, or until one arrives the farthest try. gains counts how often it has changed.
	best    *plan.Trace
	arrives bool
	gains   int
	// Once it has finished it has an answer, an error or both.
	finished bool
	answer   report.Answer
	err      error
}

func (j *job) now() progress {
	j.lock.Lock()
	defer j.lock.Unlock()
	return j.progress
}

func (j *job) update(change func(*progress)) {
	j.lock.Lock()
	defer j.lock.Unlock()
	change(&j.progress)
}

// start replaces the question's job.
func (d *desk) start(j *job, task *question.Prepared) {
	ctx, stop := context.WithCancel(context.Background())
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.jobs == nil {
		d.jobs = map[string]*job{}
	}
	if old := d.jobs[j.filling.Name]; old != nil {
		old.stop()
	}
	d.started++
	j.number, j.stop, j.ended, d.jobs[j.filling.Name] = d.started, stop, make(chan struct{}), j
	go func() {
		defer close(j.ended)
		defer stop()
		answer, err := task.Run(ctx, func(e search.Event) {
			j.update(func(p *progress) {
				p.done = float64(e.Done) / float64(max(e.Total, 1))
				if best := cmp.Or(e.Best, e.Try); j.filling.OnMap && best != p.best {
					p.best, p.arrives, p.gains = best, e.Best != nil, p.gains+1
				}
			})
		})
		j.update(func(p *progress) { p.finished, p.answer, p.err = true, answer, err })
	}()
}

func (d *desk) job(name string) (*job, error) {
	d.lock.Lock()
	defer d.lock.Unlock()
	if j := d.jobs[name]; j != nil {
		return j, nil
	}
	return nil, fault.BadInput("that has not been asked")
}

func (d *desk) stopAll() {
	d.lock.Lock()
	defer d.lock.Unlock()
	for _, j := range d.jobs {
		j.stop()
	}
}
