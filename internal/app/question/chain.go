package question

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

var chainQuestion = Question{
	Name:    "chain",
	Summary: "Which FOG sequence and strafes are best over several hops?",
	Help: `Starts on a flat floor, moving along +X, and finds the plan with the most distance
or leftover speed, with a bound that no plan can pass. With --gaps or --odds the
wheel decides each FOG, and the plan is the best on average.`,
	Examples: `  optimize chain --hops 5 --speed 310 --objective distance --profile tas
  optimize chain --frames 400 --speed 250 --moves bhop,ducktap --tape best.csv
  optimize chain --fogs 1,2,2 --speed 310 --efficiency 80
  optimize chain --hops 5 --speed 290 --gaps 2,2,3
  optimize chain --hops 3 --speed 310 --moves bhop,standup,ducktap --front
  optimize chain --game q3 --frames 450 --speed 320 --objective speed`,
	Answers:    report.Kind{Blank: report.Always[report.Chain], SidePlots: report.PlanPlots()},
	newOptions: func() options { return new(chainOptions) },
}

type chainOptions struct {
	search.ChainOptions
	objective string
	luck      luckFlags
}

func (o *chainOptions) bind(flags *pflag.FlagSet) {
	flags.IntVar(&o.Hops, "hops", 0, "end with the `N`th landing")
	flags.IntVar(&o.Frames, "frames", 0, "end after `N` frames")
	flags.Float64Var(&o.Speed, "speed", 0, "the starting speed `V`, in units/s")
	flags.StringVar(&o.objective, "objective", string(objectives.Distance), "`WHAT` to get most of: "+anyOf(search.ChainObjectives(plan.CS16)))
	flags.Var(names(&o.Moves, "move", objectives.Moves()), "moves", "the hops allowed, as a `LIST` of bhop, standup and ducktap (default bhop)")
	flags.IntVar(&o.MaxFOG, "max-fog", 0, "stay on the ground for at most `N` frames (default 3, or no limit with --frames)")
	flags.Float64Var(&o.Stamina, "fuser2", 0, "the stamina timer at the start, in `MS` (default 655.789429, or 0 with --frames)")
	flags.Var(wholeNumbers(&o.FOGs), "fogs", "score your own sequence, as a `LIST` such as 1,2,2")
	flags.BoolVar(&o.Front, "front", false, "also list the trade-offs of distance against speed; --tape then writes a file for each")
	o.luck.bind(flags)
	flags.BoolVar(&o.WorstCase, "worst-case", false, "with --odds or --gaps, get the most from the worst luck")
}

func (o *chainOptions) prepare(shared *Shared) (*Prepared, error) {
	var err error
	if o.Rules, err = shared.rules(plan.Games()...); err != nil {
		return nil, err
	}
	if o.Objective, err = fault.Choose("objective", o.objective, search.ChainObjectives(o.Settings.Game)); err != nil {
		return nil, err
	}
	if err := fault.First(shared.require("speed"), shared.positive("hops", "frames", "max-fog"), o.readGameFlags(shared)); err != nil {
		return nil, err
	}
	morePlans := 0
	if o.Front {
		// A front has a plan for each of about twenty schedules at most.
		const mostFront = 64
		morePlans = mostFront
	}
	return &Prepared{MorePlans: morePlans, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		o.Budget = budget
		result, err := search.Chain(ctx, o.ChainOptions)
		if err != nil {
			return nil, err
		}
		return report.NewChain(o.ChainOptions, result), nil
	}}, o.Validate()
}

func (o *chainOptions) readGameFlags(shared *Shared) error {
	if o.Settings.Game != plan.CS16 {
		return shared.refuse("is for cs16, not "+string(o.Settings.Game), "fuser2", "front", "odds", "gaps", "notches", "worst-case")
	}
	o.HasStamina = shared.given("fuser2")
	var err error
	o.Odds, err = o.luck.odds(shared, o.Settings.CS16)
	if o.Odds == nil && !o.ChoosesFOGs() {
		o.Odds = search.OwnOdds(shared.ownOdds, o.Settings.CS16)
	}
	return err
}
