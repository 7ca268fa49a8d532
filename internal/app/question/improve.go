package question

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/objectives"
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
	Help: `Reads a tape, a first-person demo or a .hltas script of plain frames, and finds a
faster run by the same way to the same end. It is never slower than its input, and
shows stretch by stretch where the time was won. A demo or a script needs --map.

With --time it searches ever wider for that long, and keeps its best so far on disk.
Give that tape to improve again to go on.`,
	Examples: `  optimize improve run.csv --profile tas --tape faster.csv
  optimize improve run.csv --profile tas --frames 3000-3300 --tape faster.csv
  optimize improve run.dem --map bkz_goldbhop.bsp --html lost.html`,
	Idle:  []string{"game", "msec"},
	OnMap: true,
	Title: "Improve",
	Fields: []Field{
		fileOf("file", "Run", filekind.Tape, filekind.Demo, filekind.Script),
		fileOf("map", "Map, for a demo or a script", filekind.GoldSrcMap, filekind.Course),
		{Name: "frames", Label: "Only the frames", Hint: "all, or such as 3000-3300"},
		playerField(),
		{Name: "time", Label: "Go on for", Hint: "such as 30s"},
	},
	Answers:    report.Kind{Blank: report.Always[report.Improve], SidePlots: report.PlanPlots("saved")},
	newOptions: func() options { return new(improveOptions) },
}

type improveOptions struct {
	wayFlags
	file, world, frames, from string
}

func (o *improveOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the tape, demo or script")
	flags.StringVar(&o.world, "map", "", "the `FILE` of the run's map or course (default: a tape's own)")
	flags.StringVar(&o.frames, "frames", "", "rework only the frames `A-B`: keep the first A, and rejoin the run after B")
	flags.StringVar(&o.from, "from", "", "where a script starts that does not place the player, as `X,Y,Z`")
	o.wayFlags.bind(flags)
}

func (o *improveOptions) prepare(shared *Shared) (*Prepared, error) {
	profile := objectives.NewProfile(objectives.Human)
	_, err := shared.chooseGame([]plan.Game{plan.CS16})
	if err = fault.First(err, shared.refuse("does not apply: a run has its own frames", "msec"), shared.applyProfile(&profile, plan.CS16)); err != nil {
		return nil, err
	}
	options, inputs, err := o.read(shared, profile)
	if err != nil {
		return nil, err
	}
	if err := fault.First(o.apply(shared, &options.RouteOptions), o.readFrames(shared, &options)); err != nil {
		return nil, err
	}
	options.Odds = search.OwnOdds(shared.ownOdds, options.Settings.CS16)
	if err := options.Validate(); err != nil {
		return nil, fault.BadInput("%s: %w", o.file, err)
	}
	onMap := options.Course.Map != nil && options.Course.Map.Path != ""
	return &Prepared{Inputs: inputs, OnMap: onMap, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options.Budget = budget
		result, err := search.Improve(ctx, options)
		if result == nil {
			return nil, err
		}
		return report.NewImprove(filepath.Base(o.file), options, result), err
	}}, nil
}

// read also returns the files that it has read.
func (o *improveOptions) read(shared *Shared, profile objectives.Profile) (options search.ImproveOptions, inputs []string, err error) {
	var course search.Course
	setting := results.RunSetting{HasWorld: shared.given("map")}
	if inputs = []string{o.file}; setting.HasWorld {
		course, _, err = shared.shelf.course(o.world)
		inputs, setting.Map = append(inputs, o.world), course.Map
	}
	if err == nil && shared.given("from") {
		from, badPlace := results.ParseVec("--from", o.from)
		setting.From, err = &from, badPlace
	}
	if err != nil {
		return options, nil, err
	}
	run, err := results.ReadRun(o.file, setting)
	if err != nil {
		return options, nil, err
	}
	if setting.HasWorld && run.States == nil {
		// A tape's own world, if that is at hand, shows where the run is meant to go.
		if own, err := results.ReadRun(o.file, results.RunSetting{}); err == nil {
			run = own
		}
	}
	if options, err = search.NewImproveOptions(profile, run); err != nil {
		return options, nil, fault.BadInput("%s: %w", o.file, err)
	}
	if setting.HasWorld {
		options.Course = search.Course{Name: course.Name, Map: course.Map, Blocks: course.Blocks}
	}
	for _, m := range []*plan.Map{run.Map, course.Map} {
		if m != nil && m.Path != "" {
			inputs = slices.Concat(inputs, []string{m.Path}, m.EntityFiles())
		}
	}
	return options, inputs, shared.applySettings(&options.Settings)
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
