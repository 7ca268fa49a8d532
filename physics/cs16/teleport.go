package cs16

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// Teleport sends the player where a trigger leads, at rest, and reports
// whether it leads anywhere. This is the teleport of a still world, and acts
// between frames. Package server has the game's whole rule.
func (p *Player) Teleport(trigger *world.Feature) bool {
	if trigger == nil || trigger.Destination == nil {
		return false
	}
	p.Origin, p.Velocity, p.OnGround = *trigger.Destination, physics.Vec3{}, false
	p.Origin.Z += p.Hull().HalfSize().Z + 1
	return true
}
