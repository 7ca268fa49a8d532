// Package bench holds the fixed work that the bench command and the Go
// benchmarks both time.
package bench

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/lanes"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Hop-400 is the throughput yardstick: from 250 units/s on a flat floor, 400
// frames of jumping at every chance, each with the yaw that gains most speed,
// on the side that turns toward +X.
const (
	hopFrames = 400
	hopMsec   = 10
	hopSpeed  = 250
	// hopSpread sets the players apart by their first Y speed.
	hopSpread = 0.01
	// hopAlong is the speed along the wish direction that gains most: the air's
	// limit of 30 less a frame's gain of 25.
	hopAlong = 5
	// leftKey is the angle from the view to where the left key pushes.
	leftKey = physics.FullTurn / 4
)

// Workload is a piece of work that can be repeated.
type Workload interface {
	// Run does the work once and returns the frames simulated.
	Run() int
	// End returns the first player's final X.
	End() float32
}

func newFloorSim() *cs16.Sim {
	return cs16.NewSim(cs16.Defaults(), world.New([]physics.Box{plan.Floor(0)}))
}

func restingPlayer() cs16.Player {
	return cs16.Player{Origin: physics.Vec3{Z: cs16.RestHeight}, OnGround: true}
}

// exactHop400 plays one player at a time on the general exact step.
type exactHop400 struct {
	sim *cs16.Sim
	end float32
}

// ExactHop400 returns hop-400 on the general exact step.
func ExactHop400() Workload { return &exactHop400{sim: newFloorSim()} }

func (h *exactHop400) End() float32 { return h.end }

func (h *exactHop400) Run() int {
	p := restingPlayer()
	p.Velocity.X, p.Velocity.Y = hopSpeed, hopSpread
	limit, _ := cs16.Defaults().SpeedCap()
	for range hopFrames {
		v := p.Velocity
		if p.OnGround {
			// The yaw is chosen for the velocity that the speed cap will leave.
			const halfGravity = 4
			if speed := (physics.Vec3{X: v.X, Y: v.Y, Z: halfGravity}).Length(); speed > limit {
				v = v.Scale(float32(float64(limit/speed) * cs16.CapPenalty))
			}
		}
		yaw := lanes.Aim(v.X, v.Y, hopAlong, lanes.TurnTowardX) - leftKey
		h.sim.Step(&p, physics.Input{Msec: hopMsec, Yaw: yaw, Side: -hopSpeed, Jump: p.OnGround})
	}
	h.end = p.Origin.X
	return hopFrames
}

// lanesHop400 plays a full batch, through the calls that the searches make.
type lanesHop400 struct {
	stepper *lanes.Stepper
	batch   *lanes.Batch
	frames  [hopFrames][1]cs16.Events
	// yaws, if set, are played instead of being picked.
	yaws [][lanes.Width]int32
}

// LanesHop400 returns hop-400 on a lanes stepper, such as lanes.NewStepper
// makes. With givenYaws it plays back the yaws of an earlier run.
func LanesHop400(newStepper func(cs16.Settings, uint16) *lanes.Stepper, givenYaws bool) Workload {
	h := &lanesHop400{stepper: newStepper(cs16.Defaults(), hopMsec), batch: new(lanes.Batch)}
	sim, p := newFloorSim(), restingPlayer()
	for i := range h.frames {
		sim.Step(&p, physics.Input{Msec: hopMsec, Jump: p.OnGround})
		h.frames[i][0] = sim.Events
	}
	for i := range lanes.Width {
		h.batch.Side[i], h.batch.KeyYaw[i] = -hopSpeed, leftKey
		h.batch.Along[i], h.batch.TowardY[i] = hopAlong, lanes.TurnTowardX
	}
	if givenYaws {
		h.start()
		for i := range h.frames {
			h.stepper.Steer(h.batch, lanes.Width, h.frames[i][:])
			h.yaws = append(h.yaws, h.batch.Yaw)
		}
	}
	return h
}

func (h *lanesHop400) End() float32 { return h.batch.X[0] }

func (h *lanesHop400) start() {
	b := h.batch
	for i := range lanes.Width {
		b.X[i], b.Y[i], b.VX[i], b.VY[i] = 0, 0, hopSpeed, hopSpread*float32(i+1)
	}
}

func (h *lanesHop400) Run() int {
	h.start()
	for i := range h.frames {
		if h.yaws == nil {
			h.stepper.Steer(h.batch, lanes.Width, h.frames[i][:])
			continue
		}
		h.batch.Yaw = h.yaws[i]
		h.stepper.Step(h.batch, lanes.Width, h.frames[i][:])
	}
	return hopFrames * lanes.Width
}
