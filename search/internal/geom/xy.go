// Package geom is geometry seen from above, for steering and for estimates.
package geom

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// RadiansPerCount is the size of one count of an angle.
const RadiansPerCount = 2 * math.Pi / physics.FullTurn

// XY is a point or a direction seen from above. It guides a search and is no
// part of any step, so its rounding is free.
type XY struct{ X, Y float32 }

// Level drops the height.
func Level(v physics.Vec3) XY { return XY{v.X, v.Y} }

// Heading returns the direction of an angle in radians.
func Heading(radians float32) XY {
	sin, cos := math.Sincos(float64(radians))
	return XY{float32(cos), float32(sin)}
}

// At puts the point at a height.
func (a XY) At(z float32) physics.Vec3 { return physics.Vec3{X: a.X, Y: a.Y, Z: z} }

// Sub returns a − b.
func (a XY) Sub(b XY) XY { return XY{a.X - b.X, a.Y - b.Y} }

// Scale returns k·a.
func (a XY) Scale(k float32) XY { return XY{a.X * k, a.Y * k} }

// AddScaled returns a + k·b.
func (a XY) AddScaled(k float32, b XY) XY { return XY{a.X + k*b.X, a.Y + k*b.Y} }

// Dot returns a·b.
func (a XY) Dot(b XY) float32 { return a.X*b.X + a.Y*b.Y }

// Cross is positive if b lies to the left of a.
func (a XY) Cross(b XY) float32 { return a.X*b.Y - a.Y*b.X }

// Length returns |a|.
func (a XY) Length() float32 { return physics.Sqrt(a.Dot(a)) }

// Unit returns the direction of a, and +X for zero.
func (a XY) Unit() XY {
	length := a.Length()
	if length < 1e-6 {
		return XY{X: 1}
	}
	return a.Scale(1 / length)
}

// Turn turns a to the left by the angle of a direction.
func (a XY) Turn(by XY) XY { return XY{a.X*by.X - a.Y*by.Y, a.X*by.Y + a.Y*by.X} }

// Angle returns the yaw that looks along a, to within a count.
func (a XY) Angle() physics.Angle {
	x, y := Abs(a.X), Abs(a.Y)
	// t is the tangent of the angle from the diagonal, which is within ±45°.
	t := (y - x) / (y + x + 1e-20)
	q := t * t
	const counts = physics.FullTurn / (2 * math.Pi)
	radians := t * (0.9998660 + q*(-0.3302995+q*(0.1801410+q*(-0.0851330+q*0.0208351))))
	angle := int32(radians*counts + (physics.FullTurn/8 + 0.5))
	if a.X < 0 {
		angle = physics.FullTurn/2 - angle
	}
	if a.Y < 0 {
		angle = -angle
	}
	return physics.Angle(angle)
}

// Abs returns |x|.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
