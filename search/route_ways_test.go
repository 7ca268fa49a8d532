package search_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search"
)

func brush(keys string, x0, y0, z0, x1, y1, z1 float32) testkit.Entity {
	return testkit.Entity{Keys: keys, Brush: testkit.Box(x0, y0, z0, x1, y1, z1)}
}

func wall(x0, y0, z0, x1, y1, z1 float32) testkit.Entity {
	return brush("classname func_wall", x0, y0, z0, x1, y1, z1)
}

// corridor is builtMap between walls, with its goal at the far end at some height.
func corridor(t *testing.T, height float32, entities ...testkit.Entity) search.RouteOptions {
	course := builtMap(t, append(entities, wall(-100, -64, -16, 400, -48, 1200), wall(-100, 48, -16, 400, 64, 1200))...)
	course.To = boxPlace(330, -48, height, 400, 48, height+40)
	return quickRoute(objectives.TAS, course)
}

func TestRouteTimesItselfAsTheGameDoes(t *testing.T) {
	for _, profile := range objectives.ProfileNames() {
		r := findRoute(t, quickRoute(profile, builtMap(t, wall(-500, -48, -16, -100, 48, 0),
			brush("classname func_button spawnflags 1 target counter_start", -20, 48, 20, 0, 56, 60),
			brush("classname func_button spawnflags 1 target counter_off", 380, 48, 20, 400, 56, 60),
		)))
		if len(r.Presses) != 2 || r.Presses[0].Feature.Role != world.StartButton || r.Presses[1].Frame != r.Frames-1 {
			t.Fatalf("%s presses %v in %d frames", profile, r.Presses, r.Frames)
		}
		start := r.Presses[0].Frame
		if speed := r.Trace.States[start].Velocity.Horizontal(); r.TimerFrames != r.Frames-1-start || speed < 200 || r.TimerFrames > 115 {
			t.Errorf("%s starts the timer in frame %d at %v, and takes %d of %d frames", profile, start, speed, r.TimerFrames, r.Frames)
		}
	}
}

func TestAMachineLapsTheStartAreaForSpeed(t *testing.T) {
	r := findRoute(t, quickRoute(objectives.TAS, builtMap(t, wall(-500, -250, -16, -100, 250, 0), wall(400, -48, -16, 1500, 48, 0),
		brush("classname func_button spawnflags 1 target counter_start", -120, 48, 20, -100, 56, 60),
		brush("classname func_button spawnflags 1 target counter_off", 1380, 48, 20, 1400, 56, 60),
	)))
	// A straight run-up over this floor gives about 350.
	if speed := r.Trace.States[r.Presses[0].Frame].Velocity.Horizontal(); speed < 420 {
		t.Errorf("the timer starts at %v units/s", speed)
	}
}

func TestRoutePressesAButtonToOpenADoor(t *testing.T) {
	door := brush(`classname func_door targetname gate angles "0 -1 0" speed 900 wait 4`, 200, -48, 0, 216, 48, 1200)
	button := func(x float32) testkit.Entity {
		return brush("classname func_button spawnflags 1 target gate", x, 40, 30, x+8, 48, 50)
	}
	r := findRoute(t, corridor(t, 0, door, button(310), button(-100)))
	if len(r.Presses) != 1 || r.Presses[0].Feature.Bounds.Min.X != -100 || r.Seconds > 2.5 {
		t.Errorf("presses %v, and takes %v s", r.Presses, r.Seconds)
	}
	r, err := search.Route(t.Context(), corridor(t, 0, door, button(390), wall(-116, -64, -16, -100, 64, 1200), wall(-116, -64, 1200, 400, 64, 1216)))
	if !errors.Is(err, search.ErrNoPlan) || r.End.X < 170 || !strings.Contains(r.Blocker.Why, "door") {
		t.Errorf("with the button behind the door: %v, at %v, for %+v", err, r.End, r.Blocker)
	}
}

func TestRouteTakesGlassAsGoneOnlyWhereItMust(t *testing.T) {
	const glass = "classname func_breakable health 10"
	untimed := func(entities ...testkit.Entity) search.RouteOptions {
		o := corridor(t, 0, entities...)
		o.Server = server.Record
		return o
	}
	r := findRoute(t, untimed(brush(glass, 200, -48, 0, 204, 48, 1200), brush(glass, -90, -48, 0, -86, 48, 100)))
	if len(r.Gone) != 1 || r.Gone[0].Bounds.Min.X != 200 || !slices.Equal(r.Trace.Live.Gone, []int{r.Gone[0].Model}) {
		t.Errorf("the card has %v gone, and the tape %v", r.Gone, r.Trace.Live.Gone)
	}
	if r := findRoute(t, untimed(brush(glass, 200, -48, 0, 204, 0, 1200))); r.Gone != nil {
		t.Errorf("with a way past, %v is gone", r.Gone)
	}
}

func TestRouteTakesWhatCarriesIt(t *testing.T) {
	ledge := wall(200, -48, 0, 400, 48, 250)
	for name, entities := range map[string][]testkit.Entity{
		"launch pad": {ledge, brush(`classname trigger_push angles "0 -1 0" speed 1800`, 80, -48, 0, 200, 48, 128)},
		"lift":       {ledge, brush("classname func_plat height 242 speed 200", 100, -48, 242, 200, 48, 250)},
		"lift with a button": {
			ledge, brush(`classname func_door targetname up angles "0 -1 0" speed 150 lip -234 wait 3`, 100, -48, 0, 200, 48, 8),
			brush("classname func_button spawnflags 1 target up", 140, 44, 30, 150, 48, 50),
		},
		"teleport overhead": {
			ledge, brush("classname trigger_teleport target top", 100, -48, 100, 150, 48, 110),
			{Keys: `classname info_teleport_destination targetname top origin "250 0 260"`},
		},
		"ladder over a teleport": {
			ledge, brush("classname func_ladder", 196, -16, 30, 200, 16, 250), brush("classname trigger_teleport target back", 60, -48, 0, 200, 48, 8),
			{Keys: `classname info_teleport_destination targetname back origin "0 0 10"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if r := findRoute(t, corridor(t, 250, entities...)); r.Seconds > 4 {
				t.Errorf("takes %v s", r.Seconds)
			}
		})
	}
}

func TestRouteWaitsForATrainAndRidesIt(t *testing.T) {
	o := corridor(t, 0, wall(1100, -48, -16, 1300, 48, 0), brush("classname func_train target far speed 250", 410, -48, -8, 500, 48, 0),
		testkit.Entity{Keys: `classname path_corner targetname near target far origin "455 0 -4"`},
		testkit.Entity{Keys: `classname path_corner targetname far target near origin "1045 0 -4"`})
	o.Course.To = boxPlace(1100, -48, 0, 1300, 48, 40)
	if r := findRoute(t, o); len(r.Movers) != 1 || r.Seconds > 9 {
		t.Errorf("meets %v, and takes %v s", r.Movers, r.Seconds)
	}
}

func TestRouteHealsBeforeAFall(t *testing.T) {
	for name, c := range map[string]struct {
		height, health float32
		healer         []testkit.Entity
	}{
		"trigger": {400, 20, []testkit.Entity{brush("classname trigger_hurt dmg -100", -400, -48, 400, -340, 48, 450)}},
		"door": {900, 100, []testkit.Entity{
			brush(`classname func_door targetname heal dmg -10000 angles "0 -2 0" speed 1000 wait 0.1`, -400, -48, 974, -320, 48, 990),
			brush("classname trigger_multiple target heal", -400, -48, 900, -360, 48, 950),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			o := corridor(t, 0, append(c.healer, wall(-400, -48, c.height-8, -60, 48, c.height))...)
			o.Course.From, o.Health, o.Server = &physics.Vec3{X: -80, Z: c.height + 40}, c.health, server.Record
			if r := findRoute(t, o); len(r.Injuries) != 1 || r.Injuries[0].Damage < c.health {
				t.Errorf("the injuries are %v", r.Injuries)
			}
		})
	}
}

func TestRouteSurfsRampByRamp(t *testing.T) {
	ramp := func(x, z float32) search.Block {
		return search.Block{Box: testkit.Box(x, -100, z-300, x+700, 100, z), Kind: search.SlopeBlock, Rises: "+y"}
	}
	r := findRoute(t, quickRoute(objectives.TAS, search.Course{
		Blocks: []search.Block{solid(-200, -64, -16, 0, 64, 0), ramp(100, 0), ramp(1100, -100), solid(2000, -300, -316, 2600, 300, -300)},
		From:   &physics.Vec3{X: -150, Z: 40}, To: boxPlace(2000, -300, -300, 2600, 300, -260),
	}))
	surfs := slices.DeleteFunc(slices.Clone(r.Jumps), func(j objectives.RouteJump) bool { return j.Technique != "surf" })
	if len(surfs) < 2 || surfs[0].From.X > 800 || surfs[len(surfs)-1].From.X < 1000 {
		t.Errorf("got %+v", r.Jumps)
	}
}

func TestARealPlayerGoesOnFromATeleportsSlowStart(t *testing.T) {
	o := corridor(t, 250, wall(-100, -48, 240, 400, 48, 250), brush("classname trigger_teleport target top", 200, -16, 0, 240, 16, 60),
		testkit.Entity{Keys: `classname info_teleport_destination targetname top origin "-60 0 360"`})
	o.Profile = objectives.NewProfile(objectives.Human)
	if r := findRoute(t, o.PlayedBy(objectives.Pro)); r.Success < 0.9 {
		t.Errorf("success is %v", r.Success)
	}
}
