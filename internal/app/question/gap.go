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

var gapQuestion = Question{
	Name:    "gap",
	Args:    []string{"width"},
	Summary: "Can this gap be crossed, and how?",
	Help: `Tries each technique over two real platforms WIDTH apart, for a human and for a
machine. Without the speed cap it also tries hops that gather speed. A technique is
called impossible only when its bound proves it. --tape writes the first technique
that crosses, or the best try.`,
	Examples: `  optimize gap 250
  optimize gap 220 --height 30 --run-up 128
  optimize gap 270 --angle 45 --technique lj --tape gap.csv`,
	Idle:       []string{"game"},
	Answers:    report.Kind{Blank: report.Always[report.Gap], SidePlots: report.PlanPlots("slack")},
	newOptions: func() options { return new(gapOptions) },
}

type gapOptions struct{ search.GapOptions }

func (o *gapOptions) bind(flags *pflag.FlagSet) {
	flags.Float64Var(&o.Width, "width", 0, "the distance between the platforms")
	flags.Float64Var(&o.Height, "height", 0, "the far platform is `H` higher, or lower if negative")
	flags.Float64Var(&o.Angle, "angle", 0, "turn the gap by `DEGREES` from the axes; the hull does not turn")
	flags.Float64Var(&o.RunUp, "run-up", 0, "the near platform is only `LENGTH` units deep (default: no limit)")
	flags.Float64Var(&o.Drop, "drop", 0, "a ledge of this `HEIGHT` stands on the near platform, so wj, drop-bj and drop-cj are tried too")
	flags.Var(names(&o.Techniques, "technique", append(objectives.Techniques(), objectives.HopRunUp)), "technique", "try only this `LIST` of techniques, such as lj,cj")
}

func (o *gapOptions) prepare(shared *Shared) (*Prepared, error) {
	var err error
	if o.Rules, err = shared.rules(plan.CS16); err != nil {
		return nil, err
	}
	return &Prepared{answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		o.Budget = budget
		result, err := search.Gap(ctx, o.GapOptions)
		if err != nil {
			return nil, err
		}
		return report.NewGap(o.GapOptions, result), nil
	}}, fault.First(shared.positive("run-up", "drop"), o.Validate())
}
