package review

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/search/recorded"
)

func TestAJumpbugIsListed(t *testing.T) {
	hold := func(frames int, in physics.Input) []physics.Input {
		in.Msec = 10
		return slices.Repeat([]physics.Input{in}, frames)
	}
	jump := hold(1, physics.Input{Jump: true})
	p := &plan.Plan{
		Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{testkit.Box(-500, -100, -40, 0, 100, 202), plan.Floor(0)},
		Start:  plan.Start{Origin: physics.Vec3{Z: 202 + cs16.RestHeight}, Velocity: physics.Vec3{X: 350}},
		Inputs: slices.Concat(jump, hold(111, physics.Input{Duck: true}), jump, hold(70, physics.Input{})),
	}
	jumps, _, run := scan(t, p)
	if want := []recorded.Uncounted{{TakeOffFrame: 112, Seconds: 1.12, Reason: recorded.FromJumpbug}}; len(jumps) != 1 || !slices.Equal(run.Uncounted, want) || run.OtherFlights != 0 {
		t.Errorf("%d jumps, and %+v", len(jumps), run)
	}
}

// stumble returns random input among steps and under a low roof.
func stumble(random *rand.Rand) *plan.Plan {
	p := &plan.Plan{
		Settings: plan.Defaults(plan.CS16), Boxes: []physics.Box{plan.Floor(0), testkit.Box(60, -400, 73, 400, 400, 90)},
		Start: plan.Start{Origin: physics.Vec3{Z: 100 + cs16.RestHeight}},
	}
	for range 12 {
		x, y := 600*random.Float32()-500, 600*random.Float32()-300
		p.Boxes = append(p.Boxes, testkit.Box(x, y, 0, x+90, y+90, 60*random.Float32()))
	}
	in := physics.Input{Msec: []uint16{4, 10, 10, 30}[random.IntN(4)], Forward: 250}
	for range 3000 {
		if in.Jump = random.IntN(12) == 0; random.IntN(8) == 0 {
			in.Duck, in.Yaw = random.IntN(3) == 0, physics.Angle(random.IntN(1<<16))
		}
		p.Inputs = append(p.Inputs, in)
	}
	return p
}

func TestEveryFlightIsCountedOrListedOnce(t *testing.T) {
	random, reasons := rand.New(rand.NewPCG(1, 2)), map[recorded.Break]bool{}
	for round := range 60 {
		p := stumble(random)
		var want, got []int
		states := testkit.Must(p.Replay())(t).States
		for frame, state := range states {
			if state.Events.Jumped || !state.OnGround && (frame == 0 || states[frame-1].OnGround) {
				want = append(want, frame)
			}
		}
		jumps, _, run := scan(t, p)
		for _, jump := range jumps {
			got = append(got, jump.TakeOffFrame)
		}
		for _, flight := range slices.Concat(run.Uncounted, run.Others) {
			got, reasons[flight.Reason] = append(got, flight.TakeOffFrame), true
		}
		if slices.Sort(got); !slices.Equal(got, want) || len(got) != len(jumps)+run.UncountedJumps+run.OtherFlights {
			t.Fatalf("round %d has flights from the frames\n%v, want\n%v", round, got, want)
		}
	}
	if reasons[""] || !reasons[recorded.Underway] || !reasons[recorded.FromJumpbug] || !reasons[recorded.Stunted] || !reasons[recorded.DuckTap] || !reasons[recorded.Fall] || !reasons[recorded.CutOff] {
		t.Errorf("the reasons are %v", reasons)
	}
}
