package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/internal/app/scene"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

// outputs says where an answer goes.
type outputs struct {
	json             bool
	tape, html, plot string
	hltas, hltasFrom string
	nav              string
	// with names a tape whose run the page shows too.
	with string
}

func (o *outputs) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.tape, "tape", "", "write the best plan to `FILE` as a tape")
	flags.StringVar(&o.hltas, "hltas", "", "write the best plan to `FILE` as a script for Bunnymod XT")
	flags.StringVar(&o.hltasFrom, "hltas-from", "", "start the script at `X,Y,Z` of your map, not where the plan does")
	flags.StringVar(&o.nav, "nav", "", "write the plan to `FILE` for a server's replay bot; a folder gets it under the name that the bot expects")
	o.bindPlanless(flags)
	flags.StringVar(&o.with, "with", "", "show the run of a tape in `FILE` too, in the page's 3D view")
}

// bindPlanless declares the outputs that need no plan.
func (o *outputs) bindPlanless(flags *pflag.FlagSet) {
	flags.StringVar(&o.html, "html", "", "write the answer and its plots to `FILE` as one web page")
	flags.StringVar(&o.plot, "plot", "", "draw the plots in `FILE`, .svg or .png, and each in a file beside it")
	flags.BoolVar(&o.json, "json", false, "print one JSON document")
}

// check runs before the search, so that a bad path costs no time.
func (o outputs) check(w work) error {
	if w.planless && o.tape != "" {
		return fault.BadInput("--tape does not apply: this answer has no single plan")
	}
	if w.planless && o.hltas != "" {
		return fault.BadInput("--hltas does not apply: this answer has no single plan")
	}
	if !w.onMap && o.nav != "" {
		return fault.BadInput("--nav does not apply: the replay bot shows a plan on a CS 1.6 map, and this answer has none")
	}
	if _, err := o.scriptOrigin(physics.Vec3{}); err != nil {
		return err
	}
	if o.plot != "" {
		if err := report.CheckPlotName(o.plot); err != nil {
			return err
		}
	}
	if _, err := o.otherRuns(); err != nil {
		return err
	}
	if o.with != "" {
		w.inputs = append(w.inputs, o.with)
	}
	return w.checkFiles(o.files(w))
}

func (o outputs) otherRuns() ([]scene.Run, error) {
	switch {
	case o.with == "":
		return nil, nil
	case o.html == "":
		return nil, fault.BadInput("--with needs --html")
	case textfile.IsStream(o.with):
		return nil, fault.BadInput("--with needs a file, not a pipe")
	}
	run, err := results.ReadRun(o.with, results.RunSetting{})
	if err != nil {
		return nil, fault.BadInput("--with: %w", err)
	}
	if run.Settings.Game != plan.CS16 {
		return nil, fault.BadInput("--with: %s is for %s, and the 3D view for cs16", o.with, run.Settings.Game)
	}
	return []scene.Run{scene.RunOf(filepath.Base(o.with), run)}, nil
}

func (o outputs) checkGame(game plan.Game) error {
	if o.hltas == "" {
		return nil
	}
	return results.CheckHLTAS(game)
}

func (o outputs) scriptOrigin(planned physics.Vec3) (physics.Vec3, error) {
	switch {
	case o.hltasFrom == "":
		return planned, nil
	case o.hltas == "":
		return planned, fault.BadInput("--hltas-from needs --hltas")
	default:
		return results.ParseVec("--hltas-from", o.hltasFrom)
	}
}

// write saves the files first: a closed pipe must not cost the plan.
func (o outputs) write(cmd *cobra.Command, answer report.Answer) error {
	o.warn(cmd, answer)
	saved := fault.First(o.saveTapes(cmd, answer.Head()), o.saveScript(cmd, answer.Head()), o.saveNav(cmd, answer.Head()), o.savePictures(cmd, answer))
	if o.json {
		return fault.First(saved, report.WriteJSON(cmd.OutOrStdout(), answer))
	}
	return fault.First(saved, report.WriteText(cmd.OutOrStdout(), answer))
}

// warn leaves out what the text of the answer says itself.
func (o outputs) warn(cmd *cobra.Command, answer report.Answer) {
	warnings, notes := answer.Head().Warnings, []string(nil)
	if len(warnings) > 0 && !o.json {
		notes = answer.Document().Notes
	}
	printWarnings(cmd, slices.DeleteFunc(slices.Clone(warnings), func(warning string) bool { return slices.Contains(notes, warning) }))
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", warning)
	}
}

func (o outputs) saveTapes(cmd *cobra.Command, head *report.Header) error {
	if !canSave(cmd, o.tape, head.Tape.Plan) {
		return nil
	}
	saved := results.SaveTape(o.tape, head.Tape.Plan)
	if len(head.MoreTapes) > 0 && textfile.IsStream(o.tape) {
		cmd.PrintErrln("warning:", o.tape, "is no file, so only the best plan was written")
		return saved
	}
	for i, more := range head.MoreTapes {
		saved = fault.First(saved, results.SaveTape(o.furtherTape(i), more.Plan))
	}
	return saved
}

func (o outputs) saveScript(cmd *cobra.Command, head *report.Header) error {
	best := head.Tape.Plan
	if !canSave(cmd, o.hltas, best) {
		return nil
	}
	if !slices.Contains(head.Warnings, results.StillBlocksNote) && best.NeedsStillBlocks() {
		cmd.PrintErrln("warning:", results.StillBlocksNote)
	}
	origin, err := o.scriptOrigin(best.Start.Origin)
	if err != nil {
		return err
	}
	return textfile.Write(o.hltas, func(w io.Writer) error { return results.WriteHLTAS(w, best, origin) })
}

// navIsFolder reports whether --nav names a folder, which need not exist if it ends in a slash.
func (o outputs) navIsFolder() bool {
	info, err := os.Stat(o.nav)
	return err == nil && info.IsDir() || o.nav != "" && os.IsPathSeparator(o.nav[len(o.nav)-1])
}

func (o outputs) saveNav(cmd *cobra.Command, head *report.Header) error {
	if !canSave(cmd, o.nav, head.Tape.Plan) {
		return nil
	}
	run, err := head.Tape.Replay()
	if err = fault.First(err, results.CheckNav(head.Tape.Plan)); err != nil {
		return err
	}
	path, expected := o.nav, filepath.FromSlash(results.NavPath(run))
	if o.navIsFolder() {
		path = filepath.Join(o.nav, expected)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
	}
	if err := textfile.Write(path, func(w io.Writer) error { return results.WriteNav(w, run) }); err != nil {
		return err
	}
	cmd.PrintErrf("The replay bot reads %s as %s, in AMX Mod X's data folder.\n", path, expected)
	return nil
}

// saveMidway returns what keeps the tape at the best plan so far, or nil.
func (o outputs) saveMidway() func(search.Event) {
	if o.tape == "" || textfile.IsStream(o.tape) {
		return nil
	}
	var saved *plan.Trace
	return func(e search.Event) {
		if e.Best != saved && e.Stop == "" {
			// The last save reports what is wrong.
			saved, _ = e.Best, results.SaveTape(o.tape, e.Best.Plan)
		}
	}
}

// canSave warns of a file that was asked for and has no plan to hold.
func canSave(cmd *cobra.Command, path string, best *plan.Plan) bool {
	if path != "" && best == nil {
		cmd.PrintErrln("warning: there is no plan, so", path, "was not written")
	}
	return path != "" && best != nil
}

func (o outputs) savePictures(cmd *cobra.Command, answer report.Answer) error {
	var page, plots error
	if o.html != "" {
		others, err := o.otherRuns()
		if others != nil && report.SceneOf(answer) == nil {
			cmd.PrintErrln("warning: this answer has no 3D view, so", o.with, "is not shown")
		}
		page = fault.First(textfile.Write(o.html, func(w io.Writer) error { return report.WriteHTML(w, answer, others...) }), err)
	}
	if o.plot != "" {
		if plots = report.SavePlots(o.plot, answer); errors.Is(plots, report.ErrNoPlots) {
			cmd.PrintErrf("warning: %v, so %s was not written\n", plots, o.plot)
			plots = nil
		}
	}
	return fault.First(page, plots)
}
