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
	nav, hands       string
	// with names a run that the page shows too.
	with string
	// spareRecords keeps the bot's folder as it is, if it has a file of ours.
	spareRecords bool
}

func (o *outputs) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.tape, "tape", "", "write the best plan to `FILE` as a tape")
	flags.StringVar(&o.hltas, "hltas", "", "write the best plan to `FILE` as a script for Bunnymod XT")
	flags.StringVar(&o.hltasFrom, "hltas-from", "", "start the script at `X,Y,Z` of your map, not where the plan does")
	flags.StringVar(&o.nav, "nav", "", "write the plan to `FILE` for a server's replay bot; a folder gets a whole timed run under the name that the bot expects")
	o.bindPlanless(flags)
	flags.StringVar(&o.with, "with", "", "show the run in `FILE` too, in the page's 3D view")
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
	other, err := o.checkOtherRun()
	if err != nil {
		return err
	}
	w.inputs = append(w.inputs, other...)
	return fault.First(w.checkFiles(o.files(w)), o.checkNav(), o.checkOtherWorld(w.course))
}

// checkOtherRun returns the files that --with reads.
func (o outputs) checkOtherRun() ([]string, error) {
	switch {
	case o.with == "":
		return nil, nil
	case o.html == "":
		return nil, fault.BadInput("--with needs --html")
	case textfile.IsStream(o.with):
		return nil, fault.BadInput("--with needs a file, not a pipe")
	}
	files := []string{o.with}
	run, err := results.ReadRun(o.with, results.RunSetting{})
	if err == nil {
		if run.Scene != nil && run.Scene.Map != nil && run.Scene.Map.Path != "" {
			files = append(files, run.Scene.Map.Path)
		}
		_, err = search.NewRun(run)
	}
	if err != nil && !errors.Is(err, results.ErrNoWorld) {
		return nil, fault.BadInput("--with: %w", err)
	}
	return files, nil
}

// checkOtherWorld refuses a --with from another course before that is searched.
func (o outputs) checkOtherWorld(searched *search.Course) error {
	if o.with == "" || searched == nil {
		return nil
	}
	if _, err := scene.ReadRun(o.with, filepath.Base(o.with), scene.OfCourse(*searched)); err != nil {
		return fault.BadInput("--with: %w", err)
	}
	return nil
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
func (o outputs) write(cmd *cobra.Command, w work, answer report.Answer) error {
	o.warn(cmd, answer)
	head := answer.Head()
	saved := fault.First(o.saveTapes(cmd, head, w.draft), o.saveScript(cmd, head), o.saveNav(cmd, head), o.saveHands(answer), o.savePictures(cmd, answer))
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

// saveTapes also removes the search's draft, if there is one, once the plan is safe.
func (o outputs) saveTapes(cmd *cobra.Command, head *report.Header, draft string) error {
	if !canSave(cmd, o.tape, head.Tape.Plan) {
		return nil
	}
	saved := results.SaveTape(o.tape, head.Tape.Plan)
	if saved == nil && draft != "" && draft != o.tape {
		_ = os.Remove(draft)
	}
	if len(head.MoreTapes) > 0 && textfile.IsStream(o.tape) {
		cmd.PrintErrln("warning:", o.tape, "is no file, so only the best plan was written")
		return saved
	}
	for i, more := range head.MoreTapes {
		saved = fault.First(saved, results.SaveTape(textfile.Beside(o.tape, furtherPlan(i)), more.Plan))
	}
	return saved
}

func (o outputs) saveScript(cmd *cobra.Command, head *report.Header) error {
	best := head.Tape.Plan
	if !canSave(cmd, o.hltas, best) {
		return nil
	}
	origin, err := o.scriptOrigin(best.Start.Origin)
	if err != nil {
		return err
	}
	return textfile.Write(o.hltas, func(w io.Writer) error { return results.WriteHLTAS(w, best, origin) })
}

func (o outputs) saveHands(answer report.Answer) error {
	if o.hands == "" {
		return nil
	}
	return report.SaveHands(o.hands, answer)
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
		var others []scene.Run
		var err error
		if o.with != "" {
			others, err = scene.ReadRun(o.with, filepath.Base(o.with), report.SceneOf(answer))
		}
		if o.with != "" && others == nil && err == nil {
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
