package review

import (
	"slices"

	"github.com/hopsolve/hopsolve/search/recorded"
)

const (
	// longestGap is the most frames between two notches of one scroll.
	longestGap = 10
	// heldFrames of jump on end are a key, not a wheel.
	heldFrames = 5
	listedGaps = 20
	// longestScroll cuts a wheel that never stops into scrolls of this many notches.
	longestScroll = 1000
)

// wheelTally finds scrolls in the jump button.
type wheelTally struct {
	// scroll holds the gaps of the one under way, and since the frames from its
	// last notch, or 0 if there is none.
	scroll      []int
	since, held int
	key         bool

	gaps, notches histogram
	first         []int
}

func (w *wheelTally) add(pressed bool) {
	if w.since > longestGap || len(w.scroll) == longestScroll-1 {
		w.endScroll()
	}
	if !pressed {
		if w.held = 0; w.since > 0 {
			w.since++
		}
		return
	}
	if w.since > 0 {
		w.scroll = append(w.scroll, w.since)
	}
	w.since, w.held = 1, w.held+1
	w.key = w.key || w.held >= heldFrames
}

func (w *wheelTally) endScroll() {
	if !w.key && len(w.scroll) > 0 && slices.Max(w.scroll) > 1 {
		w.notches.add(len(w.scroll) + 1)
		for _, gap := range w.scroll {
			if w.gaps.add(gap); len(w.first) < listedGaps {
				w.first = append(w.first, gap)
			}
		}
	}
	w.scroll, w.since, w.key = w.scroll[:0], 0, false
}

func (w *wheelTally) result() *recorded.Rhythm {
	if w.endScroll(); w.notches.total == 0 {
		return nil
	}
	rhythm := &recorded.Rhythm{Scrolls: w.notches.total, Gaps: w.first, Notches: w.notches.quantile(0.5)}
	if w.gaps.total <= listedGaps {
		return rhythm
	}
	// Each place goes to the length that is furthest behind its share, so that
	// any start of the list is typical too.
	owed := make([]int, len(w.gaps.counts))
	for i := range rhythm.Gaps {
		for gap, count := range w.gaps.counts {
			owed[gap] += count
		}
		gap := slices.Index(owed, slices.Max(owed))
		rhythm.Gaps[i], owed[gap] = gap, owed[gap]-w.gaps.total
	}
	return rhythm
}
