package overbounce

import (
	"context"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/internal/pool"
	"github.com/hopsolve/hopsolve/physics"
)

// Row is a whole height that overbounces, and what comes of it with no key held.
type Row struct {
	Bounce
	// Vertical is the upward speed after a landing at rest, and Horizontal the
	// speed after a landing at the speed that was asked about.
	Vertical   float64 `json:"vertical"`
	Horizontal float64 `json:"horizontal"`
}

// List is the outcome of a scan.
type List struct {
	Rows      []Row
	Simulated int64
}

// maxScanPieces limits the heights of a list times the pieces of its longest
// fall. It keeps a list within a minute even if every height overbounces.
const maxScanPieces = 1 << 30

// Heights lists the whole heights up to a limit that overbounce: those for a
// walk-off, and then those for a jump. Once ctx ends it skips the rest.
func (r Rules) Heights(ctx context.Context, limit int, speed float64, crew pool.Crew) (List, error) {
	var curves [len(ways)]*curve
	for i, way := range ways {
		if curves[i] = r.curve(way, float64(limit)); len(curves[i].rise) > maxScanPieces/limit {
			return List{}, fault.BadInput("max-height %d is too high for these settings, where the fall takes %d frames: heights times frames may be %d",
				limit, len(curves[i].rise), maxScanPieces)
		}
	}
	found := make([][len(ways)]*Row, limit)
	crew.Meter.Expect(limit)
	pool.Run(crew.Workers, limit, func(_, index int) {
		for i := 0; i < len(ways) && ctx.Err() == nil; i++ {
			if b, ok := curves[i].confirm(float64(index + 1)); ok {
				found[index][i] = &Row{b, float64(r.after(b, 0, physics.Input{}).Z), r.after(b, speed, physics.Input{}).Horizontal()}
			}
		}
		crew.Meter.Finish(1)
	})
	list := List{Rows: []Row{}}
	for i := range ways {
		for _, rows := range found {
			if row := rows[i]; row != nil {
				list.Rows, list.Simulated = append(list.Rows, *row), list.Simulated+int64(row.pieces)
			}
		}
	}
	return list, nil
}
