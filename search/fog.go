package search

import (
	"context"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// FOGOptions describe one landing on a flat floor.
type FOGOptions struct {
	Rules
	// Speed is the landing speed, along +X.
	Speed float64 `json:"speed"`
	// Stamina is the fuser2 timer at the landing, such as LandingStamina.
	Stamina float64 `json:"fuser2"`
}

// Validate reports options that cannot be answered.
func (o FOGOptions) Validate() error {
	if err := o.validateCS16("fog", 1); err != nil {
		return err
	}
	return o.validateLanding(o.Speed, o.Stamina)
}

// FOGResult says what each FOG leaves of a landing, with no keys held.
type FOGResult struct {
	BestFOG int `json:"best_fog"`
	// Rows runs from FOG 1 until no later one can win, and has at least four.
	Rows []FOGRow `json:"rows"`
	// Ranges says which FOG is best at other landing speeds: the first few, from 0 up.
	Ranges []FOGRange `json:"ranges"`
	// Trace is the best FOG's hop.
	Trace *plan.Trace `json:"-"`
}

// FOGRow is one FOG's hop.
type FOGRow struct {
	FOG int `json:"fog"`
	// Speed is the horizontal speed in the air, and Capped says that the speed
	// cap cut it.
	Speed     float64 `json:"speed"`
	Capped    bool    `json:"capped"`
	JumpSpeed float64 `json:"jump_speed"`
	Height    float64 `json:"height"`
	AirFrames int     `json:"air_frames"`
}

// FOGRange says that a FOG is best between two landing speeds, both included.
type FOGRange struct {
	FOG       int     `json:"fog"`
	FromSpeed float64 `json:"from_speed"`
	ToSpeed   float64 `json:"to_speed"`
}

const (
	leastFOGRows = 4
	// longestStay is the longest stay on the ground that can be asked for or listed.
	longestStay = 1000
	// mostFOGRanges keeps the list readable where friction is low.
	mostFOGRanges = 8
)

// FOG compares the FOGs after one landing. It simulates every case, so its
// answer is exact.
func FOG(_ context.Context, o FOGOptions) (*FOGResult, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	l := newLander(o)
	best, rows := l.bestFOG(o.Speed)
	result := &FOGResult{BestFOG: best, Ranges: l.ranges()}
	for fog := 1; fog <= max(rows, leastFOGRows); fog++ {
		trace, err := l.hop(fog)
		if err != nil {
			return nil, err
		}
		jump := trace.States[fog-1]
		flight := objectives.Flight{TakeOff: fog - 1, Landing: len(trace.States) - 1, Landed: true}
		result.Rows = append(result.Rows, FOGRow{
			FOG: fog, Speed: jump.Velocity.Horizontal(), Capped: jump.Events.Capped, JumpSpeed: float64(jump.Events.JumpVZ),
			Height: flight.Height(trace), AirFrames: flight.AirFrames(),
		})
		if fog == best {
			result.Trace = trace
		}
	}
	return result, nil
}

// lander plays stays on the ground with no keys held, on the exact step.
type lander struct {
	FOGOptions
	sim *cs16.Sim
}

func newLander(o FOGOptions) *lander {
	return &lander{o, cs16.NewSim(o.Settings.CS16, world.New(endlessFloor()))}
}

func (l *lander) landed(speed float64) cs16.Player {
	return cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: float32(speed)}, Stamina: float32(l.Stamina)}
}

func (l *lander) input(jump bool) physics.Input {
	return physics.Input{Msec: uint16(l.Msec), Jump: jump}
}

// jump returns the speed that jumping now would leave, and whether it is cut.
func (l *lander) jump(p cs16.Player) (speed float64, capped bool) {
	before := p.Velocity.X
	l.sim.Step(&p, l.input(true))
	return float64(p.Velocity.X), p.Velocity.X < before
}

// takeOff is jump after a stay of that FOG.
func (l *lander) takeOff(speed float64, fog int) (float64, bool) {
	p := l.landed(speed)
	for range fog - 1 {
		l.sim.Step(&p, l.input(false))
	}
	return l.jump(p)
}

// bestFOG returns the FOG that leaves most speed, and how many had a chance.
func (l *lander) bestFOG(speed float64) (best, tried int) {
	p, most := l.landed(speed), -1.0
	for tried < longestStay {
		tried++
		left, capped := l.jump(p)
		if left > most {
			best, most = tried, left
		}
		before := p
		l.sim.Step(&p, l.input(false))
		// Once a jump is under the cap, waiting only loses speed.
		if !capped || p.Velocity == before.Velocity && p.Stamina == before.Stamina {
			break
		}
	}
	return best, tried
}

// ranges scans the landing speeds, and bisects each change of the best FOG
// down to one float32.
func (l *lander) ranges() []FOGRange {
	const steps = 256
	limit, _ := l.Settings.CS16.SpeedCap()
	top := min(max(2*float64(limit), l.Speed), float64(l.Settings.CS16.MaxVelocity))
	ranges, low := []FOGRange{{FOG: 1}}, 0.0
	for step := 1; step <= steps; {
		current, high := &ranges[len(ranges)-1], top*float64(step)/steps
		stillBest := func(speed float64) bool { fog, _ := l.bestFOG(speed); return fog == current.FOG }
		if stillBest(high) {
			current.ToSpeed, low, step = high, high, step+1
			continue
		}
		if current.ToSpeed, low = bisect(low, high, stillBest); len(ranges) == mostFOGRanges {
			break
		}
		fog, _ := l.bestFOG(low)
		ranges = append(ranges, FOGRange{FOG: fog, FromSpeed: low})
	}
	return ranges
}

// bisect returns the last float32 speed at which a test holds and the first at
// which it fails, given that it holds at low and fails at high.
func bisect(low, high float64, holds func(float64) bool) (last, first float64) {
	a, b := float32(low), float32(high)
	for middle := (a + b) / 2; middle != a && middle != b; middle = (a + b) / 2 {
		if holds(float64(middle)) {
			a = middle
		} else {
			b = middle
		}
	}
	return float64(a), float64(b)
}

// hop replays a stay of that FOG and the flight after it.
func (l *lander) hop(fog int) (*plan.Trace, error) {
	p := l.landed(l.Speed)
	hop := &plan.Plan{Settings: l.Settings, Start: plan.Start{Origin: p.Origin, Velocity: p.Velocity, Stamina: p.Stamina}}
	for len(hop.Inputs) < fog || !p.OnGround {
		in := l.input(len(hop.Inputs) == fog-1)
		l.sim.Step(&p, in)
		hop.Inputs = append(hop.Inputs, in)
	}
	return onFloor(hop)
}
