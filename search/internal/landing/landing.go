// Package landing plays one stay on a flat floor with no keys held, on the exact step,
// and the jump out of it. It tries every case, so its answers are exact.
package landing

import (
	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

const (
	// LongestStay is the most frames on the ground that can be asked for or listed.
	LongestStay = 1000
	// mostRanges keeps the list readable where friction is low.
	mostRanges = 8
)

// Stay is a landing along +X, and what can follow it. It serves one goroutine at a time.
type Stay struct {
	flat.Conditions
	speed, stamina float64
	sim            *cs16.Sim
}

// New returns the stay after a landing at some speed, with some of the stamina timer left.
func New(rules flat.Conditions, speed, stamina float64) *Stay {
	return &Stay{rules, speed, stamina, cs16.NewSim(rules.Settings, world.New(flat.EndlessFloor()))}
}

// Range says that a FOG is best between two landing speeds, both included.
type Range struct {
	FOG                int
	FromSpeed, ToSpeed float64
}

// Landed returns the player who has landed at some speed.
func (l *Stay) Landed(speed float64) cs16.Player {
	return cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}, Velocity: physics.Vec3{X: float32(speed)}, Stamina: float32(l.stamina)}
}

func (l *Stay) input(jump bool) physics.Input {
	return physics.Input{Msec: l.Msec, Jump: jump}
}

// jump returns the speed that jumping now would leave, and whether it is cut.
func (l *Stay) jump(p cs16.Player) (speed float64, capped bool) {
	before := p.Velocity.X
	l.sim.Step(&p, l.input(true))
	return float64(p.Velocity.X), p.Velocity.X < before
}

// takeOff is jump after a stay of that FOG.
func (l *Stay) takeOff(speed float64, fog int) (float64, bool) {
	p := l.Landed(speed)
	for range fog - 1 {
		l.sim.Step(&p, l.input(false))
	}
	return l.jump(p)
}

// BestFOG returns the FOG that leaves most speed, and how many had a chance.
func (l *Stay) BestFOG(speed float64) (best, tried int) {
	p, most := l.Landed(speed), -1.0
	for tried < LongestStay {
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

// Ranges scans the landing speeds, and bisects each change of the best FOG
// down to one float32.
func (l *Stay) Ranges() []Range {
	const steps = 256
	limit, _ := l.Settings.SpeedCap()
	top := min(max(2*float64(limit), l.speed), float64(l.Settings.MaxVelocity))
	ranges, low := []Range{{FOG: 1}}, 0.0
	for step := 1; step <= steps; {
		current, high := &ranges[len(ranges)-1], top*float64(step)/steps
		stillBest := func(speed float64) bool { fog, _ := l.BestFOG(speed); return fog == current.FOG }
		if stillBest(high) {
			current.ToSpeed, low, step = high, high, step+1
			continue
		}
		if current.ToSpeed, low = bisect(low, high, stillBest); len(ranges) == mostRanges {
			break
		}
		fog, _ := l.BestFOG(low)
		ranges = append(ranges, Range{FOG: fog, FromSpeed: low})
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

// Hop replays a stay of that FOG and the flight after it.
func (l *Stay) Hop(fog int) (*plan.Trace, error) {
	p := l.Landed(l.speed)
	hop := &plan.Plan{Settings: l.PlanSettings(), Start: plan.Start{Origin: p.Origin, Velocity: p.Velocity, Stamina: p.Stamina}}
	for len(hop.Inputs) < fog || !p.OnGround {
		in := l.input(len(hop.Inputs) == fog-1)
		l.sim.Step(&p, in)
		hop.Inputs = append(hop.Inputs, in)
	}
	return flat.OnFloor(hop)
}

// Outcomes returns the speed that each FOG leaves, and their mean.
func (l *Stay) Outcomes(speed float64, odds []float64) (speeds []float64, mean float64) {
	speeds, p := make([]float64, len(odds)), l.Landed(speed)
	for i, chance := range odds {
		speeds[i], _ = l.jump(p)
		mean += chance * speeds[i]
		l.sim.Step(&p, l.input(false))
	}
	return speeds, mean
}

// SafeSpeed returns the highest landing speed that a FOG brings under the speed cap,
// with the margin. It returns false if every speed does.
func (l *Stay) SafeSpeed(fog int) (float64, bool) {
	passes := func(speed float64) bool { _, capped := l.takeOff(speed, fog); return !capped }
	top := float64(l.Settings.MaxVelocity)
	if passes(top) {
		return top, false
	}
	speed, _ := bisect(0, top, passes)
	// Friction shrinks the margin too, so it is kept in proportion.
	left, _ := l.takeOff(speed, fog)
	return speed * (1 - objectives.CapMargin/max(left, 1)), true
}
