package entity

import (
	"math"

	"github.com/hopsolve/hopsolve/physics"
)

// Axes are the forward, left and up of something that is turned.
type Axes = [3]physics.Vec3

// sinCos is the engine's own sine and cosine, which entities use. Its residues,
// such as −4.37e-8 for cos 90°, show in a player's position.
func sinCos(degrees float32) (sin, cos float32) {
	x := float32(max(degrees, -degrees) * (math.Pi / 180))
	octant := (int(x*1.27323954473516) + 1) &^ 1
	j := float32(octant)
	r := x - float32(j*0.78515625) - float32(j*2.4187564849853515625e-4) - float32(j*3.77489497744594108e-8)
	q := float32(r * r)
	s := float32(float32((float32(-1.9515295891e-4*q)+8.3321608736e-3)*q)-1.6666654611e-1) * q
	s = float32(s*r) + r
	c := float32(float32((float32(2.443315711809948e-5*q)-1.388731625493765e-3)*q)+4.166664568298827e-2) * q
	c = float32(c*q) - float32(q*0.5) + 1
	switch octant / 2 % 4 {
	case 0:
		sin, cos = s, c
	case 1:
		sin, cos = c, -s
	case 2:
		sin, cos = -s, -c
	default:
		sin, cos = -c, s
	}
	if degrees < 0 {
		sin = -sin
	}
	return sin, cos
}

// AxesOf returns the axes for a pitch, yaw and roll in degrees.
func AxesOf(angles physics.Vec3) Axes {
	sp, cp := sinCos(angles.X)
	sy, cy := sinCos(angles.Y)
	sr, cr := sinCos(angles.Z)
	return Axes{
		{X: cp * cy, Y: cp * sy, Z: -sp},
		{X: float32(sr*sp*cy) - float32(cr*sy), Y: float32(sr*sp*sy) + float32(cr*cy), Z: sr * cp},
		{X: float32(cr*sp*cy) + float32(sr*sy), Y: float32(cr*sp*sy) - float32(sr*cy), Z: cr * cp},
	}
}

// Direction returns the way in which a door slides or a push acts, given how
// angles become axes.
func (e *Entity) Direction(axesOf func(angles physics.Vec3) Axes) physics.Vec3 {
	switch {
	case e.Angles == physics.Vec3{Y: -1}:
		return physics.Vec3{Z: 1}
	case e.Angles == physics.Vec3{Y: -2}:
		return physics.Vec3{Z: -1}
	case e.Angles == physics.Vec3{} && e.Class == "trigger_push":
		return axesOf(physics.Vec3{Y: 360})[0]
	default:
		return axesOf(e.Angles)[0]
	}
}

// Slid returns the origin of a door or a button that has slid out along a direction.
func (e *Entity) Slid(along physics.Vec3, lip float32) physics.Vec3 {
	size := physics.Vec3{X: max(along.X, -along.X), Y: max(along.Y, -along.Y), Z: max(along.Z, -along.Z)}
	return e.Origin.AddScaled(e.Size().Dot(size)-lip, along)
}

// Turn returns a turn of some degrees about the axis of a rotating door or brush.
func (e *Entity) Turn(degrees float32) physics.Vec3 {
	rolls, pitches := RotatingRolls, RotatingPitches
	if e.Class == "func_door_rotating" {
		rolls, pitches = DoorRolls, DoorPitches
	}
	if e.Flags.Has(Reversed) {
		degrees = -degrees
	}
	switch {
	case e.Flags.Has(rolls):
		return physics.Vec3{Z: degrees}
	case e.Flags.Has(pitches):
		return physics.Vec3{X: degrees}
	default:
		return physics.Vec3{Y: degrees}
	}
}

// SpawnAngles returns the pitch, yaw and roll by which the model is turned at first.
func (e *Entity) SpawnAngles() physics.Vec3 {
	switch e.Class {
	case "func_rotating", "func_train", "button_target", "func_healthcharger", "func_recharge":
		return e.Angles
	case "func_breakable":
		return physics.Vec3{X: e.Angles.X, Z: e.Angles.Z}
	case "func_door_rotating":
		if e.Flags.Has(DoorStartsOpen) {
			return e.Angles.Add(e.Turn(e.Distance))
		}
		return e.Angles
	default:
		return physics.Vec3{}
	}
}

// LiftHeight returns how far a func_plat travels.
func (e *Entity) LiftHeight() float32 {
	const lip = 6
	if e.Height == 0 {
		return e.Size().Z - lip
	}
	return e.Height
}
