// Optimize finds the best movement in Counter-Strike 1.6 and Quake 3.
//
// Run "optimize help" for the commands. The exit status is 0 for an answer, 2
// for bad input, 3 when no plan was found, 4 when an edit has made a map worse, 130 when interrupted and 1 otherwise.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/search"
)

const (
	exitAnswered    = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitNoPlan      = 3
	exitWorse       = 4
	exitInterrupted = 130
)

func main() { os.Exit(run()) }

// heapFloor is memory that the program holds and never touches. Without it the heap is
// so small that the collector takes a fifth of a short search's time.
const heapFloor = 16 << 20

// collectEarly keeps the garbage of a search on a large map to a share of what that needs, and
// raises the floor so that a small one is collected no more often. It returns what undoes that.
func collectEarly() (undo func()) {
	const percent, floors = 15, 12
	floor, usual := make([]byte, floors*heapFloor), debug.SetGCPercent(percent)
	return func() {
		debug.SetGCPercent(usual)
		runtime.KeepAlive(floor)
	}
}

func run() int {
	defer runtime.KeepAlive(make([]byte, heapFloor))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C ends the program at once.
	context.AfterFunc(ctx, stop)
	// A closed terminal may hang up twice, so that stays caught. Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		var release context.CancelFunc
		ctx, release = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer release()
	}

	// A closed pipe then fails a write, which gets a message, and kills nothing.
	signal.Ignore(syscall.SIGPIPE)

	err := withOwnArguments(newRoot()).ExecuteContext(ctx)
	if errors.Is(err, syscall.EPIPE) {
		err = errors.New("the output was closed before the whole answer was written")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "optimize:", err)
	}
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil:
		return exitAnswered
	case errors.Is(err, search.ErrBadInput):
		return exitBadInput
	case errors.Is(err, search.ErrNoPlan):
		return exitNoPlan
	case errors.Is(err, report.ErrWorse):
		return exitWorse
	default:
		return exitFailed
	}
}
