package question

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

var overbounceQuestion = Question{
	Name:     "overbounce",
	Args:     []string{"file"},
	Optional: true,
	Summary:  "Which Quake 3 drops overbounce, and how do I use one?",
	Help: `A fall that ends within a quarter unit of the floor keeps its speed, and the
next frame turns it upward or forward. Ask in one of three ways:

  --max-height H  lists the whole drops up to H that overbounce
  --height H      says what one drop does, and searches the best input for it
  FILE            lists the pairs of floors of a .bsp or .pk3 map that overbounce`,
	Examples: `  optimize overbounce --max-height 1024
  optimize overbounce --height 315 --objective distance --tape ob.csv
  optimize overbounce --height 260 --set overclip=1
  optimize overbounce aggressor.bsp`,
	Idle:       []string{"game", "weapon", "profile", "max-turn", "max-turn-change", "efficiency", "hltas", "hltas-from"},
	Answers:    report.Kind{Blank: blankOverbounce, SidePlots: report.PlanPlots("heights")},
	newOptions: func() options { return new(overbounceOptions) },
}

type overbounceOptions struct {
	file, objective string
	maxHeight, pair int
	drop            search.OverbounceOptions
}

func (o *overbounceOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the Quake 3 map")
	flags.IntVar(&o.maxHeight, "max-height", 0, "list the whole drops up to `H` units")
	flags.Float64Var(&o.drop.Height, "height", 0, "examine a drop of `H` units, from floor to floor")
	flags.StringVar(&o.objective, "objective", string(search.OverbounceObjectives()[0]), "`WHAT` to get from the drop: speed, distance or height")
	flags.IntVar(&o.drop.Hops, "hops", 0, "make `N` strafe jumps on the ledge before leaving it")
	flags.Float64Var(&o.drop.Speed, "speed", 0, "horizontal speed `V` of a landing, or on a map of the fastest take-off (default g_speed)")
	flags.IntVar(&o.pair, "pair", 0, "on a map, make the drop of pair `N` the plan (default the first)")
	flags.Float64Var(&o.drop.Offset, "offset", 0, "rest `UNITS` higher than usual on the ledge, under 0.25, as a sticky player does")
}

func (o *overbounceOptions) prepare(shared *Shared) (*Prepared, error) {
	var m *plan.Map
	var err error
	if shared.given("file") {
		if m, err = results.ReadMap(o.file, plan.Q3); err != nil {
			return nil, err
		}
	}
	if o.drop.Rules, err = shared.rulesOn(m, plan.Q3); err != nil {
		return nil, err
	}
	if !shared.given("speed") {
		o.drop.Speed = search.NewFall(o.drop.Rules).Speed
	}
	o.drop.HasSpeed = true
	switch list, one, onMap := shared.given("max-height"), shared.given("height"), shared.given("file"); {
	case list && one, list && onMap, one && onMap:
		return nil, fault.BadInput("--max-height, --height and a map are three questions: ask one")
	case !onMap && shared.given("pair"):
		return nil, shared.refuse("picks a drop of a map: give a .bsp file", "pair")
	case one:
		return o.prepareDrop()
	case !list && !onMap:
		return nil, fault.BadInput("overbounce needs --max-height H for a list, --height H for one drop, or a .bsp map")
	}
	if err := shared.refuse("is for the search of one drop: give --height", "objective", "hops", "strafes"); err != nil {
		return nil, err
	}
	if shared.given("file") {
		return o.prepareMap(m)
	}
	return o.prepareList()
}

func (o *overbounceOptions) prepareDrop() (*Prepared, error) {
	options := o.drop
	var err error
	if options.Objective, err = fault.Choose("objective", o.objective, search.OverbounceObjectives()); err != nil {
		return nil, err
	}
	return &Prepared{answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options.Budget = budget
		result, err := search.Overbounce(ctx, options)
		if result == nil {
			return nil, err
		}
		return report.NewOverbounce(options, result), err
	}}, options.Validate()
}

func (o *overbounceOptions) prepareList() (*Prepared, error) {
	options := search.OverbounceHeightsOptions{Fall: o.drop.Fall, MaxHeight: o.maxHeight}
	return &Prepared{Planless: true, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options.Budget = budget
		result, err := search.OverbounceHeights(ctx, options)
		if err != nil {
			return nil, err
		}
		return report.NewOverbounceHeights(options, result), nil
	}}, options.Validate()
}

func (o *overbounceOptions) prepareMap(m *plan.Map) (*Prepared, error) {
	options := search.OverbounceFloorsOptions{Fall: o.drop.Fall, Map: m, Pair: o.pair}
	return &Prepared{Inputs: []string{m.Path}, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		options.Budget = budget
		result, err := search.OverbounceFloors(ctx, options)
		if err != nil {
			return nil, err
		}
		return report.NewOverbounceFloors(options, result), nil
	}}, options.Validate()
}

func blankOverbounce(asked report.Asked) report.Answer {
	switch {
	case asked.MaxHeight != nil:
		return new(report.OverbounceHeights)
	case asked.Height != nil:
		return new(report.Overbounce)
	default:
		return new(report.OverbounceFloors)
	}
}
