package search_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

func boxPlace(x0, y0, z0, x1, y1, z1 float32) *objectives.Place {
	return &objectives.Place{Box: testkit.Box(x0, y0, z0, x1, y1, z1)}
}

func solid(x0, y0, z0, x1, y1, z1 float32) search.Block {
	return search.Block{Box: testkit.Box(x0, y0, z0, x1, y1, z1), Kind: search.SolidBlock}
}

// pitCourse has one bhop block in a pit that is too wide to clear without it.
func pitCourse() search.Course {
	block := search.Block{Box: testkit.Box(130, -32, -80, 210, 32, 0), Kind: search.BhopBlock}
	return search.Course{
		Name: "pit", Blocks: []search.Block{solid(-160, -64, -80, 0, 64, 0), block, solid(330, -64, -80, 460, 64, 0)},
		From: &physics.Vec3{X: -100, Z: 90}, To: boxPlace(330, -64, 0, 460, 64, 40),
	}
}

func quickRoute(profile objectives.ProfileName, course search.Course) search.RouteOptions {
	o := search.RouteOptions{Rules: search.DefaultRules(plan.CS16), Course: course, Quick: true}
	o.Profile = objectives.NewProfile(profile)
	return o
}

// findRoute searches, and holds the replay to every rule of the options.
func findRoute(t *testing.T, o search.RouteOptions) *search.RouteResult {
	t.Helper()
	r := testkit.Must(search.Route(t.Context(), o))(t)
	if err := o.Profile.Check(r.Trace); err != nil {
		t.Error(err)
	}
	if r.MostTurn > search.MostTurn && !o.FreeView {
		t.Errorf("the view turns by %v in frame %d", r.MostTurn, r.MostTurnFrame)
	}
	w := world.Indexed(nil, r.Trace.Boxes)
	if r.Trace.Map != nil {
		w = r.Trace.World()
	}
	stay := 0
	for frame, s := range r.Trace.States {
		if inGoal := s.OnGround && r.Goal.Contains(s.Origin); inGoal != (frame == r.Frames-1) && r.ViaPassed == 0 && o.Course.To != nil {
			t.Fatalf("frame %d of %d is in the goal: %v", frame+1, r.Frames, inGoal)
		}
		if trigger := w.Trigger(s.Hull(), s.Origin); trigger != nil && o.AvoidTeleports {
			t.Fatalf("frame %d touches %v", frame+1, trigger)
		}
		feature, box := w.Support(s.Hull(), s.Origin)
		onBlock := box >= 0 && slices.Contains(o.Course.Blocks, search.Block{Box: r.Trace.Boxes[box], Kind: search.BhopBlock}) ||
			feature >= 0 && r.Trace.Map.CS16.Features[feature].Role == world.Block
		if stay++; !s.OnGround || !onBlock {
			stay = 0
		}
		if o.Blocks != server.SinkingBlocks && stay > 1 && float64((stay-1)*o.Msec) > 1000*o.BlockTime.Seconds()-20 {
			t.Fatalf("frame %d is the %dth on a bhop block", frame+1, stay)
		}
	}
	for _, shift := range []physics.Vec3{{X: 0.009}, {X: -0.009}, {Y: 0.009}, {Y: -0.009}} {
		shifted := *r.Trace.Plan
		shifted.Start.Origin = shifted.Start.Origin.Add(shift)
		if end := testkit.Must(shifted.Replay())(t).End(); end.OnGround != r.Trace.End().OnGround || !r.Goal.Contains(end.Origin) {
			t.Errorf("shifted by %v, the route ends at %v and not at %v", shift, end.Origin, r.End)
		}
	}
	return r
}

func TestRouteKeepsToItsRules(t *testing.T) {
	for name, change := range map[string]func(*search.RouteOptions){
		"tas":              func(*search.RouteOptions) {},
		"human":            func(o *search.RouteOptions) { o.Profile = objectives.NewProfile(objectives.Human) },
		"two strafes":      func(o *search.RouteOptions) { o.Profile.Strafes = 2 },
		"4 ms":             func(o *search.RouteOptions) { o.Msec = 4 },
		"60 ms":            func(o *search.RouteOptions) { o.Msec = 60 },
		"two block frames": func(o *search.RouteOptions) { o.BlockTime = 0.02 },
		"plugin settings": func(o *search.RouteOptions) {
			o.Settings.CS16.AirAccelerate, o.Settings.CS16.EnableBunnyHopping = 100, 1
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := quickRoute(objectives.TAS, pitCourse())
			change(&o)
			if r := findRoute(t, o); r.Seconds > 2.4 || r.Start != (physics.Vec3{X: -100, Z: 36.03125}) {
				t.Errorf("takes %v s from %v", r.Seconds, r.Start)
			}
		})
	}
}

func TestRouteUsesOnlyTheMovesAllowed(t *testing.T) {
	o := quickRoute(objectives.TAS, pitCourse())
	o.Moves = []objectives.Move{objectives.Bhop}
	if slices.ContainsFunc(findRoute(t, o).Trace.Inputs, func(in physics.Input) bool { return in.Duck }) {
		t.Error("bhop alone ducks")
	}
	o.Moves = []objectives.Move{objectives.Standup}
	for _, jump := range findRoute(t, o).Jumps {
		if !strings.HasSuffix(jump.Technique, "+ duck") || strings.Contains(jump.Technique, "tap") {
			t.Errorf("standup alone has a %s", jump.Technique)
		}
	}
	o.Moves, o.Course.Blocks[1].Box = []objectives.Move{objectives.DuckTap}, testkit.Box(70, -32, -80, 260, 32, 0)
	o.Course.Blocks[1].Kind = search.SolidBlock
	if slices.ContainsFunc(findRoute(t, o).Trace.Inputs, func(in physics.Input) bool { return in.Jump }) {
		t.Error("ducktap alone jumps")
	}
}

func TestRouteDoesNotDependOnWorkers(t *testing.T) {
	o := quickRoute(objectives.TAS, pitCourse())
	o.Workers = 1
	alone := findRoute(t, o)
	o.Workers = 5
	if shared := findRoute(t, o); !slices.Equal(alone.Trace.Inputs, shared.Trace.Inputs) || alone.FramesSimulated != shared.FramesSimulated {
		t.Errorf("%d frames on one worker and %d on five", alone.Frames, shared.Frames)
	}
}

func TestRouteCardMeasuresGapsAndLedges(t *testing.T) {
	r := findRoute(t, quickRoute(objectives.TAS, search.Course{
		Blocks: []search.Block{solid(-250, -1, -40, 0, 1, 0), solid(220, -1, -40, 400, 1, 0), solid(400, -1, -40, 450, 1, 58)},
		From:   &physics.Vec3{X: -200, Z: 40}, To: boxPlace(384, -16, 70, 466, 16, 100),
	}))
	gap := slices.IndexFunc(r.Jumps, func(j objectives.RouteJump) bool {
		return j.Gap >= 219.9 && j.Gap < 223 && *j.Slack > 0 && *j.Slack < 70
	})
	if ledge := r.Jumps[len(r.Jumps)-1]; gap < 0 || int(ledge.Height+0.5) != 58 || *ledge.Slack > 5 || !strings.HasSuffix(ledge.Technique, "+ duck") {
		t.Errorf("got %+v", r.Jumps)
	}
}

func TestRouteDoublesBackThroughAPlace(t *testing.T) {
	r := findRoute(t, quickRoute(objectives.TAS, search.Course{
		Blocks: []search.Block{solid(-200, -64, -16, 200, 64, 0), {Box: testkit.Box(40, -20, 0, 50, 20, 200), Kind: search.FailBlock}},
		From:   &physics.Vec3{Z: 40}, Via: []objectives.Place{*boxPlace(120, -20, 0, 160, 20, 100)}, To: boxPlace(-40, -20, 0, 0, 20, 40),
	}))
	if r.ViaPassed != 1 || r.Frames < 80 {
		t.Errorf("passed %d places in %d frames", r.ViaPassed, r.Frames)
	}
	for _, s := range r.Trace.States {
		if testkit.Box(24, -36, 0, 66, 36, 200).Contains(s.Origin) {
			t.Fatalf("touches the fail block at %v", s.Origin)
		}
	}
}

func TestRouteTurnsBackBeneathItsStart(t *testing.T) {
	for name, lower := range map[string]search.Block{
		"as wide":  solid(-96, -96, -144, 96, 96, -128),
		"narrower": solid(-40, -40, -416, 40, 40, -400),
	} {
		for _, profile := range objectives.ProfileNames() {
			t.Run(name+"/"+string(profile), func(t *testing.T) {
				r := findRoute(t, quickRoute(profile, search.Course{
					Blocks: []search.Block{solid(-96, -96, -16, 96, 96, 0), lower},
					From:   &physics.Vec3{Z: 40}, To: boxPlace(-112, -112, lower.Max.Z, 112, 112, lower.Max.Z+40),
				}))
				if r.Seconds > 2 {
					t.Errorf("takes %v s", r.Seconds)
				}
			})
		}
	}
}

func TestRouteCrawlsWithoutStandup(t *testing.T) {
	for name, roof := range map[string]search.Block{
		"tunnel":     solid(0, -400, 40, 120, 400, 400),
		"lintel":     solid(0, -400, 70, 8, 400, 400),
		"fail block": {Box: testkit.Box(0, -400, 45, 20, 400, 400), Kind: search.FailBlock},
	} {
		for _, profile := range objectives.ProfileNames() {
			t.Run(name+"/"+string(profile), func(t *testing.T) {
				o := quickRoute(profile, search.Course{
					Blocks: []search.Block{solid(-128, -32, -16, 240, 32, 0), roof},
					From:   &physics.Vec3{X: -100, Z: 40}, To: boxPlace(180, -32, 0, 240, 32, 40),
				})
				o.Moves = []objectives.Move{objectives.Bhop, objectives.DuckTap}
				checkGroundDucks(t, findRoute(t, o).Trace)
			})
		}
	}
}

// checkGroundDucks holds a trace to ducking only on the ground, and to going the
// same way where a duck timer of 600 does not yet complete the duck.
func checkGroundDucks(t *testing.T, trace *plan.Trace) {
	t.Helper()
	sim := cs16.NewSim(trace.Settings.CS16, trace.World())
	late := cs16.Player{Origin: trace.Start.Origin}
	for frame, in := range trace.Inputs {
		if late.InDuck && late.DuckTime == 600+float32(in.Msec) {
			late.DuckTime += 0.5
		}
		sim.Step(&late, in)
		s := trace.States[frame]
		if late.Origin.X != s.Origin.X || late.Origin.Y != s.Origin.Y || late.OnGround != s.OnGround {
			t.Fatalf("frame %d ends at %v, but at %v after a late duck", frame+1, s.Origin, late.Origin)
		}
		if s.Ducked && !s.OnGround {
			t.Fatalf("frame %d is ducked in the air", frame+1)
		}
	}
}

func TestNoRouteGivesTheBestTry(t *testing.T) {
	course := pitCourse()
	course.Blocks = slices.Delete(course.Blocks, 1, 2)
	r, err := search.Route(t.Context(), quickRoute(objectives.TAS, course))
	if !errors.Is(err, search.ErrNoPlan) || r.Reached || r.Remaining < 310 || r.Remaining > 320 {
		t.Errorf("got %v, ending at %v", err, r.End)
	}
}

func TestRouteGivesUpOnAPlayerWhoCanHardlyMove(t *testing.T) {
	o := quickRoute(objectives.Human, pitCourse())
	o.Settings.CS16.ServerSpeed, o.Settings.CS16.AirAccelerate = 1, 0
	if r, err := search.Route(t.Context(), o); !errors.Is(err, search.ErrNoPlan) || r.Stop.CutShort() {
		t.Errorf("got %v, cut short: %v", err, r.Stop.CutShort())
	}
}

func TestRouteStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := search.Route(ctx, quickRoute(objectives.TAS, pitCourse())); !errors.Is(err, search.ErrNoPlan) || !r.Stop.CutShort() {
		t.Errorf("got %v", err)
	}
}

func TestBadRoutesAreRefused(t *testing.T) {
	for want, change := range map[string]func(*search.RouteOptions){
		"inside a solid":     func(o *search.RouteOptions) { o.Course.From.Z = -10 },
		"no floor below":     func(o *search.RouteOptions) { o.Course.From.Y = 500 },
		"too small to hit":   func(o *search.RouteOptions) { o.Course.To.Max.X = o.Course.To.Min.X },
		"no goal":            func(o *search.RouteOptions) { o.Course.To = nil },
		"no start":           func(o *search.RouteOptions) { o.Course.From = nil },
		"nothing to stand":   func(o *search.RouteOptions) { o.Course.Blocks = nil },
		"less than one":      func(o *search.RouteOptions) { o.BlockTime = 0.001 },
		`mean "ducktap"`:     func(o *search.RouteOptions) { o.Moves = []objectives.Move{"duktap"} },
		"x must be from -20": func(o *search.RouteOptions) { o.Course.Blocks[0].Min.X = -1e6 },
	} {
		o := quickRoute(objectives.TAS, pitCourse())
		change(&o)
		if _, err := search.Route(t.Context(), o); !errors.Is(err, search.ErrBadInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
	}
}

// builtMap is a narrow floor with a spawn at x = 0, and some entities.
func builtMap(t *testing.T, entities ...testkit.Entity) search.Course {
	entities = append(entities, testkit.Entity{Keys: `"classname" "info_player_start" "origin" "0 0 80"`})
	level := testkit.Must(world.ParseMap(testkit.GoldSrcMap(testkit.Box(-100, -48, -16, 400, 48, 0), entities...)))(t)
	return search.Course{Name: "built", Map: &plan.Map{CS16: level}}
}

func TestRouteGoesFromButtonToButtonAndNamesWhatItCannotSimulate(t *testing.T) {
	r := findRoute(t, quickRoute(objectives.TAS, builtMap(t,
		testkit.Entity{Keys: `"classname" "func_button" "target" "counter_start"`, Brush: testkit.Box(-100, -16, 0, -68, 16, 64)},
		testkit.Entity{Keys: `"classname" "func_button" "target" "counter_off"`, Brush: testkit.Box(300, -16, 0, 332, 16, 64)},
		testkit.Entity{Keys: `"classname" "func_pendulum" "targetname" "fan"`, Brush: testkit.Box(100, -900, -900, 120, 900, 900)},
	)))
	if r.End.X < 234 || len(r.Unsimulated) != 1 || r.Unsimulated[0].Feature.Name != "fan" {
		t.Errorf("goes from %v to %v through %v", r.Start, r.End, r.Unsimulated)
	}
}

func TestRouteFollowsTeleportsUnlessToldNotTo(t *testing.T) {
	o := quickRoute(objectives.TAS, builtMap(t,
		testkit.Entity{Keys: `"classname" "trigger_teleport" "target" "up"`, Brush: testkit.Box(60, -48, 0, 80, 48, 100)},
		testkit.Entity{Keys: `"classname" "info_teleport_destination" "targetname" "up" "origin" "250 0 300"`},
		testkit.Entity{Keys: `"classname" "func_wall"`, Brush: testkit.Box(200, -48, 0, 400, 48, 300)},
	))
	o.Course.To = boxPlace(300, -48, 300, 400, 48, 340)
	if r := findRoute(t, o); !r.Trace.Teleports || !slices.ContainsFunc(r.Jumps, func(j objectives.RouteJump) bool { return j.Technique == "teleport" }) {
		t.Errorf("got %+v", r.Jumps)
	}
	o.AvoidTeleports = true
	if _, err := search.Route(t.Context(), o); !errors.Is(err, search.ErrNoPlan) {
		t.Errorf("got %v", err)
	}
}

func TestRouteClimbsAndSwims(t *testing.T) {
	for technique, aid := range map[string]testkit.Entity{
		"ladder": {Keys: `"classname" "func_ladder"`, Brush: testkit.Box(96, -16, 0, 100, 16, 200)},
		"swim":   {Keys: `"classname" "func_water" "skin" "-3"`, Brush: testkit.Box(20, -48, 0, 100, 48, 196)},
	} {
		for _, profile := range objectives.ProfileNames() {
			o := quickRoute(profile, builtMap(t, aid, testkit.Entity{Keys: `"classname" "func_wall"`, Brush: testkit.Box(100, -48, 0, 400, 48, 200)}))
			o.Course.To = boxPlace(120, -48, 200, 400, 48, 240)
			if r := findRoute(t, o); !slices.ContainsFunc(r.Jumps, func(j objectives.RouteJump) bool { return j.Technique == technique }) {
				t.Errorf("%s has no %s: %+v", profile, technique, r.Jumps)
			}
		}
	}
}

func TestRouteClimbsALadderOfManyParts(t *testing.T) {
	part := func(bottom, top float32) testkit.Entity {
		return testkit.Entity{Keys: `"classname" "func_ladder"`, Brush: testkit.Box(96, -16, bottom, 100, 16, top)}
	}
	pool := testkit.Entity{Keys: `"classname" "func_water" "skin" "-3"`, Brush: testkit.Box(20, -48, 0, 100, 48, 120)}
	wall := testkit.Entity{Keys: `"classname" "func_wall"`, Brush: testkit.Box(100, -48, 0, 400, 48, 900)}
	for name, entities := range map[string][]testkit.Entity{
		"out of order": {wall, part(0, 200), part(700, 900), part(200, 700)},
		"overlapping":  {wall, part(650, 900), part(300, 400), part(0, 750)},
		"out of water": {wall, part(700, 900), part(100, 700), pool},
	} {
		for _, profile := range objectives.ProfileNames() {
			t.Run(name+"/"+string(profile), func(t *testing.T) {
				o := quickRoute(profile, builtMap(t, entities...))
				o.Course.To = boxPlace(120, -48, 900, 400, 48, 940)
				if r := findRoute(t, o); r.Seconds > 5 {
					t.Errorf("takes %v s", r.Seconds)
				}
			})
		}
	}
}

// The frames are those of a coarse beam search on the game's own movement code.
func TestRoutesOnGoldbhop(t *testing.T) {
	level := testkit.Must(world.ParseMap(testkit.Must(os.ReadFile(testkit.Shared(t, "maps/bkz_goldbhop.bsp")))(t)))(t)
	for i, task := range []struct {
		from   physics.Vec3
		to     *objectives.Place
		frames int
	}{
		{physics.Vec3{X: 1216, Y: 1440, Z: 164.03125}, boxPlace(528, 1328, 144, 832, 1552, 170), 150},
		{physics.Vec3{X: -3472, Y: -3392, Z: 36.03125}, boxPlace(-3584, -2960, 16, -3328, -2832, 40), 162},
		{physics.Vec3{X: -3472, Y: -2880, Z: 36.03125}, boxPlace(-3584, -2208, 16, -3328, -1936, 40), 236},
		{physics.Vec3{X: -512, Y: -2064, Z: 36.03125}, boxPlace(384, -2192, -368, 768, -1936, -344), 332},
		{physics.Vec3{X: -3472, Y: -3392, Z: 36.03125}, boxPlace(-2528, -2192, 16, -2304, -1936, 40), 708},
	} {
		o := quickRoute(objectives.TAS, search.Course{Map: &plan.Map{CS16: level}, From: &task.from, To: task.to})
		o.AvoidTeleports = true
		if r := findRoute(t, o); r.Frames > task.frames {
			t.Errorf("task %d takes %d frames, and %d are known to do", i+1, r.Frames, task.frames)
		}
		if o.Profile = objectives.NewProfile(objectives.Human); i < 3 {
			findRoute(t, o)
		}
	}
}
