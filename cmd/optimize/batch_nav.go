package main

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/hopsolve/hopsolve/internal/app/question"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/spf13/cobra"
)

// prepareBots makes the batch end by filing its routes for the replay bot, if that is asked for.
func (b *batchCommand) prepareBots(cmd *cobra.Command) error {
	if b.nav == "" {
		return nil
	}
	bots := outputs{nav: b.nav + string(filepath.Separator)}
	b.Install = func(paths []string) error { return bots.fileRecords(cmd, paths) }
	return bots.checkNav()
}

// fileRecords files the fastest route of each map among some results, since the bot loads only one.
func (o outputs) fileRecords(cmd *cobra.Command, paths []string) (err error) {
	fastest, times := map[string]string{}, map[string]int{}
	for _, path := range paths {
		run, failed := recordIn(path)
		if err = fault.First(err, failed); run == nil {
			continue
		}
		timed, _ := run.TimedRun()
		if folder := results.NavFolder(run.Plan); fastest[folder] == "" || run.Msec(timed) < times[folder] {
			fastest[folder], times[folder] = path, run.Msec(timed)
		}
	}
	if len(fastest) == 0 {
		cmd.PrintErrln("warning: no route goes from the start of a map's timer to its stop, so nothing was filed in", o.nav)
	}
	// The runs are read again, since those of a large folder would not all fit in memory.
	for _, folder := range slices.Sorted(maps.Keys(fastest)) {
		run, failed := recordIn(fastest[folder])
		if run != nil {
			name, _ := results.NavName(run)
			failed = o.fileRecord(cmd, name, run)
		}
		err = fault.First(err, failed)
	}
	return err
}

// recordIn returns the run of a result if it is a whole timed one on a map, or else nil.
func recordIn(path string) (*plan.Trace, error) {
	answer, err := question.Catalogue().ReadResult(path)
	if err != nil {
		return nil, err
	}
	head := answer.Head()
	if head.Tape.Plan == nil || results.CheckNav(head.Tape.Plan) != nil {
		return nil, head.LostPlan()
	}
	run, err := head.Tape.Replay()
	if err != nil {
		return nil, err
	}
	if _, whole := run.TimedRun(); !whole {
		return nil, nil
	}
	return run, nil
}
