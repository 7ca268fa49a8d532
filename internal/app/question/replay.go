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
	"github.com/hopsolve/hopsolve/search"
)

var replayQuestion = Question{
	Name:    "replay",
	Args:    []string{"file"},
	Summary: "What does this input do?",
	Help: `Runs the input of a tape, a first-person demo or a .hltas script on the exact step,
and prints it as a trace: CSV with the player's state after each frame. A demo or a
script needs --map. --set and --weapon override the file's settings.`,
	Examples: `  optimize replay lj.csv
  optimize replay lj.csv --set sv_airaccelerate=100
  optimize replay run.hltas --map bkz_goldbhop.bsp --tape run.csv`,
	Idle:       slices.Concat(profileFlags, searchFlags, []string{"game", "msec", "workers", "time"}),
	OnMap:      true,
	Answers:    report.Kind{Blank: report.Always[report.Replay], SidePlots: report.PlanPlots()},
	newOptions: func() options { return new(replayOptions) },
}

type replayOptions struct {
	runFiles
	file string
}

func (o *replayOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the tape, trace, demo or script")
	o.runFiles.bind(flags)
}

func (o *replayOptions) prepare(shared *Shared) (*Prepared, error) {
	if err := shared.refuse("does not apply: each frame of a tape has its own length", "msec"); err != nil {
		return nil, err
	}
	trace, noTape, err := o.play(shared)
	if err != nil {
		return nil, err
	}
	tape := trace.Plan
	if _, err := shared.chooseGame([]plan.Game{tape.Settings.Game}); err != nil {
		return nil, err
	}
	if msec := shared.fixedMsec(); msec != 0 && slices.ContainsFunc(tape.Inputs, func(in physics.Input) bool { return int(in.Msec) != msec }) {
		shared.warn("the server's pmove_msec is %d, but each frame of the tape keeps its own length", msec)
	}
	if shared.script {
		if err := results.CheckScript(tape); err != nil {
			return nil, fault.BadInput("%s: %w", o.file, err)
		}
	}
	return &Prepared{Inputs: o.inputs, Planless: noTape != nil, OnMap: noTape == nil && results.CheckNav(tape) == nil, answer: func(context.Context, search.Budget) (report.Answer, error) {
		return report.NewReplay(trace, noTape), nil
	}}, nil
}

// play also returns why no tape holds what a script does.
func (o *replayOptions) play(shared *Shared) (trace *plan.Trace, noTape, err error) {
	if err := o.open(shared); err != nil {
		return nil, nil, err
	}
	recording, err := o.read(shared, o.file)
	switch {
	case err != nil:
		return nil, nil, err
	case recording.Source == plan.FromBot:
		return nil, nil, fault.BadInput(`%s is a replay bot's file, which has places and no exact input: "optimize review" and "optimize compare" read it`, o.file)
	case recording.Source == plan.FromScript:
		run := search.RunOf(recording.Played)
		if fall, falls := run.Fall(); falls && fall.Cause == plan.Falls {
			shared.warn("%s", fall)
		}
		return run.Trace, recording.NoTape, nil
	case recording.Played != nil:
		return recording.Played, nil, nil
	case recording.NoTape != nil:
		return nil, nil, fault.BadInput("%s: %w", o.file, recording.NoTape)
	case recording.Scene == nil:
		return nil, nil, needsMap(o.file, recording)
	}
	run, err := wholeRun(shared, o.file, recording)
	if err != nil {
		return nil, nil, err
	}
	if run.DepartsAt > 0 {
		shared.warn("from frame %d the demo's input does not lead where it was recorded, as after a checkpoint or a lost packet: the rows are what the input does", run.DepartsAt)
	}
	if trace, err = run.Replay(); err != nil {
		err = fault.BadInput("%s: %w", o.file, err)
	}
	return trace, nil, err
}
