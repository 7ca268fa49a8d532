package pilot

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/num"
	"github.com/hopsolve/hopsolve/search/internal/route/hop"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

// A flight is aimed from plain values, so that the same code steers it on lanes.

// course is what a flight steers by. A corner that it lacks is the target.
type course struct {
	first, second, target xy
	height                float32
	corners               int32
	firstBack, secondBack bool
	style                 Style
}

func (m *Move) course() course {
	return course{m.Point(0), m.Point(1), geom.Level(m.Target), m.Target.Z, int32(m.Corners.Count), m.Corners.Back[0], m.Corners.Back[1], m.Style}
}

func (c course) point(i int32) xy {
	if i == 0 {
		return c.first
	}
	if i == 1 {
		return c.second
	}
	return c.target
}

// next returns the first point from the ith on that a runner has not passed.
func (c course) next(at xy, i int32) int32 {
	if i == 0 && c.corners > 0 && passed(at, c.first, c.second, c.firstBack) {
		i = 1
	}
	if i == 1 && c.corners > 1 && passed(at, c.second, c.target, c.secondBack) {
		i = 2
	}
	return i
}

// length returns that of the way to the target, with some corners behind.
func (c course) length(at xy, rounded int32) float32 {
	distance := c.point(rounded).Sub(at).Length()
	if rounded == 0 && c.corners > 0 {
		distance += c.second.Sub(c.first).Length()
	}
	if rounded < 2 && c.corners > 1 {
		distance += c.target.Sub(c.second).Length()
	}
	return distance
}

func passed(at, corner, next xy, back bool) bool {
	ahead, onward := corner.Sub(at), next.Sub(at)
	if back {
		// A runner comes to such a corner from the side of the next point.
		onward = corner.Sub(next)
	}
	return ahead.Dot(ahead) <= tuned.Near*tuned.Near || ahead.Dot(onward) <= 0
}

// bearing is what a flight remembers of its course.
type bearing struct {
	heading xy
	// rounded counts the corners that are behind, and lost says that the target is.
	rounded int32
	lost    bool
}

// aim returns the wish that gives a flight just the length to land on the target.
func (p *Pilot) aim(at physics.Vec3, arc hop.Arc, c course, b bearing) (strafe.Wish, bearing) {
	b.rounded = c.next(geom.Level(at), b.rounded)
	to := c.point(b.rounded).Sub(geom.Level(at))
	distance := c.length(geom.Level(at), b.rounded)
	switch {
	case b.heading.X == 0 && b.heading.Y == 0 || distance > tuned.Near && !b.lost:
		b.heading = to.Unit()
	case !b.lost:
		b.lost = c.style == Overshoot
	}
	w := strafe.Wish{Toward: b.heading, Limit: strafe.Unlimited}
	w.Left, _ = p.hop.Airtime(arc, c.height+hop.GroundReach-at.Z)
	w.Left = float32(int32(w.Left/p.Tau)+1) * p.Tau
	if c.style != Overshoot && w.Left >= tuned.LastSteering && !b.lost {
		w = p.shed(w, c.style, arc.Speed, distance)
	}
	return w, b
}

// shed bends and slows a wish, so that the flight is no longer than a distance.
func (p *Pilot) shed(w strafe.Wish, style Style, speed, distance float32) strafe.Wish {
	if style != Brake {
		// The curve is taken early, so that the landing points the right way.
		spare := 1 - distance/p.hop.Flown(speed, w.Left)
		bend := num.Smaller(tuned.CurveBend*physics.Sqrt(num.Larger(spare, 0)), tuned.MostBend)
		if style == CurveRight {
			bend = -bend
		}
		if distance > tuned.Near {
			w.Toward = w.Toward.Turn(roughHeading(bend)).Unit()
		}
		distance *= 1 / tuned.TightestCurve
	}
	const slowest = 0.3
	mean := distance / w.Left
	w.Limit = physics.Sqrt(num.Larger(mean*mean-tuned.BrakeGain*p.hop.Gain*w.Left, slowest*mean*mean))
	return w
}

// roughHeading is geom.Heading by two terms of each series, for up to a right angle.
func roughHeading(radians float32) xy {
	return xy{X: 1 - radians*radians*0.45, Y: radians * (1 - radians*radians*0.15)}
}
