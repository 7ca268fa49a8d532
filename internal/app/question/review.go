package question

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

var reviewQuestion = Question{
	Name:    "review",
	Args:    []string{"file"},
	Summary: "Where did my jumps lose distance?",
	Help: `Reads a CS 1.6 first-person demo, a replay bot's .nav, a tape, a trace or a .hltas script.
Gives each jump's figures as a kreedz server would, searches the best with the same
technique, settings and number of strafes, and splits the difference by cause. Only a
script needs --map. With it a timed run also gets its sections, and what each loses.

The longest jump, or the first of --jumps, is shown in full. It is the one that --html
draws and --tape writes. --set and --weapon correct the file's settings.`,
	Examples: `  optimize review dcj.dem
  optimize review run.dem --jumps 12 --html jump.html --tape jump.csv
  optimize review run.dem --no-search --save-hands me.toml`,
	Idle:       []string{"game", "msec"},
	OnMap:      true,
	Answers:    report.Kind{Blank: report.Always[report.Review], SidePlots: []string{"path", "speed", "turn", "losses"}},
	newOptions: func() options { return new(reviewOptions) },
}

type reviewOptions struct {
	search.ReviewOptions
	runFiles
	file, handsPath string
	best            bool
}

func (o *reviewOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the run")
	o.runFiles.bind(flags)
	flags.Var(wholeNumbers(&o.Jumps), "jumps", "search these jumps, as a `LIST` of their numbers such as 3,7")
	flags.IntVar(&o.Longest, "longest", 0, "search the `N` longest jumps (default 10)")
	flags.BoolVar(&o.NoSearch, "no-search", false, "give only the figures")
	flags.BoolVar(&o.best, "best", false, "make --tape write the best jump, not the player's")
	flags.StringVar(&o.handsPath, "save-hands", "", "measure the player's limits, and write them to `PATH` for --hands")
}

func (o *reviewOptions) prepare(shared *Shared) (*Prepared, error) {
	o.Profile = objectives.NewProfile(objectives.Human)
	_, err := shared.chooseGame([]plan.Game{plan.CS16})
	err = fault.First(err, shared.refuse("does not apply: each frame of a recording has its own length", "msec"), shared.positive("longest"),
		shared.applyProfile(&o.Profile, plan.CS16), shared.applySettings(new(plan.Defaults(plan.CS16))))
	if err != nil {
		return nil, err
	}
	if o.NoSearch && o.best {
		return nil, fault.BadInput("--best needs the search that --no-search leaves out")
	}
	if !shared.given("strafes") && o.Profile.Flawless() {
		o.Profile.Strafes = 0
	}
	if err := o.open(shared); err != nil {
		return nil, err
	}
	if o.Recording, err = o.read(shared, o.file); err != nil {
		return nil, err
	}
	o.MeasureHands = shared.given("save-hands")
	if o.MeasureHands && o.handsPath == "" {
		return nil, fault.BadInput("--save-hands needs the name of a file")
	}
	return &Prepared{Inputs: o.inputs, OnMap: o.Recording.Scene != nil && results.CheckNav(o.Recording.Scene) == nil, HandsPath: o.handsPath, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
		o.Budget = budget
		result, err := search.Review(ctx, o.ReviewOptions)
		if err != nil {
			return nil, err
		}
		answer := report.NewReview(o.ReviewOptions, result)
		if o.best {
			answer.UseBestTape()
		}
		return answer, nil
	}}, o.Validate()
}
