package exact

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/world"
)

// allows judges the latest frame, which left the runner so.
func (ref *Referee) allows(r *Runner) bool {
	events := &ref.Server.Events
	overstays := events.OnBlock && ref.BlockFrames > 0 && int(events.BlockMsec) >= ref.BlockFrames*ref.Msec
	return r.Health > 0 && !events.Move.Stuck && !events.Move.Undefined && !events.Runaway && !overstays &&
		(!ref.AvoidTeleports || !events.Move.Teleported) && !ref.touchesAvoided(r.Hull(), r.Origin)
}

func (ref *Referee) touchesAvoided(hull world.Hull, origin physics.Vec3) bool {
	for _, box := range ref.Avoid {
		if box.Widen(hull.HalfSize().Add(physics.Vec3{X: Margin, Y: Margin, Z: 2 * world.Clearance})).Contains(origin) {
			return true
		}
	}
	return false
}
