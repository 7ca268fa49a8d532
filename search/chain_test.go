package search_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search"
)

// bestKnownSlack is how far under a best known value a search may end.
const bestKnownSlack = 0.05

func tasRules() search.Rules {
	rules := search.DefaultRules(plan.CS16)
	rules.Profile = objectives.NewProfile(objectives.TAS)
	return rules
}

func hopsFrom(hops int, speed float64) search.ChainOptions {
	return search.ChainOptions{Rules: tasRules(), Hops: hops, Speed: speed, Stamina: search.LandingStamina}
}

func TestChainReachesTheBestKnownPlans(t *testing.T) {
	frames := search.ChainOptions{Rules: tasRules(), Frames: 400, Speed: 250}
	tapped := frames
	tapped.Moves = []objectives.Move{objectives.Bhop, objectives.DuckTap}
	for _, c := range []struct {
		options search.ChainOptions
		known   float64
		fogs    []int
	}{
		{hopsFrom(3, 310), 584.93, []int{2, 2, 2}},
		{hopsFrom(5, 310), 977.08, []int{2, 2, 2, 2, 2}},
		{frames, 1325.66, nil},
		{tapped, 1491.49, nil},
	} {
		r := testkit.Must(search.Chain(t.Context(), c.options))(t)
		if r.Value < c.known-bestKnownSlack || r.Bound < max(r.Value, c.known) || r.Bound > r.Value*1.005 {
			t.Errorf("value %v and bound %v, where %v is known", r.Value, r.Bound, c.known)
		}
		if c.fogs != nil && !slices.Equal(r.FOGs, c.fogs) {
			t.Errorf("FOGs %v, want %v", r.FOGs, c.fogs)
		}
		if replayed := testkit.Must(r.Trace.Replay())(t); float64(replayed.End().Origin.X) != r.Value {
			t.Errorf("the plan replays to %v, not to its value %v", replayed.End().Origin.X, r.Value)
		}
	}
}

func TestChainAgreesWithPlainEnumeration(t *testing.T) {
	for _, c := range []struct {
		speed     float64
		objective objectives.Objective
		airaccel  float32
	}{{310, objectives.Distance, 10}, {230, objectives.Distance, 3}, {430, objectives.Speed, 10}} {
		options := hopsFrom(2, c.speed)
		options.Objective, options.Settings.CS16.AirAccelerate = c.objective, c.airaccel
		found := testkit.Must(search.Chain(t.Context(), options))(t)
		value, bound := 0.0, 0.0
		for sequence := range 9 {
			options.FOGs = []int{1 + sequence/3, 1 + sequence%3}
			r := testkit.Must(search.Chain(t.Context(), options))(t)
			if !slices.Equal(r.FOGs, options.FOGs) {
				t.Fatalf("asked for %v and got %v", options.FOGs, r.FOGs)
			}
			value, bound = max(value, r.Value), max(bound, r.Bound)
		}
		if math.Abs(found.Value-value) > 0.01 || math.Abs(found.Bound-bound) > 0.01 {
			t.Errorf("%v: the search gives %v under %v, and enumeration %v under %v", c, found.Value, found.Bound, value, bound)
		}
	}
}

func TestChainIsNearItsBoundUnderOtherSettings(t *testing.T) {
	for name, change := range map[string]func(*search.ChainOptions){
		"100aa":     func(o *search.ChainOptions) { o.Settings.CS16.AirAccelerate = 100 },
		"no cap":    func(o *search.ChainOptions) { o.Settings.CS16.EnableBunnyHopping = 1 },
		"awp":       func(o *search.ChainOptions) { o.Settings.CS16.WeaponSpeed = 210 },
		"20 ms":     func(o *search.ChainOptions) { o.Msec = 20 },
		"from rest": func(o *search.ChainOptions) { o.Speed = 0 },
		"too fast":  func(o *search.ChainOptions) { o.Speed = 900 },
		"FOG 1":     func(o *search.ChainOptions) { o.MaxFOG = 1 },
		"all moves": func(o *search.ChainOptions) { o.Moves = objectives.Moves() },
		"sloppy":    func(o *search.ChainOptions) { o.Profile.Efficiency = 60 },
		"frames":    func(o *search.ChainOptions) { o.Hops, o.Frames, o.Moves = 0, 130, objectives.Moves() },
	} {
		options := hopsFrom(3, 320)
		change(&options)
		if r := testkit.Must(search.Chain(t.Context(), options))(t); r.Gap < 0 || r.Gap > 0.005*r.Value {
			t.Errorf("%s: value %v, bound %v", name, r.Value, r.Bound)
		}
	}
}

// The ranking merges states, and must still name hops that reach its best speed.
func TestAChainOfFramesReachesItsBoundOnSpeed(t *testing.T) {
	floaty := search.ChainOptions{Rules: tasRules(), Frames: 428, Speed: 300, Objective: objectives.Speed}
	floaty.Msec, floaty.Settings.CS16.Gravity = 8, 400
	tapped := search.ChainOptions{Rules: tasRules(), Frames: 196, Speed: 301, Objective: objectives.Speed}
	tapped.Msec, tapped.Moves = 16, []objectives.Move{objectives.Bhop, objectives.DuckTap}
	for _, options := range []search.ChainOptions{floaty, tapped} {
		if r := testkit.Must(search.Chain(t.Context(), options))(t); r.Gap < 0 || r.Gap > 0.2 {
			t.Errorf("%d frames: %v with FOG %v, under a bound of %v", options.Frames, r.Value, r.FOGs, r.Bound)
		}
	}
}

func TestPlansDoNotDependOnWorkers(t *testing.T) {
	for _, profile := range objectives.ProfileNames() {
		options := hopsFrom(1, 300)
		options.Profile, options.Effort, options.Workers = objectives.NewProfile(profile), 2, 1
		alone := testkit.Must(search.Chain(t.Context(), options))(t)
		// With more workers than scripts, they also share the frames of a beam.
		for _, options.Workers = range []int{3, 16} {
			if shared := testkit.Must(search.Chain(t.Context(), options))(t); !reflect.DeepEqual(shared, alone) {
				t.Errorf("%s: %d workers find %v in %d frames, and one finds %v in %d",
					profile, options.Workers, shared.Value, shared.FramesSimulated, alone.Value, alone.FramesSimulated)
			}
		}
	}
}

func TestWorkGrowsInStepWithEffort(t *testing.T) {
	const effort = 6
	for _, profile := range objectives.ProfileNames() {
		options := hopsFrom(1, 300)
		options.Profile = objectives.NewProfile(profile)
		usual := testkit.Must(search.Chain(t.Context(), options))(t)
		options.Effort = effort
		more := testkit.Must(search.Chain(t.Context(), options))(t)
		if times := float64(more.FramesSimulated) / float64(usual.FramesSimulated); times < effort/2 || times > 1.25*effort {
			t.Errorf("%s: effort %d simulates %.1f times the frames", profile, effort, times)
		}
	}
}

func TestAnEndedContextStillGivesAWholePlan(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	options := search.ChainOptions{Rules: tasRules(), Frames: 300, Speed: 250}
	hurried, full := testkit.Must(search.Chain(ctx, options))(t), testkit.Must(search.Chain(t.Context(), options))(t)
	if !hurried.Stop.CutShort() || full.Stop.CutShort() || len(hurried.Trace.Inputs) != 300 || hurried.Bound < full.Value || hurried.Value < 0.8*full.Value {
		t.Errorf("hurried: %v under %v, cut short %v; unhurried: %v", hurried.Value, hurried.Bound, hurried.Stop.CutShort(), full.Value)
	}
	for _, technique := range objectives.Techniques() {
		r := testkit.Must(search.Jump(ctx, search.JumpOptions{Rules: search.DefaultRules(plan.CS16), Technique: technique}))(t)
		if !r.Stop.CutShort() || r.Bound < r.Distance {
			t.Errorf("%s: %v under %v, cut short %v", technique, r.Distance, r.Bound, r.Stop.CutShort())
		}
	}
}

func TestFrontTradesDistanceForSpeed(t *testing.T) {
	options := hopsFrom(3, 310)
	options.Moves, options.Front = objectives.Moves(), true
	r := testkit.Must(search.Chain(t.Context(), options))(t)
	options.Objective, options.Front = objectives.Speed, false
	fastest := testkit.Must(search.Chain(t.Context(), options))(t)
	if len(r.Front) < 2 || r.Front[0].Distance < r.Value || r.Front[len(r.Front)-1].FinalSpeed < fastest.Value-0.1 {
		t.Fatalf("the front %v does not span %v units to %v units/s", r.Front, r.Value, fastest.Value)
	}
	for i, point := range r.Front[1:] {
		if before := r.Front[i]; point.Distance > before.Distance || point.FinalSpeed <= before.FinalSpeed {
			t.Errorf("point %d is no trade-off against the one before", i+2)
		}
	}
}

func TestLuckLiesBetweenTheWorstAndTheChosen(t *testing.T) {
	options := hopsFrom(3, 290)
	chosen := testkit.Must(search.Chain(t.Context(), options))(t)
	options.Odds = []float64{0.5, 0.5}
	mean := testkit.Must(search.Chain(t.Context(), options))(t)
	options.WorstCase = true
	safe := testkit.Must(search.Chain(t.Context(), options))(t)
	order := []float64{mean.Luck.Worst, safe.Value, safe.Luck.Mean, mean.Value, mean.Luck.Best, chosen.Value}
	if !slices.IsSortedFunc(order, func(a, b float64) int { return int(math.Round((a - b) * 10)) }) || mean.Luck.Sequences != 8 || mean.Luck.Sampled {
		t.Errorf("over %d sequences, want these to rise: %v", mean.Luck.Sequences, order)
	}
	options.Odds, options.WorstCase = []float64{0, 1}, false
	if certain := testkit.Must(search.Chain(t.Context(), options))(t); fmt.Sprint(certain.FOGs) != "[2 2 2]" {
		t.Errorf("a certain FOG 2 gives %v", certain.FOGs)
	}
}

// A player who always gets FOG 1 should land under the cap, and one who mostly
// gets FOG 2 above it.
func TestLuckAimsForTheLikelyFOG(t *testing.T) {
	for _, c := range []struct{ first, low, high float64 }{{0.95, 299, 299.97}, {0.05, 340, 365}} {
		options := hopsFrom(2, 290)
		options.Odds = []float64{c.first, 1 - c.first}
		advice := testkit.Must(search.Chain(t.Context(), options))(t).Luck.Advice[0]
		if advice.LandingSpeed < c.low || advice.LandingSpeed > c.high {
			t.Errorf("with FOG 1 at odds %v, the first hop lands at %v", c.first, advice.LandingSpeed)
		}
	}
}

// Turning the view drags the velocity along, by about 30 units/s a radian, and a
// hill-climb over A and D reaches these. Plans give up a few tenths to stay simple.
// One strafe to a side gains all that a machine can, so only the cap is in the way.
func TestAHumanGetsNearlyAllOfTheSpeed(t *testing.T) {
	for _, options := range []search.ChainOptions{hopsFrom(3, 310), hopsFrom(2, 335), {Rules: tasRules(), Frames: 200, Speed: 280}} {
		options.Profile, options.Objective = objectives.NewProfile(objectives.Human), objectives.Speed
		if r := testkit.Must(search.Chain(t.Context(), options))(t); r.Value < r.Machine-0.2 {
			t.Errorf("from %v: %v with FOG %v, and a machine gets %v", options.Speed, r.Value, r.FOGs, r.Machine)
		}
	}
}

// Any plan within tight limits is within looser ones too.
func TestATighterLimitGivesAHumanNoMore(t *testing.T) {
	options := search.ChainOptions{Rules: search.DefaultRules(plan.CS16), Frames: 188, Speed: 50}
	options.Msec, options.Profile.MaxTurnChange, options.Profile.MaxTurn = 16, 0.5, 2
	loose := testkit.Must(search.Chain(t.Context(), options))(t)
	options.Profile.MaxTurn = 1.6
	if tight := testkit.Must(search.Chain(t.Context(), options))(t); tight.Value > 1.005*loose.Value {
		t.Errorf("%v with FOG %v, but only %v with FOG %v within looser limits", tight.Value, tight.FOGs, loose.Value, loose.FOGs)
	}
}

func TestAHumanBrakesRatherThanBeCutByTheCap(t *testing.T) {
	// Friction alone leaves these a few units/s over the cap by the last FOG allowed.
	for fog, speed := range map[int]float64{2: 360, 3: 430} {
		options := hopsFrom(1, speed)
		options.Profile, options.MaxFOG = objectives.NewProfile(objectives.Human), fog
		if r := testkit.Must(search.Chain(t.Context(), options))(t); r.Rows[0].Capped || r.Value < 0.94*r.Machine {
			t.Errorf("from %v: %+v, and a machine gets %v", speed, r.Rows[0], r.Machine)
		}
	}
}

func TestAHumanGathersSpeedFromRest(t *testing.T) {
	for speed, known := range map[float64]float64{0: 40.40, 30: 48.45} {
		options := hopsFrom(1, speed)
		options.Profile, options.MaxFOG = objectives.NewProfile(objectives.Human), 1
		if r := testkit.Must(search.Chain(t.Context(), options))(t); r.Value < known-0.5 {
			t.Errorf("from %v: %v, where %v is known", speed, r.Value, known)
		}
	}
}

// Time is no part of a test, so this counts the frames that a search simulates once it must stop.
func TestAnEndedContextLeavesLittleWorkAndATrueBound(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	human := search.NewChainOptions(search.DefaultRules(plan.CS16), 20, 300)
	stays, mixed, lucky, frames := human, human, human, hopsFrom(0, 250)
	stays.MaxFOG, stays.Front = 1000, true
	mixed.Hops, mixed.Moves = 200, objectives.Moves()
	lucky.Odds = []float64{0.5, 0.3, 0.2}
	frames.Frames, frames.Moves = 600, objectives.Moves()
	for _, o := range []search.ChainOptions{stays, mixed, lucky, frames} {
		const mostPerFrame = 300
		if r := testkit.Must(search.Chain(ended, o))(t); !r.Stop.CutShort() || r.FramesSimulated > mostPerFrame*int64(len(r.Trace.States)) {
			t.Errorf("%+v: %d frames simulated for a plan of %d", o, r.FramesSimulated, len(r.Trace.States))
		}
	}
	random := rand.New(rand.NewPCG(1, 5))
	for range 10 {
		o := hopsFrom(1+random.IntN(6), 400*random.Float64())
		o.MaxFOG, o.Moves, o.Objective = 1+random.IntN(40), objectives.Moves()[:1+random.IntN(3)], search.ChainObjectives(plan.CS16)[random.IntN(2)]
		if hurried, whole := testkit.Must(search.Chain(ended, o))(t), testkit.Must(search.Chain(t.Context(), o))(t); hurried.Bound < whole.Value {
			t.Errorf("%+v: the hurried bound %v is under a plan of %v", o, hurried.Bound, whole.Value)
		}
	}
}

func TestASlowHumanLetsGoOfTheKeysRatherThanHaveNoPlan(t *testing.T) {
	o := search.NewChainOptions(search.DefaultRules(plan.CS16), 3, 46.08)
	o.Msec, o.Odds = 50, []float64{0.4, 0.3, 0.2, 0.05, 0.05}
	if r := testkit.Must(search.Chain(t.Context(), o))(t); r.Value <= 0 {
		t.Errorf("the chain covers %v", r.Value)
	}
}
