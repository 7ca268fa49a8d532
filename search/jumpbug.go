package search

import (
	"cmp"
	"context"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search/internal/jumpbug"
	"github.com/hopsolve/hopsolve/search/pool"
)

const (
	// DefaultJumpbugHeight is where a list of drops ends.
	DefaultJumpbugHeight = 1024
	// maxJumpbugHeight is that of the highest map.
	maxJumpbugHeight = 8192
)

// JumpbugOptions ask from which drops, floor to floor, a jumpbug works.
type JumpbugOptions struct {
	Rules
	Budget
	// Either MaxHeight asks for all whole drops up to it, or Height for one.
	// The default is the list up to DefaultJumpbugHeight.
	MaxHeight int     `json:"max_height,omitempty"`
	Height    float64 `json:"height,omitempty"`
}

func (o JumpbugOptions) withDefaults() JumpbugOptions {
	o.Rules = o.orDefaults(plan.CS16)
	if o.MaxHeight == 0 && o.Height == 0 {
		o.MaxHeight = DefaultJumpbugHeight
	}
	return o
}

// Validate reports options that cannot be answered.
func (o JumpbugOptions) Validate() error {
	o = o.withDefaults()
	if o.MaxHeight != 0 && o.Height != 0 {
		return fault.BadInput("--height asks for one drop and --max-height for a list: use one")
	}
	return fault.First(o.validateCS16("jumpbug", 1), o.Budget.Validate(),
		fault.Range("max-height", cmp.Or(o.MaxHeight, 1), 1, maxJumpbugHeight), fault.Range("height", cmp.Or(o.Height, 1), 1, maxJumpbugHeight))
}

// JumpbugResult lists the drops from which a frame starts within the 2 units that a jumpbug needs.
type JumpbugResult struct {
	// Go, Jump and DuckTap hold the heights for each way off the ledge, with no stamina timer running.
	Go      []float64 `json:"go"`
	Jump    []float64 `json:"jump"`
	DuckTap []float64 `json:"ducktap"`
	// Rows has those of Go, then of Jump, then of DuckTap.
	Rows []JumpbugDrop `json:"rows"`
	Work
	// Trace plays the first of Rows, if one height was asked for.
	Trace *plan.Trace `json:"-"`
}

// JumpbugDrop is one that works.
type JumpbugDrop struct {
	// Way is "go", "jump" or "ducktap".
	Way    string  `json:"way"`
	Height float64 `json:"height"`
	// Frames counts from the first in the air to the jumpbug.
	Frames int `json:"frames"`
	// FallSpeed is that before it, and Damage what a landing would have cost.
	FallSpeed float64 `json:"fall_speed"`
	Damage    float32 `json:"damage"`
	// Margin is how far inside the 2 units the frame starts.
	Margin float64 `json:"margin"`
}

// Jumpbug plays each drop on the exact step.
func Jumpbug(ctx context.Context, o JumpbugOptions) (*JumpbugResult, error) {
	o = o.withDefaults()
	if err := o.Validate(); err != nil {
		return nil, err
	}
	job, heights := o.begin(), []float64{o.Height}
	if o.MaxHeight > 0 {
		heights = nil
	} else {
		// One drop takes no time, and an empty list would say that it does not work.
		ctx = context.WithoutCancel(ctx)
	}
	for height := range o.MaxHeight {
		heights = append(heights, float64(height+1))
	}
	r := &JumpbugResult{Go: []float64{}, Jump: []float64{}, DuckTap: []float64{}, Rows: []JumpbugDrop{}}
	var simulated int64
	for way, list := range [...]*[]float64{jumpbug.Go: &r.Go, jumpbug.Jump: &r.Jump, jumpbug.DuckTap: &r.DuckTap} {
		tries := make([]jumpbug.Try, len(heights))
		pool.Run(job.Workers, len(heights), func(_, i int) {
			if ctx.Err() == nil {
				tries[i] = jumpbug.Drop(o.Settings.CS16, uint16(o.Msec), jumpbug.Way(way), float32(heights[i]), nil)
			}
		})
		for i, try := range tries {
			if simulated += int64(try.Frames); try.Works {
				*list = append(*list, heights[i])
				r.Rows = append(r.Rows, JumpbugDrop{jumpbug.Way(way).String(), heights[i], try.Frames, float64(try.FallSpeed), server.FallDamage(try.FallSpeed), try.Margin})
			}
		}
		if r.Trace == nil && o.MaxHeight == 0 && len(*list) > 0 {
			p := plan.Plan{Settings: o.Settings, Live: new(server.Live)}
			jumpbug.Drop(o.Settings.CS16, uint16(o.Msec), jumpbug.Way(way), float32(o.Height), &p)
			var err error
			if r.Trace, err = p.Replay(); err != nil {
				return nil, job.fail(ctx, err)
			}
		}
	}
	r.Work = job.end(ctx, outcome{simulated: simulated, best: r.Trace})
	return r, nil
}
