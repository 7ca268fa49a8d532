package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/batch"
	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/search"
)

// batchCommand holds the flags of batch.
type batchCommand struct {
	batch.Options
	out        outputs
	shard, nav string
	dryRun     bool
}

func newBatchCommand() *cobra.Command {
	var b batchCommand
	cmd := &cobra.Command{
		Use:   "batch JOBS.toml --out DIR",
		Short: "Run a file of questions, with lists and ranges swept",
		Long: `Runs every combination of a TOML file's jobs, saves each as a JSON file in DIR,
and lists them in DIR/results.csv. Running it again does only what is missing.
A common flag, such as --profile, is for the jobs that do not set it.
A pattern, as in file = "maps/*.bsp", sweeps a folder. A bad map there fails only its own job.

  [[job]]
  command = "chain"
  hops = [3, 5]
  speed = { from = 280, to = 340, step = 20 }
  set = { sv_airaccelerate = [10, 100] }`,
		Example: `  optimize batch examples/jobs.toml --out sweep --html sweep.html
  optimize batch examples/jobs.toml --out sweep --shard 0/4
  optimize batch maps.toml --out checked --nav addons/amxmodx/data
  optimize batch examples/jobs.toml --dry-run`,
		Args: oneArgument("a job file"),
		RunE: b.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&b.Folder, "out", "", "keep the results in the folder `DIR`")
	flags.StringVar(&b.shard, "shard", "", "do only share `I/N` of the jobs, with I from 0 (default: all, or that of a Slurm array's task)")
	flags.BoolVar(&b.dryRun, "dry-run", false, "check the file and count its jobs")
	flags.IntVar(&b.Workers, "workers", 0, "run `N` jobs at a time (default all cores)")
	flags.StringVar(&b.nav, "nav", "", "install a replay bot's file for each map whose route arrives, under AMX Mod X's data `FOLDER`")
	b.out.bindPlanless(flags)
	question.All()[0].NewForm().Flags.VisitAll(func(flag *pflag.Flag) {
		if isShared(flag) && flags.Lookup(flag.Name) == nil {
			flags.AddFlag(flag)
		}
	})
	return cmd
}

func isShared(flag *pflag.Flag) bool {
	_, ok := flag.Annotations[question.SharedAnnotation]
	return ok
}

func jobDefaults(flags *pflag.FlagSet) (defaults []batch.Default) {
	flags.Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if repeated, ok := flag.Value.(pflag.SliceValue); ok {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			if isShared(flag) {
				defaults = append(defaults, batch.Default{Flag: flag.Name, Value: value})
			}
		}
	})
	return defaults
}

func (b *batchCommand) readFlags(flags *pflag.FlagSet) (err error) {
	if flags.Changed("shard") {
		b.Shard, err = batch.ParseShard(b.shard)
	} else {
		b.Shard, err = batch.SlurmShard(os.Getenv)
	}
	if flags.Changed("workers") {
		err = fault.First(err, fault.Range("workers", b.Workers, 1, search.MaxWorkers))
	}
	if b.Folder == "" && !b.dryRun {
		err = fault.First(err, fault.BadInput("--out is missing: the folder for the results"))
	}
	return err
}

func (b *batchCommand) run(cmd *cobra.Command, args []string) error {
	if err := b.readFlags(cmd.Flags()); err != nil {
		return err
	}
	file, err := batch.Read(args[0], jobDefaults(cmd.Flags())...)
	if err != nil {
		return filekind.Explain(args[0], err, filekind.Jobs)
	}
	// A warning may explain why a job is refused.
	err = file.Check(cmd.Context(), b.Workers)
	if printWarnings(cmd, file.Warnings()); err != nil {
		return err
	}
	if b.dryRun {
		return b.print(cmd, file.Tally(b.Shard))
	}
	// The page may be meant for the folder itself.
	w := work{plots: report.SweepPlots(), planless: true, inputs: append(file.Inputs(), file.Outputs(b.Folder)...), folder: b.Folder}
	if err := fault.First(b.prepareBots(cmd), batch.MakeFolder(b.Folder), b.out.check(w)); err != nil {
		return err
	}
	bar := newProgress("jobs")
	show := bar.reporter()
	b.Progress = func(tally batch.Tally, failure error) {
		if failure != nil {
			bar.clear()
			cmd.PrintErrln("failed:", failure)
		}
		// Skipped jobs take no time, so they would spoil the estimate.
		if show != nil {
			show(int64(tally.Done+tally.Failed), int64(tally.Jobs-tally.Skipped))
		}
	}
	if b.out.html != "" || b.out.plot != "" {
		b.Draw = func(sweeps *report.Sweeps) error {
			bar.clear()
			return b.out.savePictures(cmd, sweeps)
		}
	}
	tally, err := file.Run(cmd.Context(), b.Options)
	bar.clear()
	if tally.Done+tally.Skipped+tally.Failed == 0 && err != nil && cmd.Context().Err() == nil {
		return err
	}
	return fault.First(b.print(cmd, tally), err)
}

func (b *batchCommand) print(cmd *cobra.Command, tally batch.Tally) error {
	if b.out.json {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		return encoder.Encode(tally)
	}
	text := fmt.Sprintf("%d jobs", tally.Jobs)
	if tally.Jobs == 1 {
		text = "1 job"
	}
	if b.Shard.Count > 0 {
		text += " in shard " + b.Shard.String()
	}
	if !b.dryRun {
		text += fmt.Sprintf(": %d done, %d skipped, %d failed", tally.Done, tally.Skipped, tally.Failed)
	}
	for _, outcome := range slices.Sorted(maps.Keys(tally.Outcomes)) {
		text += fmt.Sprintf("\n%5d  %s", tally.Outcomes[outcome], outcome)
	}
	if tally.Table != "" {
		text += "\nThe table is " + tally.Table
	}
	if tally.EditedTable != "" {
		text += "\nThe one before had been edited, and is kept as " + tally.EditedTable
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), text)
	return err
}
