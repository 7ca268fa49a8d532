package main

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

// draftPeriod is the longest that a better plan waits to be written. A search that is
// over sooner writes no draft.
const draftPeriod = 500 * time.Millisecond

// draft keeps a search's best plan so far on disk, where a kill leaves it. It takes the
// place of no file: an older tape may be the better one. A nil draft does nothing.
type draft struct {
	out  outputs
	work work
	bar  *progress

	best    atomic.Pointer[plan.Trace]
	stopped chan struct{}
	writer  sync.WaitGroup
	// path and saved are set by the first write that succeeds.
	path  string
	saved *plan.Trace
}

// startDraft returns nil unless --tape names a file.
func startDraft(out outputs, w work, bar *progress) *draft {
	if out.tape == "" || textfile.IsStream(out.tape) {
		return nil
	}
	d := &draft{out: out, work: w, bar: bar, stopped: make(chan struct{})}
	d.writer.Go(func() {
		for ticks := time.Tick(draftPeriod); ; {
			select {
			case <-ticks:
				d.save()
			case <-d.stopped:
				return
			}
		}
	})
	return d
}

// offer passes over the last event, whose plan may be a try.
func (d *draft) offer(e search.Event) {
	if d != nil && e.Best != nil && e.Stop == "" {
		d.best.Store(e.Best)
	}
}

func (d *draft) save() {
	best, path := d.best.Load(), d.path
	if best == d.saved {
		return
	}
	if path == "" {
		path = d.out.freePath(d.work, d.out.tapeFlag(d.work))
	}
	// The next tick tries again, and the answer's own save reports what is wrong.
	if results.SaveTape(path, best.Plan) != nil {
		return
	}
	if d.path == "" && path != d.out.tape {
		d.bar.say("Until the search ends, %s is kept as it is, and the best plan so far is in %s.", d.out.tape, path)
	}
	d.path, d.saved = path, best
}

// stop waits for a write that is under way.
func (d *draft) stop() {
	if d != nil {
		close(d.stopped)
		d.writer.Wait()
	}
}

// keep brings the draft up to date, for a search that has stopped and has nothing as good to replace it with.
func (d *draft) keep() {
	if d == nil {
		return
	}
	d.save()
	if d.path != "" {
		d.bar.say("The best plan that the search had is in %s.", d.path)
	}
}

// file returns where the draft is, or "" if none was written.
func (d *draft) file() string {
	if d == nil {
		return ""
	}
	return d.path
}
