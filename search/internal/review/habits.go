package review

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// habitTally gathers a player's habits.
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
	perfect := flat.NewModel(flat.Conditions{Settings: c.trace.Settings.CS16, Msec: uint16(c.msec()), Profile: objectives.NewProfile(objectives.TAS)}, flat.Perfect)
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

func (h *habitTally) result() recorded.Habits {
	const fewest = 0.05
	return recorded.Habits{
		Prestrafe: h.prestrafe, OverlapMsec: h.overlaps.quantile(0.5), ShortestPressMsec: h.presses.quantile(fewest),
		Efficiency: h.gains.quantile(1 - fewest), PeakEfficiency: h.gains.quantile(1),
	}
}
