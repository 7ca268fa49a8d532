package exact

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

func floorRules(t *testing.T, name objectives.ProfileName, boxes ...physics.Box) *Game {
	level := testkit.Must(server.NewLevel(server.Setup{Boxes: boxes, BhopBoxes: []bool{false, true}, Live: &server.Live{}}))(t)
	return &Game{Level: level, Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(name)}
}

// allowed returns how many of some frames are allowed, up to the first that is not.
func allowed(t *testing.T, rules *Game, start plan.Start, inputs ...physics.Input) int {
	ref, r := rules.NewReferee(), testkit.Must(rules.Start(start))(t)
	for frame, in := range inputs {
		if before := r; !ref.Advance(&before, &r, in) {
			return frame
		}
	}
	return len(inputs)
}

func idle(frames int) []physics.Input { return make([]physics.Input, frames) }

func standing(x, speed float32) plan.Start {
	return plan.Start{Origin: physics.Vec3{X: x, Z: cs16.RestHeight}, Velocity: physics.Vec3{X: speed}}
}

func TestEachRuleStopsItsFrame(t *testing.T) {
	floor, block := testkit.Box(-100, -100, -10, 100, 100, 0), testkit.Box(300, -32, -10, 364, 32, 0)
	plain := *floorRules(t, objectives.TAS, floor, block)
	avoiding, timed, fewStrafes := plain, plain, plain
	avoiding.Avoid, timed.BlockFrames, fewStrafes.Profile.Strafes = []physics.Box{testkit.Box(21, -9, 0, 30, 9, 9)}, 5, 2
	left, right := physics.Input{Side: -250}, physics.Input{Side: 250}
	for name, c := range map[string]struct {
		rules  *Game
		start  plan.Start
		inputs []physics.Input
		want   int
	}{
		"nothing":          {&plain, standing(0, 100), idle(50), 50},
		"a box to avoid":   {&avoiding, standing(0, 200), idle(9), 2},
		"a block's time":   {&timed, standing(330, 0), idle(9), 5},
		"a fatal fall":     {&plain, plan.Start{Origin: physics.Vec3{Z: 60}, Velocity: physics.Vec3{Z: -1000}}, idle(9), 2},
		"the cap's margin": {&plain, standing(0, 299.97), []physics.Input{{Jump: true}}, 0},
		"an edge's margin": {&plain, standing(115.995, 0), idle(9), 1},
		"the third strafe": {&fewStrafes, standing(0, 250), []physics.Input{{Jump: true}, left, {}, left, right, left}, 5},
	} {
		if got := allowed(t, c.rules, c.start, c.inputs...); got != c.want {
			t.Errorf("%s: %d frames are allowed, want %d", name, got, c.want)
		}
	}
}

func TestAFrameMustNotHangOnAMoversTiming(t *testing.T) {
	// A wall runs along +Y at a unit a frame. A player who runs at it passes behind its end or
	// is stopped, except where a frame decides which.
	level := testkit.Must(server.NewLevel(server.Setup{Live: &server.Live{}, Map: testkit.Must(world.ParseMap(testkit.GoldSrcMap(
		testkit.Box(-500, -500, -10, 500, 500, 0),
		testkit.Entity{Keys: "classname func_train target a", Brush: testkit.Box(-8, -50, -50, 8, 50, 50)},
		testkit.Entity{Keys: `classname path_corner targetname a target b origin "100 -1614 50"`},
		testkit.Entity{Keys: `classname path_corner targetname b origin "100 4000 50"`},
	)))(t)}))(t)
	rules := &Game{Level: level, Settings: cs16.Defaults(), Msec: 10, Profile: objectives.NewProfile(objectives.TAS)}
	var pattern strings.Builder
	for y := float32(-90); y < 0; y++ {
		start := standing(75, 250)
		start.Origin.Y = y + 0.5
		pattern.WriteString(strconv.Itoa(allowed(t, rules, start, physics.Input{})))
	}
	if !regexp.MustCompile(`^1+0{1,2}1+$`).MatchString(pattern.String()) {
		t.Errorf("running at the wall's end is allowed as %s", pattern.String())
	}
}
