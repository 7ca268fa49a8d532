package steer

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/search/internal/flat"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
)

// drive is a frame's first flat.Drive, for kernels. A push is named by its along: the
// speed that the player already has in its direction.
type drive struct {
	limit, most, best float32
	// bestAlong gains most within the profile's efficiency.
	bestAlong float32
	walking   bool
}

func driveOf(m *flat.Model, e *cs16.Events) drive {
	d := m.Drive(e)
	return drive{float32(d.Limit), float32(d.Most), float32(d.Best), float32(d.BestAllowed()), e.Walked}
}

// noPush is an along that stands for none.
const noPush = math.MaxFloat32

// strengths appends the alongs from the best gain down to almost none, in that many steps.
func (d *drive) strengths(list []float32, steps int) []float32 {
	if d.walking {
		steps = max(steps/4, 2)
	}
	for step := range steps {
		list = append(list, d.bestAlong+(d.limit-d.bestAlong)*float32(step)/float32(steps))
	}
	return list
}

func degrees(angle float64) geom.XY { return geom.Heading(float32(angle * math.Pi / 180)) }

// overTurns are angles past the best one, which trade gain for a tighter turn.
var overTurns = [...]geom.XY{degrees(1), degrees(2.5), degrees(5), degrees(10), degrees(20), degrees(45)}

// mayOverTurn is false where a push past the best turns no tighter: in the air, unless the speed is low.
func (d *drive) mayOverTurn(speed float32) bool { return d.walking || speed < 3*d.limit }

func (d *drive) overTurn(speed float32, by geom.XY) float32 {
	if !d.mayOverTurn(speed) {
		return noPush
	}
	ahead := num.Smaller(d.bestAlong, speed)
	return ahead*by.X - physics.Sqrt(num.Larger(speed*speed-ahead*ahead, 0))*by.Y
}

// alongsFor returns the pushes that end a piece at the target speed: a strong one
// from behind the best angle, and a weak one from ahead of it.
func (d *drive) alongsFor(speed, target float32) (strong, weak float32) {
	gain := (target - speed) * (target + speed)
	if target >= speed+d.best || gain >= d.best*(2*d.limit-d.best) || d.most == 0 {
		return noPush, noPush
	}
	weak = physics.Sqrt(d.limit*d.limit - gain)
	if strong = -weak; d.limit-strong > d.most {
		strong = num.Larger((gain-d.most*d.most)/(2*d.most), -straightAhead)
	}
	if gain < 0 || weak < d.limit-d.best {
		weak = noPush
	}
	return strong, weak
}

// result returns the turn in degrees and the speed that a push gives. The wish
// direction has that much of the speed along it, and that sine to the heading.
func (d *drive) result(speed, along, sin float32) (turn, after float32) {
	const tiny = 1e-9
	push := num.Smaller(d.most, d.limit-along)
	if push <= 0 {
		return 0, speed
	}
	ahead, sideways := speed+push*along/num.Larger(speed, tiny), push*sin
	after = physics.Sqrt(ahead*ahead + sideways*sideways)
	// Twice the tangent of half the turn is near enough to it, and far cheaper.
	return sideways * (360 / math.Pi) / num.Larger(after+ahead, num.Larger(after/2, tiny)), after
}
