package vq3

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/search/internal/crew"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

func usualRules(objective objectives.Objective) Setup {
	return Setup{Settings: q3.Defaults(), Msec: 8, Objective: objective}
}

func searched(t *testing.T, c Chain) *plan.Trace {
	t.Helper()
	found := c.Search(t.Context(), crew.Crew{Workers: 1, Effort: 1})
	if found.Plan == nil {
		t.Fatalf("no plan for %+v", c)
	}
	return testkit.Must(found.Plan.Replay())(t)
}

// play runs a chain whose input a policy picks frame by frame.
func play(t *testing.T, c Chain, policy func(p q3.Player, walked int) physics.Input) *plan.Trace {
	t.Helper()
	boxes := []physics.Box{plan.Floor(1e5)}
	start := plan.Start{Origin: physics.Vec3{Z: q3.RestHeight}, Velocity: physics.Vec3{X: c.Speed}}
	sim, p := q3.NewSim(c.Settings, q3.NewWorld(boxes)), q3.Player{Origin: start.Origin, Velocity: start.Velocity, OnGround: true}
	var inputs []physics.Input
	for walked, hops := 0, 0; len(inputs) < c.Frames || hops < c.Hops; {
		in, flying := policy(p, walked), !p.OnGround
		in.Msec = c.Msec
		inputs = append(inputs, in)
		sim.Step(&p, in)
		switch {
		case !p.OnGround:
			walked = 0
		case flying:
			hops++
		default:
			walked++
		}
	}
	return testkit.Must(c.plan(boxes, start, inputs).Replay())(t)
}

// smoothBest steers by the angle that would gain most if nothing were snapped.
func smoothBest(r Setup, p q3.Player, walk bool, to float64) physics.Input {
	speed, wish, in := p.Velocity.Horizontal(), float64(r.Settings.Speed), physics.Input{Forward: q3.MaxMove}
	most := wish * r.seconds()
	if walk {
		speed, most = speed*(1-6*r.seconds()), most*float64(r.Settings.Rules.GroundAcceleration())
	} else if p.OnGround {
		in.Up = q3.JumpKey
	}
	angle := math.Atan2(float64(p.Velocity.Y), float64(p.Velocity.X)) + to*math.Acos(min((wish-most)/max(speed, 1), 1))
	in.Yaw = physics.AngleFromDegrees(angle * 180 / math.Pi)
	return in
}

func TestChainBeatsTheBestKnownPlanAndTheUnsnappedAngle(t *testing.T) {
	c := Chain{Setup: usualRules(objectives.Speed), Speed: 320, Frames: 450}
	trace := searched(t, c)
	value, bound := c.Objective.Value(trace), c.Bound(t.Context(), 1)
	if value < 1037.7 || value > bound || bound > 1.015*value {
		t.Errorf("speed %v with bound %v, want 1037.7 or more (958.69 is the best gain of each frame) and a bound within 1.5%%", value, bound)
	}
	circle := objectives.Flights(trace)[0].FOG
	if circle < 10 {
		t.Errorf("the first stay has %d frames, want a circle jump", circle)
	}
	// The rival gets the same circle jump, so only the steering differs.
	frame := 0
	smooth := play(t, c, func(p q3.Player, _ int) physics.Input {
		frame++
		return smoothBest(c.Setup, p, frame < circle, 1)
	})
	if rival := c.Objective.Value(smooth); rival < 850 || value < rival+30 {
		t.Errorf("speed %v, and the unsnapped best angle gives %v", value, rival)
	}
}

// A long chain's beam is narrow, and loses speed for good if it drops a heading.
func TestLongChainKeepsItsBestKnownDistance(t *testing.T) {
	c := Chain{Setup: usualRules(objectives.Distance), Speed: 320, Frames: 2000}
	if distance := c.Objective.Value(searched(t, c)); distance < 23252.9 {
		t.Errorf("2000 frames reach %.2f, want 23252.93", distance)
	}
}

func TestChainKeepsItsLimitsOnAnyNumberOfWorkers(t *testing.T) {
	c := Chain{Setup: usualRules(objectives.Distance), Speed: 100, Hops: 2, MaxFOG: 4}
	c.Msec, c.Strafes = 16, 2
	trace := searched(t, c)
	flights := objectives.Flights(trace)
	if len(flights) != c.Hops || flights[c.Hops-1].Landing != len(trace.States)-1 || flights[0].FOG != c.MaxFOG {
		t.Fatalf("flights %+v, want %d that end the plan, after a full first stay", flights, c.Hops)
	}
	for _, flight := range flights {
		if pushes := flight.Pushes(trace); pushes != c.Strafes || flight.FOG > c.MaxFOG {
			t.Errorf("flight %+v has %d strafes", flight, pushes)
		}
	}
	one, three := c.Search(t.Context(), crew.Crew{Workers: 1, Effort: 1}), c.Search(t.Context(), crew.Crew{Workers: 3, Effort: 1})
	if !slices.Equal(three.Plan.Inputs, one.Plan.Inputs) || three.Simulated != one.Simulated {
		t.Errorf("three workers simulated %d frames and one %d, or they found different plans", three.Simulated, one.Simulated)
	}
}

func TestChainRunsWhereLongStaysAddMoreThanSpeed(t *testing.T) {
	c := Chain{Setup: usualRules(objectives.Distance), Speed: 700, Hops: 2, MaxFOG: 25}
	c.Msec = 33
	free := c.Objective.Value(searched(t, c))
	for _, c.FOGs = range [][]int{{1, 1}, {1, 25}, {25, 1}, {25, 25}} {
		if fixed := c.Objective.Value(searched(t, c)); fixed > free+0.5 {
			t.Errorf("FOGs %v give %v, and a free choice only %v", c.FOGs, fixed, free)
		}
	}
}

func TestCancelledChainIsWholeAndBounded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := Chain{Setup: usualRules(objectives.Distance), Speed: 320, Frames: 3000}
	trace := testkit.Must(c.Search(ctx, crew.Crew{Workers: 1, Effort: 1}).Plan.Replay())(t)
	if value, bound := c.Objective.Value(trace), c.Bound(ctx, 1); len(trace.States) != c.Frames || value > bound {
		t.Errorf("%d frames reach %v, with bound %v", len(trace.States), value, bound)
	}
}

func randomChain(random *rand.Rand) Chain {
	for {
		c := Chain{Setup: usualRules(objectives.Speed), Speed: float32(random.IntN(4) * random.IntN(250)), MaxFOG: 1 + random.IntN(6)}
		c.Msec = []uint16{8, 8, 11, 16, 20, 33, 50, 66}[random.IntN(8)]
		if random.IntN(2) == 0 {
			c.Settings.Gravity, c.Settings.Speed = float32(600+random.IntN(2000)), float32(random.IntN(500))
			c.Settings.Snap, c.Settings.Overclip = float32(min(random.IntN(4), 1)), []float32{1, 1.001, 1.01}[random.IntN(3)]
			c.Speed += random.Float32()
		}
		if c.Hops = random.IntN(3); c.Hops == 0 {
			c.Frames, c.MaxFOG = 1+random.IntN(1000/int(c.Msec)), c.MaxFOG*random.IntN(2)
		}
		if c.Hops > 0 && random.IntN(3) == 0 {
			c.FOGs = slices.Repeat([]int{c.MaxFOG}, c.Hops)
		}
		if c.Validate(plan.MaxFrames) == nil {
			return c
		}
	}
}

func TestNoPlanPassesTheBound(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 3))
	overbouncing := 0
	for range 40 {
		c := randomChain(random)
		if !c.HopsEndAtRest() {
			overbouncing++
		}
		for _, c.Objective = range []objectives.Objective{objectives.Speed, objectives.Distance} {
			traces := []*plan.Trace{searched(t, c)}
			for range 4 {
				traces = append(traces, play(t, c, func(p q3.Player, walked int) physics.Input {
					walk := p.OnGround && walked+1 != c.MaxFOG && (c.FOGs != nil || random.IntN(4) > 0)
					in := smoothBest(c.Setup, p, walk, math.Copysign(1, float64(-p.Velocity.Y)))
					in.Yaw += physics.Angle(random.IntN(200) - 100)
					return in
				}))
			}
			bound := c.Bound(t.Context(), 1)
			for i, trace := range traces {
				if value := c.Objective.Value(trace); value > bound {
					t.Fatalf("%+v: plan %d gives %v, past the bound of %v", c, i, value, bound)
				}
			}
		}
	}
	if overbouncing == 0 {
		t.Error("no case had hops that overbounce")
	}
}

// Any move values and view, and not only those that the search tries.
func TestEveryAirFrameIsAStepOfTheReach(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 4))
	move := func() int16 { return int16(max(min(random.IntN(400)-200, q3.MaxMove), -q3.MaxMove)) }
	for _, msec := range []uint16{3, 8, 13} {
		r := usualRules(objectives.Speed)
		r.Msec = msec
		sim, steps := q3.NewSim(r.Settings, q3.NewWorld(nil)), r.newReach(0, 1).steps
		for range 100_000 {
			v := physics.Vec3{X: float32(random.IntN(2000) - 1000), Y: float32(random.IntN(2000) - 1000)}
			p := q3.Player{Velocity: v}
			in := physics.Input{Pitch: physics.Angle(random.Uint32()), Yaw: physics.Angle(random.Uint32()), Forward: move(), Side: move()}
			if random.IntN(2) == 0 {
				in = smoothBest(r, p, false, 1)
				in.Yaw -= physics.Angle(random.IntN(40))
			}
			in.Msec = msec
			sim.Step(&p, in)
			change := p.Velocity.Sub(v)
			open := func(s step) bool {
				return float32(s.x) == change.X && float32(s.y) == change.Y && float64(v.X)*s.cos+float64(v.Y)*s.sin <= s.limit
			}
			if change.Horizontal() > 0 && !slices.ContainsFunc(steps, open) {
				t.Fatalf("%+v takes %v to %v, which is no open step", in, v, p.Velocity)
			}
		}
	}
}

func TestRulesWithoutHopsAreRefused(t *testing.T) {
	for name, change := range map[string]func(*Setup){
		"snapping undoes gravity": func(r *Setup) { r.Settings.Gravity = 50 },
		"no lift-off":             func(r *Setup) { r.Settings.Gravity = 100_000 },
		"bouncy":                  func(r *Setup) { r.Settings.Overclip = 1.5 },
		"divided frames":          func(r *Setup) { r.Msec = 67 },
	} {
		r := usualRules(objectives.Speed)
		if change(&r); r.Validate() == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
