package results

import (
	"strings"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/internal/textfile"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
)

// defaultRadius is that of a place that is given as a bare point. It takes in
// a standing player even if the point is on the floor.
const defaultRadius = 40

// ParsePlace reads a box as six numbers, a point and a radius as four, or a
// point as three. The corners of a box may come in any order.
func ParsePlace(name, text string) (objectives.Place, error) {
	for _, count := range []int{6, 4, 3} {
		values, err := textfile.Numbers(name, text, count)
		if err != nil {
			continue
		}
		point := func(xyz []float64) physics.Vec3 {
			return physics.Vec3{X: float32(xyz[0]), Y: float32(xyz[1]), Z: float32(xyz[2])}
		}
		place := objectives.Place{Box: physics.Box{Min: point(values), Max: point(values)}}
		switch count {
		case 6:
			place.Box = place.Include(point(values[3:]))
		case 4:
			place.Radius = float32(values[3])
		default:
			place.Radius = defaultRadius
		}
		return place, nil
	}
	return objectives.Place{}, fault.BadInput("%s needs a box as X,Y,Z,X,Y,Z or a point as X,Y,Z[,RADIUS], not %s", name, fault.Quote(strings.TrimSpace(text)))
}
