package steer

import (
	"context"
	"math"

	"github.com/hopsolve/hopsolve/physics/simd"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

const speedCells = 192

// speedRow has an entry for each end of a cell.
type speedRow [speedCells + simd.Lanes]float32

// speedWorth is relative to the best speed of that frame.
func (o *valueTables) speedWorth(speed float32) float32 {
	kept := num.Smaller(speed, o.ceiling)
	at := (kept - o.low) * o.cellsPerSpeed
	cell := min(max(int32(at), 0), speedCells-1)
	return o.speeds[cell] + (at-float32(cell))*(o.speeds[cell+1]-o.speeds[cell]) - (speed-kept)*o.overCost
}

func (g *guide) fillSpeeds(ctx context.Context) {
	var speeds speedRow
	for i := len(g.frames) - 1; i >= 0; i-- {
		o := &g.frames[i]
		if like := g.borrowFrom(ctx, i); like > 0 {
			o.low, o.cellsPerSpeed, o.speeds = g.frames[like].low, g.frames[like].cellsPerSpeed, g.frames[like].speeds
			continue
		}
		if i+1 == len(g.frames) {
			for cell := range o.speeds {
				o.speeds[cell] = float32(g.script.Goal.Speed) * float32(cell-speedCells) / o.cellsPerSpeed
			}
			continue
		}
		frame := &g.script.Frames[i+1]
		limit := min(g.model.Cap(frame), math.MaxFloat32)
		left := limit
		if frame.Cut {
			left = g.model.CutSpeed(limit)
		}
		cappedSpeeds(&speeds, o, float32(limit), float32(left))
		for piece := range frame.Events {
			if p, acts := g.model.Piece(frame, piece); acts {
				fastestSpeeds(&speeds, &p)
			}
		}
		alongX, anyWay := g.speedValue(frame)
		worthOfSpeeds(&o.speeds, &speeds, &g.frames[i+1], float32(alongX*frame.Straightness()+anyWay))
	}
}

// cappedSpeedsGo lists the speeds of a table, with what the cap leaves of those above its limit.
//
//vector:loop
func cappedSpeedsGo(speeds *speedRow, o *valueTables, limit, left float32) {
	for i := range speedCells + 1 {
		speed := o.low + float32(i)/o.cellsPerSpeed
		if speed > limit {
			speed = left
		}
		speeds[i] = speed
	}
}

//vector:loop
func fastestSpeedsGo(speeds *speedRow, p *flat.Piece) {
	for i := range speedCells + 1 {
		speeds[i] = p.Fastest(speeds[i])
	}
}

// worthOfSpeedsGo values the speeds with which the next frame ends, and uses them up.
//
//vector:loop
func worthOfSpeedsGo(worths, speeds *speedRow, next *valueTables, earns float32) {
	for i := range speedCells + 1 {
		speed := num.Smaller(speeds[i], next.ceiling)
		speeds[i] = earns*(speed-next.low) + next.speedWorth(speed)
	}
	for i := range speedCells + 1 {
		worths[i] = speeds[i] - speeds[speedCells]
	}
}
