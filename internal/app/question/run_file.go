package question

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

// runFiles reads the runs of one question, with what their files lack.
type runFiles struct {
	world, from string

	// course is that of --map, or nil.
	course  *search.Course
	setting results.RunSetting
	// inputs are the files that have been read.
	inputs []string
}

func (f *runFiles) bind(flags *pflag.FlagSet) {
	flags.StringVar(&f.world, "map", "", "the `FILE` of the run's map or course (default: a tape's own)")
	flags.StringVar(&f.from, "from", "", "where a script starts that does not place the player, as `X,Y,Z`")
}

// open takes the flags.
func (f *runFiles) open(shared *Shared) error {
	f.setting.Adjust = shared.applySettings
	if shared.given("from") {
		from, err := results.ParseVec("--from", f.from)
		if f.setting.From = &from; err != nil {
			return err
		}
	}
	if !shared.given("map") {
		return nil
	}
	course, _, err := shared.shelf.course(f.world)
	if f.inputs = append(f.inputs, results.ParseMapFile(f.world).Path); err != nil {
		return err
	}
	return f.playOn(shared, course)
}

// playOn makes a course the world. A script is played on the server that the flags name, if any.
func (f *runFiles) playOn(shared *Shared, course search.Course) (err error) {
	f.course = &course
	if f.setting.World, err = course.Scene(); err != nil || !shared.given("server") {
		return err
	}
	rules, err := fault.Choose("server", shared.flags.Lookup("server").Value.String(), server.Rulesets())
	f.setting.World.Live = server.Live{Server: rules}.On(f.setting.World.CS16Map())
	return err
}

func (f *runFiles) read(shared *Shared, path string) (*plan.Recording, error) {
	recording, err := results.ReadRun(path, f.setting)
	if err != nil {
		return nil, err
	}
	f.note(path, recording)
	return recording, checkScene(shared, path, recording)
}

func (f *runFiles) note(path string, recording *plan.Recording) {
	if f.inputs = append(f.inputs, path); recording.Scene != nil && recording.Scene.Map != nil && recording.Scene.Map.Path != "" {
		f.inputs = slices.Concat(f.inputs, []string{recording.Scene.Map.Path}, recording.Scene.Map.EntityFiles())
	}
}

// readWhole is read for a question that plays a run's input, and so needs its world.
func (f *runFiles) readWhole(shared *Shared, path string) (*search.Run, *plan.Recording, error) {
	recording, err := f.read(shared, path)
	switch {
	case err != nil:
		return nil, nil, err
	case recording.NoTape != nil:
		return nil, nil, fault.BadInput("%s: %w", path, recording.NoTape)
	case recording.Scene == nil && recording.Played == nil:
		return nil, nil, needsMap(path, recording)
	}
	run, err := wholeRun(shared, path, recording)
	return run, recording, err
}

func needsMap(path string, recording *plan.Recording) error {
	if recording.MapName == "" {
		return fault.BadInput("%s: a %s holds no world: give its map with --map", path, recording.Source)
	}
	return fault.BadInput("%s: a %s holds no world: give %s with --map", path, recording.Source, fault.Quote(recording.MapName+".bsp"))
}

func wholeRun(shared *Shared, path string, recording *plan.Recording) (*search.Run, error) {
	run, err := search.NewRun(recording)
	if err != nil {
		return nil, fault.BadInput("%s: %w", path, err)
	}
	for _, note := range run.Notes {
		shared.warn("%s: %s", filepath.Base(path), note)
	}
	return run, nil
}

// checkScene refuses a world that a run was not made in.
func checkScene(shared *Shared, path string, recording *plan.Recording) error {
	scene, name := recording.Scene, "this course"
	if scene == nil || recording.Source == plan.FromTape || recording.Source == plan.FromTrace {
		return nil
	}
	if scene.Map != nil && scene.Map.Path != "" {
		name = filepath.Base(scene.Map.Path)
	}
	own := recording.MapName + ".bsp"
	switch {
	case strings.EqualFold(recording.MapName, results.MapName(name)):
	case recording.Played == nil && !recording.StandsOnScene() && recording.MapName == "":
		return fault.BadInput("the player of %s does not stand on the floors of %s: it was recorded on another map", path, name)
	case recording.Played == nil && recording.MapName != "" && !recording.StandsOnScene():
		return fault.BadInput("the player does not stand on the floors of %s: the demo was recorded on %s", name, fault.Quote(own))
	case recording.MapName != "":
		// The file may only have been renamed.
		shared.warn("the %s was made on %s, and what is said of it holds only on that map", recording.Source, fault.Quote(own))
	}
	return nil
}
