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

var fogQuestion = Question{
	Name:    "fog",
	Summary: "After a landing, what does each FOG leave me?",
	Help: `FOG is the number of frames on the ground between a landing and the next jump.
Waiting costs friction, but can bring the speed under the cap that would cut it.`,
	Examples: `  optimize fog --speed 310
  optimize fog --speed 340 --weapon scout --fuser2 0`,
	Idle:       slices.Concat(profileFlags, searchFlags, []string{"game", "workers", "time"}),
	Answers:    report.Kind{Blank: report.Always[report.FOG]},
	newOptions: func() options { return new(fogOptions) },
}

type fogOptions struct{ search.FOGOptions }

func (o *fogOptions) bind(flags *pflag.FlagSet) {
	flags.Float64Var(&o.Speed, "speed", 0, "the landing speed `V`, in units/s")
	flags.Float64Var(&o.Stamina, "fuser2", search.LandingStamina, "the stamina timer at the landing, in `MS`")
}

func (o *fogOptions) readRules(shared *Shared) (err error) {
	o.HasStamina = true
	o.Rules, err = shared.rules(plan.CS16)
	return fault.First(err, shared.require("speed"))
}

func (o *fogOptions) prepare(shared *Shared) (*Prepared, error) {
	if err := o.readRules(shared); err != nil {
		return nil, err
	}
	return &Prepared{answer: func(ctx context.Context, _ search.Budget) (report.Answer, error) {
		result, err := search.FOG(ctx, o.FOGOptions)
		if err != nil {
			return nil, err
		}
		return report.NewFOG(o.FOGOptions, result), nil
	}}, o.Validate()
}
