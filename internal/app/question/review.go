package question

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/search"
)

var reviewQuestion = Question{
	Name:    "review",
	Args:    []string{"file"},
	Summary: "Where did my jumps lose distance?",
	Help: `Reads a CS 1.6 first-person demo, a tape or a trace, and needs no map. Gives each
jump's figures as a kreedz server would, searches the best with the same technique,
settings and number of strafes, and splits the difference by cause.

The longest jump, or the first of --jumps, is shown in full. It is the one that --html
draws and --tape writes. --set and --weapon correct the file's settings.`,
	Examples: `  optimize review dcj.dem
  optimize review run.dem --jumps 12 --html jump.html --tape jump.csv
  optimize review run.dem --no-search --save-hands me.toml`,
	Idle:  []string{"game", "msec"},
	OnMap: true,
	Title: "Review",
	Fields: []Field{
		fileOf("file", "Demo or tape", filekind.Demo, filekind.Tape),
		fileOf("map", "The demo's map, to see it in 3D", filekind.GoldSrcMap),
		{Name: "jumps", Label: "Jumps to look at", Hint: "the ten longest"},
		playerField(),
	},
	Answers:    report.Kind{Blank: report.Always[report.Review], SidePlots: []string{"path", "speed", "turn", "losses"}},
	newOptions: func() options { return new(reviewOptions) },
}

type reviewOptions struct {
	search.ReviewOptions
	file, world, handsPath string
	best                   bool
}

func (o *reviewOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the demo, tape or trace")
	flags.StringVar(&o.world, "map", "", "the `FILE` of a demo's map, for the edge and block of each jump and the 3D view")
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
	if o.Recording, err = results.ReadRecording(o.file, shared.applySettings); err != nil {
		return nil, err
	}
	if err := o.readMap(shared); err != nil {
		return nil, err
	}
	inputs := []string{o.file}
	if scene := o.Recording.Scene; scene != nil && scene.Map != nil {
		inputs = append(inputs, scene.Map.Path)
	}
	o.MeasureHands = shared.given("save-hands")
	if o.MeasureHands && o.handsPath == "" {
		return nil, fault.BadInput("--save-hands needs the name of a file")
	}
	return &Prepared{Inputs: inputs, OnMap: o.Recording.Scene != nil && results.CheckNav(o.Recording.Scene) == nil, HandsPath: o.handsPath, answer: func(ctx context.Context, budget search.Budget) (report.Answer, error) {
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

// readMap gives a demo its world.
func (o *reviewOptions) readMap(shared *Shared) error {
	if !shared.given("map") {
		return nil
	}
	if o.Recording.Source != plan.FromDemo {
		return fault.BadInput("--map is for a demo: a tape names its own")
	}
	m, err := results.ReadMap(o.world, plan.CS16)
	if err != nil {
		return err
	}
	o.Recording.Scene = &plan.Plan{Settings: plan.Defaults(plan.CS16), Map: m}
	recorded := o.Recording.MapName + ".bsp"
	if strings.EqualFold(recorded, filepath.Base(o.world)) {
		return nil
	}
	// The file may only have been renamed.
	if !standsOnItsScene(o.Recording) {
		return fault.BadInput("the player does not stand on the floors of %s: the demo was recorded on %s", o.world, fault.Quote(recorded))
	}
	shared.warn("the demo was recorded on %s, and its edges and blocks hold only on that map", fault.Quote(recorded))
	return nil
}

// standsOnItsScene reports whether most of a recording's ground frames have a floor under
// them. Some may not, such as those on a lift. The review reports what cannot be read.
func standsOnItsScene(recording *plan.Recording) bool {
	const reach = 2
	world, grounded, supported := recording.Scene.World(), 0, 0
	for frame, err := range recording.Frames {
		if err != nil {
			return true
		}
		if frame.Absent || !frame.State.OnGround {
			continue
		}
		hull, at := frame.State.Hull(), frame.State.Origin
		grounded++
		if world.Inside(hull, at.Sub(physics.Vec3{Z: reach})) && !world.Inside(hull, at.Add(physics.Vec3{Z: reach})) {
			supported++
		}
	}
	return 2*supported >= grounded
}
