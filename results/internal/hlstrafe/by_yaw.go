package hlstrafe

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
)

// compass has the keys of each digit of a buttons line. They go round to the left in eighths of a turn.
var compass = [...]objectives.Keys{
	objectives.Forward, objectives.Forward | objectives.Left, objectives.Left, objectives.Left | objectives.Back,
	objectives.Back, objectives.Back | objectives.Right, objectives.Right, objectives.Right | objectives.Forward,
}

// digit returns the keys to strafe with.
func (g *guess) digit(side, angle float64) int {
	switch keys := g.frame.Controller.Keys; {
	case keys != nil && g.OnGround:
		return keys[2+int(1-side)/2]
	case keys != nil:
		return keys[int(1-side)/2]
	case g.frame.Version >= 2 && isStill(g.Velocity):
		return 0
	default:
		return (len(compass) + int(side*math.Floor(angle/(math.Pi/4)+0.5))) % len(compass)
	}
}

// steerByYaw holds keys, and takes the better of the two yaws around the ideal one.
func (g *guess) steerByYaw(side, angle, square float64) push {
	digit := g.digit(side, angle)
	ofKeys := float64((digit+len(compass)/2)%len(compass)-len(compass)/2) * (math.Pi / 4)
	ideal := g.heading() - ofKeys + float64(side*angle)
	switch g.frame.Strafe.Type {
	case ConstantTurn:
		ideal = g.turnedView(side)
	case WithOffset:
		ideal += float64(side * radians(g.frame.offset))
	}
	try := func(yaw physics.Angle) push {
		if g.frame.Version == 1 {
			return push{keys: compass[digit], yaw: yaw, velocity: g.pushed(radiansOf(yaw) + ofKeys)}
		}
		return push{keys: compass[digit], yaw: yaw, velocity: g.pushedByKeys(compass[digit], yaw)}
	}
	first, second := try(step(ideal)), try(step(ideal+math.Copysign(radiansPerStep, ideal)))
	if g.prefers(first.velocity, second.velocity, square) {
		return first
	}
	return second
}

// pushedByKeys rounds about as the game does.
func (g *guess) pushedByKeys(keys objectives.Keys, yaw physics.Angle) physics.Vec3 {
	size := float32(g.wishSpeed())
	ahead, right := keys.Move(keys, 2)
	if ahead != 0 && right != 0 {
		size = float32(g.wishSpeed() / math.Sqrt2)
	}
	forward, side := size*float32(max(min(ahead, 1), -1)), size*float32(max(min(right, 1), -1))
	sin64, cos64 := math.Sincos(yaw.Degrees() * (math.Pi / 180))
	sin, cos := float32(sin64), float32(cos64)
	wish := physics.Vec3{X: float32(forward*cos) + float32(side*sin), Y: float32(forward*sin) - float32(side*cos)}
	length := math.Sqrt(levelSquare(wish))
	wish = physics.Vec3{X: float32(float64(wish.X) / length), Y: float32(float64(wish.Y) / length)}
	return g.pushedAlong(float64(wish.X), float64(wish.Y), levelDot(g.Velocity, wish))
}
