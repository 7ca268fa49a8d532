package search

import (
	"cmp"
	"math"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search/internal/geom"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
)

// Motion is the state of a player who does not start at rest.
type Motion struct {
	Velocity physics.Vec3 `json:"velocity"`
	// Stamina is the fuser2 timer, in milliseconds.
	Stamina float32 `json:"fuser2,omitempty"`
	Ducked  bool    `json:"ducked,omitempty"`
	// InAir leaves the player at From, and does not drop them to the floor.
	InAir bool `json:"in_air,omitempty"`
}

// Arrival is how a player must be moving at a goal. Its zero value is anyhow.
type Arrival struct {
	// Speed is the least horizontal speed.
	Speed float64 `json:"speed,omitempty"`
	// Heading, if set, is the direction of travel as a yaw in degrees, and Within how far
	// off that it may be. 0 means DefaultHeadingWithin.
	Heading *float64 `json:"heading,omitempty"`
	Within  float64  `json:"within,omitempty"`
	// InAir asks to be in the goal off the ground.
	InAir bool `json:"in_air,omitempty"`
}

// DefaultHeadingWithin is in degrees.
const DefaultHeadingWithin = 10

// mostSpeed is far above any server's limit.
const mostSpeed = 100_000

func (c *Course) validateMotion() error {
	switch m := c.Motion; {
	case m == nil:
		return nil
	case c.From == nil || c.Start != nil:
		return fault.BadInput("a start in motion needs its place: give one with --from")
	default:
		return fault.First(fault.Range("the speed at the start", m.Velocity.Length(), 0, mostSpeed), fault.Range("fuser2", m.Stamina, 0, cs16.JumpStamina))
	}
}

func (a Arrival) validate() error {
	err := fault.Range("end-speed", a.Speed, 0, mostSpeed)
	if a.Heading != nil {
		err = fault.First(err, fault.Range("end-heading", *a.Heading, -360, 360), fault.Range("the leeway of end-heading", cmp.Or(a.Within, 1), 0.1, 180))
	}
	return err
}

func (a Arrival) rule() rules.Arrival {
	const radiansPerDegree = math.Pi / 180
	rule := rules.Arrival{Speed: float32(a.Speed), InAir: a.InAir}
	if float64(rule.Speed) < a.Speed {
		rule.Speed = math.Nextafter32(rule.Speed, mostSpeed)
	}
	if a.Heading != nil {
		// The rule reads a direction to a few counts.
		const rounding = 0.05
		rule.Heading, rule.Leeway = geom.Heading(float32(*a.Heading*radiansPerDegree)), float32((cmp.Or(a.Within, DefaultHeadingWithin)-rounding)*radiansPerDegree)
	}
	return rule
}
