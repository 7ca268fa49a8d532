package question

import (
	"context"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/search"
)

var improveQuestion = Question{
	Name:    "improve",
	Args:    []string{"file"},
	Summary: "Where does this run lose time, and how fast could it be?",
	Help: `Reads a tape, a first-person demo, a replay bot's .nav or a .hltas script, and finds a
faster run by the same way to the same end. It is never slower than its input, and shows
section by section where the time was won, and why. All but a tape need --map.
Of a script that falls it takes the part before.
With --time it searches ever wider for that long, and keeps its best so far on disk.
Give that tape to improve again to go on.`,
	Examples: `  optimize improve run.csv --profile tas --tape faster.csv
  optimize improve run.csv --profile tas --frames 3000-3300 --tape faster.csv
  optimize improve run.dem --map bkz_goldbhop.bsp --html lost.html`,
	Idle:       []string{"game", "msec"},
	OnMap:      true,
	Answers:    report.Kind{Blank: report.Always[report.Improve], SidePlots: report.PlanPlots("saved")},
	newOptions: func() options { return new(improveOptions) },
}

type improveOptions struct {
	wayFlags
	runFiles
	file, frames string
}

func (o *improveOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the run")
	o.runFiles.bind(flags)
	flags.StringVar(&o.frames, "frames", "", "rework only the frames `A-B`: keep the first A, and rejoin the run after B")
	o.wayFlags.bind(flags)
}

func (o *improveOptions) prepare(shared *Shared) (*Prepared, error) {
	if err := shared.refuse("does not apply: a run has its own frames", "msec"); err != nil {
		return nil, err
	}
	run, fall, err := o.readRun(shared)
	if err != nil {
		return nil, err
	}
	profile, err := shared.profileFor(run)
	if err != nil {
		return nil, err
	}
	options, err := search.NewImproveOptions(profile, run.Trace)
	if err != nil {
		return nil, fault.BadInput("%s: %w", o.file, err)
	}
	if err := o.readFrames(shared, &options); err != nil {
		return nil, err
	}
	return o.prepareImprove(shared, &o.runFiles, o.file, options, func(options search.ImproveOptions, result *search.ImproveResult) report.Answer {
		return report.NewImprove(filepath.Base(o.file), fall, options, result)
	})
}

// readRun also returns where a script falls, if only the part before is taken.
func (o *improveOptions) readRun(shared *Shared) (*search.Run, *plan.Failure, error) {
	if err := o.open(shared); err != nil {
		return nil, nil, err
	}
	// A tape's own world and settings, if they are at hand, show where the run is meant to go.
	if filekind.Of(o.file) == filekind.Tape {
		if own, err := results.ReadRun(o.file, results.RunSetting{}); err == nil && own.Played != nil {
			o.note(o.file, own)
			run, err := wholeRun(shared, o.file, own)
			return run, nil, err
		}
	}
	run, recording, err := o.readWhole(shared, o.file)
	if err != nil || recording.Source != plan.FromScript {
		return run, nil, err
	}
	fall, falls := run.Fall()
	if !falls {
		return run, nil, nil
	}
	if run = run.UpTo(fall.Frame); run == nil {
		return nil, nil, fault.BadInput("%s fails before it has been on the ground, in %s", o.file, fall)
	}
	return run, &fall, nil
}

// prepareImprove completes the options for a run from the flags.
func (w *wayFlags) prepareImprove(shared *Shared, files *runFiles, name string, options search.ImproveOptions, wrap func(search.ImproveOptions, *search.ImproveResult) report.Answer) (*Prepared, error) {
	if c := files.course; c != nil {
		options.Course = search.Course{Name: c.Name, Map: c.Map, Blocks: c.Blocks}
		files.inputs = append(files.inputs, c.Map.EntityFiles()...)
	}
	if err := fault.First(shared.applySettings(&options.Settings), w.apply(shared, &options.RouteOptions)); err != nil {
		return nil, err
	}
	options.Odds = search.OwnOdds(shared.ownOdds, options.Settings.CS16)
	if err := options.Validate(); err != nil {
		return nil, fault.BadInput("%s: %w", name, err)
	}
	onMap := options.Course.Map != nil && options.Course.Map.Path != "" && options.Settings.Game == plan.CS16
	return &Prepared{Inputs: files.inputs, OnMap: onMap, Course: &options.Course, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options.Budget = budget
		result, err := search.Improve(ctx, options)
		if result == nil {
			return nil, err
		}
		return wrap(options, result), err
	}}, nil
}

var frameRange = regexp.MustCompile(`^\s*(\d{1,9})\s*(?:-|–|\.\.|:)\s*(\d{1,9})\s*$`)

func (o *improveOptions) readFrames(shared *Shared, options *search.ImproveOptions) error {
	if !shared.given("frames") {
		return nil
	}
	if ends := frameRange.FindStringSubmatch(o.frames); ends != nil {
		options.From, _ = strconv.Atoi(ends[1])
		options.Until, _ = strconv.Atoi(ends[2])
	}
	if options.Until <= options.From {
		return fault.BadInput("--frames needs a first and a later frame, such as 3000-3300, not %s", fault.Quote(o.frames))
	}
	return nil
}
