package objectives_test

import (
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// held is some frames of one input.
func held(frames int, in physics.Input) []physics.Input {
	in.Msec = 10
	return slices.Repeat([]physics.Input{in}, frames)
}

var (
	ahead   = physics.Input{Forward: 250}
	jumping = physics.Input{Jump: true}
	floor   = testkit.Box(-1000, -1000, -16, 9000, 1000, 0)
)

// play starts at the origin of the floor, with a velocity.
func play(t *testing.T, boxes []physics.Box, velocity physics.Vec3, inputs ...[]physics.Input) *plan.Trace {
	t.Helper()
	p := plan.Plan{
		Settings: plan.Settings{Game: plan.CS16, CS16: cs16.Defaults()}, Boxes: boxes,
		Start: plan.Start{Origin: physics.Vec3{Z: 36.03125}, Velocity: velocity}, Inputs: slices.Concat(inputs...),
	}
	return testkit.Must(p.Replay())(t)
}

func TestOnlyWhatPluginsCountIsALongJump(t *testing.T) {
	leap := slices.Concat(held(1, jumping), held(75, physics.Input{Duck: true}))
	inDuck := slices.Concat(held(1, jumping), held(73, physics.Input{Duck: true}), held(1, physics.Input{Jump: true, Duck: true}), held(70, physics.Input{Duck: true}))
	for name, c := range map[string]struct {
		speed  float32
		boxes  []physics.Box
		inputs [][]physics.Input
		want   string
	}{
		"prestrafed":     {410, nil, [][]physics.Input{held(11, physics.Input{}), leap}, "long jump + duck"},
		"carrying speed": {465, nil, [][]physics.Input{held(11, physics.Input{}), leap}, "jump + duck"},
		"on the spot":    {0, nil, [][]physics.Input{held(20, physics.Input{}), leap}, "jump + duck"},
		"onto a ledge":   {410, []physics.Box{testkit.Box(150, -64, 0, 400, 64, 8)}, [][]physics.Input{held(11, physics.Input{}), leap}, "jump + duck"},
		"tired":          {250, nil, [][]physics.Input{held(1, jumping), held(110, ahead), leap}, "jump + duck"},
		"with duck held": {250, nil, [][]physics.Input{inDuck}, "bhop in duck + duck"},
	} {
		card := objectives.Card(play(t, append(c.boxes, floor), physics.Vec3{X: c.speed}, c.inputs...))
		if got := card[len(card)-1]; got.Technique != c.want {
			t.Errorf("%s: got %+v, want a %s", name, got, c.want)
		}
	}
}

func TestALongJumpThatCarriesSpeedHasNoTier(t *testing.T) {
	for prestrafe, want := range map[float64]string{275: "holy", 299: "none"} {
		jump := objectives.RatedJump{Technique: objectives.LongJump, Stats: objectives.JumpStats{Distance: 251, Prestrafe: prestrafe}, Settings: cs16.Defaults(), Msec: 10}
		if got := jump.Tier(); got.Name != want {
			t.Errorf("at %v: got %+v, want %s", prestrafe, got, want)
		}
	}
}

func TestAGapRanksAlikeOnAnyLine(t *testing.T) {
	pit := []physics.Box{testkit.Box(-100, -500, -200, 10, 500, 0), testkit.Box(130, -500, -200, 500, 500, 0)}
	cross := func(boxes []physics.Box, velocity physics.Vec3) objectives.RouteJump {
		return objectives.Card(play(t, boxes, velocity, held(1, jumping), held(70, physics.Input{})))[0]
	}
	straight, slanting := cross(pit, physics.Vec3{X: 250}), cross(pit, physics.Vec3{X: 220, Y: 150})
	if straight.NarrowestGap != 120 || slanting.NarrowestGap != 120 || slanting.Gap < 135 || straight.Demand != slanting.Demand {
		t.Errorf("straight across %+v, and slanting %+v", straight, slanting)
	}
	if dip := cross(append(pit, testkit.Box(10, -500, -200, 130, 500, -12)), physics.Vec3{X: 250}); dip.NarrowestGap != 0 || dip.Demand != 0 {
		t.Errorf("over a dip: %+v", dip)
	}
}

func TestHardestFirstGoesByDemandWithinTheRun(t *testing.T) {
	jumps := []objectives.RouteJump{
		{LandingFrame: 50, Demand: 0.9, Slack: new(1.0)}, {LandingFrame: 120, Demand: 0.5, Slack: new(9.0)}, {LandingFrame: 150},
		{LandingFrame: 200, Demand: 0.5, Slack: new(0.1)}, {LandingFrame: 300, Demand: 0.8, Slack: new(60.0)},
	}
	if got := objectives.HardestFirst(jumps, 100); !slices.Equal(got, []int{4, 1, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestSectionsNameARunAndAddUp(t *testing.T) {
	trace := play(t, []physics.Box{testkit.Box(-100, -64, -16, 800, 64, 0), testkit.Box(700, -64, -416, 3000, 64, -400)}, physics.Vec3{}, held(800, ahead))
	for _, run := range []plan.TimedRun{{Start: -1, Stop: 799}, {Start: 100, Stop: 700}} {
		var names []string
		next := run.Start + 1
		for _, s := range objectives.Sections(trace, objectives.Card(trace), run) {
			if s.FirstFrame != next || s.From != trace.Before(next).Origin || s.Seconds != float64(s.Frames)/100 {
				t.Errorf("%+v does not go on from frame %d", s, next)
			}
			names, next = append(names, s.Name), s.End()
		}
		if !slices.Equal(names, []string{"open floor 1", "drop", "open floor 2"}) || next != run.Stop+1 {
			t.Errorf("%+v has %q, up to frame %d", run, names, next)
		}
	}
	if got := objectives.Sections(trace, nil, plan.TimedRun{Start: 799, Stop: 799}); len(got) != 0 {
		t.Errorf("no frames have %+v", got)
	}
}

func TestATeleportBeginsAStage(t *testing.T) {
	trace := play(t, []physics.Box{floor}, physics.Vec3{}, held(300, ahead))
	trace.States[99].Events.Teleported, trace.States[104].Events.Teleported = true, true
	got := objectives.Sections(trace, nil, plan.TimedRun{Start: -1, Stop: 299})
	if len(got) != 2 || got[0].Name != "stage 1: open floor" || got[0].Frames != 100 || got[1].Name != "stage 2: open floor" {
		t.Errorf("got %+v", got)
	}
}

func TestALongRunOfOneKindIsCutIntoAFew(t *testing.T) {
	hops := slices.Repeat(slices.Concat(held(1, jumping), held(69, physics.Input{})), 130)
	trace := play(t, []physics.Box{floor}, physics.Vec3{}, hops)
	if got := objectives.Sections(trace, objectives.Card(trace), plan.TimedRun{Start: -1, Stop: len(hops) - 1}); len(got) < 3 || len(got) > 14 {
		t.Errorf("91 s have %d sections", len(got))
	}
}

func TestASectionIsNamedForWhatCarriesThePlayer(t *testing.T) {
	lift := &world.Feature{Model: 3}
	for want, mark := range map[objectives.SectionKind]func(*plan.Trace, int){
		objectives.Ladder:     func(t *plan.Trace, i int) { t.States[i].Climbing = true },
		objectives.Swim:       func(t *plan.Trace, i int) { t.States[i].Water = cs16.WaistDeep },
		objectives.Ride:       func(t *plan.Trace, i int) { t.LiveStates[i].On, t.LiveStates[i].Events.Mover = lift.Model, lift },
		objectives.BhopBlocks: func(t *plan.Trace, _ int) { t.Limits.Bhop = t.Boxes },
	} {
		trace := play(t, []physics.Box{floor}, physics.Vec3{}, held(100, ahead))
		trace.LiveStates = make([]plan.LiveState, len(trace.States))
		for i := range trace.States {
			mark(trace, i)
		}
		if got := objectives.Sections(trace, nil, plan.TimedRun{Start: -1, Stop: 99}); len(got) != 1 || got[0].Kind != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}
