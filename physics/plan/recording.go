package plan

import (
	"iter"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
)

// Source says where the states of a Recording come from.
type Source string

// The sources.
const (
	// FromTape states are a replay on the exact step, with its timers and events.
	FromTape Source = "tape"
	// FromTrace states are a file's own columns.
	FromTrace Source = "trace"
	// FromDemo states are cut toward zero, to DemoVelocityStep and DemoOriginStep.
	FromDemo Source = "demo"
	// FromScript states are what a .hltas script does on the exact step.
	FromScript Source = "script"
	// FromBot states are a replay bot's places, and guesses at the rest.
	FromBot Source = "bot file"
)

// Exact reports whether the states come from the exact step.
func (s Source) Exact() bool { return s == FromTape || s == FromScript }

// The precision of a demo.
const (
	DemoVelocityStep = 1.0 / 8
	DemoOriginStep   = 1.0 / 128
)

// Recording is movement that has already happened, from any kind of file. It is streamed, so it
// may be of any length.
type Recording struct {
	Source Source
	// MapName is what a demo or a script calls its map.
	MapName string
	// Scene, if the recording has one, holds its map and boxes.
	Scene *Plan
	// Frames yields the frames in order. Of the first, only the state counts.
	Frames iter.Seq2[Frame, error]
	// Played is the file's input on the exact step, if it is a tape, a trace or a script and has its world.
	Played *Trace
	// NoTape, if set, says why no tape holds that: a trace has lost its world, or a script's commands take part.
	NoTape error
	// Timer is the file's own, if it has one. It indexes the frames after the first.
	Timer *TimedRun
	// Notes say what was unusual about the file, once Frames has ended.
	Notes []string
}

// Frame is one command of a Recording, and the state that followed.
type Frame struct {
	// Number counts from 0, as the file does.
	Number   int
	Input    physics.Input
	State    State
	Settings cs16.Settings
	// Absent says that the player is dead or a spectator.
	Absent bool
	// Opposed says that opposite keys were down together. Only a demo stores it.
	Opposed bool
	// HullUnknown says that State.Ducked could not be told from the file.
	HullUnknown bool
}

// Frames yields a trace as a Recording does, with its start as frame −1.
func (t *Trace) Frames(yield func(Frame, error) bool) {
	start := Frame{Number: -1, State: t.Before(0), Settings: t.Settings.CS16}
	if len(t.States) > 0 {
		// A start does not say whether it is on the ground, but its first frame shows it.
		first := t.States[0]
		supported := start.State.Velocity.Z == 0 && first.Origin.Z >= start.State.Origin.Z
		start.State.OnGround = first.Events.Walked || first.Events.Jumped || supported
		start.Input = physics.Input{Msec: t.Inputs[0].Msec, Yaw: t.Inputs[0].Yaw}
	}
	if !yield(start, nil) {
		return
	}
	for i, state := range t.States {
		if !yield(Frame{Number: i, Input: t.Inputs[i], State: state, Settings: t.Settings.CS16}, nil) {
			return
		}
	}
}

// StandsOnScene reports whether most of a recording's ground frames have a floor under
// them. Some may not, such as those on a lift. Whoever reads it next reports what cannot be read.
func (r *Recording) StandsOnScene() bool {
	const reach = 2
	w, grounded, supported := r.Scene.World(), 0, 0
	for frame, err := range r.Frames {
		if err != nil {
			return true
		}
		if frame.Absent || !frame.State.OnGround {
			continue
		}
		hull, at := frame.State.Hull(), frame.State.Origin
		grounded++
		if frame.HullUnknown && w.Inside(hull, at.Add(physics.Vec3{Z: reach})) {
			frame.State.Ducked = true
			hull = frame.State.Hull()
		}
		if w.Inside(hull, at.Sub(physics.Vec3{Z: reach})) && !w.Inside(hull, at.Add(physics.Vec3{Z: reach})) {
			supported++
		}
	}
	return 2*supported >= grounded
}
