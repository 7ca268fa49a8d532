package splits_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/splits"
	"github.com/hopsolve/hopsolve/search/recorded"
)

// habit is how a hopper plays at some place.
type habit struct {
	fog int
	// limit is the speed not to gain beyond, and y the line to keep to.
	limit, y float64
	// strafes is one air frame in how many that pushes.
	strafes int
	// stand is the frames to stand still for, once. With jumps the player hops on the spot instead.
	stand int
	jumps bool
}

const length = 4000

var usual = habit{fog: 2, limit: 310, strafes: 1}

// hop plays a run along +X, with an odd habit between two values of x.
func hop(t *testing.T, scene plan.Plan, odd habit, from, to float32) splits.Run {
	t.Helper()
	scene.Settings, scene.Live, scene.Start = plan.Defaults(plan.CS16), new(server.Live), plan.Start{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: 280}}
	level := testkit.Must(scene.Level())(t)
	sim, p := level.NewServer(scene.Settings.CS16), testkit.Must(scene.Start.State(level, scene.Settings.CS16))(t)
	play := func(in physics.Input) {
		in.Msec = 10
		sim.Frame(&p, in)
		if scene.Inputs = append(scene.Inputs, in); sim.Events.Move.Teleported {
			odd = usual
		}
	}
	for stay := 0; p.Origin.X < length && len(scene.Inputs) < 2*length; {
		h, speed := usual, p.Velocity.Horizontal()
		if p.Origin.X > from && p.Origin.X < to {
			h = odd
		}
		heading, wanted := math.Atan2(float64(p.Velocity.Y), float64(p.Velocity.X)), math.Atan2(h.y-float64(p.Origin.Y), 200)
		side := math.Copysign(1, wanted-heading)
		toward := func(radians float64) physics.Input {
			return physics.Input{Yaw: physics.AngleFromDegrees(radians * 180 / math.Pi), Forward: 250}
		}
		switch stay++; {
		case p.OnGround && h.stand > 0:
			for i := range h.stand {
				play(physics.Input{Jump: h.jumps && p.Velocity == physics.Vec3{} && i%2 == 0})
			}
			odd = usual
		case p.OnGround && (stay < h.fog || speed < 100):
			play(toward(wanted))
		case p.OnGround:
			play(physics.Input{Jump: !p.JumpHeld})
		case len(scene.Inputs)%h.strafes != 0:
			stay = 0
			play(physics.Input{})
		case speed > h.limit:
			stay = 0
			play(toward(heading + side*math.Acos(-12.5/speed)))
		default:
			stay = 0
			play(toward(heading + side*math.Acos(min(5/speed, 1))))
		}
	}
	return splits.Run{Trace: testkit.Must(scene.Replay())(t), TimedRun: plan.TimedRun{Start: -1, Stop: len(scene.Inputs) - 1}}
}

func floor(more ...physics.Box) plan.Plan { return plan.Plan{Boxes: append(more, plan.Floor(0))} }

// withTeleport has one beside the line, which leads back.
func withTeleport(t *testing.T, x float32) plan.Plan {
	level := testkit.Must(world.ParseMap(testkit.GoldSrcMap(testkit.Box(-500, -900, -64, 4500, 900, 0),
		testkit.Entity{Keys: `"classname" "trigger_teleport" "target" "back"`, Brush: testkit.Box(x, 60, 0, x+200, 300, 200)},
		testkit.Entity{Keys: `"classname" "info_teleport_destination" "targetname" "back" "origin" "300 0 0"`},
	)))(t)
	return plan.Plan{Map: &plan.Map{CS16: level}}
}

func checkSums(t *testing.T, s recorded.Splits, a, b splits.Run) {
	t.Helper()
	var frames [2]int
	for _, section := range s.Sections {
		frames[0], frames[1] = frames[0]+section.Frames[0], frames[1]+section.Frames[1]
		explained := 0.0
		for _, loss := range section.Losses {
			explained += loss.Frames
		}
		if math.Abs(explained-float64(section.Difference)) > 1.5 || min(section.Frames[0], section.Frames[1]) < 0 {
			t.Errorf("the causes of %+v do not add up", section)
		}
	}
	if frames != [2]int{a.Frames(), b.Frames()} || s.Difference != a.Frames()-b.Frames() {
		t.Errorf("the sections have %v frames and differ by %d, and the runs %d and %d", frames, s.Difference, a.Frames(), b.Frames())
	}
}

func TestEachMistakeIsNamedWhereItIsMade(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 6 {
		from := 900 + 1200*random.Float32()
		to := from + 900
		with := func(change func(*habit)) habit {
			odd := usual
			change(&odd)
			return odd
		}
		for _, c := range []struct {
			want  recorded.Delay
			scene plan.Plan
			odd   habit
		}{
			{recorded.Stop, floor(), with(func(h *habit) { h.stand = 120 })},
			{recorded.ExtraHop, floor(), with(func(h *habit) { h.stand, h.jumps = 160, true })},
			{recorded.BadFOG, floor(), with(func(h *habit) { h.fog = 5 })},
			{recorded.OverCap, floor(), with(func(h *habit) { h.fog, h.limit = 1, 400 })},
			{recorded.WeakStrafes, floor(), with(func(h *habit) { h.strafes = 6 })},
			{recorded.LongerLine, floor(), with(func(h *habit) { h.y = 300 })},
			{recorded.OtherWay, floor(testkit.Box(from+450, 100, 0, to-50, 130, 300)), with(func(h *habit) { h.y = 300 })},
			{recorded.Fell, withTeleport(t, from+300), with(func(h *habit) { h.y = 100 })},
		} {
			flawed, clean := hop(t, c.scene, c.odd, from, to), hop(t, c.scene, usual, 0, 0)
			s, _ := splits.Compare(flawed, clean, 10)
			checkSums(t, s, flawed, clean)
			worst := slices.MaxFunc(s.Sections, func(a, b recorded.Split) int { return a.Difference - b.Difference })
			if worst.Cause != c.want || s.Practice[0].Cause != c.want || s.Practice[0].At.X < from-250 || s.Practice[0].At.X > to+250 || s.Practice[0].From.X > s.Practice[0].At.X {
				t.Errorf("%s from %.0f: the worst section is %+v, and the worst mistake %+v", c.want, from, worst, s.Practice[0])
			}
			swapped, _ := splits.Compare(clean, flawed, 10)
			if !slices.EqualFunc(s.Sections, swapped.Sections, func(a, b recorded.Split) bool { return a.Difference == -b.Difference && a.Cause == b.Cause }) {
				t.Errorf("%s: the order of the runs matters", c.want)
			}
		}
	}
}

func TestARunIsEvenWithItself(t *testing.T) {
	run := hop(t, withTeleport(t, 1500), habit{fog: 2, limit: 310, strafes: 1, y: 100}, 1200, 2000)
	s, shared := splits.Compare(run, run, 10)
	if checkSums(t, s, run, run); len(s.Practice) > 0 || shared < 0.95 || slices.ContainsFunc(s.Sections, func(s recorded.Split) bool { return s.Cause != recorded.Even }) {
		t.Errorf("%v of it is shared: %+v", shared, s)
	}
}

func TestARunAloneShowsItsStopsAndFalls(t *testing.T) {
	for want, run := range map[recorded.Delay]splits.Run{
		recorded.Stop: hop(t, floor(), habit{stand: 200, strafes: 1, limit: 310}, 1000, 2000),
		recorded.Fell: hop(t, withTeleport(t, 1500), habit{fog: 2, limit: 310, strafes: 1, y: 100}, 1200, 2000),
	} {
		if !slices.ContainsFunc(splits.Alone(run, 10), func(s recorded.Section) bool { return s.Cause == want && s.Losses[0].Frames > 150 }) {
			t.Errorf("no %s in %+v", want, splits.Alone(run, 10))
		}
	}
}

func TestAnyTwoRunsAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	wander := func() splits.Run {
		p := withTeleport(t, 100)
		p.Settings, p.Live, p.Start.Origin.Z = plan.Defaults(plan.CS16), new(server.Live), cs16.RestHeight
		for range 1 + random.IntN(30) {
			in := physics.Input{Msec: 10, Yaw: physics.Angle(random.IntN(20000)), Forward: int16(250 * random.IntN(2)), Jump: random.IntN(3) == 0, Duck: random.IntN(5) == 0}
			p.Inputs = append(p.Inputs, slices.Repeat([]physics.Input{in}, 1+random.IntN(40))...)
		}
		return splits.Run{Trace: testkit.Must(p.Replay())(t), TimedRun: plan.TimedRun{Start: random.IntN(len(p.Inputs)) - 1, Stop: len(p.Inputs) - 1}}
	}
	for range 400 {
		a, b := wander(), wander()
		s, _ := splits.Compare(a, b, 10)
		checkSums(t, s, a, b)
	}
}
