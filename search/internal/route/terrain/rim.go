package terrain

import (
	"sync/atomic"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// Columns are too far apart to say whether a hop lands. So a spot's floor is also measured along
// the axes, on which maps are mostly drawn. That is done when it is first needed.

// rims holds for each spot a byte for each of +X, +Y, −X and −Y: how far its floor goes on, in
// sixty-fourths of the spacing and one more. It is 0 until that has been measured.
type rims struct {
	solids   Solids
	measured []atomic.Uint32
}

const rimSteps, noRim = 64, 255

func (f *Field) rimsOf(id spotID) uint32 {
	packed := f.rims.measured[id].Load()
	if packed != 0 {
		return packed
	}
	s := &f.spots[id]
	for side := range 4 {
		steps, next := uint32(noRim), f.walks[id][2*side]
		if s.footing == floor && (next == nowhere || !f.spots[next].plain() || f.spots[next].footing == floor && geom.Abs(f.spots[next].z-s.z) >= 1) {
			steps = f.measureRim(s, geom.XY{X: float32(compass[2*side][0]), Y: float32(compass[2*side][1])})
		}
		packed |= steps << (8 * side)
	}
	f.rims.measured[id].Store(packed)
	return packed
}

func (f *Field) measureRim(s *spot, along geom.XY) (steps uint32) {
	for half := uint32(rimSteps / 2); half > 0; half /= 2 {
		if f.rims.solids.Supports(s.at.AddScaled(float32(steps+half)*f.spacing/rimSteps, along).At(s.z)) {
			steps += half
		}
	}
	return steps + 1
}

// extent returns from how far behind a point near a spot to how far ahead of it a line is over that
// floor, up to a column each way. For a line that passes it by, behind is the greater.
func (f *Field) extent(id spotID, at, along geom.XY) (behind, ahead float32) {
	packed, off := f.rimsOf(id), f.spots[id].at.Sub(at)
	behind, ahead = -f.spacing, f.spacing
	if packed == 1<<32-1 {
		return behind, ahead
	}
	for axis, line := range [...]geom.XY{{X: off.X, Y: along.X}, {X: off.Y, Y: along.Y}} {
		const parallel = 1e-6
		unit, rate := f.spacing/rimSteps, 1/(line.Y+parallel)
		a, b := (line.X+unit*float32(packed>>(8*axis)&0xff-1))*rate, (line.X-unit*float32(packed>>(8*axis+16)&0xff-1))*rate
		behind, ahead = num.Larger(behind, num.Smaller(a, b)), num.Smaller(ahead, num.Larger(a, b))
	}
	// A line that runs beside the floor would meet it at any distance.
	return num.Smaller(behind, 2*f.spacing), num.Larger(ahead, -2*f.spacing)
}
