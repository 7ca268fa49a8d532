package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// sameWay is how far apart two replays may be and still count as one run.
const sameWay = 0.5

// FailureOn plays a CS 1.6 trace without a lead-in on another server. It returns the first
// frame in which it fails there or goes another way, and why.
func (t *Trace) FailureOn(live server.Live) (Failure, bool) {
	there, err := t.on(live)
	if err != nil {
		return Failure{0, Stuck, err.Error()}, true
	}
	frame := t.departure(there)
	if failure, fails := there.Failure(); fails && (frame < 0 || failure.Frame <= frame) {
		if failure.Cause == Dies {
			failure.Why = fmt.Sprintf("the player dies of the damage there, with %v health to begin with", cmp.Or(there.Live.Health, server.FullHealth))
		}
		return failure, true
	}
	if frame < 0 {
		return Failure{}, false
	}
	return Failure{frame, Departs, t.whyDeparts(there, frame)}, true
}

func (t *Trace) on(live server.Live) (*Trace, error) {
	other := *t.Plan
	other.Live = live.On(t.CS16Map())
	return other.Replay()
}

// departure returns the first frame in which another replay of the input is elsewhere or misses the timer, or −1.
func (t *Trace) departure(other *Trace) int {
	for frame := range t.States {
		if frame == len(other.States) || other.States[frame].Origin.Sub(t.States[frame].Origin).Length() > sameWay {
			return frame
		}
		if t.LiveStates != nil && t.LiveStates[frame].Events.Timer != nil && other.LiveStates[frame].Events.Timer == nil {
			return frame
		}
	}
	return -1
}

func (t *Trace) whyDeparts(there *Trace, frame int) string {
	// A still world holds its blocks too.
	own := &server.Live{Blocks: server.StillBlocks}
	if t.Live != nil {
		own = t.Live.On(t.CS16Map())
		if timer := t.LiveStates[frame].Events.Timer; timer != nil && timer.Shot {
			return fmt.Sprintf("%s takes a shot, which is not simulated, and only a kreedz server's plugin accepts the use key for it", timer)
		}
	}
	sameBlocks := *there.Live
	sameBlocks.Blocks = own.Blocks
	if again, err := t.on(sameBlocks); err == nil && t.departure(again) != frame {
		if own.Blocks == server.StillBlocks {
			return "it needs bhop blocks that hold still, and they sink"
		}
		return "it needs bhop blocks that sink, and they hold still"
	}
	f := t.nearestDifference(own.Gone, there.Live.Gone, frame)
	switch {
	case f == nil:
		return "the map's doors, triggers or movers take the player another way"
	case slices.Contains(there.Live.Gone, f.Model):
		return fmt.Sprintf("it needs %s, which is removed", f)
	case f.Class == "func_breakable":
		return fmt.Sprintf("%s is in the way: a kreedz server removes it, but a record may not break it before the start", f)
	default:
		return fmt.Sprintf("%s is in the way, which it takes as gone", f)
	}
}

// nearestDifference returns the feature that is nearest to the player in a frame, of those that only one list has as gone.
func (t *Trace) nearestDifference(a, b []int, frame int) (nearest *world.Feature) {
	at, least := t.States[frame].Origin, float32(2*server.UseReach)
	for i := 0; t.CS16Map() != nil && i < len(t.CS16Map().Features); i++ {
		f := &t.CS16Map().Features[i]
		distance := f.Bounds.Nearest(at).Sub(at).Length()
		if slices.Contains(a, f.Model) != slices.Contains(b, f.Model) && distance < least {
			nearest, least = f, distance
		}
	}
	return nearest
}

// NeedsPhase returns a train or the like, if a live trace without a lead-in goes another way when it
// begins at another moment, and otherwise nil.
func (t *Trace) NeedsPhase() *world.Feature {
	// The moments are a prime number of frames apart, so as to fit no mover's round.
	const moments, apart, msec = 24, 53, 10
	level, err := t.Level()
	if err != nil || !level.RunsByItself() {
		return nil
	}
	sim, start := level.NewServer(t.Settings.CS16), level.Start(t.Start.player())
	for range moments {
		sim.Postpone(&start, apart, msec)
		state := start
		var met *world.Feature
		for frame, in := range t.Inputs {
			sim.Frame(&state, in)
			for _, mover := range [...]*world.Feature{t.LiveStates[frame].Events.Mover, sim.Events.Mover, sim.Events.HurtBy} {
				if mover != nil && (met == nil || mover.Role != world.Block) {
					met = mover
				}
			}
			if met != nil && state.Origin.Sub(t.States[frame].Origin).Length() > sameWay {
				return met
			}
		}
	}
	return nil
}
