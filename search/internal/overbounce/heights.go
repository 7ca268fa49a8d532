package overbounce

import (
	"context"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search/bounce"
	"github.com/hopsolve/hopsolve/search/internal/crew"
	"github.com/hopsolve/hopsolve/search/pool"
)

// List is the outcome of a scan.
type List struct {
	Rows      []bounce.Row
	Simulated int64
}

// maxScanPieces limits the heights of a list times the pieces of its longest
// fall. It keeps a list within a minute even if every height overbounces.
const maxScanPieces = 1 << 30

// Heights lists the whole heights up to a limit that overbounce: those for a
// walk-off, and then those for a jump. Once ctx ends it skips the rest.
func (r Fall) Heights(ctx context.Context, limit int, speed float64, team crew.Crew) (List, error) {
	var curves [len(ways)]*curve
	for i, way := range ways {
		if curves[i] = r.curve(way, float64(limit)); len(curves[i].rise) > maxScanPieces/limit {
			return List{}, fault.BadInput("max-height %d is too high for these settings, where the fall takes %d frames: heights times frames may be %d",
				limit, len(curves[i].rise), maxScanPieces)
		}
	}
	found, pieces := make([][len(ways)]*bounce.Row, limit), make([]int, limit)
	team.Meter.Expect(limit)
	pool.Run(team.Workers, limit, func(_, index int) {
		for i := 0; i < len(ways) && ctx.Err() == nil; i++ {
			if b, ok := curves[i].confirm(float64(index + 1)); ok {
				found[index][i] = &bounce.Row{Bounce: b.Bounce, Vertical: float64(r.after(b, 0, physics.Input{}).Z), Horizontal: r.after(b, speed, physics.Input{}).Horizontal()}
				pieces[index] += b.pieces
			}
		}
		team.Meter.Finish(1)
	})
	list := List{Rows: []bounce.Row{}}
	for i := range ways {
		for _, rows := range found {
			if row := rows[i]; row != nil {
				list.Rows = append(list.Rows, *row)
			}
		}
	}
	for _, some := range pieces {
		list.Simulated += int64(some)
	}
	return list, nil
}
