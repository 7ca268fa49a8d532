package physics

import "math"

// Vec3 is a point or a velocity in game units. Z is up.
type Vec3 struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
	Z float32 `json:"z"`
}

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns k·a.
func (a Vec3) Scale(k float32) Vec3 {
	return Vec3{float32(a.X * k), float32(a.Y * k), float32(a.Z * k)}
}

// AddScaled returns a + k·b, rounding the product and then the sum.
func (a Vec3) AddScaled(k float32, b Vec3) Vec3 {
	return Vec3{a.X + float32(k*b.X), a.Y + float32(k*b.Y), a.Z + float32(k*b.Z)}
}

// Dot returns a·b, summed from X to Z.
func (a Vec3) Dot(b Vec3) float32 {
	return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z)
}

// Cross returns a × b.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float32(a.Y*b.Z) - float32(a.Z*b.Y),
		float32(a.Z*b.X) - float32(a.X*b.Z),
		float32(a.X*b.Y) - float32(a.Y*b.X),
	}
}

// Length returns |a|.
func (a Vec3) Length() float32 { return Sqrt(a.Dot(a)) }

// Horizontal returns the length of a seen from above. It is for reporting: no
// step uses it, so it keeps full precision.
func (a Vec3) Horizontal() float64 {
	x, y := float64(a.X), float64(a.Y)
	return math.Sqrt(float64(x*x) + float64(y*y))
}

// Unit returns a times the rounded reciprocal of its length, and zero for zero.
func (a Vec3) Unit() Vec3 {
	length := a.Length()
	if length == 0 {
		return Vec3{}
	}
	return a.Scale(1 / length)
}

// Axis returns X, Y or Z for 0, 1 or 2.
func (a Vec3) Axis(axis int) float32 {
	switch axis {
	case 0:
		return a.X
	case 1:
		return a.Y
	default:
		return a.Z
	}
}

// Sqrt returns the correctly rounded float32 square root.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Box is an axis-aligned box.
type Box struct {
	Min Vec3 `json:"min"`
	Max Vec3 `json:"max"`
}

// Contains reports whether p is in the box or on its surface.
func (b Box) Contains(p Vec3) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y && p.Z >= b.Min.Z && p.Z <= b.Max.Z
}

// Nearest returns the point of the box that is nearest to p.
func (b Box) Nearest(p Vec3) Vec3 {
	return Vec3{min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y), min(max(p.Z, b.Min.Z), b.Max.Z)}
}

// Include returns the smallest box that holds b and p.
func (b Box) Include(p Vec3) Box {
	return Box{
		Vec3{min(b.Min.X, p.X), min(b.Min.Y, p.Y), min(b.Min.Z, p.Z)},
		Vec3{max(b.Max.X, p.X), max(b.Max.Y, p.Y), max(b.Max.Z, p.Z)},
	}
}

// Widen returns the box with each face moved outward.
func (b Box) Widen(by Vec3) Box { return Box{b.Min.Sub(by), b.Max.Add(by)} }

// Centre returns the middle of the box.
func (b Box) Centre() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }
