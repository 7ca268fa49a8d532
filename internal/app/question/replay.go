package question

import (
	"context"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/search"
)

var replayQuestion = Question{
	Name:    "replay",
	Args:    []string{"file"},
	Summary: "What does this input do?",
	Help: `Runs a tape on the exact step and prints it as a trace: CSV with the player's
state after each frame. --set and --weapon override the tape's settings.`,
	Examples: `  optimize replay lj.csv
  optimize replay lj.csv --set sv_airaccelerate=100`,
	Idle:       slices.Concat(profileFlags, searchFlags, []string{"game", "msec", "workers", "time"}),
	OnMap:      true,
	Title:      "Replay",
	Fields:     []Field{fileOf("file", "Tape", filekind.Tape)},
	Answers:    report.Kind{Blank: report.Always[report.Replay], SidePlots: report.PlanPlots()},
	newOptions: func() options { return new(replayOptions) },
}

type replayOptions struct{ file string }

func (o *replayOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the tape or trace")
}

func (o *replayOptions) prepare(shared *Shared) (*Prepared, error) {
	if err := shared.refuse("does not apply: each frame of a tape has its own length", "msec"); err != nil {
		return nil, err
	}
	tape, err := results.ReadTape(o.file)
	if err != nil {
		return nil, err
	}
	if _, err := shared.chooseGame([]plan.Game{tape.Settings.Game}); err != nil {
		return nil, err
	}
	if err := shared.applySettings(&tape.Settings); err != nil {
		return nil, err
	}
	if msec := shared.fixedMsec(); msec != 0 && slices.ContainsFunc(tape.Inputs, func(in physics.Input) bool { return int(in.Msec) != msec }) {
		shared.warn("the server's pmove_msec is %d, but each frame of the tape keeps its own length", msec)
	}
	inputs := []string{o.file}
	if tape.Map != nil {
		inputs = slices.Concat(inputs, []string{tape.Map.Path}, tape.Map.EntityFiles())
	}
	if shared.script {
		if err := results.CheckScript(tape); err != nil {
			return nil, fault.BadInput("%s: %w", o.file, err)
		}
	}
	return &Prepared{Inputs: inputs, OnMap: results.CheckNav(tape) == nil, answer: func(context.Context, search.Budget) (report.Answer, error) {
		trace, err := tape.Replay()
		if err != nil {
			return nil, fault.BadInput("%s: %w", o.file, err)
		}
		return report.NewReplay(trace), nil
	}}, nil
}
