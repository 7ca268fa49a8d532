package objectives

import (
	"fmt"
	"math"

	"github.com/hopsolve/hopsolve/internal/base/fault"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
)

// ProfileName says who is at the controls.
type ProfileName string

// The profiles.
const (
	// Human sends what held keys send, and turns the view smoothly.
	Human ProfileName = "human"
	// TAS sends any whole move values and 16-bit angles on any frame.
	TAS ProfileName = "tas"
)

// ProfileNames lists every ProfileName.
func ProfileNames() []ProfileName { return []ProfileName{Human, TAS} }

// MaxStrafes is the highest limit on strafes that a profile can state.
const MaxStrafes = 100

// Profile is the input that a plan may use.
type Profile struct {
	Name ProfileName `json:"name"`
	// Strafes limits the strafes of each flight. Zero means no limit.
	Strafes int `json:"strafes,omitempty"`
	// MaxTurn limits how far a human's view turns in a frame, and MaxTurnChange
	// how much that differs from the frame before. Both are in degrees.
	MaxTurn       float64 `json:"max_turn,omitempty"`
	MaxTurnChange float64 `json:"max_turn_change,omitempty"`
	// Efficiency is the percentage of the best possible gain, in speed squared,
	// that one air frame may make.
	Efficiency float64 `json:"efficiency"`
}

// NewProfile returns a profile with its usual limits. The human ones fit a
// recorded double count jump of 274.70 units.
func NewProfile(name ProfileName) Profile {
	if name == Human {
		return Profile{Name: name, Strafes: 8, MaxTurn: 5, MaxTurnChange: 1.5, Efficiency: 100}
	}
	return Profile{Name: name, Efficiency: 100}
}

// Validate reports a limit that is out of range.
func (p Profile) Validate() error {
	err := fault.First(fault.Range("strafes", p.Strafes, 0, MaxStrafes), fault.Range("efficiency", p.Efficiency, 1, 100))
	switch p.Name {
	case TAS:
		return err
	case Human:
		return fault.First(err, fault.Range("max-turn", p.MaxTurn, 0.1, 90), fault.Range("max-turn-change", p.MaxTurnChange, 0.05, 90))
	default:
		return fault.Unknown("profile", string(p.Name), ProfileNames())
	}
}

// TurnLimits returns MaxTurn and MaxTurnChange in whole angle counts.
func (p Profile) TurnLimits() (turn, change int) {
	return int(p.MaxTurn / physics.DegreesPerCount), int(p.MaxTurnChange / physics.DegreesPerCount)
}

// Check reports the first frame of a trace that breaks the profile's limits on keys,
// turning or strafes, or the margin from CS 1.6's speed cap.
func (p Profile) Check(trace *plan.Trace) error {
	hands, earlier := p.Hands(trace.Settings.CS16.MaxSpeed()), trace.Start.LeadIn()
	grip := GripAfter(earlier)
	for frame, in := range trace.Inputs {
		if err := hands.check(grip, in, len(earlier)+frame); err != nil {
			return fmt.Errorf("frame %d: %w", frame+1, err)
		}
		grip = grip.After(in)
	}
	for _, flight := range Flights(trace) {
		if p.Strafes > 0 && flight.Pushes(trace) > p.Strafes {
			return fmt.Errorf("frame %d: the flight has %d strafes, and the limit is %d", flight.TakeOff+1, flight.Pushes(trace), p.Strafes)
		}
	}
	for frame := range trace.States {
		if speed := trace.Before(frame).Velocity; NearCap(&trace.Settings.CS16, speed, &trace.States[frame].Events) {
			return fmt.Errorf("frame %d: the take-off at %.4f is within %v of the speed cap", frame+1, speed.Horizontal(), CapMargin)
		}
	}
	return nil
}

// NearCap reports whether a frame that began at some velocity jumped within
// CapMargin of the speed cap.
func NearCap(settings *cs16.Settings, velocity physics.Vec3, frame *cs16.Events) bool {
	if !frame.Jumped {
		return false
	}
	limit, capped := settings.SpeedCap()
	return capped && math.Abs(velocity.Horizontal()-LevelCap(limit, frame.CapVZ)) < CapMargin
}

// LevelCap returns the horizontal speed at which a jump meets the speed cap,
// given the vertical speed that counts toward it.
func LevelCap(limit, vz float32) float64 {
	return math.Sqrt(max(float64(limit)*float64(limit)-float64(vz)*float64(vz), 0))
}
