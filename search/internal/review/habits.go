package review

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// Habits are what a recording shows of a player's keys and run-ups. Each is 0 if it shows nothing.
type Habits struct {
	// Prestrafe is the fastest take-off from a run, in top speeds.
	Prestrafe float64
	// OverlapMsec is the median time without a side key's push at a change of side in a jump.
	OverlapMsec int
	// ShortestPressMsec is that of a side key in a jump. One press in twenty is shorter.
	ShortestPressMsec int
	// Efficiency is what an air frame of a jump gains, in percent of the most. One in twenty gains more,
	// and none more than PeakEfficiency.
	Efficiency, PeakEfficiency int
}

// habitTally gathers them.
type habitTally struct {
	prestrafe                float64
	overlaps, presses, gains histogram
	// side is the latest key that pushed, for held, and idle is the time since.
	side       objectives.Keys
	held, idle int
}

// longestOverlap is in milliseconds. A longer pause is no change of side.
const longestOverlap = 100

func (h *habitTally) add(frame plan.Frame, inJump bool) {
	side, msec := objectives.KeysOf(frame.Input)&(objectives.Left|objectives.Right), int(frame.Input.Msec)
	switch {
	case side == 0 || frame.Opposed:
		h.idle += msec
	case side == h.side && h.idle == 0:
		h.held += msec
	default:
		if inJump && h.side != 0 && h.idle <= longestOverlap {
			h.presses.add(min(h.held, longestOverlap))
			if side != h.side {
				h.overlaps.add(h.idle)
			}
		}
		h.side, h.held, h.idle = side, msec, 0
	}
}

// addGains takes blocked by the frames of the clip. The take-off and the landing are left out,
// since the speed cap and the floor act there.
func (h *habitTally) addGains(c Clip, blocked []bool) {
	perfect := flat.NewModel(flat.Rules{Settings: c.trace.Settings.CS16, Msec: uint16(c.msec()), Profile: objectives.NewProfile(objectives.TAS)}, flat.Perfect)
	for frame := c.flight.TakeOff + 1; frame < c.flight.Landing; frame++ {
		state := &c.trace.States[frame]
		most := perfect.Drive(&state.Events).Allowed
		if blocked[frame] || most <= 0 {
			continue
		}
		before, after := c.trace.Before(frame).Velocity.Horizontal(), state.Velocity.Horizontal()
		if share := (after*after - before*before) / most; share > 0 {
			h.gains.add(int(math.Round(100 * min(share, 1))))
		}
	}
}

func (h *habitTally) result() Habits {
	const fewest = 0.05
	return Habits{h.prestrafe, h.overlaps.quantile(0.5), h.presses.quantile(fewest), h.gains.quantile(1 - fewest), h.gains.quantile(1)}
}
