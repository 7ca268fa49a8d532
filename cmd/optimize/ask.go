package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/search"
)

func newQuestionCommand(q question.Question) *cobra.Command {
	form := q.NewForm()
	var out outputs
	args := strings.ToUpper(strings.Join(q.Args, " "))
	if q.Optional {
		args = "[" + args + "]"
	} else if q.Repeats {
		args += "..."
	}
	cmd := &cobra.Command{
		Use:       strings.TrimSpace(q.Name + " " + args),
		Short:     q.Summary,
		Long:      q.Summary + "\n\n" + q.Help,
		Example:   q.Examples,
		ValidArgs: q.Choices,
		Args:      func(_ *cobra.Command, args []string) error { return fillArgs(q, form, args) },
		RunE:      func(cmd *cobra.Command, _ []string) error { return ask(cmd, q, form, out) },
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().AddFlagSet(form.Flags)
	out.bind(cmd.Flags())
	cmd.Flags().Lookup("nav").Hidden = !q.OnMap
	cmd.Flags().Lookup("with").Hidden = !q.OnMap && q.Name != "map"
	for _, name := range q.Idle {
		cmd.Flags().Lookup(name).Hidden = true
	}
	return cmd
}

func fillArgs(q question.Question, form *question.Form, args []string) error {
	if len(args) > len(q.Args) && !q.Repeats {
		return strayArgument(q.Name, args[len(q.Args)])
	}
	if len(args) < len(q.Args) && q.Needs(q.Args[len(args)]) {
		example, _, _ := strings.Cut(strings.TrimSpace(q.Examples), "\n")
		return fault.BadInput("%s needs a %s, as in: %s", q.Name, strings.ToUpper(q.Args[len(args)]), example)
	}
	for i, arg := range args {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](form.Flags.Set(q.Args[min(i, len(q.Args)-1)], arg)); ok {
			return question.ExplainValue(invalid)
		}
	}
	return nil
}

func ask(cmd *cobra.Command, q question.Question, form *question.Form, out outputs) error {
	if out.hltas != "" {
		form.ForScript()
	}
	task, err := form.Prepare()
	if err != nil {
		printWarnings(cmd, form.Warnings())
		return err
	}
	out.hands = task.HandsPath
	w := work{plots: q.Answers.SidePlots, planless: task.Planless, onMap: task.OnMap, morePlans: task.MorePlans, inputs: task.Inputs, course: task.Course}
	if err := fault.First(out.check(w), out.checkGame(task.Game())); err != nil {
		return err
	}
	if q.OnMap {
		defer collectEarly()()
	}
	bar := newProgress("searching")
	draft := startDraft(out, w, bar)
	answer, err := task.Run(cmd.Context(), observer(bar.reporter(), draft))
	draft.stop()
	bar.clear()
	interrupted := cmd.Context().Err() != nil
	// A route under luck that is interrupted may end on a run that falls, after one that arrived.
	if answer == nil || answer.Head().Tape.Plan == nil || interrupted && q.OnMap && report.FallsShort(answer) {
		draft.keep()
	} else {
		w.draft = draft.file()
	}
	if answer == nil {
		printWarnings(cmd, form.Warnings())
		return err
	}
	if err != nil || interrupted || report.FallsShort(answer) {
		out = out.forTry(cmd, w, answer)
	}
	return fault.First(out.write(cmd, w, answer), err, report.Verdict(answer))
}

// observer returns nil if nobody watches, which spares the search its replays.
func observer(show func(done, total int64), draft *draft) func(search.Event) {
	if show == nil && draft == nil {
		return nil
	}
	return func(e search.Event) {
		if show != nil {
			show(e.Done, e.Total)
		}
		draft.offer(e)
	}
}
