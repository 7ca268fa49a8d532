package objectives

import (
	"fmt"
	"math"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/physics"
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

// Check reports the first frame of a CS 1.6 trace that breaks the profile's
// limits on keys, turning or strafes, or the margin from the speed cap.
func (p Profile) Check(trace *plan.Trace) error {
	if p.Name == Human {
		if err := p.checkHands(trace); err != nil {
			return err
		}
	}
	for _, flight := range Flights(trace) {
		if count := flight.Pushes(trace); p.Strafes > 0 && count > p.Strafes {
			return fmt.Errorf("frame %d: the flight has %d strafes, and the limit is %d", flight.TakeOff+1, count, p.Strafes)
		}
	}
	limit, capped := trace.Settings.CS16.SpeedCap()
	for frame, state := range trace.States {
		if !capped || !state.Events.Jumped {
			continue
		}
		speed := trace.Before(frame).Velocity.Horizontal()
		if math.Abs(speed-LevelCap(limit, state.Events.CapVZ)) < CapMargin {
			return fmt.Errorf("frame %d: the take-off at %.4f is within %v of the speed cap", frame+1, speed, CapMargin)
		}
	}
	return nil
}

// LevelCap returns the horizontal speed at which a jump meets the speed cap,
// given the vertical speed that counts toward it.
func LevelCap(limit, vz float32) float64 {
	return math.Sqrt(max(float64(limit)*float64(limit)-float64(vz)*float64(vz), 0))
}

func (p Profile) checkHands(trace *plan.Trace) error {
	maxTurn, maxChange := p.TurnLimits()
	var before Keys
	lastTurn := 0
	for frame, in := range trace.Inputs {
		keys := KeysOf(in)
		if forward, side := keys.Move(before, trace.Settings.CS16.MaxSpeed()); in.Forward != forward || in.Side != side || in.Up != 0 {
			return fmt.Errorf("frame %d: keys %v send %d %d, not %d %d", frame+1, keys, forward, side, in.Forward, in.Side)
		}
		if keys.PressesTwo(before) {
			return fmt.Errorf("frame %d: keys %v go down at once", frame+1, keys)
		}
		before = keys
		if frame == 0 {
			continue
		}
		turn := int(int16(in.Yaw - trace.Inputs[frame-1].Yaw))
		if max(turn, -turn) > maxTurn {
			return fmt.Errorf("frame %d: the view turns more than %v°", frame+1, p.MaxTurn)
		}
		if change := turn - lastTurn; frame > 1 && max(change, -change) > maxChange {
			return fmt.Errorf("frame %d: the turn rate changes by more than %v°", frame+1, p.MaxTurnChange)
		}
		lastTurn = turn
	}
	return nil
}
