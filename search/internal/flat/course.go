package flat

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// Course is the set of schedules that a question allows.
type Course struct {
	Conditions
	// Speed and Stamina are the player's at the start, which is on the ground
	// at x = y = 0, heading along +X.
	Speed, Stamina float32
	// Rise, if above 0, starts the only hop in the air: at that upward speed, and Lift above a standing player.
	Rise, Lift float32
	// Drop, if above 0, puts the start on a ledge that high.
	Drop float32
	// Stages are the hops in order. If Frames is above 0, the only stage repeats
	// until that many frames have passed.
	Stages []Stage
	Frames int
	// Gap, if set, ends the Measured flight on a far platform, not on the floor.
	Gap *Gap
	// Forward keeps a jump's approach moving along +X, so that an edge can be put
	// across it anywhere. A Drop implies it.
	Forward bool
}

// Stage is the choices for one hop.
type Stage struct {
	Kinds []Kind
	// MinFOG and MaxFOG limit the stay before it. A MaxFOG of 0 is no limit, and
	// needs a course that is limited by Frames.
	MinFOG, MaxFOG int
}

// Gap is where a jump across a gap comes down.
type Gap struct {
	// Height is the far platform's top over the near one's.
	Height float32
	// ForBound leaves out the duck's slowdown, whose timing a plan may vary.
	ForBound bool
}

// Hop is one choice at each stage.
type Hop struct {
	Kind Kind
	FOG  int
	// Cut says that the jump goes over the speed cap and takes the penalty.
	Cut bool
}

// MeasuresOneJump reports whether only the Measured flight's distance counts.
func (c *Course) MeasuresOneJump() bool { return c.Stages[len(c.Stages)-1].Kinds[0] == Measured }

func (c *Course) start() plan.Start {
	return plan.Start{Origin: physics.Vec3{Z: c.Drop + c.Lift + cs16.RestHeight}, Velocity: physics.Vec3{X: c.Speed, Z: c.Rise}, Stamina: c.Stamina}
}

// PlanSettings returns the settings as a plan holds them.
func (r Conditions) PlanSettings() plan.Settings {
	settings := plan.Defaults(plan.CS16)
	settings.CS16 = r.Settings
	return settings
}

// Goal weighs what a plan ends with.
type Goal struct{ Distance, Speed float64 }

// DistanceGoal is worth the X covered, and nothing else.
var DistanceGoal = Goal{Distance: 1}

// Value returns the worth of ending there at that speed.
func (g Goal) Value(distance, speed float64) float64 { return g.Distance*distance + g.Speed*speed }

// JumpFrames returns the length of a rested standup jump, which no hop on the
// floor exceeds. It is 0 if a jump does not leave the floor or never returns.
func (r Conditions) JumpFrames() int {
	c := NewVertical(&Course{Conditions: r})
	if c.Flight(c.Start(), StandupJump) == nil {
		return 0
	}
	return c.Longest
}
