package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hopsolve/hopsolve/internal/dev/testkit"
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/chain"
)

func oneOf[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

func randomChain(r *rand.Rand) ChainOptions {
	o := ChainOptions{Rules: DefaultRules(plan.CS16).machine(), Speed: oneOf[float64](r, 0, 150, 250, 305, 330, 420), Stamina: oneOf(r, 0, LandingStamina), HasStamina: true}
	s := &o.Settings.CS16
	s.AirAccelerate, s.Accelerate = oneOf[float32](r, 10, 10, 100, 1, 0), oneOf[float32](r, 5, 5, 20)
	s.Gravity, s.Friction = oneOf[float32](r, 800, 800, 500, 1300), oneOf[float32](r, 4, 4, 0, 9)
	s.WeaponSpeed, s.EnableBunnyHopping = oneOf[float32](r, 250, 250, 210, 260), oneOf[float32](r, 0, 0, 0, 1)
	s.MaxVelocity, o.Msec = oneOf[float32](r, 2000, 2000, 2000, 420), oneOf(r, 10, 10, 10, 7, 20, 60, 130, 220)
	o.Moves = oneOf(r, objectives.Moves(), objectives.Moves()[:1], objectives.Moves()[:2], objectives.Moves()[1:])
	if o.Hops = r.IntN(4); o.Hops == 0 {
		o.Frames = 1 + r.IntN(120)
	}
	return o.WithDefaults()
}

// greedyPlay plays a random schedule on the exact step, with no help from the
// search. It steers for the most gain, and sometimes brakes before a landing.
// With long frames the play may be no chain of those moves: a duck tap can be
// over within one frame, and a stand-up can land before it ducks.
func greedyPlay(r *rand.Rand, o ChainOptions) (end cs16.Player, isChain bool) {
	s := o.Settings.CS16
	sim := cs16.NewSim(s, world.New([]physics.Box{plan.Floor(1e6)}))
	p := cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: float32(o.Speed)}, Stamina: float32(o.Stamina), OnGround: true}
	frames, brakeAbove := 0, oneOf(r, 1e6, 1e6, 1.2*float64(s.MaxSpeed())+r.Float64()*80)
	step := func(jump, duck bool) {
		if frames++; o.Frames > 0 && frames > o.Frames {
			return
		}
		// The best of a few pushes, by trial.
		best := p
		for i, along := range []float32{0, 5, 10, 21.7, 27.5, s.MaxSpeed() * 0.95 / 0.96, s.MaxSpeed() * 0.95 / 0.85, -1e4} {
			next, yaw := p, lanes.Aim(p.Velocity.X, p.Velocity.Y, along, lanes.TurnTowardX)
			sim.Step(&next, physics.Input{Msec: uint16(o.Msec), Yaw: yaw, Forward: 400, Jump: jump, Duck: duck})
			brakes := p.Velocity.Z < -200 && p.Velocity.Horizontal() > brakeAbove
			if i == 0 || next.Velocity.Horizontal() > best.Velocity.Horizontal() != brakes {
				best = next
			}
		}
		p = best
	}
	over := func() bool { return o.Frames > 0 && frames >= o.Frames }
	for hop := 0; hop < o.Hops || o.Frames > 0 && !over(); hop++ {
		move, walks := oneOf(r, o.Moves...), r.IntN(3)
		if move == objectives.DuckTap {
			if walks = r.IntN(2); p.Ducked {
				walks = 1
			}
		}
		for range walks {
			step(false, false)
		}
		if move == objectives.DuckTap {
			step(false, true)
		}
		if step(move != objectives.DuckTap, false); p.OnGround && !over() {
			return p, false
		}
		for duckBelow := 46 + 10*r.Float32(); !p.OnGround && !over(); {
			step(false, move == objectives.Standup && (p.Ducked || p.Velocity.Z < 0 && p.Origin.Z < duckBelow+float32(o.Msec)/5))
		}
		if move == objectives.Standup && p.OnGround && !p.Ducked && !slices.Contains(o.Moves, objectives.Bhop) {
			return p, false
		}
	}
	return p, true
}

func boundOf(t *testing.T, o ChainOptions, objective objectives.Objective) float64 {
	o.Objective = objective
	return testkit.Must(chain.New(t.Context(), o.task(), o.begin().solver()))(t).Bound()
}

func TestNoPlanPassesTheBound(t *testing.T) {
	tight := 0
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		o := randomChain(r)
		distance, speed := boundOf(t, o, objectives.Distance), boundOf(t, o, objectives.Speed)
		nearest := 0.0
		for range 12 {
			end, isChain := greedyPlay(r, o)
			if !isChain {
				continue
			}
			if float64(end.Origin.X) > distance || end.Velocity.Horizontal() > speed {
				t.Fatalf("seed %d: %+v ends at %v with %v, past the bounds %v and %v", seed, o, end.Origin.X, end.Velocity.Horizontal(), distance, speed)
			}
			nearest = max(nearest, float64(end.Origin.X)/distance)
		}
		if nearest > 0.99 {
			tight++
		}
	}
	if tight < 10 {
		t.Errorf("only %d cases came within 1%% of their bound, so the plans are too weak to test it", tight)
	}
}

// The search's own plans come far nearer to the bound than random ones.
func TestNoSearchPassesItsBound(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 2))
		o := randomChain(r)
		o.Objective, o.Profile.Efficiency = oneOf(r, objectives.Distance, objectives.Speed), oneOf[float64](r, 100, 100, 60)
		if chain := testkit.Must(Chain(t.Context(), o))(t); chain.Gap < 0 || slices.Contains(chain.FOGs, 0) {
			t.Errorf("seed %d: %+v reaches %v, past its bound %v", seed, o, chain.Value, chain.Bound)
		}
		options := JumpOptions{Rules: o.Rules, Technique: oneOf(r, objectives.Techniques()...)}
		options.Profile.Strafes = oneOf(r, 0, 1, 3, 6, 20)
		if jump := testkit.Must(Jump(t.Context(), options))(t); jump.Gap < 0 {
			t.Errorf("seed %d: %+v reaches %v, past its bound %v", seed, options, jump.Distance, jump.Bound)
		}
	}
}

func TestEfficiencyHoldsOnAJumpThatIsCut(t *testing.T) {
	o := ChainOptions{Rules: DefaultRules(plan.CS16).machine(), Hops: 1, FOGs: []int{1}, Speed: 420, Objective: objectives.Speed}
	o.Profile.Efficiency = 70
	if chain := testkit.Must(Chain(t.Context(), o))(t); !chain.Rows[0].Capped || chain.Gap < 0 {
		t.Errorf("%+v reaches %v, under a bound of %v", chain.Rows[0], chain.Value, chain.Bound)
	}
}
