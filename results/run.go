package results

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// RunSetting is what a file of a run may lack.
type RunSetting struct {
	// HasWorld says that the caller has the map or the course, so the file needs none. Map is that map, if it is one.
	HasWorld bool
	Map      *plan.Map
	// From is where a script that never places the player starts.
	From *physics.Vec3
	// Locate, if set, gives the file to read in place of the map that a tape names.
	Locate func(named string) (path string, err error)
}

// ReadRun reads a tape, a first-person demo or a .hltas script of plain frames. The trace has
// no States unless the file itself says where the player was.
func ReadRun(path string, setting RunSetting) (*plan.Trace, error) {
	read := readTextRun
	if isDemo(path) {
		read = readDemoRun
	}
	run, err := read(path, setting)
	return run, filekind.Explain(path, err, filekind.Tape, filekind.Demo, filekind.Script)
}

func readTextRun(path string, setting RunSetting) (*plan.Trace, error) {
	text, err := textfile.Read(path, maxTapeBytes)
	if err != nil {
		return nil, err
	}
	run, missingMap := new(plan.Trace), error(nil)
	if filekind.OfData([]byte(text)) == filekind.Script || hasExtension(path, ".hltas") {
		if run.Plan, err = parseHLTAS(text, setting.From); err == nil && !setting.HasWorld {
			err = fault.BadInput("a script holds no world: give its map with --map")
		}
	} else if run.Plan, err = (&tapeReader{header: tapeHeader{folder: folderOf(path), mapError: &missingMap, locate: setting.Locate}}).parse(text); err == nil && !setting.HasWorld {
		if err = missingMap; err == nil {
			run, err = run.Replay()
		}
	}
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	return run, nil
}

// readDemoRun takes the first stretch in which the player is alive.
func readDemoRun(path string, setting RunSetting) (*plan.Trace, error) {
	recording, err := readDemoRecording(path, nil)
	if err != nil {
		return nil, err
	}
	if !setting.HasWorld {
		return nil, fault.BadInput("%s: a demo holds no world: give %s with --map", path, fault.Quote(recording.MapName+".bsp"))
	}
	run := new(plan.Trace)
	for frame, err := range recording.Frames {
		switch {
		case err != nil:
			return nil, err
		case frame.Absent && run.Plan != nil:
			return run, nil
		case frame.Absent:
		case run.Plan == nil:
			start := plan.Start{Origin: frame.State.Origin, Velocity: frame.State.Velocity, Ducked: frame.State.Ducked}
			run.Plan = &plan.Plan{Settings: plan.Settings{Game: plan.CS16}, Map: setting.Map, Start: start}
			if run.Start.Origin = unrounded(run.Plan, frame.State); setting.Map != nil && run.World().Inside(frame.State.Hull(), run.Start.Origin) {
				return nil, fault.BadInput("%s begins inside a solid of this map: it was recorded on %s", path, fault.Quote(recording.MapName+".bsp"))
			}
		case len(run.Inputs) == plan.MaxFrames:
			return nil, fault.BadInput("%s has more frames than the limit of %d", path, plan.MaxFrames)
		default:
			// A weapon's speed shows only once the player runs.
			run.Settings.CS16, run.Inputs, run.States = frame.Settings, append(run.Inputs, frame.Input), append(run.States, frame.State)
		}
	}
	if run.Plan == nil {
		return nil, fault.BadInput("%s has no frame in which the player is alive", path)
	}
	return run, nil
}

// unrounded moves a demo's origin out of the slope or the wall that its rounding has put it in.
func unrounded(p *plan.Plan, state plan.State) physics.Vec3 {
	w := p.World()
	for _, step := range [...]physics.Vec3{{}, {Z: 1}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		if at := state.Origin.AddScaled(2*plan.DemoOriginStep, step); !w.Inside(state.Hull(), at) {
			return at
		}
	}
	return state.Origin
}
