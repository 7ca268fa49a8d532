package plan

import "math/rand/v2"

// A dedicated server's frames last from shortestStep to longestStep seconds, and no command ends one.
const shortestStep, longestStep = 0.001, 0.0013

// HoldsUnevenly replays a live trace without a lead-in on a server with uneven frames, by the
// seeds from 0 up to runs. It returns how many of those end as the trace does.
func (t *Trace) HoldsUnevenly(runs int) (hold int) {
	// A ride may end a little elsewhere.
	const sameEnd = 2
	start, err := t.begin()
	if err != nil || len(t.LiveStates) == 0 {
		return 0
	}
	var steps []float64
	for seed := range runs {
		random, state, behind := rand.New(rand.NewPCG(uint64(seed), 0)), start.state, 0.0
		for _, in := range t.Inputs {
			behind, steps = behind+float64(in.Msec)/1000, steps[:0]
			for behind > 0 || len(steps) == 0 {
				step := min(shortestStep+(longestStep-shortestStep)*random.Float64(), float64(in.Msec)/1000)
				behind, steps = behind-step, append(steps, step)
			}
			start.UnevenFrame(&state, in, steps)
		}
		timer := t.LiveStates[len(t.LiveStates)-1].Events.Timer
		if state.Health > 0 && state.Origin.Sub(t.End().Origin).Length() < sameEnd && start.Events.Timer == timer {
			hold++
		}
	}
	return hold
}
