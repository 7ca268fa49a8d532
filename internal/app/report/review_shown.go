package report

import (
	"errors"
	"fmt"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// ShownJump is what a saved review keeps of the jump that it shows in full. A
// recorded flight cannot be replayed without its map, so it keeps the states.
type ShownJump struct {
	Settings cs16.Settings `json:"settings"`
	Msec     int           `json:"msec"`
	// Flight and BestFlight begin with the state before the take-off.
	Flight     []FlightFrame `json:"flight"`
	BestFlight []FlightFrame `json:"best_flight,omitempty"`
	TapeError  float64       `json:"tape_error"`
	// BestTape says that the answer's tape is the best jump, not the player's.
	BestTape bool `json:"best_tape,omitempty"`
}

// FlightFrame is one frame of a flight. Its JSON is a line of text: msec, yaw
// in 65536ths of a turn, origin and velocity.
type FlightFrame struct {
	Msec             uint16
	Yaw              physics.Angle
	Origin, Velocity physics.Vec3
}

// MarshalText returns the line.
func (f FlightFrame) MarshalText() ([]byte, error) {
	at, v := f.Origin, f.Velocity
	return fmt.Appendf(nil, "%d %d %v %v %v %v %v %v", f.Msec, f.Yaw, at.X, at.Y, at.Z, v.X, v.Y, v.Z), nil
}

// UnmarshalText reads the line.
func (f *FlightFrame) UnmarshalText(text []byte) error {
	at, v := &f.Origin, &f.Velocity
	_, err := fmt.Sscan(string(text), &f.Msec, &f.Yaw, &at.X, &at.Y, &at.Z, &v.X, &v.Y, &v.Z)
	return err
}

func newShownJump(focus *search.Focus) *ShownJump {
	return &ShownJump{
		Settings: focus.Settings, Msec: focus.Msec,
		Flight: flightFrames(focus.Flight), BestFlight: flightFrames(focus.BestFlight), TapeError: focus.TapeError,
	}
}

func flightFrames(flight *plan.Trace) []FlightFrame {
	if flight == nil {
		return nil
	}
	frames := []FlightFrame{{Origin: flight.Start.Origin, Velocity: flight.Start.Velocity}}
	for i, state := range flight.States {
		frames = append(frames, FlightFrame{flight.Inputs[i].Msec, flight.Inputs[i].Yaw, state.Origin, state.Velocity})
	}
	return frames
}

func flightTrace(frames []FlightFrame) *plan.Trace {
	flight := &plan.Trace{Plan: &plan.Plan{Start: plan.Start{Origin: frames[0].Origin, Velocity: frames[0].Velocity}}}
	for _, frame := range frames[1:] {
		var state plan.State
		state.Origin, state.Velocity = frame.Origin, frame.Velocity
		flight.Inputs, flight.States = append(flight.Inputs, physics.Input{Msec: frame.Msec, Yaw: frame.Yaw}), append(flight.States, state)
	}
	return flight
}

func (a *Review) restore() error {
	if a.Shown == nil {
		return nil
	}
	if len(a.Shown.Flight) < 2 {
		return errors.New("the shown jump has no flight")
	}
	a.Focus = &search.Focus{ReviewedJump: a.Jumps[a.Chosen[0]-1], Flight: flightTrace(a.Shown.Flight), TapeError: a.Shown.TapeError}
	a.Focus.Settings, a.Focus.Msec = a.Shown.Settings, a.Shown.Msec
	if a.Focus.Comparison != nil {
		a.Focus.BestFlight = flightTrace(a.Shown.BestFlight)
	}
	if !a.Shown.BestTape {
		a.Focus.Tape = a.Tape.Plan
	}
	return nil
}

func (a *Review) moreFigures() Cells {
	cells := Cells{{"jumps", count(len(a.Jumps))}}
	if jump := a.Focus; jump != nil {
		cells = append(cells, Cell{"technique", string(jump.Technique)}, Cell{"distance", exact(jump.Distance)},
			Cell{"prestrafe", exact(jump.Prestrafe)}, Cell{"strafes", count(jump.Strafes)}, Cell{"sync", count(jump.Sync)})
		if jump.Block > 0 {
			cells = append(cells, Cell{"block", count(jump.Block)})
		}
		if jump.Edge != nil {
			cells = append(cells, Cell{"edge", exact(*jump.Edge)})
		}
		if jump.Comparison != nil {
			cells = append(cells, Cell{"best_distance", exact(jump.BestDistance)})
		}
	}
	return cells
}
