package cs16

import (
	"math"
	"sync"

	"github.com/hopsolve/hopsolve/physics"
)

// sinCos returns what the GNU C library's sinf and cosf return, which is not
// always the correctly rounded value.
func sinCos(angle physics.Angle) (sin, cos float32) {
	const (
		s1, s2, s3 = -0x1.555545995a603p-3, 0x1.1107605230bc4p-7, -0x1.994eb3774cf24p-13
		c1, c2     = -0x1.ffffffd0c621cp-2, 0x1.55553e1068f19p-5
		c3, c4     = -0x1.6c087e89a359dp-10, 0x1.99343027bf8c3p-16
	)
	degrees := angle.Degrees()
	if degrees > 180 {
		degrees -= 360
	}
	x := float64(float32(degrees * (math.Pi / 180)))
	n := math.RoundToEven(x * (2 / math.Pi))
	r := x - float64(n*(math.Pi/2))
	q := float64(r * r)
	s := float32(r + float64(r*q*(s1+float64(q*(s2+float64(q*s3))))))
	c := float32(1 + float64(q*(c1+float64(q*(c2+float64(q*(c3+float64(q*c4))))))))
	switch int(n) & 3 {
	case 0:
		return s, c
	case 1:
		return c, -s
	case 2:
		return -s, -c
	default:
		return -c, s
	}
}

// Facing is the level forward axis of a yaw, normalised as the game does it.
// The right axis is (Y, −X).
type Facing struct{ X, Y float32 }

// FacingTable holds the Facing of every yaw at pitch 0.
type FacingTable [physics.FullTurn]Facing

// Facings returns the shared table, which must not be changed. It is built on
// first use.
func Facings() *FacingTable { return facings() }

var facings = sync.OnceValue(func() *FacingTable {
	table := new(FacingTable)
	for yaw := range table {
		sin, cos := sinCos(physics.Angle(yaw))
		unit := physics.Vec3{X: cos, Y: sin}.Unit()
		table[yaw] = Facing{unit.X, unit.Y}
	}
	return table
})

// levelForward returns the forward axis flattened and normalised. Pitch only
// changes its last bits, unless the view is past the vertical.
func levelForward(pitch, yaw physics.Angle) Facing {
	_, cosPitch := sinCos(pitch)
	sin, cos := sinCos(yaw)
	unit := physics.Vec3{X: cos, Y: sin}.Scale(cosPitch).Unit()
	return Facing{unit.X, unit.Y}
}

// ViewDirection returns the way that an input looks, pitch included.
func ViewDirection(in physics.Input) physics.Vec3 {
	forward, _ := viewAxes(&in)
	return forward
}

// viewAxes returns the forward and right axes of the view, not flattened.
func viewAxes(in *physics.Input) (forward, right physics.Vec3) {
	sinPitch, cosPitch := sinCos(in.Pitch)
	sin, cos := sinCos(in.Yaw)
	return physics.Vec3{X: float32(cosPitch * cos), Y: float32(cosPitch * sin), Z: -sinPitch}, physics.Vec3{X: sin, Y: -cos}
}
