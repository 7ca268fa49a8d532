// Package recorded holds what a review reads from a recording: its jumps, what they
// lost, and the run as a whole.
package recorded

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// Landing says where a jump came down.
type Landing string

// The landings.
const (
	// OnFloor is level with the take-off.
	OnFloor Landing = "floor"
	// OnEdge is level too, but on the very edge of a block. With no floor under
	// it before then, the flight was not ended early by the game's 2-unit snap.
	OnEdge Landing = "edge"
	// Lower is a failed jump or a jump down, measured at its take-off's level.
	Lower Landing = "lower"
	// Higher is a jump up, which no plugin counts.
	Higher Landing = "higher"
)

// Jump is one jump or hop of a recording.
type Jump struct {
	// TakeOffFrame counts from 0, and Seconds is the time of play before it.
	TakeOffFrame int                  `json:"takeoff_frame"`
	Seconds      float64              `json:"seconds"`
	Technique    objectives.Technique `json:"technique"`
	// Form names a variety that has no technique of its own, such as "duck bhop".
	Form string `json:"form,omitempty"`
	objectives.JumpStats
	Landing Landing `json:"landing"`
	// Edge is how much of the block was left under the hull at the take-off, and Block
	// the width of the gap after it. They need a world, and a gap.
	Edge  *float64 `json:"edge,omitempty"`
	Block int      `json:"block,omitempty"`
	// Capped says that the speed cap cut the take-off.
	Capped bool `json:"capped"`
	// SpeedCap is the speed above which a jump is cut, and LandingSpeed the one
	// that the stay before it began with. Both are 0 where there is no cap.
	LandingSpeed float64 `json:"landing_speed,omitempty"`
	SpeedCap     float64 `json:"speed_cap,omitempty"`
	// DuckTaps counts those before the jump, and Drop is the fall before it.
	DuckTaps int     `json:"duck_taps,omitempty"`
	Drop     float64 `json:"drop,omitempty"`

	// Settings and Msec are those of the flight.
	Settings cs16.Settings `json:"-"`
	Msec     int           `json:"-"`
	// AfterJump says that another jump is part of its approach.
	AfterJump bool `json:"-"`
	// LandedDucked says that it had a landing duck.
	LandedDucked bool `json:"-"`
}

// Uncounted is a flight that has no distance.
type Uncounted struct {
	TakeOffFrame int     `json:"takeoff_frame"`
	Seconds      float64 `json:"seconds"`
	Reason       Break   `json:"reason"`
}

// Break is why a flight is no measured jump.
type Break string

// What can end a flight. A demo does not say when the player is on a ladder, so there it
// shows as deflected.
const (
	Teleport  Break = "teleport"
	Death     Break = "death"
	Ladder    Break = "ladder"
	Water     Break = "water"
	Deflected Break = "slope, ladder or push"
	Jumpbug   Break = "jumpbug"
	Edgebug   Break = "edgebug"
	CutOff    Break = "end of the recording"
	TooLong   Break = "too long in the air"
)

// The beginnings from which nothing is measured.
const (
	Underway    Break = "began before the recording"
	FromJumpbug Break = "take-off by jumpbug"
	FromLanding Break = "take-off in the frame of a landing"
	FromLadder  Break = "take-off from a ladder"
	Stunted     Break = "no frame above the take-off"
	FromWater   Break = "out of water"
	DuckTap     Break = "duck tap"
	Fall        Break = "fall"
)

// Cause is one way to lose distance.
type Cause string

// The causes, in the order of a jump.
const (
	Prestrafe Cause = "prestrafe"
	FOGAndCap Cause = "fog_and_cap"
	FirstAir  Cause = "first_air_frames"
	Strafe    Cause = "strafe"
	Overlap   Cause = "key_overlap"
	Curvature Cause = "curvature"
	Duck      Cause = "duck_timing"
	// Surfaces is a wall, a ceiling, or a floor that ended the flight sooner.
	Surfaces Cause = "surfaces"
)

// Loss is a part of the distance between a jump and the best. It is negative
// where the jump did better.
type Loss struct {
	Cause Cause `json:"cause"`
	// Strafe counts from 1, if the cause is a strafe.
	Strafe int     `json:"strafe,omitempty"`
	Units  float64 `json:"units"`
}
