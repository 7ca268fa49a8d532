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

// Directions returns the game's table, which must not be changed. It is built on first use.
func (r Rules) Directions() *DirectionTable { return directions[r.engine()]() }

var directions = [engines]func() *DirectionTable{sync.OnceValue(Plain.tabulate), sync.OnceValue(DefragVQ3.tabulate)}

func (r Rules) tabulate() *DirectionTable {
	table := new(DirectionTable)
	for angle := range table {
		table[angle] = r.direction(float32(physics.Angle(angle).Signed()))
	}
	return table
}

func (r Rules) direction(degrees float32) Direction {
	radians := float32(float64(degrees) * (math.Pi / 180))
	if r.IsDefrag() {
		radians = degrees * (math.Pi / 180)
	}
	sin, cos := math.Sincos(float64(radians))
	return Direction{float32(cos), float32(sin)}
}

// facing returns the direction of an entity's angles.
func (r Rules) facing(angles physics.Vec3) physics.Vec3 {
	pitch, yaw := r.direction(angles.X), r.direction(angles.Y)
	return physics.Vec3{X: pitch.X * yaw.X, Y: pitch.X * yaw.Y, Z: -pitch.Y}
}

// normalize returns a vector's direction and its size, as the game rounds them (VectorNormalize).
func normalize(v physics.Vec3, on engine) (direction physics.Vec3, size float32) {
	square := v.Dot(v)
	if square == 0 {
		return physics.Vec3{}, 0
	}
	size = physics.Sqrt(square)
	reciprocal := 1 / size
	if on == ioquake3 {
		size = float32(square * reciprocal)
	}
	return v.Scale(reciprocal), size
}

// maxPitch is how far the view can tilt, in counts.
const maxPitch = 16000

func (t *DirectionTable) tilt(pitch physics.Angle) Direction {
	return t[physics.Angle(min(max(int16(pitch), -maxPitch), maxPitch))]
}

// axes returns the level forward and right vectors of a view (AngleVectors).
// Forward is not of unit length.
func (t *DirectionTable) axes(pitch, yaw physics.Angle) (forward, right physics.Vec3) {
	tilt, d := t.tilt(pitch).X, t[yaw]
	return physics.Vec3{X: float32(tilt * d.X), Y: float32(tilt * d.Y)}, physics.Vec3{X: d.Y, Y: -d.X}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
