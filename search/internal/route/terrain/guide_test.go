package terrain_test

import (
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/route/routetest"
	"github.com/hopsolve/hopsolve/search/internal/route/rules"
	"github.com/hopsolve/hopsolve/search/internal/route/terrain"
	"github.com/hopsolve/hopsolve/search/internal/route/tuned"
	"github.com/hopsolve/hopsolve/search/internal/strafe"
)

var start = physics.Vec3{Z: cs16.DuckDrop + world.Clearance}

// across surveys a platform that ends at x = 100, and another beyond a gap. It returns
// the field, and a function that gives the way from the first to the second.
func across(t *testing.T, gap, height float32, change func(*terrain.Site, *terrain.Pace)) (*terrain.Field, func() (terrain.Prospect, terrain.Step)) {
	far := testkit.Box(100+gap, -100, height-16, 400+gap, 100, height)
	r := routetest.Rules(t, objectives.TAS, server.Setup{Boxes: []physics.Box{testkit.Box(-100, -100, -16, 100, 100, 0), far}})
	site, pace := terrain.Site{Solids: rules.Solids{World: r.Game.Level.World()}, Area: r.Game.Level.World().Bounds()}, r.Pace(server.FullHealth)
	if change != nil {
		change(&site, pace)
	}
	field := terrain.NewField(t.Context(), site, pace, tuned.Spacing, 2)
	far.Min.Z, far.Max.Z = height, height+40
	return field, func() (terrain.Prospect, terrain.Step) {
		guide := field.Guides(t.Context(), []terrain.Goal{{Place: objectives.Place{Box: far}, OnGround: true}}, terrain.Bridging)[0]
		ahead, _ := guide.Look(start)
		return ahead, guide.Obstacle(start, ahead)
	}
}

func TestWhatAGapTakes(t *testing.T) {
	uncapped := func(_ *terrain.Site, p *terrain.Pace) { p.Uncapped, p.Cap = true, 500 }
	pad := func(s *terrain.Site, _ *terrain.Pace) {
		s.Aids = []terrain.Aid{{Box: testkit.Box(40, -40, 0, 100, 40, 128), Lift: 1500}}
	}
	train := func(s *terrain.Site, _ *terrain.Pace) {
		s.Aids = []terrain.Aid{{Box: testkit.Box(100, -40, -8, 700, 40, 0), Solid: true}}
	}
	for name, c := range map[string]struct {
		gap, height float32
		change      func(*terrain.Site, *terrain.Pace)
		kind        terrain.StepKind
		least, most float32
	}{
		"a jump":        {200, 0, nil, terrain.Leap, 0, 1},
		"too wide":      {600, 0, nil, terrain.Bridge, tuned.UnaidedRisk, 200},
		"speed":         {600, 0, uncapped, terrain.FastLeap, 1, tuned.BridgeRisk},
		"a train":       {600, 0, train, terrain.Bridge, tuned.BridgeRisk, 2 * tuned.BridgeRisk},
		"too high":      {100, 200, nil, terrain.Bridge, tuned.UnaidedRisk, 200},
		"a launch pad":  {100, 200, pad, terrain.Leap, 0, 1},
		"a deadly fall": {100, -900, nil, terrain.Leap, tuned.FatalRisk, tuned.FatalRisk + 2},
	} {
		_, way := across(t, c.gap, c.height, c.change)
		if ahead, step := way(); !ahead.Joined || step.Kind != c.kind || ahead.Risk < c.least || ahead.Risk > c.most {
			t.Errorf("%s: the way has a risk of %v, at %+v", name, ahead.Risk, step)
		}
	}
}

func TestTheWayKnowsTheSpeedThatItNeedsBeforeALongLeap(t *testing.T) {
	_, way := across(t, 600, 0, func(_ *terrain.Site, p *terrain.Pace) { p.Uncapped, p.Cap = true, 500 })
	if ahead, step := way(); step.Speed < 650 || step.Speed > 900 || ahead.Need < 600*600 || ahead.Need >= step.Speed*step.Speed {
		t.Errorf("the leap needs %v, and the start %v", step.Speed, physics.Sqrt(ahead.Need))
	}
}

func TestAPenaltyMakesAStepDearerAndWhatIsLearntCheaper(t *testing.T) {
	field, way := across(t, 600, 0, nil)
	before, step := way()
	field.Penalize(terrain.Penalty{Step: step, Seconds: 10, Spread: 1})
	if penalized, _ := way(); penalized.Time < before.Time+10 {
		t.Errorf("a penalty takes the way from %v to %v", before.Time, penalized.Time)
	}
	field.Learn([]terrain.Link{{From: step.From, To: step.To, Seconds: 2}})
	if learnt, _ := way(); learnt.Risk > 0 || learnt.Time < 2 || learnt.Time > 3 {
		t.Errorf("with the link the way is %+v", learnt)
	}
}

func TestTheGuideLeadsRoundAWall(t *testing.T) {
	boxes := []physics.Box{routetest.Floor, testkit.Box(80, -300, 0, 96, 100, 300)}
	_, guides := routetest.Guides(t, routetest.Rules(t, objectives.TAS, server.Setup{Boxes: boxes}, routetest.Goal(700)))
	if ahead, known := guides[0].Look(start); !known || !ahead.Joined || ahead.Aim.Y < 0.5 || ahead.Time < 1.7 || ahead.Time > 3 {
		t.Errorf("the advice is %+v", ahead)
	}
}

func TestSpeedIsOfNoUseBeyondATeleport(t *testing.T) {
	level := testkit.Must(world.ParseMap(testkit.GoldSrcMap(routetest.Floor,
		testkit.Entity{Keys: `"classname" "trigger_teleport" "target" "on"`, Brush: testkit.Box(100, -300, 0, 164, 300, 200)},
		testkit.Entity{Keys: `"classname" "info_teleport_destination" "targetname" "on" "origin" "400 0 10"`},
	)))(t)
	r := routetest.Rules(t, objectives.TAS, server.Setup{Map: level}, routetest.Goal(1300))
	r.JumpCap = strafe.Unlimited
	w := r.Game.Level.World()
	field := terrain.NewField(t.Context(), terrain.Site{Solids: rules.Solids{World: w}, Area: w.Extent(), Teleports: true}, r.Pace(server.FullHealth), tuned.Spacing, 1)
	ahead, _ := field.Guides(t.Context(), []terrain.Goal{{Place: r.Checkpoints[0].Place}}, terrain.Direct)[0].Look(start)
	if ahead.Kept > 0.5 || ahead.Time < 1.5 || !ahead.Joined {
		t.Errorf("just before a teleport the advice is %+v", ahead)
	}
}
