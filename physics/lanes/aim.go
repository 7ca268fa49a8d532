package lanes

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Values of TowardY.
const (
	TurnLeft  = math.MaxFloat32
	TurnRight = -math.MaxFloat32
	// TurnTowardX turns toward +X, from whichever side the lane is on.
	TurnTowardX = 0
)

// leastSideways keeps an aim straight ahead or behind about 0.2° to its side,
// so that rounding the yaw cannot move the push to the other one.
const leastSideways = 1e-5

// tiny stands in for a zero divisor.
const tiny = 1e-30

// Aim returns the direction in which the velocity has the component along,
// which is how far acceleration gets: every useful strafe is one value of it.
// The direction is left of the velocity if vy ≤ towardY, and right otherwise.
// Where along exceeds the speed it is ahead, or behind for a negative along.
func Aim(vx, vy, along, towardY float32) physics.Angle { return yawOf(aimed(vx, vy, along, towardY)) }

// aimed is Aim, as a vector of any length.
func aimed(vx, vy, along, towardY float32) (x, y float32) {
	alongSquare := float32(along * along)
	sideways := physics.Sqrt(larger(float32(vx*vx)+float32(vy*vy)-alongSquare, alongSquare*leastSideways))
	sideways = flipSign(sideways, towardY-vy)
	return float32(along*vx) - float32(sideways*vy), float32(along*vy) + float32(sideways*vx)
}

func yawOf(x, y float32) physics.Angle {
	// Adding 1.5 × 2²³ rounds to the nearest even integer, and leaves it in the low bits.
	return physics.Angle(math.Float32bits(direction(x, y) + 0x1.8p23))
}

// The arctangent on [0, 1] in angle counts, as t × a polynomial in t², good to
// an eighth of a count (Abramowitz and Stegun, 4.4.47).
const (
	countsPerRadian = physics.FullTurn / (2 * math.Pi)

	atan1 = 0.9998660 * countsPerRadian
	atan3 = -0.3302995 * countsPerRadian
	atan5 = 0.1801410 * countsPerRadian
	atan7 = -0.0851330 * countsPerRadian
	atan9 = 0.0208351 * countsPerRadian
)

// direction returns the angle of (x, y) in counts.
func direction(x, y float32) float32 {
	absX, absY := flipSign(x, x), flipSign(y, y)
	t := smaller(absX, absY) / larger(larger(absY, absX), tiny)
	t2 := float32(t * t)
	t4 := float32(t2 * t2)
	// In two halves, which a processor works on side by side.
	early, late := float32(t2*atan3)+atan1, float32(t2*atan7)+atan5+float32(t4*atan9)
	counts := float32(early*t) + float32(late*(t4*t))
	if absY > absX {
		counts = physics.FullTurn/4 - counts
	}
	if math.Float32bits(x)&signBit != 0 {
		counts = physics.FullTurn/2 - counts
	}
	return flipSign(counts, y)
}

const signBit = 1 << 31

// flipSign negates x if by has its sign bit set.
func flipSign(x, by float32) float32 {
	// A branch, unlike moving the bits, costs x no time when it is predicted.
	if math.Float32bits(by)&signBit != 0 {
		return -x
	}
	return x
}

// larger and smaller skip the care that max and min take over NaN and −0.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}
