package question

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

var compareQuestion = Question{
	Name:    "compare",
	Args:    []string{"file", "other"},
	Repeats: true,
	Summary: "Where do I lose time against that run, and why?",
	Help: `Cuts two runs into sections, and gives the time that the first wins or loses in each,
with its cause. It ends with what to practise, and where to start from. A run is a tape,
a first-person demo, a replay bot's .nav or a .hltas script. Give --map unless one of
them is a tape: without it, the timer is guessed from the use key.
With one run and a --skill, the other is that player's route.
With --merge it joins the best stretches of all the runs into one, which is never slower
than the best of them.`,
	Examples: `  optimize compare mine.dem record.nav --map bkz_goldbhop.bsp --html lost.html
  optimize compare mine.dem --map bkz_goldbhop.bsp --skill god --quick
  optimize compare a.csv b.csv c.hltas --merge --tape best.csv`,
	Idle:       []string{"game", "msec"},
	OnMap:      true,
	Answers:    report.Kind{Blank: report.BlankComparison, SidePlots: report.PlanPlots("behind", "sections", "saved")},
	newOptions: func() options { return new(compareOptions) },
}

type compareOptions struct {
	wayFlags
	runFiles
	file   string
	others []string
	merge  bool
}

func (o *compareOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the first run")
	flags.StringArrayVar(&o.others, "other", nil, "the `FILE` of a further run")
	flags.BoolVar(&o.merge, "merge", false, "make one run from the best stretches of all")
	o.runFiles.bind(flags)
	o.wayFlags.bind(flags)
}

// searchOnly are the flags of compare that say how to search.
var searchOnly = []string{"to", "end-speed", "end-heading", "end-in-air", "avoid", "moves", "blocks", "block-time", "health", "quick", "free-view"}

func (o *compareOptions) prepare(shared *Shared) (*Prepared, error) {
	paths := append([]string{o.file}, o.others...)
	err := shared.refuse("does not apply: a run has its own frames", "msec")
	switch {
	case err != nil:
	case o.merge:
		err = fault.Range("the number of runs to merge", len(paths), 2, search.MaxMerged)
	case len(paths) > 2:
		err = fault.BadInput("compare takes two runs, and more only with --merge")
	case len(paths) == 2:
		err = shared.refuse("is for a search, and two runs need none: leave out one of them, or add --merge", slices.Concat(profileFlags, searchOnly)...)
	case !slices.ContainsFunc([]string{"skill", "hands", "profile"}, shared.given):
		err = fault.BadInput("compare needs a second run, or a --skill whose route to compare with")
	}
	if err != nil {
		return nil, err
	}
	runs, err := o.readAll(shared, paths)
	if err != nil {
		return nil, err
	}
	for i, path := range paths {
		if paths[i] = filepath.Base(path); runs[i].Settings.Game != runs[0].Settings.Game {
			return nil, fault.BadInput("%s is a run of %s, and %s of %s", paths[0], runs[0].Settings.Game, paths[i], runs[i].Settings.Game)
		}
	}
	if _, err := shared.chooseGame([]plan.Game{runs[0].Settings.Game}); err != nil {
		return nil, err
	}
	switch {
	case o.merge:
		return o.prepareMerge(shared, paths, runs)
	case len(runs) == 1:
		return o.prepareRival(shared, paths[0], runs[0])
	}
	result, err := search.Compare(runs[0], runs[1])
	return &Prepared{Inputs: o.inputs, Planless: true, answer: func(context.Context, search.Budget) (report.Answer, error) {
		return report.NewComparison([2]string(paths), [2]*search.Run(runs), result), nil
	}}, err
}

// readAll lets a run that has no world take that of a tape among them.
func (o *compareOptions) readAll(shared *Shared, paths []string) ([]*search.Run, error) {
	if err := o.open(shared); err != nil {
		return nil, err
	}
	recordings := make([]*plan.Recording, len(paths))
	var world *plan.Plan
	for i, path := range paths {
		recording, err := o.read(shared, path)
		if err != nil && !errors.Is(err, results.ErrNoWorld) {
			return nil, err
		}
		if err != nil || recording.Scene == nil {
			continue
		}
		if world != nil && world.Map != nil && recording.Scene.Map != nil && world.Map.Digest != recording.Scene.Map.Digest {
			shared.warn("%s is on another map, or another version of it, than the run before", filepath.Base(path))
		}
		if recordings[i] = recording; world == nil {
			world = &plan.Plan{Map: recording.Scene.Map, Boxes: recording.Scene.Boxes, Limits: recording.Scene.Limits}
		}
	}
	if o.setting.World == nil {
		o.setting.World = world
	}
	runs := make([]*search.Run, len(paths))
	for i, path := range paths {
		var err error
		if recordings[i] == nil {
			recordings[i], err = o.read(shared, path)
		}
		if err == nil {
			runs[i], err = o.usable(shared, path, recordings[i], len(paths) == 2 && !o.merge)
		}
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// usable returns a run that is only to be looked at, or that a search can also go by.
func (o *compareOptions) usable(shared *Shared, path string, recording *plan.Recording, looking bool) (*search.Run, error) {
	switch {
	case looking:
	case recording.NoTape != nil:
		return nil, fault.BadInput("%s: %w", path, recording.NoTape)
	case recording.Scene == nil:
		return nil, needsMap(path, recording)
	}
	run, err := wholeRun(shared, path, recording)
	if err != nil {
		return nil, err
	}
	if fall, falls := run.Fall(); falls && recording.Source == plan.FromScript {
		shared.warn("%s: %s", filepath.Base(path), fall)
	}
	return run, nil
}

// prepareMerge searches as a machine if any of the runs is beyond a human, unless the flags say who plays.
func (o *compareOptions) prepareMerge(shared *Shared, names []string, runs []*search.Run) (*Prepared, error) {
	profile, err := shared.profileFor(runs[0])
	if err != nil {
		return nil, err
	}
	isMachines := func(run *search.Run) bool { return run.DepartsAt == 0 && profile.CheckHands(run.Trace) != nil }
	if !slices.ContainsFunc(profileFlags, shared.given) && slices.ContainsFunc(runs, isMachines) {
		profile = objectives.NewProfile(objectives.TAS)
	}
	options, fastest, err := search.NewMergeOptions(profile, runs)
	if err != nil {
		return nil, err
	}
	others := slices.Delete(slices.Clone(names), fastest, fastest+1)
	return o.prepareImprove(shared, &o.runFiles, names[fastest], options, func(options search.ImproveOptions, result *search.ImproveResult) report.Answer {
		return report.NewMerge(names[fastest], others, options, result)
	})
}

func (o *compareOptions) prepareRival(shared *Shared, name string, run *search.Run) (*Prepared, error) {
	profile, err := shared.profileFor(run)
	if err != nil {
		return nil, err
	}
	options, err := search.NewRivalOptions(profile, run)
	if err = fault.First(err, o.apply(shared, &options)); err != nil {
		return nil, err
	}
	options.Odds = search.OwnOdds(shared.ownOdds, options.Settings.CS16)
	return &Prepared{Inputs: o.inputs, OnMap: results.CheckNav(run.Plan) == nil, Course: &options.Course, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options.Budget = budget
		route, err := search.Route(ctx, options)
		if err != nil {
			return nil, err
		}
		return report.NewRivalry(name, run, options, route)
	}}, options.Validate()
}
