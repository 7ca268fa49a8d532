package results

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/internal/hltas"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// RunSetting is what a file of a run may lack. Its zero value adds nothing.
type RunSetting struct {
	// World, if set, has the map and the boxes, in place of a tape's own. A script plays on its server, if it has one.
	World *plan.Plan
	// From is where a script starts that does not place the player.
	From *physics.Vec3
	// Adjust corrects the settings that the file states.
	Adjust AdjustSettings
	// Locate, if set, gives the file to read in place of the map that a tape names.
	Locate func(NamedMap) (MapFile, error)
}

// AdjustSettings corrects the settings that a file states. It may be nil.
type AdjustSettings func(*plan.Settings) error

func (a AdjustSettings) apply(settings *plan.Settings) error {
	if a == nil {
		return nil
	}
	return a(settings)
}

// ErrNoWorld marks a script that is sound as far as can be told without its map.
var ErrNoWorld = errors.New("a script holds no world: give its map with --map")

// ReadRun reads a tape, a trace, a first-person demo, a replay bot's file of either kind or a .hltas script.
// A demo's frames are read from the file each time that they are asked for.
func ReadRun(path string, setting RunSetting) (*plan.Recording, error) {
	read := readSmallRun
	if isDemo(path) {
		read = readDemoRun
	}
	run, err := read(path, setting)
	return run, filekind.ExplainRun(path, err)
}

// isDemo goes by how the file begins, or else by its name.
func isDemo(path string) bool {
	kind := filekind.Of(path)
	return kind == filekind.Demo || kind == filekind.Kind{} && !textfile.IsStream(path) && hasExtension(path, ".dem")
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// readSmallRun reads a file that fits in memory.
func readSmallRun(path string, setting RunSetting) (run *plan.Recording, err error) {
	data, err := textfile.ReadBytes(path, maxTapeBytes)
	if err != nil {
		return nil, err
	}
	kind := filekind.OfData(data)
	unmarked := kind == filekind.Kind{}
	switch text, notText := textfile.Decode(data); {
	case notText != nil && unmarked && hasExtension(path, ".nav"):
		run, err = readNav(data, setting)
	case notText != nil:
		err = notText
	case kind == filekind.TextRecord || unmarked && hasExtension(path, ".nav"):
		run, err = readTextNav(text, setting)
	case kind == filekind.Script || kind != filekind.Tape && hasExtension(path, ".hltas"):
		run, err = readScript(text, setting)
	default:
		run, err = readTapeRun(text, folderOf(path), setting)
	}
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	return run, nil
}

// scene returns the world for a file that has none, or nil.
func (s RunSetting) scene() *plan.Plan {
	if s.World == nil {
		return nil
	}
	return &plan.Plan{Settings: plan.Defaults(plan.CS16), Map: s.World.Map, Boxes: s.World.Boxes, Limits: s.World.Limits}
}

func readScript(text string, setting RunSetting) (*plan.Recording, error) {
	playing := hltas.Setting{From: setting.From, Adjust: setting.Adjust.apply}
	if setting.World == nil {
		if err := hltas.Check(text); err != nil {
			return nil, err
		}
		return nil, ErrNoWorld
	}
	playing.Scene = *setting.scene()
	playing.Scene.Live = setting.World.Live
	run, err := hltas.Play(text, playing)
	if err != nil {
		return nil, err
	}
	return &plan.Recording{
		Source: plan.FromScript, MapName: run.MapName, Scene: run.Trace.Plan, Frames: run.Trace.Frames,
		Played: run.Trace, NoTape: run.NoTape, Timer: run.Timer, Notes: run.Trace.Map.Warnings(),
	}, nil
}

func readDemoRun(path string, setting RunSetting) (*plan.Recording, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return readSmallRun(path, setting)
	}
	d, err := openDemo(file, info.Size())
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	recording := &plan.Recording{Source: plan.FromDemo, MapName: d.mapName, Scene: setting.scene()}
	recording.Frames = uneased(func(yield func(plan.Frame, error) bool) {
		file, err := textfile.Open(path)
		if err != nil {
			yield(plan.Frame{}, err)
			return
		}
		defer file.Close()
		if recording.Notes, err = d.stream(file, setting.Adjust, func(frame plan.Frame) bool { return yield(frame, nil) }); err != nil {
			yield(plan.Frame{}, fault.BadInput("%s: %w", path, err))
		}
	})
	return recording, nil
}
