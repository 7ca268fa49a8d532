package exact

import (
	"github.com/hopsolve/hopsolve/physics"
	"github.com/hopsolve/hopsolve/physics/server"
	"github.com/hopsolve/hopsolve/physics/world"
)

// LateMsec is how late a command may reach the server without the bhop plugin sending the player back.
// The plugin goes by the server's clock, which is not the player's.
const LateMsec = 20

// allows judges the latest frame, which left the runner so.
func (ref *Referee) allows(r *Runner) bool {
	events := &ref.Server.Events
	return r.Health > 0 && !events.Move.Stuck && !events.Move.Undefined && !events.Runaway && !events.CloseCall &&
		events.Peril == server.NoPeril && !ref.overstays(events) &&
		(!ref.AvoidTeleports || !events.Move.Teleported) && !ref.touchesAvoided(r.Hull(), r.Origin)
}

// overstays also holds for a return to a block that would be too soon if the first stand had come late.
func (ref *Referee) overstays(events *server.Events) bool {
	return events.OnBlock && ref.BlockFrames > 0 &&
		(int(events.BlockMsec) >= ref.BlockFrames*ref.Msec || events.RestartMsec > 0 && events.RestartMsec <= server.BlockRestartMsec+LateMsec)
}

func (ref *Referee) touchesAvoided(hull world.Hull, origin physics.Vec3) bool {
	for _, box := range ref.Avoid {
		if ref.Body().Touching(hull, box).Widen(physics.Vec3{X: Margin, Y: Margin, Z: 2 * ref.Body().Clearance}).Contains(origin) {
			return true
		}
	}
	return false
}
