package vq3

import (
	"math"

	"github.com/hopsolve/hopsolve/objectives"
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/q3"
)

// climb plans a vertical overbounce. It needs no beam: every landing at rest
// bounces equally high, and any other bounces lower. So it eases off the ledge,
// and stops in the air.
func (d Drop) climb() Found {
	const (
		// The approach slows in step with the way left, down to a creep that
		// snapping takes away again, so that even a short fall can end at rest.
		easing, creep = 10, 0.4
		approachMsec  = 5000
	)
	boxes := d.world(plan.Floor(0), 0)
	start := plan.Start{Origin: physics.Vec3{X: -q3.HalfWidth - 1, Z: d.Rest}}
	c := climber{sim: q3.NewSim(d.Settings, q3.NewWorld(boxes)), player: q3.Player{Origin: start.Origin, OnGround: true}}
	p, dt := &c.player, d.seconds()
	for falling := false; !falling || !p.OnGround; falling = falling || !p.OnGround {
		if len(c.inputs) > approachMsec/int(d.Msec)+d.Frames {
			return Found{Simulated: c.simulated}
		}
		in, from := physics.Input{Msec: d.Msec}, float64(p.Origin.X)
		if d.Jump && !falling && from > q3.HalfWidth-4*dt {
			in.Up = q3.JumpKey
		}
		stride := (creep + easing*max(q3.HalfWidth-from, 0)) * dt
		c.play(in, func(next *q3.Player) float64 {
			switch moved := float64(next.Origin.X) - from; {
			case falling && from > q3.HalfWidth+objectives.EdgeMargin && next.Velocity.X >= 0:
				// The landing takes away any speed under 1. Asking for less would
				// lead into the wall.
				return math.Floor(float64(next.Velocity.X))
			case moved <= 0 || next.Velocity.X < 0:
				return math.MaxFloat32
			default:
				return math.Abs(moved - stride)
			}
		})
	}
	if p.Velocity.Horizontal() >= 1 || p.Velocity.Z >= 0 || p.Origin.Z > q3.RestHeight+1 {
		return Found{Simulated: c.simulated}
	}
	landing := len(c.inputs)
	for idle := (physics.Input{Msec: d.Msec}); len(c.inputs) < plan.MaxFrames; c.inputs = append(c.inputs, idle) {
		z := p.Origin.Z
		if c.sim.Step(p, idle); len(c.inputs) > landing && p.Origin.Z <= z {
			break
		}
	}
	return Found{d.plan(boxes, start, c.inputs), c.simulated}
}

// climber plays along X, one frame at a time.
type climber struct {
	sim       *q3.Sim
	player    q3.Player
	inputs    []physics.Input
	simulated int64
}

// play adds the frame with the forward move that costs least, and of equal ones
// the gentlest.
func (c *climber) play(in physics.Input, cost func(*q3.Player) float64) {
	from, best, least := c.player, in, math.Inf(1)
	for i := int16(0); i <= 2*q3.MaxMove && least > 0; i++ {
		next := from
		in.Forward = (i + 1) / 2 * (i%2*2 - 1)
		c.sim.Step(&next, in)
		c.simulated++
		if price := cost(&next); price < least {
			c.player, best, least = next, in, price
		}
	}
	c.inputs = append(c.inputs, best)
}
