package propose

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// random is a generator that depends only on a stop and a seed, and so on no worker.
type random uint64

func newRandom(r *rules.Runner, seed uint64) random {
	bits := func(a, b float32) uint64 { return uint64(math.Float32bits(a))<<32 | uint64(math.Float32bits(b)) }
	return random(evaluate.Mix(seed^bits(r.Origin.X, r.Origin.Y)) ^ evaluate.Mix(bits(r.Velocity.X, r.Origin.Z)+uint64(r.Frame)))
}

// share returns a number from 0 to 1.
func (d *random) share() float32 {
	*d += 0x9e3779b97f4a7c15
	return float32(evaluate.Mix(uint64(*d))>>40) / (1 << 24)
}

func (d *random) chance(odds float32) bool { return d.share() < odds }

// pick returns a whole number below count.
func (d *random) pick(count int) int { return int(d.share() * float32(count)) }

// between returns a number from low to high, and mostlyLow one that is most often near low.
func (d *random) between(low, high float32) float32   { return low + (high-low)*d.share() }
func (d *random) mostlyLow(low, high float32) float32 { return low + (high-low)*d.share()*d.share() }

// around returns a number from −1 to 1, most often near 0.
func (d *random) around() float32 { return d.share() - d.share() }

func (d *random) offset(size float32) xy { return xy{X: d.around(), Y: d.around()}.Scale(size) }

// stray turns a direction by up to some radians.
func (d *random) stray(along xy, radians float32) xy {
	return along.Turn(geom.Heading(radians * d.around()))
}

func (d *random) heading() xy { return geom.Heading(2 * math.Pi * d.share()) }
