package question

import (
	"context"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/internal/app/report"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/search"
)

var mapQuestion = Question{
	Name:    "map",
	Args:    []string{"file"},
	Summary: "What is in this map?",
	Help: `Lists a map's spawns, timer buttons and zones, teleports, ladders, water,
weapons and bhop blocks, what else acts on a player, and whatever is not simulated.
It reads maps of both games, and .pk3 archives.`,
	Examples:   `  optimize map bkz_goldbhop.bsp`,
	Idle:       slices.Concat(settingFlags, profileFlags, searchFlags, planFlags, []string{"game", "workers", "time"}),
	Answers:    report.Kind{Blank: report.Always[report.Map]},
	newOptions: func() options { return new(mapOptions) },
}

type mapOptions struct{ file string }

func (o *mapOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.file, "file", "", "the map")
}

func (o *mapOptions) prepare(shared *Shared) (*Prepared, error) {
	game, err := shared.chooseGame([]plan.Game{results.GameOfMap(o.file)})
	if err != nil {
		return nil, err
	}
	m, err := results.ReadMap(o.file, game)
	if err != nil {
		return nil, err
	}
	settings := m.Settings()
	if err := shared.applyRules(&settings); err != nil {
		return nil, err
	}
	return &Prepared{Inputs: append(m.EntityFiles(), results.ParseMapFile(o.file).Path), Planless: true, answer: func(context.Context, search.Budget) (report.Answer, error) {
		return report.NewMap(m, settings), nil
	}}, nil
}
