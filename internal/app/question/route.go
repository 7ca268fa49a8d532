package question

import (
	"context"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

var routeQuestion = Question{
	Name:    "route",
	Args:    []string{"file"},
	Summary: "What is the fastest way there?",
	Help: `Finds frame-exact input through a map of either game (.bsp, .pk3) or a course of
blocks (.toml), and prints it as a route card with a row for each jump. On a map it
takes a run-up, presses the timer's start button and races to its stop button,
unless told otherwise. It plans on a running server, with its doors, pushes
and fall damage: a public kreedz server, or with --server record your own.
With no route, it names the step that is missing.
With --time it goes on improving the route for that long.

With --skill, --hands, --odds or --gaps the wheel decides each FOG. The route is then
a way of playing, with its chance of success and what to do after each FOG.

On a Quake 3 map it goes from the spawn through the start timer to the stop timer,
under --rules. Name one map of several in an archive as pack.pk3:NAME.
Coordinates are those of the player's centre, 36 units above the floor (q3: 24).`,
	Examples: `  optimize route examples/blocks.toml
  optimize route bkz_goldbhop.bsp --profile tas --avoid-teleports --tape run.csv
  optimize route bkz_goldbhop.bsp --profile tas --server record
  optimize route bkz_goldbhop.bsp --from -3472,-3392,40 --to -3456,-2900,36,64
  optimize route bkz_goldbhop.bsp --profile tas --after run.csv --frame 3000
  optimize route st1.pk3 --rules defrag-cpm --quick
  optimize route examples/overbounce.toml
  optimize route examples/fall.toml --moves bhop,jumpbug
  optimize route examples/hops.toml --odds 0.5,0.5 --draw 1,2,2
  optimize route examples/hops.toml --skill god --objective record
  optimize route examples/hops.toml --rate`,
	OnMap:      true,
	Answers:    report.Kind{Blank: report.Always[report.Route], SidePlots: report.PlanPlots()},
	newOptions: func() options { return new(routeOptions) },
}

// The objectives of a route.
const fastest, safest, record = "time", "safety", "record"

type routeOptions struct {
	search.RouteOptions
	wayFlags
	start     startFlags
	file      string
	via       []string
	timers    []int
	objective string
	luck      luckFlags
	rate      bool
}

func (o *routeOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the map or course")
	o.start.bind(flags)
	flags.StringArrayVar(&o.via, "via", nil, "pass through a `PLACE` on the way; repeats, in order")
	flags.BoolVar(&o.AvoidTeleports, "avoid-teleports", false, "count touching a teleport as failure, instead of following it")
	bindTimers(flags, &o.timers)
	o.wayFlags.bind(flags)
	o.luck.bind(flags)
	flags.Var(wholeNumbers(&o.Draw), "draw", "show the run whose hops get this `LIST` of FOGs, in order and repeating")
	flags.StringVar(&o.objective, "objective", fastest, "`WHAT` a route under luck is best at: time, while it mostly works; safety; or record, the best of 1000 runs")
	flags.BoolVar(&o.rate, "rate", false, "find the lowest skill that finishes, and the jumps that decide it")
}

func (o *routeOptions) prepare(shared *Shared) (*Prepared, error) {
	var err error
	if o.Course, o.Atlas, err = shared.shelf.course(o.file); err != nil {
		return nil, err
	}
	if o.Rules, err = shared.rulesFor(&o.Course); err != nil {
		return nil, err
	}
	o.Course.Timers = o.timers
	inputs, err := o.start.apply(shared, &o.RouteOptions)
	if err = fault.First(err, o.apply(shared, &o.RouteOptions), o.readLuck(shared)); err != nil {
		return nil, err
	}
	if shared.given("via") {
		if o.Course.Via, err = parsePlaces("--via", o.via); err != nil {
			return nil, err
		}
	}
	return &Prepared{Inputs: slices.Concat(inputs, []string{results.ParseMapFile(o.file).Path}, o.Course.Map.EntityFiles()), OnMap: o.Course.Map != nil && o.Settings.Game == plan.CS16, Course: &o.Course, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options := o.RouteOptions
		options.Budget = budget
		result, err := o.search(ctx, &options)
		if result == nil {
			return nil, err
		}
		return report.NewRoute(options, result), err
	}}, o.Validate()
}

func (o *routeOptions) search(ctx context.Context, options *search.RouteOptions) (*search.RouteResult, error) {
	if !o.rate {
		return search.Route(ctx, *options)
	}
	result, err := search.Rate(ctx, *options)
	if result != nil {
		*options = options.PlayedBy(result.Rating.Shown)
	}
	return result, err
}

func (o *routeOptions) readLuck(shared *Shared) error {
	objective, err := fault.Choose("objective", o.objective, []string{fastest, safest, record})
	if err != nil {
		return err
	}
	if o.Odds, err = o.luck.odds(shared, o.Settings.CS16); o.Odds == nil {
		o.Odds = search.OwnOdds(shared.ownOdds, o.Settings.CS16)
	}
	if o.Safety, o.Record = objective == safest, objective == record; o.rate && o.Settings.Game == plan.Q3 {
		return shared.refuse("is for cs16: q3 has no skills", "rate")
	} else if o.rate {
		return fault.First(err, shared.refuse("does not go with --rate, which asks how safely each skill can finish", append([]string{"draw", "objective"}, profileFlags...)...))
	}
	return err
}
