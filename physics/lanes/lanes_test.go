package lanes_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

func pick[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

func randomSettings(r *rand.Rand) cs16.Settings {
	s := cs16.Defaults()
	s.Gravity = pick[float32](r, 800, 800, 300, 2500, 90000)
	s.Accelerate, s.AirAccelerate = pick[float32](r, 5, 0, 12.3), pick[float32](r, 10, 100, 0.7, 0)
	s.Friction, s.StopSpeed = pick[float32](r, 4, 0, 150), pick[float32](r, 75, 0, 300)
	s.WeaponSpeed, s.MaxVelocity = pick[float32](r, 250, 221, 20, 400), pick[float32](r, 2000, 2000, 280)
	s.EnableBunnyHopping, s.AutoBunnyHopping = pick[float32](r, 0, 0, 1), pick[float32](r, 0, 0, 1)
	return s
}

// race is the kernel, its twin and the exact step, all given the same input.
type race struct {
	r            *rand.Rand
	settings     cs16.Settings
	msec         uint16
	sim          *cs16.Sim
	steppers     [2]*lanes.Stepper
	batches      [2]lanes.Batch
	still        cs16.Player
	players      []cs16.Player
	jump, ducked bool
}

func newRace(seed uint64) *race {
	r := rand.New(rand.NewPCG(seed, 0))
	c := &race{r: r, settings: randomSettings(r), msec: pick[uint16](r, 10, 10, 10, 1, 7, 33, 50, 64, 210)}
	c.sim = cs16.NewSim(c.settings, world.New([]physics.Box{plan.Floor(1e6)}))
	c.steppers = [2]*lanes.Stepper{lanes.NewStepper(c.settings, c.msec), lanes.NewTwin(c.settings, c.msec)}
	c.still = cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}, Stamina: pick[float32](r, 0, 655.789429)}
	for i := range 1 + r.IntN(40) {
		p, most := c.still, pick(r, 0, 0.2, 3, 280, min(c.settings.MaxVelocity, 600))
		p.Velocity.X, p.Velocity.Y = most*(2*r.Float32()-1), most*(2*r.Float32()-1)
		c.players = append(c.players, p)
		c.batches[0].VX[i], c.batches[0].VY[i] = p.Velocity.X, p.Velocity.Y
	}
	return c
}

// vertical presses random buttons and returns what they do.
func (c *race) vertical() []cs16.Events {
	c.jump, c.ducked = c.r.IntN(6) == 0, c.ducked != (c.r.IntN(12) == 0)
	count, length := cs16.Pieces(c.msec)
	frame := make([]cs16.Events, count)
	for i := range frame {
		c.sim.Step(&c.still, physics.Input{Msec: length, Jump: c.jump, Duck: c.ducked})
		frame[i] = c.sim.Events
	}
	return frame
}

func (c *race) step() {
	r, b, frame := c.r, &c.batches[0], c.vertical()
	inputs := make([]physics.Input, len(c.players))
	for i := range inputs {
		move := func() int16 { return pick(r, 0, 0, 250, -250, 176, int16(r.IntN(801)-400)) }
		inputs[i] = physics.Input{Msec: c.msec, Forward: move(), Side: move(), Jump: c.jump, Duck: c.ducked}
		b.Forward[i], b.Side[i] = cs16.LimitMove(inputs[i].Forward, inputs[i].Side, 0, c.settings.MaxSpeed())
		b.Yaw[i], b.KeyYaw[i] = r.Int32N(physics.FullTurn), r.Int32N(physics.FullTurn)
		b.Along[i] = pick(r, 5, 0, -1e4, 600*r.Float32()-300)
		b.TowardY[i] = pick[float32](r, lanes.TurnLeft, lanes.TurnRight, lanes.TurnTowardX)
	}
	c.batches[1] = *b
	advance := pick(r, (*lanes.Stepper).Step, (*lanes.Stepper).Steer)
	for i, stepper := range c.steppers {
		advance(stepper, &c.batches[i], len(inputs), frame)
		stepper.Measure(&c.batches[i], len(inputs))
	}
	for i, in := range inputs {
		in.Yaw = physics.Angle(b.Yaw[i])
		c.sim.Step(&c.players[i], in)
	}
}

func TestKernelTwinAndExactStepAgreeToTheBit(t *testing.T) {
	for seed := range uint64(150) {
		c := newRace(seed)
		for frame := range 200 {
			c.step()
			kernel, twin := &c.batches[0], &c.batches[1]
			for i, p := range c.players {
				exact := [4]float32{p.Origin.X, p.Origin.Y, p.Velocity.X, p.Velocity.Y}
				for _, b := range []*lanes.Batch{kernel, twin} {
					if got := [4]float32{b.X[i], b.Y[i], b.VX[i], b.VY[i]}; got != exact {
						t.Fatalf("seed %d frame %d lane %d: twin=%v has %v, the exact step %v", seed, frame, i, b == twin, got, exact)
					}
				}
				if kernel.Yaw[i] != twin.Yaw[i] || kernel.Speed[i] != twin.Speed[i] || kernel.Heading[i] != twin.Heading[i] {
					t.Fatalf("seed %d frame %d lane %d: the kernel aims or measures unlike its twin", seed, frame, i)
				}
			}
		}
	}
}

func TestAimIsWithinACountOfTheTrueAngle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		speed, heading, turn := 1+2000*r.Float64(), 2*math.Pi*r.Float64(), 0.1+2.9*r.Float64()
		vx, vy, along := float32(speed*math.Cos(heading)), float32(speed*math.Sin(heading)), float32(speed*math.Cos(turn))
		for towardY, want := range map[float32]float64{lanes.TurnLeft: heading + turn, lanes.TurnRight: heading - turn} {
			got := lanes.Aim(vx, vy, along, towardY)
			if miss := int16(got - physics.AngleFromDegrees(want*180/math.Pi)); miss < -1 || miss > 1 {
				t.Fatalf("Aim(%v, %v, %v, %v) is %d counts off", vx, vy, along, towardY, miss)
			}
		}
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	stepper, batch := lanes.NewStepper(cs16.Defaults(), 10), new(lanes.Batch)
	frame := []cs16.Events{{Walked: true, Drag: 1}, {Jumped: true}, {Collided: true, Fraction: 0.5}}
	if allocations := testing.AllocsPerRun(10, func() { stepper.Steer(batch, lanes.Width, frame) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
