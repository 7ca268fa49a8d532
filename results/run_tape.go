package results

import (
	"fmt"
	"slices"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// readTapeRun uses a trace's own states if its map is missing, or if its input does not lead to them.
func readTapeRun(text, folder string, setting RunSetting) (*plan.Recording, error) {
	var cannotReplay error
	var own stateReader
	p, err := (&tapeReader{header: tapeHeader{folder: folder, mapError: &cannotReplay, locate: setting.Locate}, states: &own}).parse(text)
	if err != nil {
		return nil, err
	}
	if err := setting.Adjust.apply(&p.Settings); err != nil {
		return nil, err
	}
	if w := setting.World; w != nil && (w.Map.Game() == p.Settings.Game || w.Map == nil) {
		p.Map, p.Boxes, p.Limits.Bhop, p.Limits.Fail, cannotReplay = w.Map, w.Boxes, w.Limits.Bhop, w.Limits.Fail, nil
	}
	var replay *plan.Trace
	if cannotReplay == nil {
		replay, cannotReplay = p.Replay()
	}
	if cannotReplay != nil && (own.states == nil || p.Settings.Game != plan.CS16) {
		return nil, fault.First(own.unreadable, cannotReplay)
	}
	if cannotReplay == nil && (own.states == nil || slices.EqualFunc(own.states, replay.States, sameState)) {
		recording := &plan.Recording{Source: plan.FromTape, Scene: p, Played: replay, Frames: replay.Frames, Notes: p.Map.Warnings()}
		if own.unreadable != nil {
			recording.Notes = append(recording.Notes, fmt.Sprintf("Only the trace's input was used: %v.", own.unreadable))
		}
		return recording, nil
	}
	recording := &plan.Recording{Source: plan.FromTrace, Played: replay, NoTape: cannotReplay, Frames: (&plan.Trace{Plan: p, States: own.states}).Frames}
	recording.Notes = []string{"The trace cannot be replayed without its world, so its own states were used."}
	if cannotReplay == nil && (p.Map != nil || p.Boxes != nil) {
		recording.Scene, recording.Notes[0] = p, "The trace's input does not lead to its states, so its own states were used."
	}
	return recording, nil
}

// sameState allows for a spreadsheet's rounding, and for columns left out.
func sameState(own, replayed plan.State) bool {
	const spreadsheet = 0.1
	return own.OnGround == replayed.OnGround && (!own.Climbing || replayed.Climbing) && own.Water <= replayed.Water &&
		own.Origin.Sub(replayed.Origin).Length() < spreadsheet && own.Velocity.Sub(replayed.Velocity).Length() < spreadsheet
}

// stateReader takes the state columns of a trace. A nil one ignores them.
type stateReader struct {
	// cells holds where each of stateNames is in a row, or −1.
	cells  []int
	states []plan.State
	// unreadable says why the states were given up, which a replay can make good.
	unreadable error
}

// stateNames lists the columns that are read. A trace has at least neededStates.
var stateNames = [...]string{"x", "y", "z", "vx", "vy", "vz", "ground", "ducked", "ladder", "water"}

const neededStates = 8

func (r *stateReader) setColumns(names []string) {
	if r == nil {
		return
	}
	for _, name := range stateNames {
		r.cells = append(r.cells, slices.Index(names, name))
	}
	if slices.Contains(r.cells[:neededStates], -1) {
		r.cells = nil
	}
}

func (r *stateReader) read(row []string) {
	if r == nil || r.cells == nil {
		return
	}
	if err := r.add(row); err != nil {
		*r = stateReader{unreadable: fault.BadInput("the state of frame %d cannot be read: %w", len(r.states), err)}
	}
}

func (r *stateReader) add(row []string) error {
	var v [len(stateNames)]float32
	for i, at := range r.cells {
		if at >= len(row) {
			return fault.BadInput("%s is missing", stateNames[i])
		}
		if at < 0 {
			continue
		}
		value, err := textfile.Number(stateNames[i], row[at])
		if err = fault.First(err, fault.Range(stateNames[i], value, -plan.MaxCoordinate, plan.MaxCoordinate)); err != nil {
			return err
		}
		v[i] = float32(value)
	}
	r.states = append(r.states, plan.State{Player: cs16.Player{
		Origin: physics.Vec3{X: v[0], Y: v[1], Z: v[2]}, Velocity: physics.Vec3{X: v[3], Y: v[4], Z: v[5]},
		OnGround: v[6] != 0, Ducked: v[7] != 0, Climbing: v[8] != 0, Water: uint8(min(max(v[9], 0), 3)),
	}})
	return nil
}
