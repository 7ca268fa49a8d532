package question

import (
	"context"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

var jumpbugQuestion = Question{
	Name:    "jumpbug",
	Summary: "From which drops does a jumpbug work?",
	Help: `A jumpbug takes no fall damage: fall ducked, then stand up and jump in a frame that
starts within 2 units of the floor. A fast fall can pass those between two frames, so
it works only from some heights. Heights are from floor to floor.`,
	Examples: `  optimize jumpbug --max-height 1024
  optimize jumpbug --height 600 --tape jumpbug.csv`,
	Idle:       slices.Concat(profileFlags, searchFlags, []string{"game", "weapon"}),
	Answers:    report.Kind{Blank: report.Always[report.Jumpbug], SidePlots: report.PlanPlots()},
	newOptions: func() options { return new(jumpbugOptions) },
}

type jumpbugOptions struct{ search.JumpbugOptions }

func (o *jumpbugOptions) bind(flags *pflag.FlagSet) {
	flags.IntVar(&o.MaxHeight, "max-height", search.DefaultJumpbugHeight, "list the whole drops up to `H` units")
	flags.Float64Var(&o.Height, "height", 0, "examine a drop of `H` units")
}

func (o *jumpbugOptions) prepare(shared *Shared) (*Prepared, error) {
	var err error
	if o.Rules, err = shared.rules(plan.CS16); err != nil {
		return nil, err
	}
	if shared.given("height") && !shared.given("max-height") {
		o.MaxHeight = 0
	}
	return &Prepared{Planless: o.MaxHeight > 0, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		o.Budget = budget
		result, err := search.Jumpbug(ctx, o.JumpbugOptions)
		if err != nil {
			return nil, err
		}
		return report.NewJumpbug(o.JumpbugOptions, result), nil
	}}, fault.First(shared.positive("max-height", "height"), o.Validate())
}
