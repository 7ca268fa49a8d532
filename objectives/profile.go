package objectives

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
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

	// The rest sets a real player apart from a flawless human, who has zeros. Skill
	// names the model that the limits were taken from, if any.
	Skill Skill `json:"skill,omitempty"`
	// Prestrafe is the fastest that a run gets, and HopPrestrafe the fastest take-off that
	// hops and duck taps set up for a measured jump. Both are for a 250 units/s weapon.
	Prestrafe    float64 `json:"prestrafe,omitempty"`
	HopPrestrafe float64 `json:"hop_prestrafe,omitempty"`
	// OverlapMsec is how long both side keys cancel out at each change of side, and
	// ShortestPressMsec how long a direction key stays down at least.
	OverlapMsec       int `json:"overlap_ms,omitempty"`
	ShortestPressMsec int `json:"shortest_press_ms,omitempty"`
	// On a route, a jump is aimed up to AimError units off, and one from a run comes
	// up to TimingErrorMsec early.
	AimError        float64 `json:"aim_error,omitempty"`
	TimingErrorMsec int     `json:"timing_error_ms,omitempty"`
}

// Limits of a real player's profile.
const (
	usualTopSpeed    = 250
	mostPrestrafe    = 400
	longestKeyMsec   = 200
	mostAimError     = 32
	mostTimingErrors = 100
)

// Flawless reports whether the profile has none of a real player's flaws.
func (p Profile) Flawless() bool {
	return p.Prestrafe == 0 && p.HopPrestrafe == 0 && p.OverlapMsec == 0 && p.ShortestPressMsec == 0 && p.AimError == 0 && p.TimingErrorMsec == 0
}

// TopRun returns Prestrafe for a player of some top speed, or 0 for no limit.
func (p Profile) TopRun(maxSpeed float32) float64 {
	return p.Prestrafe * float64(maxSpeed) / usualTopSpeed
}

// TopTakeOff is the same for HopPrestrafe.
func (p Profile) TopTakeOff(maxSpeed float32) float64 {
	return p.HopPrestrafe * float64(maxSpeed) / usualTopSpeed
}

func (p Profile) validateFlaws() error {
	switch {
	case p.Name != Human && !p.Flawless():
		return fault.BadInput("a real player's limits are for the human profile, not %s", p.Name)
	case p.Skill != "" && !slices.Contains(Skills(), p.Skill):
		return fault.Unknown("skill", string(p.Skill), Skills())
	}
	return fault.First(fault.Range("prestrafe", cmp.Or(p.Prestrafe, usualTopSpeed), usualTopSpeed, mostPrestrafe),
		fault.Range("hop_prestrafe", cmp.Or(p.HopPrestrafe, usualTopSpeed), usualTopSpeed, mostPrestrafe),
		fault.Range("overlap_ms", p.OverlapMsec, 0, longestKeyMsec), fault.Range("shortest_press_ms", p.ShortestPressMsec, 0, longestKeyMsec),
		fault.Range("aim_error", p.AimError, 0, mostAimError), fault.Range("timing_error_ms", p.TimingErrorMsec, 0, mostTimingErrors))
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
	err := fault.First(fault.Range("strafes", p.Strafes, 0, MaxStrafes), fault.Range("efficiency", p.Efficiency, 1, 100), p.validateFlaws())
	switch p.Name {
	case TAS:
		return err
	case Human:
		return fault.First(err, fault.Range("max-turn", p.MaxTurn, 0.1, 90), fault.Range("max-turn-change", p.MaxTurnChange, 0.05, 90))
	default:
		return fault.Unknown("profile", string(p.Name), ProfileNames())
	}
}

// turnLimits returns MaxTurn and MaxTurnChange in whole angle counts.
func (p Profile) turnLimits() (turn, change int) {
	return int(p.MaxTurn / physics.DegreesPerCount), int(p.MaxTurnChange / physics.DegreesPerCount)
}

// Check reports the first frame of a trace that breaks the profile's limits on keys,
// turning or strafes, or the margin from CS 1.6's speed cap.
func (p Profile) Check(trace *plan.Trace) error {
	if err := p.CheckHands(trace); err != nil {
		return err
	}
	for frame := range trace.States {
		if speed := trace.Before(frame).Velocity; NearCap(&trace.Settings.CS16, speed, &trace.States[frame].Events) {
			return fmt.Errorf("frame %d: the take-off at %.4f is within %v of the speed cap", frame+1, speed.Horizontal(), CapMargin)
		}
	}
	return nil
}

// CheckHands is Check without the margin, which a run that is left to luck cannot keep.
func (p Profile) CheckHands(trace *plan.Trace) error {
	hands, earlier := p.Hands(trace.Settings.CS16.MaxSpeed()), trace.Start.LeadIn()
	grip := hands.Adopt(GripAfter(earlier))
	for frame, in := range trace.Inputs {
		if err := hands.check(grip, in, len(earlier)+frame); err != nil {
			return fmt.Errorf("frame %d: %w", frame+1, err)
		}
		grip = hands.After(grip, in)
	}
	for _, flight := range Flights(trace) {
		if p.Strafes > 0 && flight.Pushes(trace) > p.Strafes {
			return fmt.Errorf("frame %d: the flight has %d strafes, and the limit is %d", flight.TakeOff+1, flight.Pushes(trace), p.Strafes)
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
