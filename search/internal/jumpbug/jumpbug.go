// Package jumpbug plays a drop from a ledge, and sees whether a jumpbug can end it.
package jumpbug

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/plan"
	"github.com/hopsolve/hopsolve/physics/world"
	"github.com/hopsolve/hopsolve/search/internal/flat"
)

// Way is how the ledge is left.
type Way int

// The ways.
const (
	Go Way = iota
	Jump
	DuckTap
)

func (w Way) String() string { return [...]string{"go", "jump", "ducktap"}[w] }

// Try is how a drop went.
type Try struct {
	Works bool
	// Frames counts those in the air, the jumpbug's included.
	Frames    int
	FallSpeed float32
	Margin    float64
}

// window is how far above a floor a player who stands up finds it.
const window = 2

// Drop leaves a ledge from its very edge, and falls ducked. A plan, if given, gets the world and the
// input, up to the landing after the jumpbug.
func Drop(settings cs16.Settings, msec uint16, way Way, height float32, record *plan.Plan) (try Try) {
	// The player is so near the edge, and so fast, that one frame leaves it and none returns.
	const nearEdge, speed = 15.95, 100
	floor, ledge := plan.Floor(0), plan.Floor(0)
	ledge.Max.X, ledge.Max.Z = 0, height
	boxes, start := []physics.Box{floor, ledge}, plan.Start{Origin: physics.Vec3{X: nearEdge, Z: height + cs16.RestHeight}, Velocity: physics.Vec3{X: speed}}
	if way == DuckTap {
		start.Origin.X -= speed * cs16.Seconds(msec)
	}
	sim, player := cs16.NewSim(settings, world.New(boxes)), cs16.Player{Origin: start.Origin, Velocity: start.Velocity}
	play := func(in physics.Input) {
		in.Msec = msec
		if sim.Step(&player, in); record != nil {
			record.Boxes, record.Start, record.Inputs = boxes, start, append(record.Inputs, in)
		}
	}
	if way == DuckTap {
		play(physics.Input{Duck: true})
	}
	play(physics.Input{Jump: way == Jump})
	for try.Frames = 2; !player.OnGround && try.Frames < flat.LongestFlight; try.Frames++ {
		above := float64(player.Origin.Z - world.Standing.HalfSize().Z)
		if player.Ducked && player.Velocity.Z < 0 && above <= window+world.Clearance {
			try.FallSpeed, try.Margin = -player.Velocity.Z, min(above, window-above)
			play(physics.Input{Jump: true})
			try.Works = player.Stamina > cs16.JumpStamina-float32(msec) && player.Velocity.Z > 0
			break
		}
		play(physics.Input{Duck: true})
	}
	for n := 0; record != nil && !player.OnGround && n < flat.LongestFlight; n++ {
		play(physics.Input{})
	}
	return try
}
