package question

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search"
)

var scrollQuestion = Question{
	Name:    "scroll",
	Summary: "What FOG does this wheel rhythm give me?",
	Help: `A notch presses jump for one frame, and the landing falls on any frame with equal
chance. Gives the odds of each FOG, the speed to expect and the speed to land at.`,
	Examples: `  optimize scroll --gaps 2,2,3 --speed 310
  optimize scroll --gaps 2 --notches 4 --speed 290`,
	Idle:       fogQuestion.Idle,
	Answers:    report.Kind{Blank: report.Always[report.Scroll]},
	newOptions: func() options { return new(scrollOptions) },
}

type scrollOptions struct {
	landing fogOptions
	wheel   search.Wheel
}

func bindWheel(flags *pflag.FlagSet, wheel *search.Wheel) {
	flags.Var(wholeNumbers(&wheel.Gaps), "gaps", "the frames from one wheel notch to the next, as a `LIST` such as 2,2,3")
	flags.IntVar(&wheel.Notches, "notches", 0, "a scroll has only `N` notches (default: it never ends)")
}

func (o *scrollOptions) bind(flags *pflag.FlagSet) {
	bindWheel(flags, &o.wheel)
	o.landing.bind(flags)
}

func (o *scrollOptions) prepare(shared *Shared) (*Prepared, error) {
	if err := fault.First(shared.require("gaps"), o.landing.readRules(shared)); err != nil {
		return nil, err
	}
	options := search.ScrollOptions{FOGOptions: o.landing.FOGOptions, Wheel: o.wheel}
	return &Prepared{answer: func(ctx context.Context, _ search.Budget) (report.Answer, error) {
		result, err := search.Scroll(ctx, options)
		if err != nil {
			return nil, err
		}
		return report.NewScroll(options, result), nil
	}}, options.Validate()
}
