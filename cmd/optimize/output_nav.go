package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// navIsFolder reports whether --nav names a folder, which need not exist if it ends in a slash.
func (o outputs) navIsFolder() bool {
	info, err := os.Stat(o.nav)
	return err == nil && info.IsDir() || o.nav != "" && os.IsPathSeparator(o.nav[len(o.nav)-1])
}

// checkNav refuses a file that is a player's, and a folder that cannot be made or written in.
func (o outputs) checkNav() error {
	var err error
	if o.navIsFolder() {
		err = textfile.CheckWritable(firstMissing(filepath.Join(o.nav, "*.nav")))
	} else if o.nav != "" {
		err = results.CheckNavReplaces(o.nav)
	}
	if err != nil {
		return fault.BadInput("--nav: %w", err)
	}
	return nil
}

// firstMissing returns the path as far as its first part that does not exist.
func firstMissing(path string) string {
	parent := filepath.Dir(path)
	if _, err := os.Stat(parent); err != nil && parent != path {
		return firstMissing(parent)
	}
	return path
}

func (o outputs) saveNav(cmd *cobra.Command, head *report.Header) error {
	if !canSave(cmd, o.nav, head.Tape.Plan) {
		return nil
	}
	run, err := head.Tape.Replay()
	if err = fault.First(err, results.CheckNav(head.Tape.Plan)); err != nil {
		return err
	}
	name, isRecord := results.NavName(run)
	switch {
	case !o.navIsFolder():
		return saveLooseNav(cmd, o.nav, run)
	case isRecord:
		return o.fileRecord(cmd, name, run)
	default:
		cmd.PrintErrln("warning: this is no whole run from the start of the timer to its stop, so it was not filed in", o.nav, "as the map's record: give --nav the name of a file")
		return nil
	}
}

func writeNav(path string, run *plan.Trace) error {
	return textfile.Write(path, func(w io.Writer) error { return results.WriteNav(w, run) })
}

// saveLooseNav writes a file that the user has to put in place.
func saveLooseNav(cmd *cobra.Command, path string, run *plan.Trace) error {
	if err := writeNav(path, run); err != nil {
		return err
	}
	name, _ := results.NavName(run)
	cmd.PrintErrf("The replay bot reads %s as %s, in AMX Mod X's data folder.\n", path, filepath.Join(results.NavFolder(run.Plan), name))
	return nil
}

// fileRecord puts a run where the bot looks. The bot loads one file of a map's folder, so our older ones go.
func (o outputs) fileRecord(cmd *cobra.Command, name string, run *plan.Trace) error {
	ours, others := results.ListNavs(o.nav, run.Plan)
	if o.spareRecords && ours != nil {
		cmd.PrintErrf("This is only a try, so %s is kept as it is.\n", strings.Join(ours, " and "))
		return saveLooseNav(cmd, o.freePath(work{}, fileFlag{path: new(filepath.Join(o.nav, name))}), run)
	}
	path := filepath.Join(o.nav, results.NavFolder(run.Plan), name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := writeNav(path, run); err != nil {
		return err
	}
	cmd.PrintErrf("The replay bot's file is %s.\n", path)
	for _, old := range ours {
		if textfile.IsSame(old, path) {
			continue
		}
		if err := os.Remove(old); err != nil {
			return err
		}
		cmd.PrintErrf("It replaces %s.\n", old)
	}
	for _, other := range others {
		cmd.PrintErrln("warning:", other, "is not ours and is kept. The bot loads whichever file the folder lists last, so move one away")
	}
	return nil
}
