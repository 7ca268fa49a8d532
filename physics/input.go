package physics

import "math"

// Angle is a view angle as both games send it: 65536 counts to the turn. Yaw 0
// looks along +X and a quarter turn along +Y. Positive pitch looks down.
type Angle uint16

const (
	// FullTurn is the number of counts in 360 degrees.
	FullTurn = 65536
	// DegreesPerCount is the size of one count.
	DegreesPerCount = 360.0 / FullTurn
)

// AngleFromDegrees returns the nearest Angle.
func AngleFromDegrees(degrees float64) Angle {
	return Angle(int32(math.Round(math.Mod(degrees, 360) / DegreesPerCount)))
}

// Degrees returns the angle in [0, 360).
func (a Angle) Degrees() float64 { return float64(a) * DegreesPerCount }

// Signed returns the angle in [−180, 180).
func (a Angle) Signed() float64 { return float64(int16(a)) * DegreesPerCount }

// Input is what reaches the server for one frame.
type Input struct {
	// Msec is the frame's length in milliseconds.
	Msec       uint16
	Pitch, Yaw Angle
	// Forward, Side and Up are the move values; Side > 0 is right. They are
	// units/s in CS 1.6, and −127 to 127 in Quake 3, where Up jumps and crouches.
	Forward, Side, Up int16
	// Jump, Duck and Use are CS 1.6's buttons. Use acts only in a live world.
	Jump, Duck, Use bool
}
