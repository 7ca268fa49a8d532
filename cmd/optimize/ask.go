package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/fault"
	"github.com/hopsolve/hopsolve/internal/question"
	"github.com/hopsolve/hopsolve/internal/textfile"
	"github.com/hopsolve/hopsolve/results"
)

func newQuestionCommand(q question.Question) *cobra.Command {
	form := q.NewForm()
	var out outputs
	args := strings.ToUpper(strings.Join(q.Args, " "))
	if q.Optional {
		args = "[" + args + "]"
	}
	cmd := &cobra.Command{
		Use:       strings.TrimSpace(q.Name + " " + args),
		Short:     q.Summary,
		Long:      q.Summary + "\n\n" + q.Help,
		Example:   q.Examples,
		ValidArgs: q.Choices,
		Args:      func(_ *cobra.Command, args []string) error { return fillArgs(q, form, args) },
		RunE:      func(cmd *cobra.Command, _ []string) error { return ask(cmd, form, out) },
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().AddFlagSet(form.Flags)
	out.bind(cmd.Flags())
	return cmd
}

func fillArgs(q question.Question, form *question.Form, args []string) error {
	if len(args) > len(q.Args) {
		return fault.BadInput("%s does not take the argument %s", q.Name, fault.Quote(args[len(q.Args)]))
	}
	for i, name := range q.Args {
		if i >= len(args) && q.Optional {
			break
		}
		if i >= len(args) {
			example, _, _ := strings.Cut(strings.TrimSpace(q.Examples), "\n")
			return fault.BadInput("%s needs a %s, as in: %s", q.Name, strings.ToUpper(name), example)
		}
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](form.Flags.Set(name, args[i])); ok {
			return question.ExplainValue(invalid)
		}
	}
	return nil
}

func ask(cmd *cobra.Command, form *question.Form, out outputs) error {
	task, err := form.Prepare()
	if err != nil {
		return err
	}
	if err := out.check(task); err != nil {
		return err
	}
	bar := newProgress()
	answer, err := task.Run(cmd.Context(), bar.reporter())
	bar.clear()
	if answer == nil {
		return err
	}
	for _, warning := range answer.Head().Warnings {
		cmd.PrintErrln("warning:", warning)
	}
	if out.tape != "" && answer.Head().Tape.Plan == nil {
		cmd.PrintErrln("warning: there is no plan, so", out.tape, "was not written")
	}
	return fault.First(out.write(cmd.OutOrStdout(), answer), err)
}

// outputs says where an answer goes.
type outputs struct {
	json bool
	tape string
}

func (o *outputs) bind(flags *pflag.FlagSet) {
	flags.BoolVar(&o.json, "json", false, "print one JSON document")
	flags.StringVar(&o.tape, "tape", "", "write the best plan to `FILE` as a tape")
}

// check runs before the search, so that a bad path costs no time.
func (o outputs) check(task *question.Task) error {
	if o.tape == "" {
		return nil
	}
	if task.Planless {
		return fault.BadInput("--tape does not apply: this answer has no single plan")
	}
	return textfile.CheckWritable(o.tape, task.Inputs...)
}

// write saves the files first: a closed pipe must not cost the plan.
func (o outputs) write(stdout io.Writer, answer results.Answer) error {
	var saved error
	if best := answer.Head().Tape.Plan; o.tape != "" && best != nil {
		saved = results.SaveTape(o.tape, best)
		extension := filepath.Ext(o.tape)
		for i, more := range answer.Head().MoreTapes {
			path := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(o.tape, extension), i+1, extension)
			saved = fault.First(saved, results.SaveTape(path, more.Plan))
		}
	}
	if o.json {
		return fault.First(saved, results.WriteJSON(stdout, answer))
	}
	return fault.First(saved, results.WriteText(stdout, answer))
}
