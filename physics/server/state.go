package server

import (
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/world"
)

// State is the player and the world between two frames. It comes from
// [Level.Start], and belongs to that Level.
type State struct {
	cs16.Player
	Forces cs16.Forces
	// Health is 0 or less once the player is dead, and then frames do nothing.
	Health float32
	// UseHeld is the use button of the frame before.
	UseHeld bool

	// standing says that the last frame left the player on ground. Unlike OnGround
	// it is false at the start, whatever the player is above.
	standing bool
	ground   world.SolidID
	// pushed says that something has renewed the base velocity. Otherwise the next
	// command turns it into velocity.
	pushed bool
	// timerStarted opens the stop button.
	timerStarted bool
	// timerRuns says that the timer has been started, and not stopped since.
	timerRuns     bool
	recoveries    recoveries
	submergedMsec int32
	fallSpeed     float32
	block         blockTimer
	// time is the server's clock, in seconds.
	time float64

	bodies bodies

	Q3 Q3State
}

// Ground returns what the player stands on, or false in the air.
func (st *State) Ground() (world.SolidID, bool) { return st.ground, st.standing }

// SameWorld reports whether two states of one Server, at the same time, differ in
// nothing but the player's own movement.
func (st *State) SameWorld(other *State) bool {
	a, b := &st.bodies, &other.bodies
	return st.Forces == other.Forces && st.Health == other.Health && st.block == other.block &&
		st.timerRuns == other.timerRuns && st.recoveries == other.recoveries &&
		a.archive == b.archive && slices.Equal(a.list(), b.list())
}

func (st *State) now() float32 { return float32(st.time) }

func (st *State) leaveGround() { st.OnGround, st.standing = false, false }

// Events says what a frame did, beyond the State that it left.
type Events struct {
	// Move is that of the frame's first command, in which a divided frame jumps.
	// Its Stuck, Undefined and Teleported cover the whole frame.
	Move cs16.Events
	// FallDamage and Damage are the health lost to a landing and to HurtBy.
	FallDamage, Damage float32
	HurtBy             *world.Feature
	// Used is the button or door that the use key found, and ThroughWall says that it was out of sight.
	Used        *world.Feature
	ThroughWall bool
	// Timer is the button or the zone that started or stopped the timer.
	Timer *world.Feature
	// Disturbed is any other button, or a breakable, that the player set off.
	Disturbed *world.Feature
	// Pad is the trigger of a Quake 3 map that set the velocity, and Unsure what makes the Peril Unsimulated.
	Pad, Unsure *world.Feature
	Peril       Peril
	// CloseCall says that the player survives an injury only because a recovery came on time.
	CloseCall bool
	// Mover is a solid that is moving, starting or stopping within a frame's travel
	// of the player. On a real server its timing is up to a frame different.
	Mover *world.Feature
	// Blocked says that the player was in a mover's way.
	Blocked bool
	// Runaway says that entities fired each other without end, and were stopped.
	// The game would hang or crash.
	Runaway bool
	// OnBlock says that the player stands on a still block, and BlockMsec how long
	// ago the plugin's clock began. If it has just begun anew, RestartMsec is what it stood at.
	OnBlock                bool
	BlockMsec, RestartMsec int32
}

// Watched is where the entity of [Live.Watch] is.
type Watched struct {
	Origin physics.Vec3 `json:"origin"`
	// Turn is the sum of its three angles.
	Turn  float32 `json:"turn"`
	Solid bool    `json:"solid"`
	// Pressed says that it is a button, and is in.
	Pressed bool `json:"pressed"`
}
