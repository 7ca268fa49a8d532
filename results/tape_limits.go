package results

import (
	"fmt"
	"io"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// The header keys of a course's rules.
const failKey, avoidKey, bhopKey, blockTimeKey = "fail", "avoid", "bhop", "block_time"

// maxClosedBoxes limits fail blocks and places to avoid, against which every frame is tested.
const maxClosedBoxes = 1024

// readLimits takes the rules of the plan's course, once it has its boxes.
func (h *tapeHeader) readLimits(p *plan.Plan) error {
	solid := map[physics.Box]bool{}
	for _, box := range p.Boxes {
		solid[box] = true
	}
	for _, e := range h.entries {
		var err error
		switch limits := &p.Limits; e.key {
		case failKey:
			limits.Fail, err = appendBox(limits.Fail, e)
		case avoidKey:
			limits.Avoid, err = appendBox(limits.Avoid, e)
		case bhopKey:
			limits.Bhop, err = appendBox(limits.Bhop, e)
			if err == nil && !solid[limits.Bhop[len(limits.Bhop)-1]] {
				err = fault.BadInput("%s marks a box as a bhop block, but no box has these corners", e.key)
			}
		case blockTimeKey:
			limits.BlockTime, err = parseBlockTime(e)
		default:
			continue
		}
		if p.Settings.Game != plan.CS16 && e.key != failKey && e.key != avoidKey {
			err = fault.BadInput("%s is for cs16, but the game is %s", e.key, p.Settings.Game)
		}
		closed := len(p.Limits.Fail) + len(p.Limits.Avoid)
		if err := fault.First(err, fault.Range("the number of fail blocks and places to avoid", closed, 0, maxClosedBoxes)); err != nil {
			return fault.AtLine(e.line, err)
		}
	}
	return nil
}

func appendBox(boxes []physics.Box, e tapeEntry) ([]physics.Box, error) {
	box, err := parseBox(e.key, e.value)
	return append(boxes, box), err
}

func parseBlockTime(e tapeEntry) (plan.BlockTime, error) {
	values, err := textfile.Numbers(e.key, e.value, 1)
	if err != nil {
		return 0, err
	}
	return plan.BlockTimeOf(values[0]), fault.Range(e.key, values[0], 0, plan.MaxBlockTime)
}

func writeLimits(w io.Writer, limits plan.Limits) {
	write := func(key string, boxes []physics.Box) {
		for _, box := range boxes {
			fmt.Fprintf(w, "# %s = %s\n", key, boxText(box))
		}
	}
	write(bhopKey, limits.Bhop)
	write(failKey, limits.Fail)
	write(avoidKey, limits.Avoid)
	if seconds := limits.BlockTime.Seconds(); seconds != plan.BlockTime(0).Seconds() {
		fmt.Fprintf(w, "# %s = %v\n", blockTimeKey, seconds)
	}
}
