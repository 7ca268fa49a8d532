package question

import (
	"context"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
	"github.com/spf13/pflag"
)

var checkQuestion = Question{
	Name:    "check",
	Args:    []string{"file"},
	Summary: "Can my map be done, by whom, and what can be skipped?",
	Help: `Finds the easiest way through a map (.bsp, .pk3) or a course of blocks (.toml),
and cuts it into sections. For each it gives the lowest skill that does it, and the
jump that decides that. It also lists shortcuts, traps and faulty timer buttons.
--tape writes the easiest way, and each shortcut beside it.
With --against it says what an edit has changed. The exit status is then 4 if a
section has become harder or a shortcut has opened. Without it, the status is 3 if
no way was found through some section.`,
	Examples: `  optimize check examples/shortcut.toml --html check.html
  optimize check bkz_goldbhop.bsp --tape way.csv
  optimize check examples/blocks.toml --against examples/hops.toml`,
	Idle:       profileFlags,
	OnMap:      true,
	Answers:    report.Kind{Blank: report.Always[report.Check], SidePlots: []string{"path", "sections"}},
	newOptions: func() options { return new(checkOptions) },
}

type checkOptions struct {
	wayFlags
	file, against, from string
	timers              []int
}

// routeOnly are the flags of a way that check has no use for.
var routeOnly = []string{"end-speed", "end-heading", "end-in-air", "quick", "free-view"}

func (o *checkOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the map or course")
	flags.StringVar(&o.against, "against", "", "say what has changed since the older version in `FILE`")
	flags.StringVar(&o.from, "from", "", "start on the floor below `X,Y,Z`")
	bindTimers(flags, &o.timers)
	o.wayFlags.bind(flags)
	for _, name := range routeOnly {
		flags.Lookup(name).Hidden = true
	}
}

func (o *checkOptions) prepare(shared *Shared) (*Prepared, error) {
	err := fault.First(shared.refuse("does not apply: check tries every skill", profileFlags...), shared.refuse("is for route", routeOnly...))
	if err != nil {
		return nil, err
	}
	var options search.CheckOptions
	if options.RouteOptions, err = o.read(shared, o.file); err != nil {
		return nil, err
	}
	inputs := append(options.Course.Map.EntityFiles(), results.ParseMapFile(o.file).Path)
	if shared.given("against") {
		old, err := o.read(shared, o.against)
		if err != nil {
			return nil, err
		}
		options.Against, inputs = &old.Course, slices.Concat(inputs, old.Course.Map.EntityFiles(), []string{results.ParseMapFile(o.against).Path})
	}
	return &Prepared{Inputs: inputs, OnMap: options.Course.Map != nil && options.Settings.Game == plan.CS16, Course: &options.Course, MorePlans: report.MostCheckTapes, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options.Budget = budget
		result, err := search.Check(ctx, options)
		if result == nil {
			return nil, err
		}
		return report.NewCheck(options, result), err
	}}, options.Validate()
}

func (o *checkOptions) read(shared *Shared, path string) (options search.RouteOptions, err error) {
	if options.Course, options.Atlas, err = shared.shelf.course(path); err != nil {
		return options, err
	}
	if options.Rules, err = shared.rulesFor(&options.Course); err != nil {
		return options, err
	}
	if options.Course.Timers = o.timers; shared.given("from") {
		from, err := results.ParseVec("--from", o.from)
		if options.Course.From = &from; err != nil {
			return options, err
		}
	}
	return options, o.apply(shared, &options)
}
