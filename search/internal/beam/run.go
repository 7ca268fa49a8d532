package beam

import (
	"context"

	"github.com/hopsolve/hopsolve/search/internal/crew"
)

// Advancer is a beam that goes frame by frame.
type Advancer interface {
	// Frame returns the number of frames advanced.
	Frame() int
	// Advance keeps at most width children. If there are none it returns false and changes nothing.
	Advance(width int) bool
}

// hurriedWidth returns the width that finishes a plan in no time once the search must stop.
func hurriedWidth(framesLeft int) int {
	const narrowest, widest, candidates = 3, 8, 30_000
	return min(max(candidates/framesLeft, narrowest), widest)
}

// Run advances until the beam has that many frames, and reports false if it
// died first. Once ctx is done it narrows to a few candidates rather than
// stopping, so that there is always a whole plan.
func Run(ctx context.Context, b Advancer, frames, width int, meter *crew.Meter) bool {
	const reportEvery = 16
	reported := b.Frame()
	defer func() { meter.Finish(frames - reported) }()
	for b.Frame() < frames {
		select {
		case <-ctx.Done():
			width = min(width, hurriedWidth(frames-b.Frame()))
		default:
		}
		if !b.Advance(width) {
			return false
		}
		if b.Frame()-reported == reportEvery {
			meter.Finish(reportEvery)
			reported = b.Frame()
		}
	}
	return true
}
