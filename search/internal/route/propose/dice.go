package propose

import (
	"math"

	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/evaluate"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// dice is a generator that depends only on a stop and a salt, and so on no worker.
type dice uint64

func newDice(r *rules.Runner, salt uint64) dice {
	bits := func(a, b float32) uint64 { return uint64(math.Float32bits(a))<<32 | uint64(math.Float32bits(b)) }
	return dice(evaluate.Mix(salt^bits(r.Origin.X, r.Origin.Y)) ^ evaluate.Mix(bits(r.Velocity.X, r.Origin.Z)+uint64(r.Frame)))
}

// share returns a number from 0 to 1.
func (d *dice) share() float32 {
	*d += 0x9e3779b97f4a7c15
	return float32(evaluate.Mix(uint64(*d))>>40) / (1 << 24)
}

func (d *dice) chance(odds float32) bool { return d.share() < odds }

// pick returns a whole number below count.
func (d *dice) pick(count int) int { return int(d.share() * float32(count)) }

// between returns a number from low to high, and mostlyLow one that is most often near low.
func (d *dice) between(low, high float32) float32   { return low + (high-low)*d.share() }
func (d *dice) mostlyLow(low, high float32) float32 { return low + (high-low)*d.share()*d.share() }

// around returns a number from −1 to 1, most often near 0.
func (d *dice) around() float32 { return d.share() - d.share() }

func (d *dice) offset(size float32) xy { return xy{X: d.around(), Y: d.around()}.Scale(size) }

// stray turns a direction by up to some radians.
func (d *dice) stray(along xy, radians float32) xy {
	return along.Turn(geom.Heading(radians * d.around()))
}

func (d *dice) heading() xy { return geom.Heading(2 * math.Pi * d.share()) }
