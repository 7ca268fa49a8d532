package plan

import (
	"cmp"

	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/cs16"
	"github.com/hopsolve/hopsolve/physics/q3"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Player is what both games say of one, under some settings.
type Player struct {
	*world.Body
	// StepSize is the highest ledge that a walk gets onto, and JumpSpeed is upward.
	Gravity, RunSpeed, StepSize, JumpSpeed float32
}

// HighestLedge returns the top of a jump, with the duck or the step that ends it.
func (p Player) HighestLedge() float32 {
	return p.JumpSpeed*p.JumpSpeed/(2*p.Gravity) + cmp.Or(p.DuckDrop(), p.StepSize)
}

// Player returns that of the game.
func (s *Settings) Player() Player {
	if s.Game == Q3 {
		return Player{&q3.Body, s.Q3.Gravity, s.Q3.Speed, q3.StepHeight, q3.JumpSpeed}
	}
	return Player{&world.CS16Body, s.CS16.Gravity, s.CS16.MaxSpeed(), s.CS16.StepSize, cs16.JumpSpeed}
}

// Body returns the shape of the plan's player.
func (p *Plan) Body() *world.Body { return p.Settings.Player().Body }

// Standing returns the origin that the player would have if they stood up on the spot.
func (p *Plan) Standing(s State) physics.Vec3 { return p.Body().Raise(s.Hull(), s.Origin) }

// Feet returns the middle of the player's soles.
func (p *Plan) Feet(s State) physics.Vec3 {
	return s.Origin.Sub(physics.Vec3{Z: p.Body().Feet(s.Hull())})
}
