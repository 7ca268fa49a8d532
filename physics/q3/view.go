package q3

import (
	"math"
	"sync"

	"github.com/hopsolve/hopsolve/physics"
)

// Direction is the cosine and sine of an angle, as the game rounds them.
type Direction struct{ X, Y float32 }

// DirectionTable holds the Direction of every angle.
type DirectionTable [physics.FullTurn]Direction

// Directions returns the shared table, which must not be changed. It is built
// on first use.
func Directions() *DirectionTable { return directions() }

var directions = sync.OnceValue(func() *DirectionTable {
	table := new(DirectionTable)
	for angle := range table {
		sin, cos := math.Sincos(float64(float32(physics.Angle(angle).Signed() * (math.Pi / 180))))
		table[angle] = Direction{float32(cos), float32(sin)}
	}
	return table
})

// maxPitch is how far the view can tilt, in counts.
const maxPitch = 16000

// axes returns the level forward and right vectors of a view (AngleVectors).
// Forward is not of unit length.
func (t *DirectionTable) axes(pitch, yaw physics.Angle) (forward, right physics.Vec3) {
	tilt, d := t[physics.Angle(min(max(int16(pitch), -maxPitch), maxPitch))].X, t[yaw]
	return physics.Vec3{X: float32(tilt * d.X), Y: float32(tilt * d.Y)}, physics.Vec3{X: d.Y, Y: -d.X}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
