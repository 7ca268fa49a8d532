package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hopsolve/hopsolve/internal/app/batch"
	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results"
)

func newShowCommand() *cobra.Command {
	var out outputs
	var figure string
	cmd := &cobra.Command{
		Use:   "show RESULT.json|FOLDER",
		Short: "Open a saved result, or the folder of a batch",
		Long: `Prints what --json or a batch saved, and writes its page, plots, tape or script,
without searching again.`,
		Example: `  optimize show lj.json --html lj.html --hltas lj.hltas
  optimize show sweep --plot sweep.png --figure final_speed`,
		Args: oneArgument("a result file or a batch's folder"),
		RunE: func(cmd *cobra.Command, args []string) error {
			answer, err := open(args[0], figure)
			if err != nil {
				return err
			}
			head := answer.Head()
			if lost := head.LostPlan(); lost != nil && out.tape+out.hltas+out.nav != "" {
				return fault.BadInput("%s has no plan to write, because %w", args[0], lost)
			}
			w := work{plots: question.Catalogue()[head.Command].SidePlots, planless: head.Tape.Plan == nil, morePlans: len(head.MoreTapes), inputs: append(report.NamedFiles(answer, filepath.Dir(args[0])), args[0])}
			w.onMap = !w.planless && results.CheckNav(head.Tape.Plan) == nil
			if _, ok := answer.(*report.Sweeps); ok {
				w.folder, w.plots = args[0], report.SweepPlots()
			}
			if err := out.check(w); err != nil {
				return err
			}
			if report.FallsShort(answer) {
				out = out.forTry(cmd, w, answer)
			}
			return out.write(cmd, w, answer)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&figure, "figure", "", "for a folder, plot the figure of this `NAME` (default: each command's main one)")
	out.bind(cmd.Flags())
	return cmd
}

func open(path, figure string) (report.Answer, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return batch.ReadFolder(path, figure)
	}
	if figure != "" {
		return nil, fault.BadInput("--figure is for the folder of a batch")
	}
	return question.Catalogue().ReadResult(path)
}

func oneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch len(args) {
		case 0:
			return fault.BadInput("%s needs %s", cmd.Name(), what)
		case 1:
			return nil
		default:
			return strayArgument(cmd.Name(), args[1])
		}
	}
}
