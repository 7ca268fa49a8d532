package question

import (
	"context"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/bench"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/search"
)

var benchQuestion = Question{
	Name:    "bench",
	Summary: "How fast is this machine?",
	Help: `Times 400 frames of hopping on the lanes kernel and on the exact step, then three
searches. The signature is a hash of their plans.`,
	Examples:   "  optimize bench",
	Idle:       slices.Concat(settingFlags, profileFlags, searchFlags, planFlags, []string{"game", "plot"}),
	Answers:    report.Kind{Blank: report.Always[report.Bench]},
	newOptions: func() options { return benchOptions{} },
}

type benchOptions struct{}

func (benchOptions) bind(*pflag.FlagSet) {}

func (benchOptions) prepare(shared *Shared) (*Prepared, error) {
	return &Prepared{Planless: true, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		answer, err := bench.Measure(ctx, budget)
		if err != nil {
			return nil, err
		}
		return answer, nil
	}}, shared.refuse("does not apply: the work of bench is fixed", "set", "cfg", "weapon", "msec", "strafes", "effort")
}
