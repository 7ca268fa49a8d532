package pilot

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
)

type xy = geom.XY

// Action is how a move leaves the ground, a ladder or water.
type Action uint8

// The actions.
const (
	// Run stays on the ground, unless that ends. Halt also stops at the target, and
	// Stand wherever it is, even on something that moves.
	Run Action = iota
	Halt
	Stand
	Jump
	Tap
	// Crawl ducks without leaving the ground, and walks on ducked.
	Crawl
	// Glide goes on from a surf ramp, or from the air.
	Glide
	// Hold holds keys on a ladder or in water, and Kick holds jump too.
	Hold
	Kick
	// Replay walks to the start of a script, and plays it.
	Replay
)

// Style is how a flight gets rid of length that it has to spare.
type Style int8

// Overshoot keeps the length, and Brake starts slower. The curves keep the speed.
const (
	Overshoot Style = iota
	Brake
	CurveLeft
	CurveRight
)

// Move takes a runner from one stop to the next. It steers by where the runner
// is, so it is a few numbers however long it lasts.
type Move struct {
	// Corners are passed on the way to Target, where the origin is to land.
	Corners Corners
	Target  physics.Vec3
	// Wait is the frames before the action, which an edge cuts short. A glide lasts that long.
	Wait   uint16
	Action Action
	Style  Style
	Timing Timing
	// Rests first walks to Spot, and waits there until the stamina timer has run down. A Brief rest only steps back to about there.
	Rests, Brief bool
	Spot         xy
	// Brink is where a move off the wheel takes off, unless the floor ends first. One that Veers curves into it, for a prestrafe.
	Brink xy
	Veers bool
	// Haste is how many frames too early a move off the wheel leaves an edge.
	Haste uint8
	// Nudge moves the target for the flight alone. Room is how far in from the edges it has yet to be moved.
	Nudge xy
	Room  float32
	// Lean is how far a Quake 3 flight may head off its line for more gain, in radians.
	Lean float32
	// Slump is the share of its gain that the flight goes without.
	Slump float32
	// MostSpeed, if above 0, is the speed not to gain beyond in the air. Flights on lanes have none.
	MostSpeed float32
	// Early takes over before the last landing, to turn and brake in the air.
	Early bool
	// Straight counts the frames of that in which it only brakes.
	Straight uint8
	// Crouch stays ducked from the start, and Plunges goes on below the target.
	Crouch, Plunges bool
	// Duck passes over the standing landing for the ducked one, and Slides over the first
	// touch of a ramp. The pilot also sets them in the moves that it hands over.
	Duck, Slides bool
	// Aimed says that only a landing at the height of the target is of use.
	Aimed bool
	// Lands passes over a jumpbug in the same way.
	Lands bool
	// Skims looks for the speed at which the flight makes an edgebug, on the rim beyond Spot.
	Skims bool
	// Keys, Yaw and Pitch are what Hold holds.
	Keys       objectives.Keys
	Yaw, Pitch physics.Angle
	// Climbs, if not 0, ends that by eye when the runner has passed the height of Level, going up if it is 1 and down if −1.
	Climbs int8
	Level  float32
	// Creeps holds them on a ramp too, for as long as that lasts, and Swims until the target is passed. Both face that.
	Creeps, Swims bool
	// Script is what Replay plays.
	Script *Script
	// Verbatim, if set, is played as it is instead, from the one stop that it was made at.
	Verbatim *Script
}

// Corners are the points that a flight bends around.
type Corners struct {
	Count uint8
	// Back marks those where the flight turns back, to get beneath a floor.
	Back [terrain.MaxCorners]bool
	At   [terrain.MaxCorners]xy
}

// Point returns a corner, or past the last of them the target.
func (m *Move) Point(i uint8) geom.XY {
	if i < m.Corners.Count {
		return m.Corners.At[i]
	}
	return geom.Level(m.Target)
}

// toward returns the way from a runner to the next point.
func (m *Move) toward(r *rules.Runner) xy {
	c := m.course()
	return c.point(c.next(r.At(), 0)).Sub(r.At())
}

// Footing is what holds a runner at a stop.
type Footing uint8

// The footings. Only a teleport, a push, a jumpbug or an edgebug ends a move in the air.
const (
	Ground Footing = iota
	// Held is on a ladder or in water.
	Held
	Ramp
	Air
)

// Stop is where a move has ended.
type Stop struct {
	rules.Runner
	Footing Footing
	Arrived bool
	// approach is the runner lead frames earlier, who ducked after duckAt more.
	lead, duckAt uint8
	approach     rules.Runner
	// incoming is the direction from there.
	incoming xy
}

// Landed reports whether the stop ends a flight, whose last frames the next move may take over.
func (s *Stop) Landed() bool { return s.lead > 0 }
