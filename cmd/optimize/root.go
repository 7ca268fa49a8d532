package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results"
)

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "optimize",
		Short: "Find the best movement in Counter-Strike 1.6 and Quake 3",
		Long: `Finds the jump timings and strafes that give the most distance or speed, on the
game's exact physics, and says how far from the optimum they can be.`,
		Example: `  optimize studio
  optimize chain --hops 5 --speed 310 --profile tas
  optimize jump lj --strafes 6`,
		Version:       results.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          knownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetFlagErrorFunc(explainFlagError)
	root.SetUsageFunc(usageBySection(root.UsageFunc()))
	root.AddCommand(newStudioCommand())
	for _, q := range question.All() {
		root.AddCommand(newQuestionCommand(q))
	}
	root.AddCommand(newBatchCommand(), newShowCommand())
	return root
}

// knownCommand runs only when no command matched the first argument.
func knownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	return fault.Unknown("command", args[0], names)
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if args := cmd.Flags().Args(); !cmd.HasParent() && len(args) > 0 {
		return knownCommand(cmd, args)
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		switch word := "-" + unknown.GetSpecifiedShortnames(); {
		case isNumber(word) && cmd.Flags().NFlag() == 0:
			return fault.BadInput("the argument %s cannot be negative (see %q)", word, cmd.CommandPath()+" --help")
		case isNumber(word):
			return strayArgument(cmd.Name(), word)
		}
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest, ok := fault.Nearest(unknown.GetSpecifiedName(), names); ok && unknown.GetSpecifiedShortnames() == "" {
			return fault.BadInput("%w: did you mean --%s?", err, nearest)
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return question.ExplainValue(invalid)
	}
	return fault.BadInput("%w (see %q)", err, cmd.CommandPath()+" --help")
}

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(strings.TrimSuffix(word, ","), 64)
	return err == nil
}

func strayArgument(command, word string) error {
	hint := ""
	if isNumber(word) {
		hint = `: if it is part of a list or of coordinates, write them as 1,2,3 or "1 2 3"`
	}
	return fault.BadInput("%s does not take the argument %s%s", command, fault.Quote(word), hint)
}

// usageBySection lists a question's own flags before the common ones.
func usageBySection(plain func(*cobra.Command) error) func(*cobra.Command) error {
	return func(cmd *cobra.Command) error {
		own, shared := pflag.NewFlagSet("", pflag.ContinueOnError), pflag.NewFlagSet("", pflag.ContinueOnError)
		own.SortFlags, shared.SortFlags = false, false
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if isShared(flag) {
				shared.AddFlag(flag)
			} else {
				own.AddFlag(flag)
			}
		})
		if !shared.HasFlags() {
			return plain(cmd)
		}
		const width = 100
		sections := []string{"Usage:\n  " + cmd.UseLine() + "\n", "Examples:\n" + cmd.Example + "\n", "Flags:\n" + own.FlagUsagesWrapped(width)}
		if shared.HasAvailableFlags() {
			sections = append(sections, "Common flags:\n"+shared.FlagUsagesWrapped(width))
		}
		cmd.Print(strings.Join(sections, "\n"))
		return nil
	}
}
