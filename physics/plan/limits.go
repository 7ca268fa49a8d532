package plan

import (
	"encoding/json"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
)

// Limits are what a plan's course forbids.
type Limits struct {
	// Fail holds its fail blocks and Avoid its closed places. No part of the player may touch either.
	Fail, Avoid []physics.Box
	// Bhop holds those of the plan's boxes that are bhop blocks, which are timed in a live world.
	Bhop      []physics.Box
	BlockTime BlockTime
}

// BlockTime is the seconds that a server allows on a still bhop block. 0 means the
// mpbhop plugin's, which is server.BlockTime.
type BlockTime float64

// NoBlockLimit lets a player stay.
const NoBlockLimit BlockTime = -1

// MaxBlockTime is the longest limit, in seconds.
const MaxBlockTime = 3600

// BlockTimeOf takes the seconds as flags and files have them, where 0 is no limit.
func BlockTimeOf(seconds float64) BlockTime {
	if seconds == 0 {
		return NoBlockLimit
	}
	return BlockTime(seconds)
}

// Seconds is the reverse of BlockTimeOf.
func (t BlockTime) Seconds() float64 {
	switch t {
	case 0:
		return server.BlockTime
	case NoBlockLimit:
		return 0
	default:
		return float64(t)
	}
}

// Msec is Seconds in whole milliseconds.
func (t BlockTime) Msec() int { return int(t.Seconds()*1000 + 0.5) }

// MarshalJSON writes its Seconds.
func (t BlockTime) MarshalJSON() ([]byte, error) { return json.Marshal(t.Seconds()) }

// UnmarshalJSON reads them.
func (t *BlockTime) UnmarshalJSON(data []byte) error {
	var seconds float64
	err := json.Unmarshal(data, &seconds)
	*t = BlockTimeOf(seconds)
	return err
}

// bhopMarks says of each of the plan's boxes whether it is a bhop block.
func (p *Plan) bhopMarks() (marks []bool) {
	isBhop := map[physics.Box]bool{}
	for _, box := range p.Limits.Bhop {
		isBhop[box] = true
	}
	for _, box := range p.Boxes {
		marks = append(marks, isBhop[box])
	}
	return marks
}
