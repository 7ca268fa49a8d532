package studio

import (
	"context"
	"slices"
	"sync"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/app/studio/store"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// So many searches may run at once, and so many answers stay in memory after theirs.
const mostRunning, mostAtHand = 8, 16

// desk holds the jobs that are running, and the latest that have ended or been opened.
type desk struct {
	lock sync.Mutex
	jobs []*job
}

// job is the part of an answer that is in memory.
type job struct {
	id   store.ID
	stop context.CancelFunc
	// ended is closed once the answer is in the store. reopened says that it came from there.
	ended    chan struct{}
	reopened bool

	lock sync.Mutex
	progress
}

// progress is what a job has so far.
type progress struct {
	// done is the share of the work.
	done float64
	// best is the best plan so far, worth value, or until one arrives the farthest try. gains counts how often it has changed.
	best    *plan.Trace
	value   float64
	arrives bool
	gains   int
	// answer is set when it ends, unless it has none. unkept says why it could not be stored.
	answer report.Answer
	unkept error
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

func (j *job) isRunning() bool {
	select {
	case <-j.ended:
		return false
	default:
		return true
	}
}

func (d *desk) all() []*job {
	d.lock.Lock()
	defer d.lock.Unlock()
	return slices.Clone(d.jobs)
}

func (d *desk) isFull() bool {
	return len(slices.DeleteFunc(d.all(), func(j *job) bool { return !j.isRunning() })) >= mostRunning
}

func (d *desk) add(j *job) {
	d.lock.Lock()
	defer d.lock.Unlock()
	if at := slices.IndexFunc(d.jobs, func(j *job) bool { return !j.isRunning() }); len(d.jobs) >= mostAtHand && at >= 0 {
		d.jobs = slices.Delete(d.jobs, at, at+1)
	}
	d.jobs = append(d.jobs, j)
}

// find returns nil for one that is not at hand.
func (d *desk) find(id store.ID) *job {
	all := d.all()
	if at := slices.IndexFunc(all, func(j *job) bool { return j.id == id }); at >= 0 {
		return all[at]
	}
	return nil
}

// settle marks an answer as stopped if its search has no program any more.
func (d *desk) settle(a *store.Answer) {
	if a.State == store.Running && d.find(a.ID) == nil {
		a.State, a.Problem = store.Stopped, "The program that was searching has ended, or is another one that is still running."
	}
}

// clear stops a job, and waits until it writes no more.
func (d *desk) clear(id store.ID) {
	if j := d.find(id); j != nil {
		j.stop()
		<-j.ended
	}
}

// clearAll lets each search store its best so far.
func (d *desk) clearAll() {
	for _, j := range d.all() {
		j.stop()
	}
	for _, j := range d.all() {
		<-j.ended
	}
}
