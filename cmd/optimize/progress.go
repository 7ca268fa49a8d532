package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// quietStart is how long work may take before it gets a bar.
const quietStart = 300 * time.Millisecond

// progress draws a bar for long work, on a terminal only.
type progress struct {
	started time.Time
	bar     *progressbar.ProgressBar
	// label says what is being done.
	label string
	lock  sync.Mutex
}

func newProgress(label string) *progress { return &progress{started: time.Now(), label: label} }

// reporter returns the function to give a search, or nil if stderr is no terminal.
func (p *progress) reporter() func(done, total int64) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	return p.report
}

func (p *progress) report(done, total int64) {
	if total == 0 || time.Since(p.started) < quietStart {
		return
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	// One unit is held back: a full bar stops drawing, and the total can still grow.
	total++
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(p.label),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
	if p.bar.GetMax64() != total {
		p.bar.ChangeMax64(total)
	}
	_ = p.bar.Set64(done)
}

// say prints a line in the bar's place.
func (p *progress) say(format string, args ...any) {
	p.clear()
	fmt.Fprintf(os.Stderr, format+"\n", args...)
}

func (p *progress) clear() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
