package pool

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Team is Run for rounds of work that follow each other closely, and are so short that waking
// a worker for each would cost much of it. Its helpers wait awake for a moment, and then end.
type Team struct {
	round atomic.Pointer[round]
	// awake says which workers have a goroutine. The caller is the first.
	awake []atomic.Bool
}

type round struct {
	task       func(worker, index int)
	count      int64
	next, done atomic.Int64
}

// lingering is longer than what a search does between two rounds.
const lingering = 500 * time.Microsecond

// NewTeam returns a team of some workers.
func NewTeam(workers int) *Team { return &Team{awake: make([]atomic.Bool, workers)} }

// Run is as the function of that name. It serves one goroutine at a time.
func (t *Team) Run(count int, task func(worker, index int)) {
	r := &round{task: task, count: int64(count)}
	t.round.Store(r)
	// More than there are cores would only take turns at waiting.
	for worker := 1; worker < min(len(t.awake), count, runtime.GOMAXPROCS(0)); worker++ {
		if t.awake[worker].CompareAndSwap(false, true) {
			go t.help(worker)
		}
	}
	for r.work(0); r.done.Load() < r.count; {
		runtime.Gosched()
	}
}

func (t *Team) help(worker int) {
	defer t.awake[worker].Store(false)
	for busy := time.Now(); time.Since(busy) < lingering; runtime.Gosched() {
		if t.round.Load().work(worker) {
			busy = time.Now()
		}
	}
}

// work takes tasks until none is left, and reports whether there was any.
func (r *round) work(worker int) (worked bool) {
	for r.next.Load() < r.count {
		if index := r.next.Add(1) - 1; index < r.count {
			r.task(worker, int(index))
			r.done.Add(1)
			worked = true
		}
	}
	return worked
}
