package results

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// AdjustSettings corrects the settings that a file states. It may be nil.
type AdjustSettings func(*plan.Settings) error

func (a AdjustSettings) apply(settings *plan.Settings) error {
	if a == nil {
		return nil
	}
	return a(settings)
}

// ReadRecording opens a CS 1.6 demo, tape or trace. A demo's frames are read
// from the file each time that they are asked for. A trace's own states are
// used if its map is missing, or if its input does not lead to them.
func ReadRecording(path string, adjust AdjustSettings) (*plan.Recording, error) {
	read := readTapeRecording
	if isDemo(path) {
		read = readDemoRecording
	}
	recording, err := read(path, adjust)
	return recording, filekind.Explain(path, err, filekind.Demo, filekind.Tape)
}

func readDemoRecording(path string, adjust AdjustSettings) (*plan.Recording, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return readTapeRecording(path, adjust)
	}
	d, err := openDemo(file, info.Size())
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	recording := &plan.Recording{Source: plan.FromDemo, MapName: d.mapName}
	recording.Frames = func(yield func(plan.Frame, error) bool) {
		file, err := textfile.Open(path)
		if err != nil {
			yield(plan.Frame{}, err)
			return
		}
		defer file.Close()
		if recording.Notes, err = d.stream(file, adjust, func(frame plan.Frame) bool { return yield(frame, nil) }); err != nil {
			yield(plan.Frame{}, fault.BadInput("%s: %w", path, err))
		}
	}
	return recording, nil
}

// isDemo goes by how the file begins, or else by its name.
func isDemo(path string) bool {
	kind := filekind.Of(path)
	return kind == filekind.Demo || kind != filekind.Tape && !textfile.IsStream(path) && hasExtension(path, ".dem")
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func readTapeRecording(path string, adjust AdjustSettings) (*plan.Recording, error) {
	text, err := textfile.Read(path, maxTapeBytes)
	if err != nil {
		return nil, err
	}
	recording, err := parseRecording(text, folderOf(path), adjust)
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	return recording, nil
}

func parseRecording(text, folder string, adjust AdjustSettings) (*plan.Recording, error) {
	var cannotReplay error
	var own stateReader
	p, err := (&tapeReader{header: tapeHeader{folder: folder, mapError: &cannotReplay}, states: &own}).parse(text)
	if err != nil {
		return nil, err
	}
	if p.Settings.Game != plan.CS16 {
		return nil, fault.BadInput("this tape is for %s, and only cs16 has jumps to review", p.Settings.Game)
	}
	if err := adjust.apply(&p.Settings); err != nil {
		return nil, err
	}
	var replay *plan.Trace
	if cannotReplay == nil {
		replay, cannotReplay = p.Replay()
	}
	if cannotReplay != nil && own.states == nil {
		return nil, fault.First(own.unreadable, cannotReplay)
	}
	if cannotReplay == nil && (own.states == nil || slices.EqualFunc(own.states, replay.States, sameState)) {
		recording := &plan.Recording{Source: plan.FromTape, Scene: p, Frames: replay.Frames, Notes: p.Map.Warnings()}
		if own.unreadable != nil {
			recording.Notes = append(recording.Notes, fmt.Sprintf("Only the trace's input was used: %v.", own.unreadable))
		}
		return recording, nil
	}
	recording := &plan.Recording{Source: plan.FromTrace, Frames: (&plan.Trace{Plan: p, States: own.states}).Frames}
	recording.Notes = []string{"The trace cannot be replayed without its world, so its own states were used."}
	if cannotReplay == nil && (p.Map != nil || p.Boxes != nil) {
		recording.Scene, recording.Notes[0] = p, "The trace's input does not lead to its states, so its own states were used."
	}
	return recording, nil
}

// sameState allows for a spreadsheet's rounding, and for columns left out.
func sameState(own, replayed plan.State) bool {
	const rounding = 0.1
	return own.OnGround == replayed.OnGround && (!own.Climbing || replayed.Climbing) && own.Water <= replayed.Water &&
		own.Origin.Sub(replayed.Origin).Length() < rounding && own.Velocity.Sub(replayed.Velocity).Length() < rounding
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
