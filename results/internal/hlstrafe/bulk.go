// Package hlstrafe plays the automatic actions of a .hltas script as Bunnymod XT's controller of that name does.
// Before each frame it is shown the player, guesses what the frame will do, and picks keys, buttons and a view.
// The guess has quirks that the game lacks. They are kept, since a script's author has tuned the run around them.
package hlstrafe

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
)

// NewestVersion is the highest hlstrafe_version that is known.
const NewestVersion = 5

// Bulk is what a line of a script asks of each of its frames.
type Bulk struct {
	// Strafe is nil if there is none.
	Strafe *Strafe
	// Lgagst leaves the ground when the air gains more, by Autojump or Ducktap, whichever is on.
	Lgagst, Autojump, Ducktap, Jumpbug          Action
	BeforeCollision, BeforeGround, DuckWithJump Action

	Keys       objectives.Keys
	Jump, Duck bool
	Seconds    float32
	// Yaw and Pitch are in degrees, or nil to keep the view. A strafe has its own yaw.
	Yaw, Pitch *float32
}

// Action is one letter of a bulk.
type Action struct {
	On bool
	// Capital picks the variant: lgagst at the full speed, or ducking before ceilings too.
	Capital bool
	// Times, if above 0, is how often it is used, in this bulk or later ones.
	Times int
}

// StrafeType is what a strafe is best at.
type StrafeType int

// The types, by their digits.
const (
	MostSpeed StrafeType = iota
	MostTurn
	MostBraking
	ConstantSpeed
	ConstantTurn
	WithOffset
)

// Direction is how a strafe picks its side.
type Direction int

// The directions, by their digits. AlongLine has never done anything.
const (
	Left Direction = iota
	Right
	BestSide
	TowardYaw
	TowardPoint
	AlongLine
	LeftThenRight
	RightThenLeft
)

// Strafe is an automatic one.
type Strafe struct {
	Type      StrafeType
	Direction Direction
	// Degrees is the yaw to go toward, or the turn in a second. Point and Count serve their directions.
	Degrees float32
	Point   physics.Vec3
	Count   int
	Offset  Offset
}

// Offset is added to a strafe's yaw. It moves by Change in each frame, from Low to High. All are degrees.
type Offset struct{ Low, High, Change float32 }

// Aim says what the view of a vectorial strafe is held at.
type Aim int

// The aims.
const (
	AtYaw Aim = iota
	AtVelocity
	AtMeanVelocity
	AtLockedVelocity
	InRange
	AtPoint
)

// TargetYaw is a target_yaw line, in degrees.
type TargetYaw struct {
	Aim Aim
	// A range goes from Yaw up to End.
	Yaw, End, Tolerance float32
	Point               physics.Vec3
}

// Changing is what a change line moves.
type Changing int

// What can be changed.
const (
	ViewYaw Changing = iota
	ViewPitch
	Target
	TargetOffset
	changeable
)

// StrafeKeys are the digits of a buttons line: for the air to the left and the right, and then for the ground.
type StrafeKeys [4]int
