package hlstrafe

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// radiansPerStep is that of the 16-bit angle.
const radiansPerStep = 2 * math.Pi / physics.FullTurn

// step cuts an angle toward zero.
func step(radians float64) physics.Angle { return physics.Angle(int64(radians * (1 / radiansPerStep))) }

func radians(degrees float32) float64       { return float64(degrees) * (math.Pi / 180) }
func radiansOf(angle physics.Angle) float64 { return float64(angle) * radiansPerStep }
func wrap(radians float64) float64          { return wrapWithin(radians, math.Pi) }
func wrapDegrees(degrees float64) float64   { return wrapWithin(degrees, 180) }

// wrapWithin brings an angle from −half up to, and not onto, half.
func wrapWithin(angle, half float64) float64 {
	switch angle = math.Mod(angle, 2*half); {
	case angle >= half:
		return angle - 2*half
	case angle < -half:
		return angle + 2*half
	default:
		return angle
	}
}

func headingOf(v physics.Vec3) float64 { return math.Atan2(float64(v.Y), float64(v.X)) }
func isStill(v physics.Vec3) bool      { return v.X == 0 && v.Y == 0 }

func (g *guess) heading() float64 {
	switch {
	case !isStill(g.Velocity):
		return headingOf(g.Velocity)
	case g.frame.Version == 1:
		return radians(g.frame.Controller.Yaw)
	default:
		return 0
	}
}

func (g *guess) wishSpeed() float64 {
	top := float64(g.frame.game.Settings.MaxSpeed())
	if g.slowed {
		return top * cs16.DuckSlowdown
	}
	return top
}

// thrust returns the most that a frame adds, and the speed along the push at which it stops.
func (g *guess) thrust() (gain, limit float64) {
	settings, wish := &g.frame.game.Settings, g.wishSpeed()
	if g.OnGround {
		return float64(settings.Accelerate) * wish * float64(g.frame.tau), wish
	}
	return float64(settings.AirAccelerate) * wish * float64(g.frame.tau), cs16.AirWishLimit
}

// pushed returns the velocity after a push toward an angle.
func (g *guess) pushed(radians float64) physics.Vec3 {
	y, x := math.Sincos(radians)
	return g.pushedAlong(x, y, float64(float64(g.Velocity.X)*x)+float64(float64(g.Velocity.Y)*y))
}

func (g *guess) pushedAlong(x, y, speedAlong float64) physics.Vec3 {
	gain, limit := g.thrust()
	gain = max(min(gain, limit-speedAlong), 0)
	return g.Velocity.Add(physics.Vec3{X: float32(x * gain), Y: float32(y * gain)})
}

// push is a strafe's input, and the velocity that it leads to.
type push struct {
	keys          objectives.Keys
	forward, side int16
	yaw           physics.Angle
	velocity      physics.Vec3
}

// The sides of a strafe, as the sign of its turn.
const toLeft, toRight = 1.0, -1.0

// strafe pushes the guess, or returns false if the bulk's own keys stand.
func (g *guess) strafe() (push, bool) {
	s := g.frame.Strafe
	if s == nil {
		return push{}, false
	}
	side, angle, speed := toLeft, g.angle(), g.unbraked
	g.locked = g.locked && (s.Direction == TowardYaw || s.Direction == TowardPoint)
	switch s.Direction {
	case Right:
		side = toRight
	case TowardYaw, TowardPoint:
		goal, far := g.goal()
		if !far {
			return push{}, false
		}
		side, angle, speed = g.sideToward(goal), g.angleToward(goal, angle), levelSquare(g.Velocity)
		g.lock(goal)
	case AlongLine:
		return push{}, false
	case LeftThenRight, RightThenLeft:
		side = g.sideByCount()
	}
	if s.Type == MostBraking && isStill(g.Velocity) {
		return push{}, false
	}
	p := g.steer(side, angle, speed)
	if s.Direction == BestSide {
		right := g.steer(toRight, angle, speed)
		if p.forward, p.side = right.forward, right.side; !g.prefers(p.velocity, right.velocity, levelSquare(g.Velocity)) {
			p = right
		}
	}
	g.Velocity = p.velocity
	return p, true
}

// goal returns the yaw to go toward, or false at the point that it is taken from.
func (g *guess) goal() (yaw float64, far bool) {
	const near = 2
	if s := g.frame.Strafe; s.Direction == TowardPoint {
		way := s.Point.Sub(g.Origin)
		return headingOf(way), way.Horizontal() > near
	}
	return radians(g.frame.Strafe.Degrees), true
}

func (g *guess) sideToward(goal float64) float64 {
	from := *g
	if g.frame.Strafe.Type == ConstantSpeed {
		from.Velocity = physics.Vec3{}
	}
	if wrap(goal-from.heading()) < 0 {
		return toRight
	}
	return toLeft
}

// angleToward pushes straight at the goal where no angle gains more.
func (g *guess) angleToward(goal, angle float64) float64 {
	if t := g.frame.Strafe.Type; angle == 0 && (t == MostSpeed || t == WithOffset) {
		return math.Abs(wrap(goal - g.heading()))
	}
	return angle
}

func (g *guess) sideByCount() float64 {
	s := g.frame.Strafe
	if g.cycle >= 2*s.Count {
		g.cycle = 0
	}
	if g.cycle++; (g.cycle <= s.Count) == (s.Direction == LeftThenRight) {
		return toLeft
	}
	return toRight
}

// angle returns the one from the velocity to the push that the strafe's type wants.
func (g *guess) angle() float64 {
	gain, limit := g.thrust()
	speed := g.speed()
	switch g.frame.Strafe.Type {
	case MostTurn:
		return math.Acos(-min(gain/speed, 1))
	case MostBraking:
		return math.Pi
	case ConstantSpeed:
		if along, of, ok := g.keepingSpeed(); ok && of >= math.Abs(along) && of > 0 {
			return math.Acos(along / of)
		}
	}
	if speed == 0 {
		return 0
	}
	return math.Acos(min(max(limit-gain, 0)/speed, 1))
}

// keepingSpeed returns the cosine at which a frame ends as fast as it began, as a fraction.
func (g *guess) keepingSpeed() (along, of float64, ok bool) {
	gain, limit := g.thrust()
	speed := g.speed()
	switch lost := g.unbraked - levelSquare(g.Velocity); {
	case !g.OnGround && gain <= 2*limit:
		return -gain, 2 * speed, true
	case !g.OnGround:
		return -limit, speed, true
	case lost/gain+gain <= 2*limit:
		return lost/gain - gain, 2 * speed, true
	default:
		return -math.Sqrt(limit*limit - lost), speed, gain > limit && limit*limit >= lost
	}
}

// prefers reports whether the strafe's type takes the first of two outcomes. A constant speed is to have some square.
func (g *guess) prefers(first, second physics.Vec3, square float64) bool {
	switch g.frame.Strafe.Type {
	case MostTurn:
		return g.cosineTo(first) < g.cosineTo(second)
	case MostBraking:
		return levelSquare(first) < levelSquare(second)
	case ConstantSpeed:
		return math.Abs(levelSquare(first)-square) <= math.Abs(levelSquare(second)-square)
	default:
		return levelSquare(first) > levelSquare(second)
	}
}

func levelDot(a, b physics.Vec3) float64 {
	return float64(float32(a.X*b.X)) + float64(float32(a.Y*b.Y))
}

func (g *guess) cosineTo(v physics.Vec3) float64 {
	return levelDot(g.Velocity, v) / (g.speed() * math.Sqrt(levelSquare(v)))
}

func (g *guess) steer(side, angle, square float64) push {
	if g.frame.Vectorial {
		return g.steerByMoves(side, angle)
	}
	return g.steerByYaw(side, angle, square)
}

// turnedView returns where a constant turn takes the view.
func (g *guess) turnedView(side float64) float64 {
	f := g.frame
	return radians(float32(wrapDegrees(float64(f.Controller.Yaw))) + float32(float32(side)*f.Strafe.Degrees*f.tau))
}
