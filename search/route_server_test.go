package search_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/search"
)

// timerButton hangs beside builtMap's floor.
func timerButton(keys string, x float32) testkit.Entity {
	return brush("classname func_button spawnflags 1 "+keys, x, 40, 20, x+16, 48, 60)
}

// timedRoute asks for a route from the timer's start to its stop.
func timedRoute(t *testing.T, entities ...testkit.Entity) search.RouteOptions {
	return quickRoute(objectives.TAS, builtMap(t, entities...))
}

func TestAnyStartAndAnyStopTimeARoute(t *testing.T) {
	start, stop := timerButton("target counter_start", 50), timerButton("target counter_off", 250)
	zone := func(target string, x float32) testkit.Entity {
		return brush("classname trigger_multiple target "+target, x, -48, 0, x+4, 48, 200)
	}
	for name, c := range map[string]struct {
		entities      []testkit.Entity
		named         []int
		first, second int
	}{
		"two of each": {[]testkit.Entity{timerButton("target counter_start", -90), timerButton("target counter_off", 380), start, stop}, nil, 3, 4},
		"a named one": {[]testkit.Entity{timerButton("target counter_off", 380), start, stop}, []int{1}, 2, 1},
		"relayed":     {[]testkit.Entity{start, timerButton("target x", 250), {Keys: "classname trigger_relay targetname x target counter_off"}}, nil, 1, 2},
		"shot":        {[]testkit.Entity{start, timerButton("target counter_off health 5", 250)}, nil, 1, 2},
		"zones":       {[]testkit.Entity{zone("counter_off", 380), zone("counter_start", 0), zone("counter_start", 150), zone("counter_off", 280)}, nil, 3, 4},
	} {
		o := timedRoute(t, c.entities...)
		o.Course.Timers = c.named
		r := testkit.Must(search.Route(t.Context(), o))(t)
		run, timed := r.Trace.TimedRun()
		if !timed || run.Frames() != r.TimerFrames || len(r.Timers) != 2 || r.Timers[0].Feature.Model != c.first || r.Timers[1].Feature.Model != c.second {
			t.Errorf("%s: %d frames by %v, and the trace has %v", name, r.TimerFrames, r.Timers, run)
		}
	}
}

func TestAnotherCourseIsNamed(t *testing.T) {
	far := func(target string, x float32) testkit.Entity {
		return brush("classname func_button target "+target, x, 1000, 20, x+16, 1008, 60)
	}
	r := findRoute(t, timedRoute(t, far("counter_start", -90), timerButton("target counter_off", 250),
		timerButton("target counter_start", 50), far("counter_off", 380), wall(-100, 900, -16, 400, 1000, 0)))
	if len(r.OtherCourses) != 1 || r.OtherCourses[0].Start.Model != 1 || r.OtherCourses[0].Stop.Model != 4 {
		t.Errorf("got %+v beside %v", r.OtherCourses, r.Timers)
	}
}

func TestEachServerHasItsOwnBreakables(t *testing.T) {
	for name, c := range map[string]struct {
		breakable testkit.Entity
		only      server.Ruleset
		why       string
	}{
		"glass":    {brush("classname func_breakable health 20", 200, -900, -64, 204, 900, 900), server.Kreedz, "may not break it before the start"},
		"a bridge": {brush("classname func_breakable health 500", 400, -48, -16, 1000, 48, 0), server.Record, "which is removed"},
	} {
		t.Run(name, func(t *testing.T) {
			end := c.breakable.Brush.Max.X
			o := timedRoute(t, c.breakable, wall(end, -48, -16, end+160, 48, 0), timerButton("target counter_start", 0), timerButton("target counter_off", end+140))
			o.Server, o.Moves = server.Kreedz, []objectives.Move{}
			if c.only == server.Kreedz {
				o.Server = server.Record
			}
			r, err := search.Route(t.Context(), o)
			if !errors.Is(err, search.ErrNoPlan) || r.OtherServer == nil || r.OtherServer.Server != c.only || !strings.Contains(r.OtherServer.Failure.Why, c.why) {
				t.Errorf("%v, with %+v", err, r.OtherServer)
			}
		})
	}
}

func TestOnKreedzARouteWaitsForItsHealth(t *testing.T) {
	o := corridor(t, 0, wall(-100, -48, 792, -40, 48, 800), wall(-100, -48, 392, 250, 48, 400), wall(150, -48, 480, 166, 48, 1200))
	o.Course.From = &physics.Vec3{X: -80, Z: 840}
	if r := findRoute(t, o); len(r.Injuries) != 2 || r.Injuries[0].Damage+r.Injuries[1].Damage < 100 {
		t.Errorf("the injuries are %v", r.Injuries)
	}
}

func TestARouteKeepsClearOfWhatIsNotSimulated(t *testing.T) {
	for name, entities := range map[string][]testkit.Entity{
		"lava":     {brush("classname func_water skin -5", 10, -48, 0, 320, 10, 8)},
		"a weapon": {{Keys: `classname armoury_entity item 4 origin "40 -10 60"`}, wall(-100, -48, 80, 400, 48, 90)},
		"a laser":  {{Keys: `classname env_laser LaserTarget x damage 50 origin "150 0 0"`}, {Keys: `classname info_target targetname x origin "150 0 300"`}},
		"a crate":  {brush("classname func_pushable", 150, -48, 0, 180, 8, 200)},
	} {
		o := corridor(t, 0, entities...)
		o.Course.From = &physics.Vec3{X: -40, Z: 40}
		r := findRoute(t, o)
		if r.Failures != nil || len(r.Unsimulated) > 0 {
			t.Errorf("%s: %v and %v", name, r.Failures, r.Unsimulated)
		}
		straight := *r.Trace.Plan
		straight.Inputs = slices.Repeat([]physics.Input{{Msec: 10, Forward: 250}}, 150)
		if _, fails := testkit.Must(straight.Replay())(t).Failure(); fails == (name == "a crate") {
			t.Errorf("%s: a straight run fails: %v", name, fails)
		}
	}
}

func TestAButtonIsPressedThroughAWallOnlyIfNothingElseIsFound(t *testing.T) {
	for through, side := range map[int]float32{0: -10, 1: -900} {
		r := findRoute(t, timedRoute(t, timerButton("target counter_start", 0), timerButton("target counter_off", 330), wall(300, side, -900, 308, 900, 900)))
		if len(r.ThroughWalls) != through {
			t.Errorf("with a wall from y = %v: %v", side, r.ThroughWalls)
		}
	}
}

func TestAPlanCarriesItsCoursesRulesToTheNextRoute(t *testing.T) {
	course := pitCourse()
	fail := testkit.Box(340, -64, 0, 380, 0, 300)
	course.Blocks = append(course.Blocks, search.Block{Box: fail, Kind: search.FailBlock})
	o := quickRoute(objectives.TAS, course)
	o.BlockTime = 0.1
	first := findRoute(t, o).Trace

	next := quickRoute(objectives.TAS, pitCourse())
	next.Course.Blocks[1].Kind = search.SolidBlock
	if err := next.After(first.Plan, 20); err != nil {
		t.Fatal(err)
	}
	r := findRoute(t, next)
	if got := r.Trace.Limits; !slices.Equal(got.Fail, []physics.Box{fail}) || len(got.Bhop) != 1 || got.BlockTime != 0.1 || r.Failures != nil {
		t.Errorf("got %+v and %v", got, r.Failures)
	}
}

func TestRouteOptionsThatAreLeftOutAreTheCommands(t *testing.T) {
	bare := testkit.Must(search.Route(t.Context(), search.RouteOptions{Course: pitCourse(), Quick: true}))(t).Trace
	o := quickRoute(objectives.Human, pitCourse())
	o.Server, o.Blocks, o.Health, o.BlockTime = server.Kreedz, server.StillBlocks, 100, search.DefaultBlockTime
	if spelt := findRoute(t, o).Trace; !slices.Equal(bare.Inputs, spelt.Inputs) || bare.Limits.BlockTime.Seconds() != 0.25 {
		t.Errorf("%d frames with %+v, and %d with all spelt out", len(bare.Inputs), bare.Limits, len(spelt.Inputs))
	}
}

func TestARouteThatIsCutShortClaimsNothing(t *testing.T) {
	for name, ask := range map[string]func(context.Context, search.RouteOptions) (*search.RouteResult, error){
		"rate": search.Rate,
		"skill": func(ctx context.Context, o search.RouteOptions) (*search.RouteResult, error) {
			return search.Route(ctx, o.PlayedBy(objectives.Pro))
		},
	} {
		// The search is stopped at once, and then at each of some reports of its progress, until it has a usable way.
		for last := 0; ; last = 3*last + 1 {
			ctx, cancel := context.WithCancel(t.Context())
			if last == 0 {
				cancel()
			}
			o, reports := quickRoute(objectives.Human, corridor(t, 0).Course), 0
			o.Workers, o.Observe = 1, func(search.Event) {
				if reports++; reports == last {
					cancel()
				}
			}
			r, err := ask(ctx, o)
			cancel()
			if err == nil {
				if r.Runs == 0 || r.Success < 0.5 || last == 0 {
					t.Errorf("%s: an answer from %d runs, after %d reports", name, r.Runs, last)
				}
				break
			}
			if !errors.Is(err, search.ErrNoPlan) || !strings.Contains(err.Error(), "cut short") || r.Reached || r.RouteLuck != nil ||
				r.Blocker.To != r.End || r.Rating != nil && (!r.Rating.Undecided || len(r.Rating.Skills) > 0) {
				t.Fatalf("%s: %v, with %+v", name, err, r)
			}
		}
	}
}
