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

const allTechniques = "all"

func techniqueChoices() []string {
	var choices []string
	for _, technique := range objectives.Techniques() {
		choices = append(choices, string(technique))
	}
	return append(choices, string(objectives.LadderJump), allTechniques)
}

var jumpQuestion = Question{
	Name:    "jump",
	Args:    []string{"technique"},
	Choices: techniqueChoices(),
	Summary: "How far can this jump go, from a standing start?",
	Help: `Searches the run-up, the duck taps, each FOG and the flight, and prints the figures
that a kreedz server would. TECHNIQUE is one of:

  lj   long jump           scj  stand-up count jump    drop-bj  bhop after a jump off a ledge
  hj   high jump           wj   weird jump             drop-cj  count jump after a drop
  cj   count jump          bj   bhop jump              ladder   off the top of a ladder
  dcj  double count jump   sbj  stand-up bhop jump     all      one table of all but ladder
  mcj  multi count jump`,
	Examples: `  optimize jump lj --profile tas --strafes 8
  optimize jump dcj --tape dcj.csv
  optimize jump lj --present 245 --target 250
  optimize jump wj --drop 200
  optimize jump all --weapon scout --set sv_airaccelerate=100`,
	Idle:       []string{"game"},
	Answers:    report.Kind{Blank: blankJump, SidePlots: report.PlanPlots()},
	newOptions: func() options { return new(jumpOptions) },
}

type jumpOptions struct {
	search.JumpOptions
	technique string
}

func (o *jumpOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.technique, "technique", "", "the technique")
	flags.Float64Var(&o.Drop, "drop", 0, "the ledge's `HEIGHT` for wj, drop-bj and drop-cj (default 64)")
	flags.IntVar(&o.MaxTaps, "max-taps", 0, "at most `N` duck taps in an mcj (default 5)")
	flags.Float64Var(&o.Target, "target", 0, "with --present, --skill or --hands, say what to change to reach this `DISTANCE`")
	flags.Float64Var(&o.Present, "present", 0, "the `DISTANCE` that you jump now")
}

func (o *jumpOptions) prepare(shared *Shared) (*Prepared, error) {
	name, err := fault.Choose("technique", o.technique, techniqueChoices())
	if err != nil {
		return nil, err
	}
	if o.Rules, err = shared.rules(plan.CS16); err != nil {
		return nil, err
	}
	if err := shared.positive("drop", "max-taps", "target", "present"); err != nil {
		return nil, err
	}
	if shared.given("present") {
		if err := shared.refuse("and --present both say who plays: use one", profileFlags...); err != nil {
			return nil, err
		}
	}
	if o.Technique = objectives.Technique(name); name == allTechniques {
		return &Prepared{MorePlans: len(objectives.Techniques()), answer: o.answerAll}, fault.First(shared.refuse("is for one technique, not all", "target", "present"), o.ValidateAll())
	}
	return &Prepared{answer: o.answer}, o.Validate()
}

func (o *jumpOptions) answer(ctx context.Context, budget search.Budget) (report.Answer, error) {
	o.Budget = budget
	result, err := search.Jump(ctx, o.JumpOptions)
	if err != nil {
		return nil, err
	}
	return report.NewJump(o.JumpOptions, result), nil
}

func (o *jumpOptions) answerAll(ctx context.Context, budget search.Budget) (report.Answer, error) {
	o.Budget = budget
	jumps, err := search.AllJumps(ctx, o.JumpOptions)
	if err != nil {
		return nil, err
	}
	return report.NewAllJumps(o.JumpOptions, jumps), nil
}

func blankJump(asked report.Asked) report.Answer {
	if asked.Technique == "all" {
		return new(report.AllJumps)
	}
	return new(report.Jump)
}
