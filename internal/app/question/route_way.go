package question

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/results"
	"github.com/hopsolve/hopsolve/results/textfile"
	"github.com/hopsolve/hopsolve/search"
)

// wayFlags are those that route and improve share: the end, the moves and the server.
type wayFlags struct {
	to, heading     string
	server, blocks  string
	avoid           []string
	moves           []objectives.Move
	arrival         search.Arrival
	blockTime       float64
	health          float32
	quick, freeView bool
	tuning          string
}

func (w *wayFlags) bind(flags *pflag.FlagSet) {
	flags.StringVar(&w.to, "to", "", "end on the ground in a `PLACE`: a box X,Y,Z,X,Y,Z or a point X,Y,Z[,RADIUS] (radius 40)")
	flags.Float64Var(&w.arrival.Speed, "end-speed", 0, "arrive with at least this horizontal speed `V`")
	flags.StringVar(&w.heading, "end-heading", "", "arrive moving along a `YAW[,WITHIN]`, in degrees (within 10)")
	flags.BoolVar(&w.arrival.InAir, "end-in-air", false, "arrive off the ground")
	flags.StringArrayVar(&w.avoid, "avoid", nil, "never touch a `PLACE`, as if it were closed; repeats")
	flags.Var(names(&w.moves, "move", objectives.RouteMoves()), "moves",
		"what is allowed, as a `LIST` of bhop, standup, ducktap, jumpbug and edgebug (default the first three); only standup lands ducked")
	flags.StringVar(&w.server, "server", "", "the `RULES` to plan for: kreedz, a public server, or record, your own (default a run's own, or kreedz; record with --hltas)")
	flags.StringVar(&w.blocks, "blocks", "", "the `KIND` of bhop blocks, if not the server's: still, as on kreedz, or sinking, as on record")
	flags.Float64Var(&w.blockTime, "block-time", search.DefaultBlockTime, "the `SECONDS` that the server allows on a still bhop block; 0 for no limit")
	flags.Float32Var(&w.health, "health", server.FullHealth, "start with `N` points of health")
	flags.BoolVar(&w.quick, "quick", false, "stop after the first few passes over the route")
	flags.BoolVar(&w.freeView, "free-view", false, "let the view jump from frame to frame, instead of turning by at most 15° and looking ahead")
	flags.StringVar(&w.tuning, "tune", "", "set the search's own parameters from a JSON `OBJECT`, to measure it")
	flags.Lookup("tune").Hidden = true
}

// apply lets the flags replace what a course or a run says.
func (w *wayFlags) apply(shared *Shared, o *search.RouteOptions) (err error) {
	o.Moves, o.Quick, o.FreeView, o.Tuning, o.Course.Arrival = w.moves, w.quick, w.freeView, w.tuning, w.arrival
	if o.Moves == nil && o.Settings.Game == plan.CS16 {
		o.Moves = objectives.Moves()
	}
	if err := w.applyServer(shared, o); err != nil {
		return err
	}
	if shared.given("to") {
		to, err := results.ParsePlace("--to", w.to)
		if o.Course.To = &to; err != nil {
			return err
		}
	}
	if shared.given("end-heading") {
		numbers, err := textfile.Numbers("--end-heading", w.heading, min(max(len(Items(strings.TrimSpace(w.heading))), 1), 2))
		if err != nil {
			return err
		}
		numbers = append(numbers, search.DefaultHeadingWithin)
		if o.Course.Arrival.Heading, o.Course.Arrival.Within = &numbers[0], numbers[1]; numbers[1] <= 0 {
			return fault.BadInput("--end-heading must allow more than 0°, not %v", numbers[1])
		}
	}
	o.Course.Avoid, err = parsePlaces("--avoid", w.avoid)
	return fault.First(err, shared.positive("health"))
}

func (w *wayFlags) applyServer(shared *Shared, o *search.RouteOptions) (err error) {
	if o.Settings.Game == plan.Q3 {
		return fault.First(shared.refuse("is for cs16: q3 has --rules", "server"), shared.refuse("is for cs16", "blocks", "block-time", "health"))
	}
	o.Script = shared.script
	if shared.given("server") {
		rules, err := fault.Choose("server", w.server, server.Rulesets())
		if err != nil {
			return err
		}
		o.MoveTo(rules)
	} else if o.Script {
		o.MoveTo(server.Record)
	}
	override(shared.given("health"), &o.Health, w.health)
	override(shared.given("block-time"), &o.BlockTime, plan.BlockTimeOf(w.blockTime))
	if shared.given("blocks") {
		o.Blocks, err = fault.Choose("kind of blocks", w.blocks, server.KindsOfBlocks())
	}
	if set := o.WithDefaults(); o.Script && (set.Server != server.Record || set.Blocks != server.SinkingBlocks || set.Health > server.FullHealth) {
		shared.warn("a script plays on a record server, with sinking blocks and 100 health: it is written only if the plan works there too")
	}
	return fault.First(err, fault.Range("block-time", w.blockTime, 0, plan.MaxBlockTime))
}

func parsePlaces(flag string, texts []string) (places []objectives.Place, err error) {
	for _, text := range texts {
		place, err := results.ParsePlace(flag, text)
		if err != nil {
			return nil, err
		}
		places = append(places, place)
	}
	return places, nil
}

func bindTimers(flags *pflag.FlagSet, models *[]int) {
	flags.Var(wholeNumbers(models), "timers", "where a map has several, use this `LIST` of its timer's buttons or zones, by model, such as 3,4 (default the fastest pair)")
}
